package opt

// Scalar replacement, second part: cutting a variable into cells.
//
// Accesses that overlap share a cell, whose type is that of one that covers them all; the others
// reach into it with shuffles and shifts. So no type appears that a GPU lacks and the input did not have.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A cell is a piece of a variable that becomes a value of its own.
type cell struct {
	piece
	index uint32

	// While a block is rewritten: the block, the cell's value there, and the event of its definition.
	block, value ir.Value
	definition   int
}

func (w *worker) findCells() {
	s := &w.variables
	accesses := slices.DeleteFunc(s.accesses, func(p piece) bool { return s.all[p.variable].stuck })
	slices.SortStableFunc(accesses, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.variable, b.variable), cmp.Compare(a.offset, b.offset), cmp.Compare(b.size, a.size))
	})
	s.cells = slices.Grow(s.cells[:0], len(accesses)) // The variables hold slices of it.
	for len(accesses) > 0 {
		widest, n := accesses[0], 1
		for n < len(accesses) && accesses[n].variable == widest.variable && accesses[n].offset < widest.end() {
			n++
		}
		whole, ok := w.cover(accesses[:n])
		s.cells = append(s.cells, cell{piece: whole, index: uint32(len(s.cells))})
		x := &s.all[widest.variable]
		x.stuck, x.cells = x.stuck || !ok, s.cells[len(s.cells)-len(x.cells)-1:]
		accesses = accesses[n:]
	}
}

// cover chooses the cell for accesses that overlap, of which the first is the widest.
func (w *worker) cover(accesses []piece) (whole piece, ok bool) {
	whole = accesses[0]
	for _, p := range accesses {
		if p.size == whole.size && w.Lanes(p.t) > w.Lanes(whole.t) && p.offset == whole.offset {
			whole = p
		}
	}
	return whole, !slices.ContainsFunc(accesses, func(p piece) bool {
		return p.end() > whole.end() || !w.canReach(whole.t, p.t, uint64(p.offset-whole.offset))
	})
}

// cellsFrom returns the cells of a variable that end after a place.
func (w *worker) cellsFrom(at place) []cell {
	cells := w.variables.all[at.variable].cells
	return cells[sort.Search(len(cells), func(i int) bool { return cells[i].end() > at.offset }):]
}

// laneBytes returns the size of a number or of each lane, or 0 if it is not 1, 2, 4 or 8 bytes.
func (w *worker) laneBytes(t ir.Type) uint64 {
	if bits := w.ScalarInfo(t).Bits; bits == 8 || bits == 16 || bits == 32 || bits == 64 {
		return uint64(bits / 8)
	}
	return 0
}

// canReach reports whether extract and insert can get at a part that lies at an offset in a whole.
func (w *worker) canReach(whole, part ir.Type, offset uint64) bool {
	lane, size := w.laneBytes(whole), w.layout.StoreSize(part)
	canShift := func(t ir.Type) bool { return w.Kind(t) == ir.KindInt || w.layout.Bits(t) == 32 }
	switch {
	case whole == part:
		return true
	case lane == 0 || w.laneBytes(part) == 0 || w.layout.BigEndian() || w.Lanes(whole) > maxPieces:
		return false
	case size == w.layout.StoreSize(whole):
		return true
	case w.Kind(whole) != ir.KindVector:
		return canShift(whole) && canShift(part)
	case offset%lane+size <= lane:
		return w.canReach(w.Scalar(whole), part, offset%lane)
	}
	count := size / lane
	return offset%lane == 0 && size%lane == 0 && (count <= 4 || count == 8 || count == uint64(w.Lanes(part)))
}

// extract returns the part of type t at an offset in whole.
func (w *worker) extract(b *ir.Builder, whole ir.Value, t ir.Type, offset uint64) ir.Value {
	from := w.TypeOf(whole)
	lane, size := w.laneBytes(from), w.layout.StoreSize(t)
	switch {
	case size == w.layout.StoreSize(from):
		return b.Cast(ir.OpBitCast, whole, t)
	case w.Kind(from) != ir.KindVector:
		shifted := b.BinaryConst(ir.OpLShr, w.asInteger(b, whole), 8*offset)
		return b.Cast(ir.OpBitCast, b.Cast(ir.OpTrunc, shifted, w.Int(uint32(8*size))), t)
	case size <= lane:
		return w.extract(b, b.Extract(whole, int(offset/lane)), t, offset%lane)
	}
	lanes := make([]int, size/lane)
	for i := range lanes {
		lanes[i] = int(offset/lane) + i
	}
	return b.Cast(ir.OpBitCast, b.Shuffle(whole, w.Poison(from), lanes...), t)
}

// insert returns whole with part at an offset, which is smaller than it or, for a lane, as large.
func (w *worker) insert(b *ir.Builder, whole, part ir.Value, offset uint64) ir.Value {
	t := w.TypeOf(whole)
	lane, size := w.laneBytes(t), w.layout.StoreSize(w.TypeOf(part))
	switch first := int(offset / lane); {
	case w.Kind(t) != ir.KindVector:
		kept := b.BinaryConst(ir.OpAnd, w.asInteger(b, whole), ^((1<<(8*size) - 1) << (8 * offset)))
		moved := b.BinaryConst(ir.OpShl, b.Cast(ir.OpZExt, w.asInteger(b, part), w.TypeOf(kept)), 8*offset)
		return b.Cast(ir.OpBitCast, b.Binary(ir.OpOr, kept, moved), t)
	case size == lane:
		return b.Insert(whole, b.Cast(ir.OpBitCast, part, w.Scalar(t)), first)
	case size < lane:
		return b.Insert(whole, w.insert(b, b.Extract(whole, first), part, offset%lane), first)
	default:
		return w.insertLanes(b, whole, b.Cast(ir.OpBitCast, part, w.Vector(w.Scalar(t), int(size/lane))), first)
	}
}

func (w *worker) insertLanes(b *ir.Builder, whole, part ir.Value, first int) ir.Value {
	count, total := w.Lanes(w.TypeOf(part)), w.Lanes(w.TypeOf(whole))
	widen, blend := make([]int, total), make([]int, total)
	for i := range total {
		if widen[i], blend[i] = -1, i; first <= i && i < first+count {
			widen[i], blend[i] = i-first, total+i
		}
	}
	return b.Shuffle(whole, b.Shuffle(part, w.Poison(w.TypeOf(part)), widen...), blend...)
}

func (w *worker) asInteger(b *ir.Builder, v ir.Value) ir.Value {
	return b.Cast(ir.OpBitCast, v, w.Int(uint32(w.layout.Bits(w.TypeOf(v)))))
}
