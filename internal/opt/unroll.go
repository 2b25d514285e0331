package opt

// Unrolling, second part: copying. The old header keeps its phis and leads to a copy of the whole
// loop for each trip, in which only the counted branch is decided. Threads run copy k together
// exactly if they would have run iteration k together, and each heart becomes its parent token.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/ssa"
)

type unrollScratch struct {
	chosen     []unrolled
	growth     int
	header     ir.Block  // of the loop whose trips are being counted
	current    []counted // by Value
	waits      []bool    // by loop: one inside it has been chosen
	leaks      []bool    // by loop
	leaksKnown bool

	values, blocks []member // by Value and by Block
	uses           []ssa.Use
}

// A member is an instruction or a block of a chosen loop, and its place in each copy.
type member struct {
	loop         *unrolled
	index, block uint32
}

func (u *unrolled) value(m member, trip int) ir.Value {
	return u.firstValue + ir.Value(trip*u.size) + ir.Value(m.index)
}

func (u *unrolled) block(m member, trip int) ir.Block {
	return u.firstBlock + ir.Block(trip*len(u.blocks)) + ir.Block(m.block)
}

func (w *worker) unrollLoops() work {
	s := &w.unroller
	if w.chooseLoops(); len(s.chosen) == 0 {
		return 0
	}
	scratch.Zero(&s.values, len(w.Insts))
	scratch.Zero(&s.blocks, len(w.Blocks))
	for i := range s.chosen {
		w.copyTrips(&s.chosen[i])
	}
	for b := range ir.Block(len(s.blocks)) {
		for _, phi := range w.Phis(b) {
			w.multiplyEdges(phi)
		}
	}
	w.trimPhis()
	w.connectTrips()
	w.layOut(w.graph.LoopOrder())
	w.RepairDebugRecords()
	w.joinBlocks()
	return allWork
}

func (w *worker) copyTrips(u *unrolled) {
	s, index := &w.unroller, uint32(0)
	for i, b := range u.blocks {
		s.blocks[b] = member{loop: u, block: uint32(i)}
		for _, v := range w.Blocks[b].Insts {
			s.values[v] = member{u, index, uint32(i)}
			index++
		}
	}
	u.firstValue, u.firstBlock = ir.Value(len(w.Insts)), ir.Block(len(w.Blocks))
	w.Insts = slices.Grow(w.Insts, u.trips*u.size+1)
	builder, lists := w.Builder(ir.Entry), make([]ir.Value, u.trips*u.size)
	for trip := range u.trips {
		for _, b := range u.blocks {
			n := len(w.Blocks[b].Insts)
			builder.Block = w.NewBlock()
			w.Blocks[builder.Block].Insts, lists = lists[:0:n], lists[n:]
			w.copyTrip(builder, u, b, trip)
		}
	}
	builder.Block = u.header
	builder.From(w.Terminator(u.header))
	w.Blocks[u.header].Insts = w.Phis(u.header)
	builder.Br(u.firstBlock)
}

// copyTrip copies block b for one trip.
func (w *worker) copyTrip(builder *ir.Builder, u *unrolled, b ir.Block, trip int) {
	var copied ir.Value
	for _, v := range w.Blocks[b].Insts {
		args := w.list[:0]
		switch {
		case b != u.header || w.Insts[v].Op != ir.OpPhi:
			for _, arg := range w.Args(v) {
				args = append(args, w.inTrip(u, arg, trip, w.Insts[v].Op.IsTerminator()))
			}
		case trip == 0:
			args = append(args, v, b.Value())
		default:
			args = append(args, w.inTrip(u, w.Incoming(v, u.latch), trip-1, false), w.inTrip(u, u.latch.Value(), trip-1, false))
		}
		builder.From(v)
		w.list, copied = args, builder.Copy(w.Func, v, args...)
		w.detach(copied, isAliasScope) // A scope may speak of one iteration.
	}
	if b == u.latch {
		w.detach(copied, func(a ir.Attachment) bool { return a.Kind == loopHints })
	}
	if b == u.counter {
		target := u.exit.Value()
		if trip < u.trips-1 {
			target = otherOperand(w.Args(copied)[1:], target)
		}
		w.makeJump(copied, target.Block(), false)
	}
}

// inTrip returns what stands for an operand in one trip. A branch to the header leads to the next.
func (w *worker) inTrip(u *unrolled, v ir.Value, trip int, isTarget bool) ir.Value {
	switch s := &w.unroller; {
	case v.IsLocal() && s.values[v].loop == u:
		return u.value(s.values[v], trip)
	case !v.IsBlock() || s.blocks[v.Block()].loop != u:
		return v
	case !isTarget || v.Block() != u.header:
		return u.block(s.blocks[v.Block()], trip).Value()
	case trip+1 < u.trips:
		return u.block(s.blocks[u.header], trip+1).Value()
	}
	return v // The last trip never gets here.
}

// multiplyEdges gives a phi an edge from each copy of each block that it has one from.
func (w *worker) multiplyEdges(phi ir.Value) {
	args, changed := w.list[:0], false
	for pair := range slices.Chunk(w.Args(phi), 2) {
		m := w.unroller.blocks[pair[1].Block()]
		if m.loop == nil {
			args = append(args, pair...)
			continue
		}
		for trip := range m.loop.trips {
			args, changed = append(args, pair[0], m.loop.block(m, trip).Value()), true
		}
	}
	if w.list = args; changed {
		w.SetArgs(phi, args...)
	}
}

// connectTrips makes each remaining use of a loop's value take it from the last trip that ran.
func (w *worker) connectTrips() {
	s := &w.unroller
	s.uses = s.uses[:0]
	for _, b := range w.graph.Order() {
		for _, v := range w.Blocks[b].Insts {
			for i, arg := range w.Args(v) {
				if int(arg) < len(s.values) && s.values[arg].loop != nil && w.Insts[v].Op != ir.OpDebug {
					s.uses = append(s.uses, ssa.UseOf(w.Func, v, i, b))
				}
			}
		}
	}
	w.ssa.Reset(w.Func, &w.graph)
	w.ssa.Fix(s.uses, func(def ir.Value) {
		m := s.values[def]
		if m.block == 0 && w.Insts[def].Op == ir.OpPhi {
			w.ssa.Define(m.loop.header, def)
		}
		for trip := range m.loop.trips {
			w.ssa.Define(m.loop.block(m, trip), m.loop.value(m, trip))
		}
	})
	w.ssa.Finish()
}
