// Taking values apart, putting them together, and converting them.

package lower

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// extract returns part i of an IR value, of which a scalar is its own only part. It looks through
// the instructions that put the value together.
func (l *lowerer) extract(v ir.Value, i int) ir.Value {
	if l.Info(l.TypeOf(v)).NumParts() == 0 {
		return v
	}
	const farthest = 16
	for range farthest {
		op := l.OpOf(v)
		if op != ir.OpInsertValue && op != ir.OpInsertElement {
			break
		}
		args := l.Args(v)
		n, known := l.Uint(args[2])
		if !known {
			break
		}
		if int(n) == i {
			return args[1]
		}
		v = args[0]
	}
	if part := l.Part(v, uint64(i)); part != ir.None {
		return part
	}
	return l.Extract(v, i)
}

// gather makes a vector or an aggregate, or returns the one part of a scalar.
func (l *lowerer) gather(t ir.Type, parts []ir.Value) ir.Value {
	if l.Info(t).Bits > 0 {
		return parts[0]
	}
	if !slices.ContainsFunc(parts, ir.Value.IsLocal) {
		return l.Aggregate(t, parts)
	}
	// The constants go in first, so that only the other parts cost an instruction.
	var buffer [4]ir.Value
	start := append(buffer[:0], parts...)
	for i, part := range parts {
		if part.IsLocal() {
			start[i] = l.Poison(l.TypeOf(part))
		}
	}
	whole := l.Aggregate(t, start)
	for i, part := range parts {
		if part.IsLocal() {
			whole = l.Insert(whole, part, i)
		}
	}
	return whole
}

func (l *lowerer) vectorOf(lanes ...ir.Value) ir.Value {
	return l.gather(l.lanes(l.TypeOf(lanes[0]), len(lanes)), lanes)
}

// part returns a member, an element, a row or a component of a value of type t.
func (l *lowerer) part(v ir.Value, t *types.Type, i int) ir.Value {
	return l.fromStored(l.extract(v, i), l.partOf(t, i))
}

// build makes a value of type t from each of its parts.
func (l *lowerer) build(t *types.Type, part func(i int) ir.Value) ir.Value {
	var buffer [4]ir.Value
	parts := buffer[:0]
	for i := range numParts(t) {
		v := part(i)
		if t.Kind >= types.KindMatrix && t.Kind != types.KindEnum {
			v = l.toStored(v)
		}
		parts = append(parts, v)
	}
	return l.gather(l.typeOf(t), parts)
}

// byRows applies an operation on vectors to a numeric type. row gives that of any operand.
func (l *lowerer) byRows(t *types.Type, operate func(row func(ir.Value, *types.Type) ir.Value) ir.Value) ir.Value {
	if t.Kind != types.KindMatrix {
		return operate(func(v ir.Value, _ *types.Type) ir.Value { return v })
	}
	return l.build(t, func(i int) ir.Value {
		return operate(func(v ir.Value, of *types.Type) ir.Value {
			if of.Kind != types.KindMatrix {
				return v
			}
			return l.part(v, of, i)
		})
	})
}

// component returns scalar i of a numeric value, counted along the rows.
func (l *lowerer) component(v ir.Value, t *types.Type, i int) ir.Value {
	if t.Kind == types.KindMatrix {
		return l.fromStored(l.extract(l.extract(v, i/int(t.Cols)), i%int(t.Cols)), t)
	}
	return l.extract(v, i)
}

// fromComponents makes a numeric value from each of its scalars.
func (l *lowerer) fromComponents(t *types.Type, component func(i int) ir.Value) ir.Value {
	if t.Kind != types.KindMatrix {
		return l.build(t, component)
	}
	return l.build(t, func(row int) ir.Value {
		return l.build(l.partOf(t, row), func(col int) ir.Value { return component(row*int(t.Cols) + col) })
	})
}

// shuffle returns some lanes of a vector or a scalar.
func (l *lowerer) shuffle(v ir.Value, lanes ...int) ir.Value {
	t := l.TypeOf(v)
	switch n := l.Lanes(t); {
	case len(lanes) == 1:
		return l.extract(v, lanes[0])
	case n == 1:
		return l.splat(v, len(lanes))
	case n == len(lanes) && slices.Equal(lanes, firstLanes[:n]):
		return v
	case v.IsConst():
		var parts [4]ir.Value
		for i, lane := range lanes {
			parts[i] = l.extract(v, lane)
		}
		return l.vectorOf(parts[:len(lanes)]...)
	}
	return l.Shuffle(v, l.Poison(t), lanes...)
}

var firstLanes = [...]int{0, 1, 2, 3}

func (l *lowerer) splat(v ir.Value, n int) ir.Value { return l.Broadcast(v, l.lanes(l.TypeOf(v), n)) }

// rescale converts the scalars of a scalar or a vector.
func (l *lowerer) rescale(v ir.Value, from, to types.Scalar) ir.Value {
	if scalarType(from) == scalarType(to) {
		return v
	}
	t, op := l.WithScalar(l.TypeOf(v), scalarType(to)), ir.OpTrunc
	pick := func(s types.Scalar, signed, unsigned ir.Op) {
		if op = signed; s.IsUnsigned() {
			op = unsigned
		}
	}
	switch {
	case to == types.Bool && from.IsFloat():
		return l.CompareConst(ir.FUNE, v, 0)
	case to == types.Bool:
		return l.CompareConst(ir.NE, v, 0)
	case from.IsFloat() && to.IsFloat():
		if op = ir.OpFPTrunc; from.Bits() < to.Bits() {
			op = ir.OpFPExt
		}
	case from.IsFloat():
		pick(to, ir.OpFPToSI, ir.OpFPToUI)
	case to.IsFloat():
		pick(from, ir.OpSIToFP, ir.OpUIToFP)
	case from == types.Bool || from.Bits() < to.Bits():
		pick(from, ir.OpSExt, ir.OpZExt)
	}
	return l.Cast(op, v, t)
}

// convert applies any conversion that the checker allows for a value that is copied in or out.
func (l *lowerer) convert(v ir.Value, from, to *types.Type) ir.Value {
	switch {
	case from == to:
		return v
	case from.IsNumeric() && to.IsNumeric():
		return l.reshape(v, from, to)
	case to.Kind == types.KindVoid:
		return ir.None
	case from.Is(types.Pointer) && to.IsNumeric():
		return l.rescale(v, types.Uint64, to.Scalar)
	case to.Kind == types.KindObject:
		if l.TypeOf(v) != l.typeOf(to) {
			l.fail("%s and %s store their matrices in different orders", from, to)
		}
		return v
	}
	s := stream{items: []item{{v: v, t: from}}}
	return l.take(&s, to)
}

func (l *lowerer) reshape(v ir.Value, from, to *types.Type) ir.Value {
	rescale := func(v ir.Value) ir.Value { return l.rescale(v, from.Scalar, to.Scalar) }
	isMatrix := func(t *types.Type) bool { return t.Kind == types.KindMatrix }
	switch {
	case from.Components == 1 || to.Components == 1:
		row := l.splat(rescale(l.component(v, from, 0)), int(to.Cols))
		return l.byRows(to, func(func(ir.Value, *types.Type) ir.Value) ir.Value { return row })
	case isMatrix(from) == isMatrix(to):
		return l.byRows(to, func(row func(ir.Value, *types.Type) ir.Value) ir.Value {
			return rescale(l.shuffle(row(v, from), firstLanes[:to.Cols]...))
		})
	}
	return l.fromComponents(to, func(i int) ir.Value { return rescale(l.component(v, from, i)) })
}

// A stream hands out the components of some values, as a list in braces takes them.
type stream struct {
	items []item // a stack: the next is last
}

type item struct {
	v    ir.Value
	t    *types.Type
	used int // fields, elements, rows or components
}

// next returns the next whole part that has type t, or else the next scalar or object.
func (l *lowerer) next(s *stream, t *types.Type) (part item, fits bool) {
	for {
		top := &s.items[len(s.items)-1]
		count := numParts(top.t)
		if top.t.Kind == types.KindStruct {
			count = len(top.t.Record.Fields)
		}
		sameLanes := t.Kind == types.KindVector && top.t.Shape == t.Shape
		switch {
		case top.used == 0 && (top.t == t || sameLanes):
			s.items = s.items[:len(s.items)-1]
			return *top, true
		case top.t.Components == 0, top.used == count && count > 0:
			s.items = s.items[:len(s.items)-1]
		case t.Kind != types.KindScalar && t.Kind != types.KindEnum && t.Kind != types.KindObject && top.t.Components <= t.Components:
			return item{}, false
		case top.t.Kind == types.KindScalar, top.t.Kind == types.KindEnum, top.t.Kind == types.KindObject:
			s.items = s.items[:len(s.items)-1]
			return *top, true
		default:
			p := l.valuePlace(top.v, top.t)
			if top.used++; top.t.Kind == types.KindStruct {
				p = l.field(p, top.used-1)
			} else {
				p = l.index(p, l.i32(top.used-1))
			}
			s.items = append(s.items, item{v: l.load(p), t: p.t})
		}
	}
}

// take makes a value of type t from the next components of a stream.
func (l *lowerer) take(s *stream, t *types.Type) ir.Value {
	if t.Components == 0 {
		return l.Zero(l.typeOf(t))
	}
	if part, fits := l.next(s, t); fits {
		if part.t.IsNumeric() != t.IsNumeric() || part.t.Object != t.Object {
			l.fail("cannot convert %s to %s", part.t, t)
		}
		return l.convert(part.v, part.t, t)
	}
	return l.assemble(t, func(part *types.Type) ir.Value { return l.take(s, part) })
}

// assemble is build with a value for each field of a struct, so it packs bit-fields.
func (l *lowerer) assemble(t *types.Type, next func(*types.Type) ir.Value) ir.Value {
	if t.Kind != types.KindStruct {
		return l.build(t, func(i int) ir.Value { return next(l.partOf(t, i)) })
	}
	fields := t.Record.Fields
	return l.build(t, func(slot int) (v ir.Value) {
		for ; len(fields) > 0 && fields[0].Slot == slot; fields = fields[1:] {
			switch f, given := &fields[0], next(fields[0].Type); {
			case f.BitWidth == 0:
				v = given
			case f.BitOffset == 0:
				v = l.insertBits(l.Zero(l.storedType(f.Type)), given, f)
			default:
				v = l.insertBits(v, given, f)
			}
		}
		return v
	})
}

// fill returns a value of type t that has a scalar in every component.
func (l *lowerer) fill(v ir.Value, from, t *types.Type) ir.Value {
	switch {
	case t.IsNumeric():
		return l.reshape(v, from, t)
	case t.Holds&types.Resources != 0 && t.Kind == types.KindObject:
		return l.Poison(l.typeOf(t))
	case l.IsZero(v) && t.Holds&types.Resources == 0, t.Kind == types.KindObject:
		return l.Zero(l.typeOf(t))
	case t.Kind == types.KindArray:
		elem := l.fill(v, from, t.Elem)
		l.limitParts(t)
		return l.build(t, func(int) ir.Value { return elem })
	}
	return l.assemble(t, func(part *types.Type) ir.Value { return l.fill(v, from, part) })
}

// limitParts refuses an aggregate that would take too many instructions to handle part by part.
func (l *lowerer) limitParts(t *types.Type) {
	const most = 1 << 18
	if t.Components > most {
		l.errorf("%s is copied by components, and has more than the limit of %d", t, most).WithRemedy("copy it in a loop").Raise()
	}
}

func (l *lowerer) insertBits(slot, v ir.Value, f *types.Field) ir.Value {
	mask := (uint64(1)<<f.BitWidth - 1) << f.BitOffset
	moved := l.BinaryConst(ir.OpAnd, l.BinaryConst(ir.OpShl, l.toStored(v), uint64(f.BitOffset)), mask)
	return l.Binary(ir.OpOr, l.BinaryConst(ir.OpAnd, slot, ^mask), moved)
}

func (l *lowerer) extractBits(slot ir.Value, f *types.Field) ir.Value {
	s, down := f.Type.Scalar, ir.OpAShr
	if s.IsUnsigned() {
		down = ir.OpLShr
	}
	unused := uint64(s.Bits()) - uint64(f.BitWidth)
	return l.fromStored(l.BinaryConst(down, l.BinaryConst(ir.OpShl, slot, unused-uint64(f.BitOffset)), unused), f.Type)
}

// choose selects between two values of any type.
func (l *lowerer) choose(condition, x, y ir.Value) ir.Value {
	t := l.TypeOf(x)
	info := l.Info(t)
	switch {
	case x == y, condition == l.Bool(true):
		return x
	case condition == l.Bool(false):
		return y
	case !info.IsAggregate():
		return l.Select(condition, x, y)
	}
	parts := make([]ir.Value, info.NumParts())
	for i := range parts {
		parts[i] = l.choose(condition, l.extract(x, i), l.extract(y, i))
	}
	return l.gather(t, parts)
}
