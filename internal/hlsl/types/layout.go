// Where the parts of a value lie in a buffer, under each set of rules that dxc has
// (its "HLSL to SPIR-V Feature Mapping Manual", Memory layout rules).

package types

// A Rule is a set of rules for layout.
type Rule uint8

// The rules.
const (
	Packed     Rule = iota // each part is aligned as its scalars: Direct3D's structured buffers, and Vulkan's scalar layout
	Registers              // Direct3D's constant buffers, made of registers of 16 bytes
	Std140                 //
	Std430                 //
	Relaxed140             // a vector is aligned as its scalars, unless it then straddles 16 bytes
	Relaxed430             //

	numRules
)

// A Layout gives sizes in bytes.
type Layout struct {
	Size, Align int

	// Stride separates the elements of an array, or the rows or columns that a matrix is stored in.
	// It is 0 for a matrix of one row or column that is stored as a vector.
	Stride int

	Offsets []int // of a struct's slots
}

const register = 16

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// widens reports whether arrays, matrices and structs start on 16 bytes.
func (r Rule) widens() bool { return r == Registers || r == Std140 || r == Relaxed140 }

// LayOut returns the layout of a type whose matrices, unless they are fields, have this format.
func (r Rule) LayOut(t *Type, format Format) Layout {
	const pointerBytes = 8
	switch t.Kind {
	case KindArray:
		return r.repeat(r.LayOut(t.Elem, format), t.Len)
	case KindStruct:
		if t.Record.layouts[r] == nil {
			t.Record.layouts[r] = r.record(t.Record)
		}
		return *t.Record.layouts[r]
	case KindMatrix:
		count, lanes := t.Vectors(format)
		if count > 1 && (lanes > 1 || r == Registers) {
			return r.repeat(r.vector(t.Scalar, lanes), count)
		}
	case KindObject:
		return Layout{Size: pointerBytes, Align: pointerBytes}
	}
	return r.vector(t.Scalar, t.Size())
}

// Vectors returns how many vectors a matrix is stored as, and their length.
func (t *Type) Vectors(format Format) (count, lanes int) {
	if format&RowMajor != 0 {
		return int(t.Rows), int(t.Cols)
	}
	return int(t.Cols), int(t.Rows)
}

func (r Rule) vector(s Scalar, lanes int) Layout {
	width := int(s.Bits() / 8)
	l := Layout{Size: lanes * width, Align: width}
	if r != Packed && r != Registers && lanes > 1 {
		l.Align *= roundUp(lanes, 2)
	}
	return l
}

func (r Rule) repeat(elem Layout, n int) Layout {
	l := Layout{Align: elem.Align}
	if r.widens() {
		l.Align = roundUp(l.Align, register)
	}
	l.Stride = roundUp(elem.Size, l.Align)
	if l.Size = n * l.Stride; r == Registers && n > 0 {
		l.Size -= l.Stride - elem.Size
	}
	return l
}

func (r Rule) record(record *Record) *Layout {
	l := &Layout{Align: 1, Offsets: make([]int, record.Slots)}
	next := 0
	place := func(f *Field) {
		member := r.LayOut(f.Type, f.Format)
		offset := int(f.Attrs.Get(Offset).Int(0, int64(r.start(next, f.Type, member))))
		l.Offsets[f.Slot], next = offset, offset+member.Size
		l.Size, l.Align = max(l.Size, next), max(l.Align, member.Align)
	}
	for _, early := range [...]bool{true, false} {
		for i := range record.Fields {
			if f := &record.Fields[i]; f.BitOffset == 0 && early == (record.StatedFirst && f.Attrs.Has(Offset)) {
				place(f)
			}
		}
		next = l.Size
	}
	if r.widens() && len(record.Fields) > 0 {
		l.Align = roundUp(l.Align, register)
	}
	if r != Registers {
		l.Size = roundUp(l.Size, l.Align)
	}
	return l
}

// start returns the first offset from free on where a member may be.
func (r Rule) start(free int, t *Type, member Layout) int {
	if !t.IsNumeric() || member.Stride != 0 || r != Registers && r < Relaxed140 {
		return roundUp(free, member.Align)
	}
	offset := roundUp(free, int(t.Scalar.Bits()/8))
	if offset%register+member.Size > register {
		return roundUp(offset, register)
	}
	return offset
}
