package opt

// The walk that folds and numbers values. It takes the blocks down the dominator tree, so the
// operands of an instruction are final when it is met, and it does not enter the blocks that
// constant branches cut off, so the phis behind them fold in the same walk.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type valueScratch struct {
	block  ir.Block // the current one
	states []blockState
	homes  []ir.Value // by Value: the block that holds it, once the walk has passed it
	sole   []ir.Value // by Value: the one value that a phi is taken to have
	left   work

	lostEdges    bool
	uncontrolled answer // whether the function has an uncontrolled convergent operation
}

type answer uint8

const (
	unknown answer = iota
	yes
	no
)

type blockState struct {
	visited, dead bool
	taken         ir.Block // the target of a branch that has folded; Entry if none has
	memory        uint32   // the state of memory at its end
}

func (w *worker) foldValues() work { return w.simplifyValues(false) }

func (w *worker) numberValues() work {
	w.table.reset(len(w.Insts))
	return w.simplifyValues(true)
}

func (w *worker) simplifyValues(number bool) work {
	s := &w.walk
	s.left, s.lostEdges, s.uncontrolled = 0, false, unknown
	scratch.Zero(&s.states, len(w.Blocks))
	scratch.Zero(&s.homes, len(w.Insts))
	for _, b := range w.graph.Subtree(ir.Entry) {
		if s.block = b; w.isEntered(b) {
			w.simplifyBlock(b, number)
		} else {
			s.states[b].dead = true
		}
		s.states[b].visited = true
	}
	w.Resolve()
	if s.lostEdges {
		w.trimPhis()
		w.removeUnreachable()
		s.left |= allWork &^ values
	}
	if w.removeIdlePhis() {
		s.left = allWork
	}
	return s.left
}

// mayTake reports whether the edge from pred to the current block is still there, as far as is known.
func (w *worker) mayTake(pred ir.Block) bool {
	state := &w.walk.states[pred]
	return !state.dead && (state.taken == ir.Entry || state.taken == w.walk.block)
}

func (w *worker) isEntered(b ir.Block) bool {
	return !w.walk.lostEdges || slices.ContainsFunc(w.graph.Preds(b), func(pred ir.Block) bool {
		return w.mayTake(pred) && !w.graph.Dominates(b, pred)
	})
}

func (w *worker) simplifyBlock(b ir.Block, number bool) {
	s := &w.walk
	if preds := w.graph.Preds(b); len(preds) == 1 {
		w.table.memory = s.states[preds[0]].memory
	} else {
		w.table.forgetMemory()
	}
	kept := w.Blocks[b].Insts[:0]
	for _, v := range w.Blocks[b].Insts {
		result := w.simplify(v, w.Refresh(v))
		if result != v && isPinned(w.Func, v) {
			result = v
		}
		if result == v && number {
			result = w.number(v)
		}
		if result == v {
			kept, s.homes[v] = append(kept, v), b.Value()
			continue
		}
		if s.left |= variables | deadCode | controlFlow | unrolling; result != ir.None {
			w.Replace(v, result)
		}
	}
	w.Blocks[b].Insts, s.states[b].memory = kept, w.table.memory
}

// isAvailable reports whether v is known to be defined on every path into the current block.
func (w *worker) isAvailable(v ir.Value) bool {
	if !v.IsLocal() || w.Insts[v].Op == ir.OpParam {
		return true
	}
	home := w.walk.homes[v]
	return home != ir.None && home.Block() != w.walk.block && w.graph.Dominates(home.Block(), w.walk.block)
}

// simplifyPhi returns the one value that phi takes, apart from itself and undef, or else phi.
func (w *worker) simplifyPhi(phi ir.Value, args []ir.Value) ir.Value {
	sole, arrives, partial := ir.None, false, false
	for i := 0; i < len(args); i += 2 {
		switch v, pred := args[i], args[i+1].Block(); {
		case v == phi || !w.mayTake(pred):
		case w.IsUndef(v):
			partial = true
		case sole != ir.None && v != sole:
			return phi
		default:
			sole, arrives = v, arrives || w.walk.states[pred].visited
		}
	}
	switch {
	case sole == ir.None:
		return w.Undef(w.Insts[phi].Type)
	case arrives && !partial || w.isAvailable(sole):
		return sole
	}
	return phi
}

// foldBranch turns a branch on a constant into a jump.
func (w *worker) foldBranch(v ir.Value, args []ir.Value) {
	if w.ConstKind(args[0]) != ir.ConstInt {
		return
	}
	taken := args[1]
	if w.Insts[v].Op == ir.OpCondBr && w.IsZero(args[0]) {
		taken = args[2]
	} else if i := slices.Index(args[2:], args[0]); i >= 0 {
		taken = args[2+i+1]
	}
	b, to := w.walk.block, taken.Block()
	if w.wouldShrinkLoop(b, to) {
		return
	}
	closesOther := slices.ContainsFunc(w.graph.Succs(b), func(succ ir.Block) bool { return succ != to && w.graph.Dominates(succ, b) })
	w.makeJump(v, to, !closesOther)
	w.walk.states[b].taken, w.walk.lostEdges = to, true
}

// wouldShrinkLoop reports whether always going from b to the block to would take b out of a loop
// that still repeats, where that matters: threads that reach an uncontrolled convergent operation
// in different iterations run it apart inside the loop, but together outside it.
func (w *worker) wouldShrinkLoop(b, to ir.Block) bool {
	g, s := &w.graph, &w.walk
	shrinks := g.Irreducible()
	for l := g.LoopOf(b); l != nil && !shrinks && !g.InLoop(l, to); l = l.Parent {
		shrinks = slices.ContainsFunc(g.Preds(l.Header), func(latch ir.Block) bool { return g.InLoop(l, latch) && !g.Dominates(b, latch) })
	}
	if shrinks && s.uncontrolled == unknown {
		if s.uncontrolled = no; w.hasUncontrolled(g.Order()) {
			s.uncontrolled = yes
		}
	}
	return shrinks && s.uncontrolled == yes
}

// removeIdlePhis replaces the cycles of phis that only pass one value around. It assumes that each
// phi does, and corrects that until nothing changes, which takes a round for each level of loops.
func (w *worker) removeIdlePhis() (changed bool) {
	const maxRounds = 12
	phis, chained := w.list[:0], false
	for _, b := range w.graph.Order() {
		phis = append(phis, w.Phis(b)...)
		chained = chained || len(w.Phis(b)) > 0 && w.hasBackEdge(b)
	}
	if w.list = phis; !chained {
		return false
	}
	sole := scratch.Zero(&w.walk.sole, len(w.Insts))
	for round, settled := 0, false; !settled; round++ {
		if settled = true; round == maxRounds {
			return false
		}
		for _, phi := range phis {
			if v := w.soleValue(phi); v != sole[phi] {
				sole[phi], settled = v, false
			}
		}
	}
	isIdle := func(v ir.Value) bool { return sole[v] != ir.None && sole[v] != v }
	if !slices.ContainsFunc(phis, isIdle) {
		return false
	}
	for _, phi := range phis {
		w.Replace(phi, sole[phi])
	}
	for b := range w.Blocks {
		w.Blocks[b].Insts = slices.DeleteFunc(w.Blocks[b].Insts, isIdle)
	}
	w.Resolve()
	return true
}

// soleValue returns what all the operands of phi are taken to be, or phi itself if they differ.
func (w *worker) soleValue(phi ir.Value) ir.Value {
	sole, args := ir.None, w.Args(phi)
	for i := 0; i < len(args); i += 2 {
		v := args[i]
		if w.OpOf(v) == ir.OpPhi {
			v = w.walk.sole[v]
		}
		if sole == ir.None {
			sole = v
		} else if v != ir.None && v != sole {
			return phi
		}
	}
	if isPinned(w.Func, phi) {
		return phi
	}
	return sole
}
