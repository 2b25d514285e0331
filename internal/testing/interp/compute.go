// The instructions that only compute a value, and the spreading of scalar operations over vectors.

package interp

import (
	"math/big"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// An operator is an Op or an intrinsic that treats each element of a vector by itself.
type operator struct {
	op ir.Op
	id ir.Intrinsic
}

// An element is the context of an operator: all but the values of one element's operands.
type element struct {
	*Machine
	op        ir.Op
	flags     ir.Flags
	predicate ir.Predicate
	rounding  big.RoundingMode

	from, last, to ir.Type // scalar types of the first and the last value operand, and of the result or its last member
	bits           uint    // the width of from
}

// A rule gives one element of a result. None of its operands is poison.
type rule func(e *element, x []Value) Value

func (o operator) rule() rule {
	switch {
	case o.id != ir.NotIntrinsic:
		if r := lookup(integerIntrinsics[:], o.id); r != nil {
			return r
		}
		return lookup(floatIntrinsics[:], o.id)
	case ir.OpAdd <= o.op && o.op <= ir.OpXor:
		return integerBinary
	}
	return instructionRules[o.op]
}

// lookup returns a row of a table that need not reach as far as id.
func lookup[Row any](table []Row, id ir.Intrinsic) (row Row) {
	if int(id) < len(table) {
		return table[id]
	}
	return row
}

var instructionRules = [ir.NumOps]rule{
	ir.OpFNeg: func(e *element, x []Value) Value { return Uint(x[0].bits ^ e.format().sign()) },
	ir.OpFAdd: floatBinary,
	ir.OpFSub: floatBinary,
	ir.OpFMul: floatBinary,
	ir.OpFDiv: floatBinary,
	ir.OpFRem: floatRemainder,
	ir.OpFCmp: floatCompare,
	ir.OpICmp: integerCompare,

	ir.OpTrunc:    integerTruncate,
	ir.OpZExt:     resize,
	ir.OpSExt:     integerSignExtend,
	ir.OpPtrToInt: resize,
	ir.OpIntToPtr: resize,
	ir.OpFPToUI:   floatToInteger(asUnsigned, orPoison),
	ir.OpFPToSI:   floatToInteger(asSigned, orPoison),
	ir.OpUIToFP:   integerToFloat(asUnsigned),
	ir.OpSIToFP:   integerToFloat(asSigned),
	ir.OpFPTrunc:  floatConvert,
	ir.OpFPExt:    floatConvert,

	ir.OpAddrSpaceCast: func(_ *element, x []Value) Value { return x[0] },
}

func (m *Machine) compute(in *ir.Inst, s site) Value {
	x := s.args
	switch in.Op {
	case ir.OpBitCast:
		return m.bitcast(s.typeOf(0), in.Type, x[0])
	case ir.OpGEP:
		return m.gep(in, in.ElemType(), false, s)
	case ir.OpFreeze:
		return m.freeze(in.Type, x[0])
	case ir.OpSelect:
		return m.screen(in.Type, in.Flags, m.choose(in.Type, x[0], x[1], x[2]))
	case ir.OpExtractElement:
		if x[1].poison || x[1].index() >= uint64(len(x[0].Parts())) {
			return Poison()
		}
		return x[0].at(int(x[1].bits))
	case ir.OpInsertElement:
		if x[2].poison || x[2].index() >= uint64(len(x[0].Parts())) {
			return m.conform(in.Type, Poison())
		}
		return replacePart(x[0], x[1], x[2:])
	case ir.OpShuffleVector:
		return shuffle(slices.Concat(x[0].Parts(), x[1].Parts()), x[2].Parts())
	case ir.OpExtractValue:
		part := x[0]
		for _, index := range x[1:] {
			part = part.at(int(index.bits))
		}
		return part
	case ir.OpInsertValue:
		return replacePart(x[0], x[1], x[2:])
	case ir.OpPhi:
		m.fail(ErrUnsupported, "the phi is not at the start of its block")
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		m.checkDivisor(s.typeOf(1), x[1])
	}
	return m.elementwise(operator{op: in.Op}, in, big.ToNearestEven, s)
}

func (m *Machine) choose(t ir.Type, condition, x, y Value) Value {
	switch {
	case condition.isCompound():
		return compose(m.Lanes(t), func(i int) Value { return m.choose(m.Scalar(t), condition.at(i), x.at(i), y.at(i)) })
	case condition.poison:
		return m.conform(t, condition)
	case condition.bits != 0:
		return x
	}
	return y
}

func replacePart(whole, part Value, path []Value) Value {
	if len(path) == 0 {
		return part
	}
	parts := slices.Clone(whole.Parts())
	parts[path[0].bits] = replacePart(parts[path[0].bits], part, path[1:])
	return Compose(parts...)
}

func shuffle(elements, mask []Value) Value {
	return compose(len(mask), func(i int) Value {
		if mask[i].poison || mask[i].bits >= uint64(len(elements)) {
			return Poison()
		}
		return elements[mask[i].bits]
	})
}

// elementwise applies an operator to each element. A result that is a struct has a vector in each member.
func (m *Machine) elementwise(o operator, in *ir.Inst, rounding big.RoundingMode, s site) Value {
	shape := in.Type
	members := m.Info(in.Type).Members
	if len(members) > 0 {
		shape = members[len(members)-1]
	}
	e := m.prepare(o, s.typeOf(0), in.Flags)
	e.predicate, e.rounding = in.Predicate(), rounding
	e.last, e.to = m.Scalar(s.typeOf(len(s.args)-1)), m.Scalar(shape)
	if in.Flags&(ir.NoNaNs|ir.NoInfs) != 0 {
		for i, arg := range s.args {
			s.args[i] = m.screen(s.typeOf(i), in.Flags, arg)
		}
	}
	r := o.rule()
	var result Value
	if e.to == shape {
		result = e.apply(r, 0, s.args)
	} else {
		result = compose(m.Lanes(shape), func(i int) Value { return e.apply(r, i, s.args) })
	}
	if len(members) > 0 {
		result = transpose(result, len(members), e.to != shape)
	}
	return m.screen(in.Type, in.Flags, result)
}

// prepare returns the context of an operator on values of type t. It lasts until the next is prepared.
func (m *Machine) prepare(o operator, t ir.Type, flags ir.Flags) *element {
	t = m.Scalar(t)
	m.element = element{Machine: m, op: o.op, flags: flags, from: t, last: t, to: t, bits: m.width(t)}
	return &m.element
}

// apply returns element i of a result, which is poison if that of an operand is.
func (e *element) apply(r rule, i int, args []Value) Value {
	x := e.elements[:len(args)]
	for j, arg := range args {
		if x[j] = arg.at(i); x[j].poison {
			return Poison()
		}
	}
	return r(e, x)
}

// transpose returns the struct for what a rule gave: one result, or a vector of them. A result is the members, or poison.
func transpose(results Value, members int, isVector bool) Value {
	return compose(members, func(member int) Value {
		if !isVector {
			return results.at(member)
		}
		return compose(len(results.Parts()), func(i int) Value { return results.at(i).at(member) })
	})
}
