package opt

// Scalar replacement, third part: splitting a memcpy, memmove or memset of a variable into loads
// and stores, so that the next round can promote the variable.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxPassingPieces limits the scalars that only pass through a variable, from one copy to another.
const maxPassingPieces = 64

// planTransfer returns the pieces that transfer v can be split into, at offsets from its start.
func (w *worker) planTransfer(v ir.Value) (pieces []piece, ok bool) {
	args := w.Args(v)
	sides := args[:2]
	isFill := w.Call(v).Intrinsic >= ir.MemSet
	if isFill {
		sides = args[:1]
	}
	for _, pointer := range sides {
		if w.variableOf(pointer).stuck || !w.findPieces(w.placeOf(pointer), uint32(w.Bits(args[2]))) {
			continue
		}
		pieces, ok = w.variables.pieces, len(w.variables.pieces) <= maxPieces
		for i := range pieces {
			pieces[i].offset -= w.placeOf(pointer).offset
			if t := pieces[i].t; isFill {
				ok = ok && w.filled(t, args[1]) != ir.None
			} else {
				ok = ok && w.layout.Bits(t) == 8*uint64(pieces[i].size) // Else some bits would be lost.
			}
		}
		if ok {
			return pieces, true
		}
	}
	return nil, false
}

// findPieces lists what matters of some bytes of a variable. That is its cells: the other bytes
// are never read, or never written, unless it is copied both in and out.
func (w *worker) findPieces(at place, length uint32) bool {
	s := &w.variables
	x, end := &s.all[at.variable], at.offset+length
	s.pieces = s.pieces[:0]
	budget := maxPassingPieces
	fillTo := func(limit uint32) bool {
		return !x.copiedIn || !x.copiedOut || w.appendPassing(x, at, limit, &budget)
	}
	for _, c := range w.cellsFrom(at) {
		if c.offset >= end {
			break
		}
		if len(s.pieces) > maxPieces || !fillTo(c.offset) || !w.appendWithin(c.piece, at.offset, end) {
			return false
		}
		at.offset = min(c.end(), end)
	}
	return fillTo(end)
}

// appendWithin appends p, or those of its lanes that lie between two offsets.
func (w *worker) appendWithin(p piece, start, end uint32) bool {
	s := &w.variables
	if start <= p.offset && p.end() <= end {
		s.pieces = append(s.pieces, p)
		return true
	}
	lane := uint32(w.laneBytes(p.t))
	start, end = max(start, p.offset), min(end, p.end())
	if lane == 0 || (start-p.offset)%lane != 0 || (end-start)%lane != 0 || (end-start)/lane > maxPieces {
		return false
	}
	for ; start < end; start += lane {
		s.pieces = append(s.pieces, piece{place{p.variable, start}, lane, w.Scalar(p.t)})
	}
	return true
}

// appendPassing covers bytes that no cell holds with the scalars of the variable's own type. It
// fails at padding, which may hold data if the type is a union's.
func (w *worker) appendPassing(x *variable, at place, end uint32, budget *int) bool {
	for at.offset < end {
		t := w.Insts[x.alloca].ElemType()
		inside := uint64(at.offset) % w.layout.Size(t)
		for w.Info(t).IsAggregate() {
			i, start, ok := w.layout.PartAt(t, inside)
			if !ok {
				return false
			}
			t, inside = w.Info(t).Part(i), inside-start
		}
		leaf := piece{place{at.variable, at.offset - uint32(inside)}, uint32(w.layout.StoreSize(t)), t}
		if *budget--; *budget < 0 || leaf.end() <= at.offset || !w.appendWithin(leaf, at.offset, end) {
			return false
		}
		at.offset = leaf.end()
	}
	return true
}

// filled returns the constant of type t whose every byte is fill, or None.
func (w *worker) filled(t ir.Type, fill ir.Value) ir.Value {
	switch n, ok := w.Uint(fill); {
	case ok && n == 0:
		return w.Zero(t)
	case ok && w.laneBytes(t) != 0:
		return w.Const(t, n*(math.MaxUint64/0xFF))
	}
	return ir.None
}

// splitTransfer loads every piece before it stores any, since the two sides may overlap.
func (w *worker) splitTransfer(b *ir.Builder, v ir.Value, pieces []piece) {
	call, to, from := *w.Call(v), w.Args(v)[0], w.Args(v)[1]
	address := func(side int, pointer ir.Value, p piece) (ir.Value, ir.Align) {
		if p.offset != 0 {
			pointer = b.GEP(ir.I8, pointer, w.Const(ir.I32, uint64(p.offset)))
			w.Insts[pointer].Flags = ir.InBounds
		}
		return pointer, max(call.Attrs.OfParam(side).Align, ir.AlignOf(1)).At(uint64(p.offset))
	}
	w.list = w.list[:0]
	for _, p := range pieces {
		if call.Intrinsic >= ir.MemSet {
			w.list = append(w.list, w.filled(p.t, from))
		} else {
			pointer, align := address(1, from, p)
			w.list = append(w.list, b.Load(p.t, pointer, align))
		}
	}
	for i, p := range pieces {
		pointer, align := address(0, to, p)
		b.Store(pointer, w.list[i], align)
	}
}
