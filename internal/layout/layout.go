// Package layout says where the bytes of a type lie in memory, by the rules of LLVM's data layout.
//
// Sizes and offsets saturate at TooLarge. A type that has no size, such as void or an opaque struct,
// takes no bytes, and a handle lies like a pointer.
package layout

import (
	"math"
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// TooLarge stands for any size or offset that does not fit 64 bits.
const TooLarge = math.MaxUint64

// A Layout answers for one module. It remembers its answers, so each worker needs its own.
type Layout struct {
	types *ir.Context
	rules rules
	known []placement // by Type
}

type placement struct {
	stored  uint64   // bytes, without the padding that an array would add
	align   ir.Align // 0 until the type is placed
	offsets []uint64 // of a struct's members
}

// New returns the layout that m's data layout string gives, or the natural one if it has none.
// Pointers have pointerBits, since the target decides that; with 0 the string decides.
func New(m *ir.Module, pointerBits int) *Layout {
	if m.DataLayout == "" {
		return Natural(m.Context, pointerBits)
	}
	return &Layout{types: m.Context, rules: parse(m.DataLayout, pointerBits)}
}

// Natural returns the layout of SPIR and OpenCL C: a scalar or a vector is aligned to its size,
// rounded up to a power of two, and an integer to at most 8 bytes.
func Natural(c *ir.Context, pointerBits int) *Layout {
	return &Layout{types: c, rules: parse("i64:64", pointerBits)}
}

// Size returns the distance between two elements of an array of t.
func (l *Layout) Size(t ir.Type) uint64 {
	p := l.place(t)
	return RoundUp(p.stored, p.align)
}

// StoreSize returns the number of bytes that a store of t may write.
func (l *Layout) StoreSize(t ir.Type) uint64 { return l.place(t).stored }

// Align returns the alignment that t has as a member or an element.
func (l *Layout) Align(t ir.Type) ir.Align { return l.place(t).align }

// Offset returns where part i of a struct, array or vector starts. The lanes of a vector have no
// padding between them, so one that is not whole bytes starts within the byte at that offset.
func (l *Layout) Offset(t ir.Type, i int) uint64 {
	switch info := l.types.Info(t); info.Kind {
	case ir.KindStruct, ir.KindTarget:
		return l.place(t).offsets[i]
	case ir.KindVector:
		return l.Bits(info.Elem) * uint64(i) / 8
	default:
		return multiply(l.Size(info.Elem), uint64(i))
	}
}

// Bits returns the width of a scalar or a vector.
func (l *Layout) Bits(t ir.Type) uint64 {
	switch info := l.types.Info(t); info.Kind {
	case ir.KindPointer, ir.KindTarget:
		return uint64(l.PointerBits(info.Space))
	case ir.KindVector:
		return multiply(l.Bits(info.Elem), info.Len)
	default:
		return uint64(info.Bits)
	}
}

// PointerBits returns the width of a pointer into space.
func (l *Layout) PointerBits(space ir.AddrSpace) int { return int(l.rules.pointer(space).bits) }

// BigEndian reports whether the most significant byte of a number comes first.
func (l *Layout) BigEndian() bool { return l.rules.bigEndian }

func (l *Layout) place(t ir.Type) *placement {
	if int(t) >= len(l.known) || l.known[t].align == 0 {
		p := l.compute(t)
		if missing := int(t) + 1 - len(l.known); missing > 0 {
			l.known = append(l.known, make([]placement, missing)...)
		}
		l.known[t] = p
	}
	return &l.known[t]
}

func (l *Layout) compute(t ir.Type) placement {
	switch info := l.types.Info(t); info.Kind {
	case ir.KindArray:
		return placement{stored: multiply(l.Size(info.Elem), info.Len), align: l.Align(info.Elem)}
	case ir.KindStruct:
		return l.placeMembers(info)
	default:
		if info.IsPadding() {
			return placement{stored: uint64(info.Ints[0]), align: ir.AlignOf(1)}
		}
		if Arranged(l.types, t) != info {
			p := placement{stored: uint64(info.Ints[0]), align: ir.AlignOf(1)}
			for _, offset := range info.Ints[1:] {
				p.offsets = append(p.offsets, uint64(offset))
			}
			return p
		}
		width := l.Bits(t)
		fallback := sizeAlign(width)
		if info.Kind == ir.KindVector && l.rules.byElement {
			fallback = l.Align(info.Elem)
		}
		return placement{stored: add(width, 7) / 8, align: l.rules.align(info, width, fallback)}
	}
}

// Arranged describes the struct in target("spirv.Layout", struct, size, offset...), whose parts
// Offset places, and any other type as it is.
func Arranged(c *ir.Context, t ir.Type) *ir.TypeInfo {
	info := c.Info(t)
	if info.Kind == ir.KindTarget && (info.Name == "spirv.Layout" || info.Name == "dx.Layout") && len(info.Members) == 1 {
		if inner := c.Info(info.Members[0]); inner.Kind == ir.KindStruct && len(info.Ints) == len(inner.Members)+1 {
			return inner
		}
	}
	return info
}

func (l *Layout) placeMembers(info *ir.TypeInfo) placement {
	p := placement{align: ir.AlignOf(1), offsets: make([]uint64, len(info.Members))}
	for i, member := range info.Members {
		if !info.Packed {
			p.align = max(p.align, l.Align(member))
			p.stored = RoundUp(p.stored, l.Align(member))
		}
		if l.types.Info(member).Name == ir.Overlap {
			p.stored -= min(p.stored, l.Size(member))
			p.offsets[i] = p.stored
			continue
		}
		p.offsets[i] = p.stored
		p.stored = add(p.stored, l.Size(member))
	}
	p.stored = RoundUp(p.stored, p.align)
	if !info.Packed {
		p.align = max(p.align, l.rules.aggregate)
	}
	return p
}

// RoundUp returns the first multiple of align that is not below n.
func RoundUp(n uint64, align ir.Align) uint64 { return add(n, -n&(align.Bytes()-1)) }

func add(x, y uint64) uint64 {
	sum, carry := bits.Add64(x, y, 0)
	return sum | -carry
}

func multiply(x, y uint64) uint64 {
	if high, low := bits.Mul64(x, y); high == 0 {
		return low
	}
	return TooLarge
}
