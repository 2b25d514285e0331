// Constants and the variables that they point to, each worked out at its first use.

package interp

import (
	"cmp"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (m *Machine) constant(v ir.Value) Value {
	i := int(v.Index())
	if i < len(m.consts) && m.consts[i] != nil {
		return *m.consts[i]
	}
	before := m.perLaneUses
	value := m.evaluate(v)
	if m.perLaneUses == before {
		if i >= len(m.consts) {
			m.consts = append(m.consts, make([]*Value, m.NumConsts()-len(m.consts))...)
		}
		m.consts[i] = &value
	}
	return value
}

func (m *Machine) evaluate(v ir.Value) Value {
	t, operands := m.ConstType(v), m.Operands(v)
	parts := func() Value { return compose(len(operands), func(i int) Value { return m.constant(operands[i]) }) }
	switch m.ConstKind(v) {
	case ir.ConstInt, ir.ConstFloat:
		if m.Info(t).Bits <= 64 {
			return Uint(m.Bits(v))
		}
		return Big(m.BigBits(v))
	case ir.ConstNull:
		return m.conform(t, Value{})
	case ir.ConstUndef:
		return m.freeze(t, Poison())
	case ir.ConstPoison:
		return m.conform(t, Poison())
	case ir.ConstAggregate:
		return parts()
	case ir.ConstGlobal:
		return m.addressOf(m.GlobalOf(v))
	case ir.ConstExpr:
		in := m.ExprInst(v)
		return m.compute(&in, site{&ir.Func{Context: m.Context}, operands, parts().Parts()})
	}
	m.fail(ErrUnsupported, "inline assembly")
	return Value{}
}

func (m *Machine) addressOf(g *ir.Global) Value {
	switch {
	case g.Kind == ir.Alias:
		return m.constant(g.Init)
	case g.Linkage == ir.ExternWeak:
		return Value{}
	}
	known := m.globals
	if m.lane != nil && (g.ThreadLocal || m.options.PerLane != nil && m.options.PerLane(g)) {
		m.perLaneUses++
		if m.lane.globals == nil {
			m.lane.globals = map[*ir.Global]Value{}
		}
		known = m.lane.globals
	}
	if address, ok := known[g]; ok {
		return address
	}
	size, align := uint64(0), ir.AlignOf(1)
	if g.Kind == ir.Variable {
		size, align = m.layout.Size(g.Type), m.layout.Align(g.Type)
	}
	address := m.allocate(size, cmp.Or(g.Align, align))
	known[g] = address // First, because the initializer may hold the address.
	o := m.objects[address.object]
	o.global = g
	switch {
	case m.IsZero(g.Init):
		clear(o.data)
	case g.Init != ir.None && m.ConstKind(g.Init) != ir.ConstUndef:
		m.encode(o.region, g.Type, m.constant(g.Init))
	}
	return address
}
