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
	unrolledSize       = 320
	hintedUnrolledSize = 1 << 16 // of a loop that asks to be unrolled
	unrolledGrowth     = 1 << 20 // of a function in one round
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
	if u.latch == ir.Entry {
		return false
	}
	budget := min(w.budgetOf(u.latch), unrolledGrowth-s.growth)
	cost, hasTokens := w.measure(&u, budget)
	if cost > budget || !w.countTrips(l, &u, u.header, budget/cost) && !w.countTrips(l, &u, u.latch, budget/cost) {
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
	budget := unrolledSize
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
func (w *worker) measure(u *unrolled, budget int) (cost int, hasTokens bool) {
	for _, b := range u.blocks {
		for _, v := range w.Blocks[b].Insts {
			in := &w.Insts[v]
			if u.size++; in.Op != ir.OpDebug {
				cost++
			}
			if cost > budget || in.Op.IsCall() && w.CallAttrs(v)&ir.NoDuplicate != 0 {
				return budget + 1, false
			}
			hasTokens = hasTokens || in.Type == ir.Token
		}
	}
	return cost, hasTokens
}

// countTrips runs the counters of l until the branch of the block counter leaves it.
func (w *worker) countTrips(l *cfg.Loop, u *unrolled, counter ir.Block, limit int) bool {
	branch := w.Args(w.Terminator(counter))
	if w.Insts[w.Terminator(counter)].Op != ir.OpCondBr {
		return false
	}
	current, phis := w.unroller.current, w.Phis(l.Header)
	for _, phi := range phis {
		current[phi] = w.startOf(phi, u.latch)
	}
	found := false
	for u.trips = 1; u.trips <= limit; u.trips++ {
		holds, ok := w.Uint(w.evaluate(branch[0], 0))
		if !ok {
			break
		}
		if u.counter, u.exit = counter, branch[2-holds].Block(); !w.graph.InLoop(l, u.exit) {
			found = true
			break
		}
		w.advance(phis, u.latch)
	}
	for _, phi := range phis {
		current[phi] = ir.None
	}
	return found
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
		if next = append(next, ir.None); current[phi] != ir.None {
			next[len(next)-1] = w.evaluate(w.Incoming(phi, latch), 0)
		}
	}
	for i, phi := range phis {
		current[phi] = next[i]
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
		return w.unroller.current[v]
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
