package types

import "github.com/spirea-gpu/spirea/internal/scratch"

// A Table makes the types of one compilation. The zero value is ready.
type Table struct {
	numeric [NumScalars][1 + 4 + 4*4]*Type
	derived map[derivation]*Type
	slab    scratch.Slab[Type]
	count   int
}

type derivation struct {
	object *Object
	elem   *Type
	n      int
	kind   Kind
	format Format
}

func (tb *Table) add(like Type) *Type {
	t := tb.slab.New()
	*t = like
	t.ID = tb.count
	tb.count++
	return t
}

// NumTypes bounds the IDs so far.
func (tb *Table) NumTypes() int { return tb.count }

// Numeric returns a scalar, a vector or a matrix. The shape of an enum gives a scalar.
func (tb *Table) Numeric(s Scalar, shape Shape) *Type {
	i := 0
	switch shape.Kind {
	case KindVector:
		i = int(shape.Cols)
	case KindMatrix:
		i = int(4*shape.Rows + shape.Cols)
	default:
		shape = Single
	}
	if tb.numeric[s][i] == nil {
		tb.numeric[s][i] = tb.add(Type{Shape: shape, Scalar: s, Holds: Data, Components: shape.Size()})
	}
	return tb.numeric[s][i]
}

// Scalar returns the type of one component.
func (tb *Table) Scalar(s Scalar) *Type { return tb.Numeric(s, Single) }

// Vector returns a vector, or a scalar if n is 1.
func (tb *Table) Vector(s Scalar, n int) *Type {
	if n == 1 {
		return tb.Scalar(s)
	}
	return tb.Numeric(s, VectorOf(n))
}

func (tb *Table) derive(like Type) *Type {
	key := derivation{like.Object, like.Elem, like.Len, like.Kind, like.Format}
	if tb.derived == nil {
		tb.derived = map[derivation]*Type{}
	}
	t := tb.derived[key]
	if t == nil {
		t = tb.add(like)
		tb.derived[key] = t
	}
	return t
}

// Void returns the type of no value.
func (tb *Table) Void() *Type {
	if tb.numeric[NoScalar][0] == nil {
		tb.numeric[NoScalar][0] = tb.add(Type{})
	}
	return tb.numeric[NoScalar][0]
}

// Strings returns the type of strings.
func (tb *Table) Strings() *Type { return tb.derive(Type{Shape: Shape{Kind: KindString}}) }

// Array returns an array, which has no length if n is 0.
func (tb *Table) Array(elem *Type, n int) *Type {
	return tb.derive(Type{
		Shape: Shape{Kind: KindArray}, Elem: elem, Len: n,
		Depth: elem.Depth + 1, Holds: elem.Holds, Components: n * elem.Components,
	})
}

// Instance returns an object with its template arguments.
func (tb *Table) Instance(object *Object, elem *Type, format Format, n int) *Type {
	t := Type{Shape: Shape{Kind: KindObject}, Object: object, Elem: elem, Format: format, Len: n, Holds: Resources, Components: 1}
	if object.Class == Pointer {
		t.Holds = Data
	} else if elem != nil {
		t.Depth = elem.Depth + 1
	}
	return tb.derive(t)
}

// NewStruct returns a struct that has no fields yet.
func (tb *Table) NewStruct(name string) *Type {
	return tb.add(Type{Shape: Shape{Kind: KindStruct}, Record: &Record{Name: name}})
}

// NewEnum returns an enum.
func (tb *Table) NewEnum(name string, underlying Scalar, scoped bool) *Type {
	record := &Record{Name: name, Complete: true, Scoped: scoped}
	return tb.add(Type{Shape: Shape{KindEnum, 1, 1}, Scalar: underlying, Holds: Data, Components: 1, Record: record})
}

// AddField appends a field to a struct, and gives it a slot. A bit-field shares that of the one
// before it if it has the same type and still fits.
func (t *Type) AddField(f Field) {
	r := t.Record
	f.Slot, f.first = r.Slots, t.Components
	if n := len(r.Fields); n > 0 && f.BitWidth > 0 {
		last := &r.Fields[n-1]
		used := last.BitOffset + last.BitWidth
		if last.BitWidth > 0 && last.Type.Scalar == f.Type.Scalar && uint32(used+f.BitWidth) <= f.Type.Scalar.Bits() {
			f.Slot, f.BitOffset = last.Slot, used
		}
	}
	r.Fields, r.Slots = append(r.Fields, f), f.Slot+1
	t.Depth, t.Holds, t.Components = max(t.Depth, f.Type.Depth+1), t.Holds|f.Type.Holds, t.Components+f.Type.Components
}
