package legalize

// This file expands the intrinsics that work across the lanes of a vector.

import "github.com/spirea-gpu/spirea/internal/ir"

var reductions = [...]operation{
	ir.ReduceAdd: {op: ir.OpAdd}, ir.ReduceMul: {op: ir.OpMul},
	ir.ReduceAnd: {op: ir.OpAnd}, ir.ReduceOr: {op: ir.OpOr}, ir.ReduceXor: {op: ir.OpXor},
	ir.ReduceSMin: {id: ir.SMin}, ir.ReduceSMax: {id: ir.SMax}, ir.ReduceUMin: {id: ir.UMin}, ir.ReduceUMax: {id: ir.UMax},
	ir.ReduceFAdd: {op: ir.OpFAdd}, ir.ReduceFMul: {op: ir.OpFMul},
	ir.ReduceFMin: {id: ir.MinNum}, ir.ReduceFMax: {id: ir.MaxNum},
	ir.ReduceFMinimum: {id: ir.Minimum}, ir.ReduceFMaximum: {id: ir.Maximum},
}

// expandReduction takes the lanes in order, after the start value if there is one, as sums of floats require.
func (l *legalizer) expandReduction(c call) ir.Value {
	vector := c.args[len(c.args)-1]
	result, next := c.args[0], 0
	if len(c.args) == 1 {
		result, next = l.Extract(vector, 0), 1
	}
	l.checkSize(l.TypeOf(vector))
	for i := next; i < l.Lanes(l.TypeOf(vector)); i++ {
		result = l.inexactly(c, 0, reductions[c.id], c.t, result, l.Extract(vector, i))
	}
	return result
}

// expandRearrangement builds the vectors whose every lane is known to come from one place.
func (l *legalizer) expandRearrangement(c call) ir.Value {
	l.checkSize(c.t)
	lanes := make([]lane, l.Lanes(c.t))
	from := func(x ir.Value, i uint64) lane {
		if i >= uint64(l.Lanes(l.TypeOf(x))) {
			return lane{}
		}
		return l.laneAt(x, int(i))
	}
	for i := range uint64(len(lanes)) {
		switch c.id {
		case ir.StepVector:
			lanes[i].of = l.Const(l.Scalar(c.t), i)
		case ir.VectorReverse:
			lanes[i] = from(c.args[0], uint64(len(lanes))-1-i)
		case ir.VectorExtract:
			lanes[i] = from(c.args[0], l.Bits(c.args[1])+i)
		default:
			if lanes[i] = from(c.args[1], i-l.Bits(c.args[2])); lanes[i].of == ir.None {
				lanes[i] = from(c.args[0], i)
			}
		}
	}
	return l.gather(c.t, lanes)
}
