package layout

// This file reads a data layout string (LLVM Language Reference, "Data Layout").

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A rule gives the alignment of the scalars or vectors of one width, or of one space's pointers.
type rule struct {
	kind  ir.TypeKind
	align ir.Align
	bits  uint32
	space ir.AddrSpace
}

type rules struct {
	list      []rule // a later rule overrides an earlier one
	aggregate ir.Align
	bigEndian bool
	byElement bool // a vector with no rule of its own is aligned like its element
}

// defaults is what holds where a string is silent. Floats and vectors are then aligned to their size.
const defaults = "p:64:64-i8:8-i16:16-i32:32-i64:32"

// parse skips what it cannot read, and what has no bearing on where bytes lie.
func parse(text string, pointerBits int) rules {
	r := rules{list: make([]rule, 0, 20)}
	for _, part := range [...]string{defaults, text} {
		for spec := range strings.SplitSeq(part, "-") {
			if spec != "" {
				r.read(spec[0], spec[1:])
			}
		}
	}
	for i := range r.list {
		if p := &r.list[i]; p.kind == ir.KindPointer && pointerBits != 0 && p.bits != uint32(pointerBits) {
			p.bits, p.align = uint32(pointerBits), sizeAlign(uint64(pointerBits))
		}
	}
	return r
}

func (r *rules) read(letter byte, fields string) {
	next := func() uint32 {
		var field string
		if field, fields, _ = strings.Cut(fields, ":"); field == "" {
			return 0
		}
		n, _ := strconv.ParseUint(field, 10, 24)
		return uint32(n)
	}
	var read rule
	switch letter {
	case 'E', 'e':
		r.bigEndian = letter == 'E'
		return
	case 'a':
		next()
		r.aggregate = sizeAlign(uint64(next()))
		return
	case 'p':
		read = rule{kind: ir.KindPointer, space: ir.AddrSpace(next())}
	case 'i':
		read.kind = ir.KindInt
	case 'f':
		read.kind = ir.KindFloat
	case 'v':
		read.kind, r.byElement = ir.KindVector, r.byElement || fields == "e"
	default:
		return
	}
	if read.bits = next(); read.bits != 0 {
		read.align = sizeAlign(uint64(next()))
		r.list = append(r.list, read)
	}
}

// pointer returns the rule of a space, or else that of space 0.
func (r *rules) pointer(space ir.AddrSpace) rule {
	var found rule
	for _, p := range r.list {
		if p.kind == ir.KindPointer && (p.space == space || p.space == 0 && found.space == 0) {
			found = p
		}
	}
	return found
}

// align returns the alignment of a type that is not an aggregate. A float or a vector that has no
// rule is aligned to fallback.
func (r *rules) align(info *ir.TypeInfo, width uint64, fallback ir.Align) ir.Align {
	switch info.Kind {
	case ir.KindPointer, ir.KindTarget:
		return r.pointer(info.Space).align
	case ir.KindInt:
		return r.integer(info.Bits).align
	}
	align := fallback
	for _, exact := range r.list {
		if exact.kind == info.Kind && uint64(exact.bits) == width {
			align = exact.align
		}
	}
	return align
}

// integer returns the rule of the narrowest integer that is as wide, or else of the widest.
func (r *rules) integer(width uint32) rule {
	var best rule
	for _, p := range r.list {
		if p.kind == ir.KindInt && (best.bits < width && p.bits >= best.bits || width <= p.bits && p.bits <= best.bits) {
			best = p
		}
	}
	return best
}

// sizeAlign returns the least power of two of bytes that holds so many bits.
func sizeAlign(width uint64) ir.Align {
	return ir.Align(bits.Len64((max(width, 1)-1)/8) + 1)
}
