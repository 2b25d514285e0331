package opt

// Unrolling, first part: choosing loops. A loop is unrolled whole or not at all, because a copy of
// part of its iterations would change which threads run a convergent operation together.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// The limits of unrolling, in instructions after it.
const (
	unrolledSize         = 96
	indexingUnrolledSize = 640     // of a loop that indexes a variable, which may then leave memory
	hintedUnrolledSize   = 1 << 16 // of a loop that asks to be unrolled
	unrolledGrowth       = 1 << 20 // of a function in one round
)

// An unrolled loop is one that has been chosen.
type unrolled struct {
	header, latch ir.Block
	counter, exit ir.Block // the edge that ends the loop after a constant number of trips
	trips         int      // how often the header runs
	blocks        []ir.Block
	size          int // of one trip, with its debug records

	firstValue ir.Value // of the copies, which follow each other
	firstBlock ir.Block
}

// A counted value is what a phi of a header holds in the current trip, or None.
type counted struct {
	header ir.Block
	value  ir.Value
}

// chooseLoops lists loops that do not overlap, and prefers the inner ones.
func (w *worker) chooseLoops() {
	s, loops := &w.unroller, w.graph.Loops()
	s.chosen, s.leaksKnown, s.growth = s.chosen[:0], false, 0
	if len(loops) == 0 || w.graph.Irreducible() {
		return
	}
	waits := scratch.Zero(&s.waits, len(loops))
	scratch.Zero(&s.current, len(w.Insts))
	for i := range slices.Backward(loops) {
		if l := &loops[i]; (waits[i] || w.choose(l)) && l.Parent != nil {
			waits[l.Parent.Index] = true
		}
	}
}

func (w *worker) choose(l *cfg.Loop) bool {
	s, u := &w.unroller, unrolled{header: l.Header, latch: w.soleLatch(l), blocks: l.Blocks}
	if u.latch == ir.Entry || !w.isCounted(u.header, &u) && !w.isCounted(u.latch, &u) {
		return false
	}
	budget := min(w.budgetOf(u.latch), unrolledGrowth-s.growth)
	cost, hasTokens, indexes := w.measure(&u, budget)
	if budget == indexingUnrolledSize && !indexes {
		budget = unrolledSize
	}
	if !w.countTrips(l, &u, u.header, budget/cost) && !w.countTrips(l, &u, u.latch, budget/cost) {
		return false
	}
	// The last copy would drop out of the outer loop; see wouldShrinkLoop.
	if l.Parent != nil && !w.graph.InLoop(l.Parent, u.exit) && w.hasUncontrolled(l.Blocks) || hasTokens && w.leaksToken(l) {
		return false
	}
	s.chosen, s.growth = append(s.chosen, u), s.growth+cost*u.trips
	return true
}

// soleLatch returns the source of the one back edge of l, unless it is in an inner loop; else Entry.
func (w *worker) soleLatch(l *cfg.Loop) ir.Block {
	latch := ir.Entry
	for _, pred := range w.graph.Preds(l.Header) {
		if !w.graph.InLoop(l, pred) {
			continue
		}
		if latch != ir.Entry || w.graph.LoopOf(pred) != l {
			return ir.Entry
		}
		latch = pred
	}
	return latch
}

// budgetOf reads the hints of a loop. Any but a plea to unroll it whole is for the driver.
func (w *worker) budgetOf(latch ir.Block) int {
	budget := indexingUnrolledSize
	for _, hint := range w.Node(w.Metadata[w.Terminator(latch)].Get(loopHints)).Items {
		switch name := w.TextItem(hint, 0); strings.TrimPrefix(name, "llvm.loop.") {
		case "", "mustprogress":
		case "unroll.full", "unroll.enable":
			budget = hintedUnrolledSize
		default:
			return 0
		}
	}
	return budget
}

// measure returns the cost of one trip, or more than budget if it is too large or must not be copied.
func (w *worker) measure(u *unrolled, budget int) (cost int, hasTokens, indexes bool) {
	for _, b := range u.blocks {
		for _, v := range w.Blocks[b].Insts {
			in := &w.Insts[v]
			if u.size++; in.Op != ir.OpDebug {
				cost++
			}
			if cost > budget || in.Op.IsCall() && w.CallAttrs(v)&ir.NoDuplicate != 0 {
				return budget + 1, false, false
			}
			hasTokens = hasTokens || in.Type == ir.Token
			indexes = indexes || in.Op == ir.OpGEP && !allConst(w.Args(v)[1:]) && w.OpOf(w.baseOf(v)) == ir.OpAlloca
		}
	}
	return cost, hasTokens, indexes
}

// isCounted starts the first trip, and reports whether the branch of block b is known in it.
func (w *worker) isCounted(b ir.Block, u *unrolled) bool {
	for _, phi := range w.Phis(u.header) {
		w.unroller.current[phi] = counted{u.header, w.startOf(phi, u.latch)}
	}
	w.unroller.header = u.header
	return w.targetOf(b) != ir.Entry
}

// targetOf returns where the conditional branch of b leads in the current trip, or Entry.
func (w *worker) targetOf(b ir.Block) ir.Block {
	end := w.Terminator(b)
	if w.Insts[end].Op == ir.OpCondBr {
		if holds, ok := w.Uint(w.evaluate(w.Args(end)[0], 0)); ok {
			return w.Args(end)[2-holds].Block()
		}
	}
	return ir.Entry
}

// countTrips runs the counters of l until the branch of the block counter leaves it.
func (w *worker) countTrips(l *cfg.Loop, u *unrolled, counter ir.Block, limit int) bool {
	if !w.isCounted(counter, u) {
		return false
	}
	for u.counter, u.trips = counter, 1; u.trips <= limit; u.trips++ {
		if u.exit = w.targetOf(counter); !w.graph.InLoop(l, u.exit) {
			return u.exit != ir.Entry
		}
		w.advance(w.Phis(l.Header), u.latch)
	}
	return false
}

// startOf returns the constant with which a phi of a header starts, or None.
func (w *worker) startOf(phi ir.Value, latch ir.Block) ir.Value {
	start := ir.None
	for pair := range slices.Chunk(w.Args(phi), 2) {
		if pair[1] == latch.Value() {
			continue
		}
		if !pair[0].IsConst() || w.IsUndef(pair[0]) || start != ir.None && start != pair[0] {
			return ir.None
		}
		start = pair[0]
	}
	return start
}

func (w *worker) advance(phis []ir.Value, latch ir.Block) {
	current, next := w.unroller.current, w.list[:0]
	for _, phi := range phis {
		if next = append(next, ir.None); current[phi].value != ir.None {
			next[len(next)-1] = w.evaluate(w.Incoming(phi, latch), 0)
		}
	}
	for i, phi := range phis {
		current[phi].value = next[i]
	}
	w.list = next
}

// evaluate returns the constant that v is in the current trip, or None.
func (w *worker) evaluate(v ir.Value, depth int) ir.Value {
	const maxDepth = 4
	if v.IsConst() {
		return v
	}
	in := &w.Insts[v]
	if in.Op == ir.OpPhi {
		if c := w.unroller.current[v]; c.header == w.unroller.header {
			return c.value
		}
		return ir.None
	}
	var args [3]ir.Value
	if !in.Op.IsPure() || depth == maxDepth || int(in.Count) > len(args) || isPinned(w.Func, v) {
		return ir.None
	}
	for i, arg := range w.Args(v) {
		if args[i] = w.evaluate(arg, depth+1); args[i] == ir.None {
			return ir.None
		}
	}
	return w.folder.Inst(in, args[:in.Count])
}

// leaksToken reports whether a token of l is used outside it, as by a wave operation before a
// break. Copies of the token could not be merged, since there is no phi of tokens.
func (w *worker) leaksToken(l *cfg.Loop) bool {
	s, g := &w.unroller, &w.graph
	if !s.leaksKnown {
		s.leaksKnown = true
		leaks, homes := scratch.Zero(&s.leaks, len(g.Loops())), scratch.Zero(&w.walk.homes, len(w.Insts))
		for _, b := range g.Order() {
			for _, v := range w.Blocks[b].Insts {
				homes[v] = b.Value()
				for _, arg := range w.Args(v) {
					if !arg.IsLocal() || w.Insts[arg].Type != ir.Token {
						continue
					}
					for from := g.LoopOf(homes[arg].Block()); from != nil && !g.InLoop(from, b); from = from.Parent {
						leaks[from.Index] = true
					}
				}
			}
		}
	}
	return s.leaks[l.Index]
}
