// Atomic instructions. Lanes take turns, so each is a load and a store.

package interp

import "github.com/spirea-gpu/spirea/internal/ir"

// atomicOperators holds the operations of atomicrmw that are also an instruction or an intrinsic.
var atomicOperators = [len(ir.RMWNames)]operator{
	ir.RMWAdd: {op: ir.OpAdd}, ir.RMWSub: {op: ir.OpSub}, ir.RMWUSubSat: {id: ir.USubSat},
	ir.RMWAnd: {op: ir.OpAnd}, ir.RMWOr: {op: ir.OpOr}, ir.RMWXor: {op: ir.OpXor},
	ir.RMWMax: {id: ir.SMax}, ir.RMWMin: {id: ir.SMin}, ir.RMWUMax: {id: ir.UMax}, ir.RMWUMin: {id: ir.UMin},
	ir.RMWFAdd: {op: ir.OpFAdd}, ir.RMWFSub: {op: ir.OpFSub},
	ir.RMWFMax: {id: ir.MaxNum}, ir.RMWFMin: {id: ir.MinNum},
	ir.RMWFMaximum: {id: ir.Maximum}, ir.RMWFMinimum: {id: ir.Minimum},
	ir.RMWFMaximumNum: {id: ir.MaximumNum}, ir.RMWFMinimumNum: {id: ir.MinimumNum},
}

func (m *Machine) atomicRMW(in *ir.Inst, s site) Value {
	old := m.load(in.Type, s.args[0], in.Align())
	m.store(in.Type, s.args[0], in.Align(), m.updated(in.Atomic().Op, in.Type, old, s.args[1]))
	return old
}

// updated returns what an atomicrmw leaves in memory.
func (m *Machine) updated(op ir.RMWOp, t ir.Type, old, x Value) Value {
	do := func(op ir.Op, x, y Value) Value { return m.combine(operator{op: op}, t, x, y) }
	switch order := compareUnsigned(old, x); {
	case atomicOperators[op] != operator{}:
		return m.combine(atomicOperators[op], t, old, x)
	case op == ir.RMWXchg:
		return x
	case old.poison || x.poison:
		return Poison()
	case op == ir.RMWNand:
		return do(ir.OpXor, do(ir.OpAnd, old, x), Big(ones(m.width(t))))
	case op == ir.RMWUIncWrap && order >= 0:
		return Value{}
	case op == ir.RMWUIncWrap:
		return do(ir.OpAdd, old, Uint(1))
	case op == ir.RMWUDecWrap && (old.isZero() || order > 0):
		return x
	case op == ir.RMWUDecWrap:
		return do(ir.OpSub, old, Uint(1))
	case op == ir.RMWUSubCond && order >= 0:
		return do(ir.OpSub, old, x)
	}
	return old
}

// cmpXchg never fails spuriously, even where it is weak.
func (m *Machine) cmpXchg(in *ir.Inst, s site) Value {
	t := s.typeOf(1)
	r := m.writable(s.args[0], m.layout.StoreSize(t), in.Align())
	old := m.decode(r, t)
	if old.poison || s.args[1].poison {
		m.undefined("a compared value is poison")
	}
	equal := compareUnsigned(old, s.args[1]) == 0
	if equal {
		m.encode(r, t, s.args[2])
	}
	return Compose(old, Bool(equal))
}
