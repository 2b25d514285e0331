package logical

// Splitting memcpy, memmove and memset along the parts of the memory that they write, so that the
// root can keep its type. Their alignment is no guide: that of an HLSL struct is 1.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
)

// IsShortCopy reports whether v is a memcpy, memmove or memset that Module splits. Longer ones must
// have become loops.
func IsShortCopy(f *ir.Func, v ir.Value) bool {
	const limit = 1024
	switch f.IntrinsicOf(v) {
	case ir.MemCpy, ir.MemCpyInline, ir.MemMove, ir.MemSet, ir.MemSetInline:
		length, ok := f.Uint(f.Args(v)[2])
		return ok && length <= limit
	}
	return false
}

// A span is a part of a copy.
type span struct {
	offset uint64
	t      ir.Type
}

func (fn *function) splitCopies() {
	fn.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if !IsShortCopy(fn.Func, v) {
			return v
		}
		args := fn.CallArgs(v)
		to, from, length := args[0], args[1], fn.Bits(args[2])
		var flags ir.Flags
		if !fn.IsZero(args[3]) {
			flags = ir.Volatile
		}
		at := func(pointer ir.Value, s span) ir.Value { return b.GEP(ir.I8, pointer, fn.Const(ir.I32, s.offset)) }
		align := func(param int, s span) uint8 {
			return uint8(max(fn.Call(v).Attrs.OfParam(param).Align, ir.AlignOf(1)).At(s.offset))
		}
		spans := fn.spansOf(to, from, length)
		values := make([]ir.Value, len(spans))
		for i, s := range spans { // All the loads come first, since the two may overlap.
			if fn.isReference(from) {
				values[i] = b.Emit(ir.Inst{Op: ir.OpLoad, Type: s.t, Sub: align(1, s), Flags: flags}, at(from, s))
			} else {
				values[i] = fn.filled(b, s.t, from)
			}
		}
		for i, s := range spans {
			b.Emit(ir.Inst{Op: ir.OpStore, Type: ir.Void, Sub: align(0, s), Flags: flags}, at(to, s), values[i])
		}
		return ir.None
	})
}

// spansOf divides a copy as the destination is when its indices are zero. Any division is right.
func (fn *function) spansOf(to, from ir.Value, length uint64) (spans []span) {
	w, at := walker{fn.Context, fn.layout}, *fn.placeOf(to)
	t := ir.NoType
	if roots := fn.choiceOf(&at).roots; roots != nil && !roots[0].Texel {
		t = roots[0].Type
		if fn.isReference(from) && length == roots[0].Size && !roots[0].Host && !hasGaps(w, t) {
			if source := fn.placeOf(from).root; source != nil && source.Type == t {
				return []span{{0, t}}
			}
		}
	}
	at.terms, at.member = nil, 0
	for offset := uint64(0); offset < length; {
		part := place{sum: at.plus(offset)}
		next := fn.Int(8 * uint32(min(4, ir.AlignOf(uint64(part.constant)|4).Bytes(), ir.AlignOf(length-offset).Bytes())))
		if s, ok := w.descend(t, part, ir.NoType); ok && s.constant == 0 && s.t != ir.I1 {
			next = s.t
			if vector := w.parentOf(t, s); fn.Kind(vector) == ir.KindVector && s.path[len(s.path)-1].constant == 0 &&
				fn.layout.StoreSize(vector) <= length-offset {
				next = vector
			}
		}
		if fn.layout.StoreSize(next) > length-offset {
			next = fn.Int(8 * uint32(min(4, ir.AlignOf(length-offset).Bytes())))
		}
		spans = append(spans, span{offset, next})
		offset += fn.layout.StoreSize(next)
	}
	return spans
}

// parentOf returns the type that holds a spot.
func (w walker) parentOf(root ir.Type, s spot) ir.Type {
	for _, step := range s.path[:max(len(s.path)-1, 0)] {
		root = w.Info(root).Part(uint64(step.constant / step.stride))
	}
	return root
}

// hasGaps reports whether a value of type t may leave some bytes of its memory out.
func hasGaps(w walker, t ir.Type) bool {
	if info := w.Info(t); info.Kind == ir.KindArray {
		return hasGaps(w, info.Elem)
	}
	return 8*w.layout.Size(t) != w.layout.Bits(t)
}

// filled returns the scalar or vector that has one byte in every place.
func (fn *function) filled(b *ir.Builder, t ir.Type, octet ir.Value) ir.Value {
	const ones = 0x0101010101010101
	if n, ok := fn.Uint(octet); ok {
		return fn.Const(t, n*ones)
	}
	bits := fn.Int(fn.ScalarInfo(t).Bits)
	scalar := b.BinaryConst(ir.OpMul, b.Resize(ir.OpZExt, octet, bits), ones)
	return b.Broadcast(b.Cast(ir.OpBitCast, scalar, fn.Scalar(t)), t)
}
