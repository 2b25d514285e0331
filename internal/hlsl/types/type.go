// Package types describes the types of HLSL, and lays them out in buffers.
package types

import (
	"fmt"
	"sort"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

// Limits on a type. Lowering may wrap each level of one, and the IR allows 255.
const (
	MaxDepth      = 100
	MaxComponents = 1 << 28
)

// Kind classifies types.
type Kind uint8

// The kinds of type.
const (
	KindVoid Kind = iota
	KindScalar
	KindVector
	KindMatrix
	KindEnum
	KindArray
	KindStruct
	KindObject
	KindString
)

// A Shape is the arrangement of the components of a numeric type. A vector is one row.
type Shape struct {
	Kind       Kind
	Rows, Cols uint8
}

// Single is the shape of a scalar.
var Single = Shape{KindScalar, 1, 1}

// VectorOf returns the shape of a vector.
func VectorOf(n int) Shape { return Shape{KindVector, 1, uint8(n)} }

// MatrixOf returns the shape of a matrix.
func MatrixOf(rows, cols int) Shape { return Shape{KindMatrix, uint8(rows), uint8(cols)} }

// Size returns the number of components.
func (s Shape) Size() int { return int(s.Rows) * int(s.Cols) }

// A Type is a type without qualifiers. Equal types of one Table are one pointer.
type Type struct {
	Shape
	Scalar Scalar // of a numeric type or an enum
	Depth  uint8
	Holds  Contents

	// Components counts the scalars and objects in a value, as an initializer list does.
	Components int

	Len    int     // of an array, and 0 if that has none; the number in an object's arguments
	Elem   *Type   // of an array or an object
	Format Format  // of an object's Elem
	Object *Object //
	Record *Record // of a struct or an enum
	ID     int     // dense, for side tables
}

// Contents says what the components of a type are.
type Contents uint8

// The kinds of component.
const (
	Data Contents = 1 << iota
	Resources
)

// A Format holds the qualifiers that say how a value is stored.
type Format uint8

// The formats. A matrix that is not RowMajor is stored by columns.
const (
	RowMajor Format = 1 << iota
	UNorm
	SNorm
)

// A Record is the definition of a struct or an enum.
type Record struct {
	Name     string
	Complete bool
	Scoped   bool // an enum class

	// Fields starts with the base, if there is one. Bit-fields may share a slot.
	Fields []Field
	Slots  int

	// In a constant buffer, the members without a stated offset follow all that have one.
	StatedFirst bool

	layouts [numRules]*Layout
}

// A Field is a member of a struct.
type Field struct {
	Name   string
	At     token.Index
	Type   *Type
	Format Format
	IsBase bool
	Attrs  Attrs

	Slot                int
	BitOffset, BitWidth uint8 // BitWidth is 0 unless it is a bit-field

	first int // the components before it
}

// Base returns the struct that t derives from, or nil.
func (t *Type) Base() *Type {
	if t.Kind != KindStruct || len(t.Record.Fields) == 0 || !t.Record.Fields[0].IsBase {
		return nil
	}
	return t.Record.Fields[0].Type
}

// IsNumeric reports whether t is a scalar, a vector, a matrix or an enum.
func (t *Type) IsNumeric() bool { return t.Scalar != NoScalar }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// Is reports whether t is an object of a class.
func (t *Type) Is(class Class) bool { return t.Object != nil && t.Object.Class == class }

// Innermost returns t without its array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == KindArray {
		t = t.Elem
	}
	return t
}

// Leaf returns the numeric type or the object that holds component i of t.
func (t *Type) Leaf(i int) *Type {
	for t.IsAggregate() {
		if t.Kind == KindArray {
			t, i = t.Elem, i%t.Elem.Components
			continue
		}
		fields := t.Record.Fields
		f := &fields[sort.Search(len(fields), func(n int) bool { return fields[n].first > i })-1]
		t, i = f.Type, i-f.first
	}
	return t
}

func (t *Type) String() string {
	switch t.Kind {
	case KindVoid:
		return "void"
	case KindString:
		return "string"
	case KindScalar:
		return t.Scalar.String()
	case KindVector:
		return fmt.Sprintf("%s%d", t.Scalar, t.Cols)
	case KindMatrix:
		return fmt.Sprintf("%s%dx%d", t.Scalar, t.Rows, t.Cols)
	case KindArray:
		text := t.Innermost().String()
		for ; t.Kind == KindArray; t = t.Elem {
			if text += "["; t.Len > 0 {
				text += fmt.Sprint(t.Len)
			}
			text += "]"
		}
		return text
	case KindObject:
		if t.Elem == nil {
			return t.Object.Name
		}
		return t.Object.Name + "<" + t.Elem.String() + ">"
	}
	return t.Record.Name
}

// FirstObject returns the first object in a type that holds only objects.
func (t *Type) FirstObject() *Object { return t.Innermost().Leaf(0).Object }
