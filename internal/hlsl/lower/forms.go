// The IR types of HLSL's types.
//
// A vector of one is a scalar, and a matrix is an array of its rows. A bool is an i1, but an i32
// inside an aggregate and outside a function's own variables. In a buffer, a type is laid out with
// explicit padding.

package lower

import (
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A form is what is known of one type.
type form struct {
	value, stored ir.Type
	handle        ir.Type // of an object; its value may also hold a counter's
	hasArray      bool
	laidOut       []laidOut
}

type laidOut struct {
	rule   types.Rule
	format types.Format
	t      ir.Type
}

func scalarType(s types.Scalar) ir.Type {
	switch bits := s.Bits(); {
	case s == types.Bool:
		return ir.I1
	case s.IsFloat():
		return [...]ir.Type{ir.Half, ir.Float, ir.Double}[bits/32]
	default:
		return [...]ir.Type{ir.I16, ir.I32, ir.I64}[bits/32]
	}
}

func storedScalar(s types.Scalar) ir.Type {
	if s == types.Bool {
		return ir.I32
	}
	return scalarType(s)
}

func (l *lowerer) lanes(scalar ir.Type, n int) ir.Type {
	if n == 1 {
		return scalar
	}
	return l.Vector(scalar, n)
}

// formOf returns a pointer that is good until the next call.
func (l *lowerer) formOf(t *types.Type) *form {
	if t.ID >= len(l.forms) || l.forms[t.ID].value == ir.NoType {
		f := l.newForm(t)
		if f.stored == ir.NoType {
			f.stored = f.value
		}
		scratch.Extend(&l.forms, l.program.NumTypes())[t.ID] = f
	}
	return &l.forms[t.ID]
}

func (l *lowerer) typeOf(t *types.Type) ir.Type { return l.formOf(t).value }

func (l *lowerer) storedType(t *types.Type) ir.Type { return l.formOf(t).stored }

func (l *lowerer) newForm(t *types.Type) (f form) {
	switch t.Kind {
	case types.KindVoid:
		f.value = ir.Void
	case types.KindString:
		l.fail("a string has no value in a shader")
	case types.KindMatrix:
		f.value = l.Array(l.lanes(storedScalar(t.Scalar), int(t.Cols)), uint64(t.Rows))
	case types.KindArray:
		f.value, f.hasArray = l.Array(l.storedType(t.Elem), uint64(t.Len)), true
	case types.KindStruct:
		members := make([]ir.Type, t.Record.Slots)
		for _, field := range t.Record.Fields {
			members[field.Slot], f.hasArray = l.storedType(field.Type), f.hasArray || l.formOf(field.Type).hasArray
		}
		f.value = l.Struct(members...)
	case types.KindObject:
		f.handle = l.handleType(t)
		if f.value = f.handle; l.hasCounter(t) {
			f.value = l.Struct(f.handle, l.counterType())
		}
	default:
		f.value, f.stored = l.lanes(scalarType(t.Scalar), int(t.Cols)), l.lanes(storedScalar(t.Scalar), int(t.Cols))
	}
	return f
}

// toStored widens the bools of a scalar or a vector.
func (l *lowerer) toStored(v ir.Value) ir.Value {
	if t := l.TypeOf(v); l.Scalar(t) == ir.I1 {
		return l.Cast(ir.OpZExt, v, l.WithScalar(t, ir.I32))
	}
	return v
}

// fromStored undoes toStored for a value of type t, or for a row or a component of one.
func (l *lowerer) fromStored(v ir.Value, t *types.Type) ir.Value {
	switch {
	case t.Scalar != types.Bool || l.Scalar(l.TypeOf(v)) != ir.I32:
		return v
	case l.OpOf(v) == ir.OpZExt && l.Scalar(l.TypeOf(l.Args(v)[0])) == ir.I1:
		return l.Args(v)[0]
	}
	return l.CompareConst(ir.NE, v, 0)
}

// partOf returns the type of a member, an element, a row or a component. A struct's i counts slots.
func (l *lowerer) partOf(t *types.Type, i int) *types.Type {
	switch t.Kind {
	case types.KindStruct:
		return fieldInSlot(t, i).Type
	case types.KindMatrix:
		return l.program.Numeric(t.Scalar, types.VectorOf(int(t.Cols)))
	case types.KindArray, types.KindObject:
		return t.Elem
	}
	return l.program.Scalar(t.Scalar)
}

func fieldInSlot(t *types.Type, slot int) *types.Field {
	if t.Record.Slots != len(t.Record.Fields) {
		i, _ := slices.BinarySearchFunc(t.Record.Fields, slot, func(f types.Field, slot int) int { return f.Slot - slot })
		return &t.Record.Fields[i]
	}
	return &t.Record.Fields[slot]
}

func numParts(t *types.Type) int {
	switch t.Kind {
	case types.KindStruct:
		return t.Record.Slots
	case types.KindMatrix:
		return int(t.Rows)
	case types.KindArray:
		return t.Len
	}
	return int(t.Cols)
}

func (l *lowerer) padding(bytes int) ir.Type {
	name := "dx.Padding"
	if l.Vulkan {
		name = "spirv.Padding"
	}
	return l.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: name, Ints: []uint32{uint32(bytes)}})
}

func (l *lowerer) packed(name string, members ...ir.Type) ir.Type {
	return l.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: true, Name: name, Members: members})
}

// bufferType returns a type that has the bytes of t where a rule puts them.
func (l *lowerer) bufferType(t *types.Type, rule types.Rule, format types.Format) ir.Type {
	for _, known := range l.formOf(t).laidOut {
		if known.rule == rule && known.format == format {
			return known.t
		}
	}
	var result ir.Type
	switch layout := rule.LayOut(t, format); {
	case t.Kind == types.KindStruct:
		result = l.bufferStruct(t, rule, layout)
	case t.Kind == types.KindArray:
		result = l.strided(l.bufferType(t.Elem, rule, format), rule.LayOut(t.Elem, format).Size, t.Len, layout)
	case layout.Stride != 0:
		count, lanes := t.Vectors(format)
		result = l.strided(l.lanes(storedScalar(t.Scalar), lanes), lanes*bytesOf(t), count, layout)
		// Vulkan lets nothing share the gap after the last column of a matrix, though it may that of an array.
		if l.Vulkan && lanes > 1 && t.Scalar.IsFloat() && layout.Size == count*layout.Stride {
			result = l.packed(ir.MatrixName, result)
		}
	case t.Kind == types.KindObject:
		result = ir.I64
	default:
		result = l.lanes(storedScalar(t.Scalar), t.Size())
	}
	f := l.formOf(t)
	f.laidOut = append(f.laidOut, laidOut{rule, format, result})
	return result
}

func bytesOf(t *types.Type) int { return int(t.Scalar.Bits() / 8) }

// strided returns an array with padding after its elements. As in clang, a last element that has
// none stands apart.
func (l *lowerer) strided(elem ir.Type, size, n int, layout types.Layout) ir.Type {
	if size == layout.Stride {
		return l.Array(elem, uint64(n))
	}
	padded := l.packed("", elem, l.padding(layout.Stride-size))
	if layout.Size == n*layout.Stride {
		return l.Array(padded, uint64(n))
	}
	return l.packed("", l.Array(padded, uint64(n-1)), elem)
}

func (l *lowerer) bufferStruct(t *types.Type, rule types.Rule, layout types.Layout) ir.Type {
	order := make([]int, t.Record.Slots)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return layout.Offsets[a] - layout.Offsets[b] })
	members, names, end := make([]ir.Type, 0, 2*len(order)), make([]ir.MD, 1, 1+len(order)), 0
	for _, slot := range order {
		f, offset := fieldInSlot(t, slot), layout.Offsets[slot]
		size := rule.LayOut(f.Type, f.Format).Size
		switch {
		case size == 0:
			continue
		case offset < end:
			l.source.Fail(f.At, "'%s' is at byte %d, where it overlaps the member before it", f.Name, offset)
		case offset > end:
			members = append(members, l.padding(offset-end))
		}
		members, end = append(members, l.bufferType(f.Type, rule, f.Format)), offset+size
		names = append(names, l.textNode(f.Name))
	}
	if end < layout.Size {
		members = append(members, l.padding(layout.Size-end))
	}
	name := "type." + t.Record.Name
	if l.names[name]++; l.names[name] > 1 {
		name += "." + strconv.Itoa(l.names[name]-1)
	}
	names[0] = l.textNode(name)
	l.addNamed(ir.MemberNames, l.AddNode(&ir.Node{Kind: ir.MDTuple, Items: names}))
	return l.packed(name, members...)
}
