package shader

// The layout of buffers. The IR says where each byte is, and Vulkan allows only some layouts without
// an optional feature ("Offset and Stride Assignment"). A buffer is declared with the first of these
// that keeps its bytes in place and obeys those rules: its own type; that type with arrays for its
// vectors; an array of words.
//
// The declared type has a regular form. A struct is packed, with a padding, which may be empty, before
// each member. An array whose stride exceeds its element has strided elements.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// strided names the struct of an element and the padding after it.
const strided = "spirv.Strided"

const row = 16 // bytes; no vector may straddle a multiple of it

// A blockLayout lays out the content of one buffer.
type blockLayout struct {
	*ir.Context
	layout *layout.Layout

	uniform   bool // aggregates are aligned to a row
	relaxed   bool // a vector needs only the alignment of its lanes, as from Vulkan 1.1
	scalar    bool // everything needs only the alignment of its scalars
	noVectors bool
	known     map[ir.Type]placed
}

// A placed is a type in the regular form. It is zero for one that breaks the rules.
type placed struct {
	t      ir.Type
	align  uint64
	extent uint64 // up to the end of its last scalar
	open   bool   // it ends in an array of unknown length
}

// blockType returns the type to declare content with, or NoType if only an array of words will do.
func (p *Program) blockType(l *layout.Layout, content ir.Type, class spec.StorageClass) ir.Type {
	for _, noVectors := range [...]bool{false, true} {
		b := blockLayout{p.source.Context, l, class == spec.StorageClassUniform && !p.scalarLayout,
			p.options.Ceiling >= spec.V13 || p.relaxedLayout, p.scalarLayout, noVectors, map[ir.Type]placed{}}
		if found := b.place(content); found.t != ir.NoType && (!found.open || class == spec.StorageClassStorageBuffer) {
			return found.t
		}
	}
	return ir.NoType
}

// sizeOfContent returns the bytes of a buffer, or 0 if it ends in an array of unknown length.
func sizeOfContent(c *ir.Context, l *layout.Layout, content ir.Type) uint64 {
	for t := content; ; {
		switch info := c.Info(t); {
		case info.Kind == ir.KindArray && info.Len == 0:
			return 0
		case info.Kind == ir.KindStruct && len(info.Members) > 0:
			t = info.Members[len(info.Members)-1]
		default:
			return max(l.Size(content), 1)
		}
	}
}

func (b *blockLayout) place(t ir.Type) placed {
	found, ok := b.known[t]
	if !ok {
		found = b.placeAnew(t, layout.Arranged(b.Context, t))
		b.known[t] = found
	}
	return found
}

func (b *blockLayout) placeAnew(t ir.Type, info *ir.TypeInfo) placed {
	switch {
	case info.Bits >= 16 && info.Bits <= 64 && info.Bits&(info.Bits-1) == 0 && t != ir.BFloat:
		return placed{t: t, align: uint64(info.Bits / 8), extent: uint64(info.Bits / 8)}
	case info.Kind == ir.KindVector && (b.noVectors || info.Len < 2 || info.Len > 4):
		return b.array(info.Elem, b.layout.Size(info.Elem), info.Len)
	case info.Kind == ir.KindVector && b.place(info.Elem).t != ir.NoType:
		size := b.layout.Size(info.Elem)
		if b.scalar {
			return placed{t: t, align: size, extent: size * info.Len}
		}
		return placed{t: t, align: size * (info.Len + info.Len%2), extent: size * info.Len}
	case info.Kind == ir.KindArray:
		return b.array(b.withoutPadding(info.Elem), b.layout.Size(info.Elem), info.Len)
	case info.Kind != ir.KindStruct:
		return placed{}
	}
	// Clang ends an array in a constant buffer with an element that has no padding.
	if len(info.Members) == 2 && b.Info(t).Packed {
		first := b.Info(info.Members[0])
		if first.Kind == ir.KindArray && first.Elem != info.Members[1] && b.withoutPadding(first.Elem) == info.Members[1] {
			return b.array(info.Members[1], b.layout.Size(first.Elem), first.Len+1)
		}
	}
	return b.structure(t, info)
}

func (b *blockLayout) withoutPadding(t ir.Type) ir.Type {
	if info := b.Info(t); info.Kind == ir.KindStruct && len(info.Members) == 2 && b.Info(info.Members[1]).IsPadding() {
		return info.Members[0]
	}
	return t
}

func (b *blockLayout) padding(bytes uint64) ir.Type {
	return b.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: "spirv.Padding", Ints: []uint32{uint32(bytes)}})
}

// gap returns the padding from one offset to another, which may be the lower.
func (b *blockLayout) gap(from, to uint64) ir.Type {
	if to < from {
		return b.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: ir.Overlap, Ints: []uint32{uint32(from - to)}})
	}
	return b.padding(to - from)
}

func (b *blockLayout) aggregateAlign(align uint64) uint64 {
	if b.uniform {
		return max(align, row)
	}
	return align
}

func roundUp(n, align uint64) uint64 { return layout.RoundUp(n, ir.AlignOf(align)) }

func (b *blockLayout) array(elem ir.Type, stride, length uint64) placed {
	e := b.place(elem)
	if e.t == ir.NoType || e.open {
		return placed{}
	}
	align, size := b.aggregateAlign(e.align), b.layout.Size(e.t)
	if length == 1 {
		stride = roundUp(stride, align)
	}
	if stride%align != 0 || stride < size || stride == 0 || stride > math.MaxUint32 || length > math.MaxUint32/stride {
		return placed{}
	}
	if stride > size {
		e.t = b.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: true, Name: strided, Members: []ir.Type{e.t, b.padding(stride - size)}})
	}
	return placed{t: b.Array(e.t, length), align: align, extent: stride*(max(length, 1)-1) + e.extent, open: length == 0}
}

func (b *blockLayout) structure(t ir.Type, info *ir.TypeInfo) placed {
	offsetOf := func(i int) uint64 { return b.layout.Offset(t, i) }
	var order []int
	for i, member := range info.Members {
		if m := b.Info(member); !m.IsPadding() && (b.layout.Size(member) > 0 || m.Kind == ir.KindArray && i == len(info.Members)-1) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return int(offsetOf(i)) - int(offsetOf(j)) })
	whole := placed{align: b.aggregateAlign(1)}
	var members []ir.Type
	var filled, reserved uint64 // the ends of the bytes of the members so far, and of what Vulkan sets aside for them
	for _, i := range order {
		m, offset := b.place(info.Members[i]), offsetOf(i)
		if m.t == ir.NoType || whole.open || offset < reserved || offset < filled && !b.scalar || offset > math.MaxUint32 {
			return placed{}
		}
		if offset%m.align != 0 {
			if !b.fitsRelaxed(m, offset) {
				return placed{}
			}
			m.align = max(m.align, row) // So that it straddles no row, wherever the struct is.
		}
		members = append(members, b.gap(filled, offset), m.t)
		whole.align, whole.extent, whole.open = max(whole.align, m.align), offset+m.extent, m.open
		if filled, reserved = offset+b.layout.Size(m.t), whole.extent; b.Info(m.t).IsAggregate() && !b.scalar {
			reserved = roundUp(reserved, m.align)
		}
	}
	if members == nil {
		return placed{}
	}
	whole.t = b.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: true, Name: info.Name, Members: members})
	return whole
}

func (b *blockLayout) fitsRelaxed(m placed, offset uint64) bool {
	if !b.relaxed || b.Kind(m.t) != ir.KindVector || offset%b.layout.Size(b.Scalar(m.t)) != 0 {
		return false
	}
	return offset%row == 0 || offset%row+m.extent <= row
}

// explicitType declares a type in the regular form, with its offsets and strides.
func (w *worker) explicitType(t ir.Type) Word {
	id := w.explicit[t]
	if id != 0 {
		return id
	}
	switch info := w.Info(t); {
	case info.Name == strided:
		id = w.explicitType(info.Members[0])
	case w.matrixIn(info) != nil:
		id = w.matrixType(w.matrixIn(info))
	case info.Kind == ir.KindStruct:
		id = w.explicitStruct(t)
	case info.Kind == ir.KindArray:
		stride := module.Decoration(module.Self, spec.DecorationArrayStride, Word(w.layout.Size(info.Elem)))
		if info.Len > 0 {
			id = w.CommonType(t, w.explicitType, stride)
		} else {
			id = w.DeclareWith(module.Inst{Op: spec.OpTypeRuntimeArray, Operands: []Word{module.Self, w.explicitType(info.Elem)}}, stride)
		}
	default:
		id = w.Type(t)
	}
	w.explicit[t] = id
	return id
}

func memberDecoration(member int, decoration spec.Decoration, parameters ...Word) module.Inst {
	return module.Inst{Op: spec.OpMemberDecorate, Operands: append([]Word{module.Self, Word(member), Word(decoration)}, parameters...)}
}

func (w *worker) explicitStruct(t ir.Type, notes ...module.Inst) Word {
	info := w.Info(t)
	visible := ir.TypeInfo{Kind: ir.KindStruct, Name: info.Name}
	for i := 1; i < len(info.Members); i += 2 {
		visible.Members = append(visible.Members, info.Members[i])
		notes = append(notes, memberDecoration(i/2, spec.DecorationOffset, Word(w.layout.Offset(t, i))))
		notes = w.matrixNotes(notes, i/2, info.Members[i])
	}
	return w.CommonType(w.Intern(visible), w.explicitType, w.memberNames(notes, &visible)...)
}

// block declares the struct that a buffer's variable holds: its content, or a struct around that.
func (w *worker) block(content ir.Type, decoration spec.Decoration, readOnly bool) Word {
	if w.Kind(content) != ir.KindStruct {
		b := blockLayout{Context: w.Context}
		content = w.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: true, Members: []ir.Type{b.padding(0), content}})
	}
	notes := []module.Inst{module.Decoration(module.Self, decoration)}
	for i := 0; readOnly && i < len(w.Info(content).Members)/2; i++ {
		notes = append(notes, memberDecoration(i, spec.DecorationNonWritable))
	}
	return w.explicitStruct(content, notes...)
}

// holds reports whether some scalar in a type passes a test.
func holds(c *ir.Context, t ir.Type, test func(*ir.TypeInfo) bool) bool {
	seen := map[ir.Type]bool{}
	var visit func(ir.Type) bool
	visit = func(t ir.Type) bool {
		info := c.Info(t)
		if seen[t] || t == ir.NoType {
			return false
		}
		seen[t] = true
		return info.Bits > 0 && test(info) || visit(info.Elem) || slices.ContainsFunc(info.Members, visit)
	}
	return visit(t)
}

func is16Bit(info *ir.TypeInfo) bool { return info.Bits == 16 }
