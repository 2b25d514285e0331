package logical

// Splitting memcpy, memmove and memset along the parts of the memory that they write, so that the
// root can keep its type. Their alignment is no guide: that of an HLSL struct is 1.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxUnrolled is the length of the longest copy that becomes no loop.
const maxUnrolled = 256

// SplitsCopy reports whether v is a memcpy, memmove or memset that Module takes. The others must have become loops.
func SplitsCopy(f *ir.Func, v ir.Value) bool {
	switch id := f.IntrinsicOf(v); id {
	case ir.MemCpy, ir.MemCpyInline, ir.MemMove, ir.MemSet, ir.MemSetInline:
		length, ok := f.Uint(f.Args(v)[2])
		return ok && length <= math.MaxInt32 && (length <= maxUnrolled || id != ir.MemMove)
	}
	return false
}

// A span is a part of a copy.
type span struct {
	offset uint64
	t      ir.Type
}

// A transfer is a copy that is being split.
type transfer struct {
	to, from           ir.Value // from is a pointer, or the byte of a memset
	toAlign, fromAlign ir.Align
	flags              ir.Flags
}

func (fn *function) splitCopies() {
	fn.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if !SplitsCopy(fn.Func, v) {
			return v
		}
		args, attrs := fn.CallArgs(v), fn.Call(v).Attrs
		t, length := transfer{args[0], args[1], attrs.OfParam(0).Align, attrs.OfParam(1).Align, 0}, fn.Bits(args[2])
		if !fn.IsZero(args[3]) {
			t.flags = ir.Volatile
		}
		if whole := fn.wholeVariable(t, length); whole != ir.NoType {
			fn.move(b, t, []span{{0, whole}})
		} else if length <= maxUnrolled || length <= maxScalars && (fn.isFixed(t.to) || fn.isFixed(t.from)) {
			fn.move(b, t, fn.spansOf(t.to, 0, length))
		} else {
			fn.moveInLoop(b, t, length)
		}
		return ir.None
	})
}

// isFixed reports whether a pointer's root cannot be the array of words that a loop needs.
func (fn *function) isFixed(v ir.Value) bool {
	return fn.isReference(v) && fn.placeOf(v).root != nil && fn.placeOf(v).root.Fixed
}

// move makes all the loads first, since the two sides may overlap.
func (fn *function) move(b *ir.Builder, t transfer, spans []span) {
	at := func(pointer ir.Value, s span) ir.Value { return b.GEP(ir.I8, pointer, fn.Const(ir.I32, s.offset)) }
	align := func(a ir.Align, s span) uint8 { return uint8(max(a, ir.AlignOf(1)).At(s.offset)) }
	values := make([]ir.Value, len(spans))
	for i, s := range spans {
		if fn.isReference(t.from) {
			values[i] = b.Emit(ir.Inst{Op: ir.OpLoad, Type: s.t, Sub: align(t.fromAlign, s), Flags: t.flags}, at(t.from, s))
		} else {
			values[i] = fn.filled(b, s.t, t.from)
		}
	}
	for i, s := range spans {
		b.Emit(ir.Inst{Op: ir.OpStore, Type: ir.Void, Sub: align(t.toAlign, s), Flags: t.flags}, at(t.to, s), values[i])
	}
}

func (fn *function) moveInLoop(b *ir.Builder, t transfer, length uint64) {
	const word = 4
	before, loop, after := b.Block, fn.NewBlock(), fn.NewBlock()
	b.Br(loop)
	b.Block = loop
	i := b.Phi(ir.I32, fn.Zero(ir.I32), before.Value())
	one := transfer{b.GEP(ir.I32, t.to, i), t.from, min(t.toAlign, ir.AlignOf(word)), min(t.fromAlign, ir.AlignOf(word)), t.flags}
	if fn.isReference(t.from) {
		one.from = b.GEP(ir.I32, t.from, i)
	}
	fn.move(b, one, []span{{0, ir.I32}})
	next := b.BinaryConst(ir.OpAdd, i, 1)
	fn.AddIncoming(i, next, loop)
	b.CondBr(b.CompareConst(ir.ULT, next, length/word), loop, after)
	b.Block = after
	fn.move(b, t, fn.spansOf(t.to, length-length%word, length))
}

// wholeVariable returns the type of two variables if a transfer copies all of one to the other.
func (fn *function) wholeVariable(t transfer, length uint64) ir.Type {
	if !fn.isReference(t.from) {
		return ir.NoType
	}
	to, from := fn.placeOf(t.to).root, fn.placeOf(t.from).root
	if to == nil || from == nil || to.Host || to.Texel || to.Size != length || to.Type != from.Type ||
		to.Type == ir.NoType || hasGaps(fn.walker(), to.Type) {
		return ir.NoType
	}
	return to.Type
}

// spansOf divides a copy as the destination is when its indices are zero. Any division is right.
func (fn *function) spansOf(to ir.Value, start, length uint64) (spans []span) {
	w, at := fn.walker(), *fn.placeOf(to)
	t := ir.NoType
	if roots := fn.choiceOf(&at).roots; roots != nil && !roots[0].Texel {
		t = roots[0].Type
	}
	at.terms, at.member = nil, 0
	for offset := start; offset < length; {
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
