package dxil

// Arithmetic, and the instructions that move parts and bits, on lists of scalars.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// arithmetic repeats an instruction for each lane. An operand of one scalar serves them all.
func (l *lowerer) arithmetic(in *ir.Inst, args []ir.Value) []ir.Value {
	var operands [3][]ir.Value
	for i, arg := range args {
		operands[i] = l.scalars(arg)
	}
	return l.each(len(operands[len(args)-1]), func(lane int) ir.Value {
		var x [3]ir.Value
		for i := range args {
			x[i] = operands[i][min(lane, len(operands[i])-1)]
		}
		switch t := l.Scalar(in.Type); {
		case in.Op == ir.OpFNeg:
			return l.negate(x[0])
		case in.Op == ir.OpSelect:
			return l.Select(x[0], x[1], x[2])
		case in.Op == ir.OpTrunc && t == ir.I1:
			return l.CompareConst(ir.NE, l.BinaryConst(ir.OpAnd, x[0], 1), 0)
		case in.Op.IsCast():
			return l.Cast(in.Op, x[0], t)
		case in.Op == ir.OpFRem && t == ir.Double:
			diag.Fail(l.Pos, "Direct3D does not have a remainder for type double")
		case in.Op.IsBinary():
			return l.Binary(in.Op, x[0], x[1])
		}
		if p := in.Predicate(); p == ir.FFalse || p == ir.FTrue {
			return l.Bool(p == ir.FTrue)
		}
		return l.Compare(in.Predicate(), x[0], x[1])
	})
}

// rearrange lowers the instructions that move the parts of vectors and aggregates.
func (l *lowerer) rearrange(in *ir.Inst, args []ir.Value) []ir.Value {
	whole := l.scalars(args[0])
	switch in.Op {
	case ir.OpExtractElement:
		return l.list(l.choose(l.scalar(args[1]), whole))
	case ir.OpInsertElement:
		part, index := l.scalar(args[1]), l.scalar(args[2])
		n, constant := l.Uint(index)
		return l.each(len(whole), func(i int) ir.Value {
			switch {
			case !constant:
				return l.Select(l.CompareConst(ir.EQ, index, uint64(i)), part, whole[i])
			case n == uint64(i):
				return part
			}
			return whole[i]
		})
	case ir.OpShuffleVector:
		other := l.scalars(args[1])
		return l.each(l.Lanes(in.Type), func(i int) ir.Value {
			lane, _ := l.Uint(l.Part(args[2], uint64(i)))
			if int(lane) < len(whole) {
				return whole[lane]
			}
			return other[int(lane)-len(whole)]
		})
	}
	path, t, start := args[1:], l.old.TypeOf(args[0]), uint64(0)
	if in.Op == ir.OpInsertValue {
		path = args[2:]
	}
	for _, index := range path {
		start, t = start+l.countBefore(l.Info(t), l.Bits(index), ir.NoType), l.Info(t).Part(l.Bits(index))
	}
	if in.Op == ir.OpExtractValue {
		return whole[start : start+l.count(t, ir.NoType)]
	}
	if len(whole) <= 16 || l.old.OpOf(args[0]) != ir.OpInsertValue || !l.hasOneUse(args[0]) { // Else a long chain would be quadratic.
		whole = l.list(whole...)
	}
	copy(whole[start:], l.scalars(args[1]))
	return whole
}

func (l *lowerer) hasOneUse(old ir.Value) bool {
	if l.uses == nil {
		l.uses = make([]uint32, len(l.old.Insts))
		for v := range l.old.All() {
			for _, arg := range l.old.Args(v) {
				if arg.IsLocal() {
					l.uses[arg]++
				}
			}
		}
	}
	return l.uses[old] == 1
}

// choose returns one of some scalars.
func (l *lowerer) choose(index ir.Value, among []ir.Value) ir.Value {
	if n, ok := l.Uint(index); ok {
		return among[n%uint64(len(among))]
	}
	chosen := among[0]
	for i := 1; i < len(among); i++ {
		chosen = l.Select(l.CompareConst(ir.EQ, index, uint64(i)), among[i], chosen)
	}
	return chosen
}

// reinterpret returns the bits of some scalars of one type as scalars of another.
func (l *lowerer) reinterpret(from []ir.Value, to ir.Type) []ir.Value {
	t := l.TypeOf(from[0])
	have, want := int(l.Info(t).Bits), int(l.Info(to).Bits)
	bits := func(v ir.Value) ir.Value { return l.Cast(ir.OpBitCast, v, l.Int(uint32(have))) }
	return l.each(len(from)*have/want, func(i int) ir.Value {
		whole := l.Int(uint32(want))
		switch {
		case have == want:
			return l.Cast(ir.OpBitCast, from[i], to)
		case to == ir.Double && have == 32: // These two spare the shader 64-bit integers.
			return l.op(opMakeDouble, to, bits(from[2*i]), bits(from[2*i+1]))
		case t == ir.Double && want == 32:
			return l.Cast(ir.OpBitCast, l.Extract(l.apply(opSplitDouble, from[i/2]), i%2), to)
		case have > want:
			part := l.BinaryConst(ir.OpLShr, bits(from[i*want/have]), uint64(i*want%have))
			return l.Cast(ir.OpBitCast, l.Cast(ir.OpTrunc, part, whole), to)
		}
		joined := l.Zero(whole)
		for k, part := range from[i*want/have:][:want/have] {
			joined = l.Binary(ir.OpOr, l.BinaryConst(ir.OpShl, l.Cast(ir.OpZExt, bits(part), whole), uint64(k*have)), joined)
		}
		return l.Cast(ir.OpBitCast, joined, to)
	})
}
