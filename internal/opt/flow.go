package opt

// Simplifying control flow: bypassing empty blocks, turning empty branches into selects, and
// joining a block to its only predecessor. Every loop keeps its header and its members, and nothing
// is threaded or speculated, so each convergent operation keeps its threads.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type flowScratch struct {
	stands []ir.Value // by Block: the block that stands for one that was bypassed or joined, or None
}

func (w *worker) simplifyFlow() (left work) {
	if len(w.Blocks) == 1 {
		return 0
	}
	if w.bypassEmptyBlocks() {
		left |= deadCode | unrolling
	}
	if w.makeSelects() {
		left |= values | controlFlow
	}
	if w.joinBlocks() {
		left |= values | unrolling
	}
	return left
}

// standIn returns the block operand that stands for v.
func (w *worker) standIn(v ir.Value) ir.Value {
	if other := w.flow.stands[v.Block()]; other != ir.None {
		return other
	}
	return v
}

// jumpTarget returns where b leads if it does nothing but jump, and else Entry.
func (w *worker) jumpTarget(b ir.Block) ir.Block {
	for _, v := range w.Blocks[b].Insts {
		if op := w.Insts[v].Op; op == ir.OpBr && len(w.Metadata[v]) == 0 {
			return w.Args(v)[0].Block()
		} else if op != ir.OpDebug {
			break
		}
	}
	return ir.Entry
}

// hasBackEdge reports whether an edge leads back to b, as to the header of a loop.
func (w *worker) hasBackEdge(b ir.Block) bool {
	return slices.ContainsFunc(w.graph.Preds(b), func(pred ir.Block) bool { return w.graph.Rank(pred) >= w.graph.Rank(b) })
}

// bypassEmptyBlocks goes backwards, so that a whole nest of empty branches folds up at once.
func (w *worker) bypassEmptyBlocks() (changed bool) {
	const isFixed = 1 // a block that must keep the edges that enter it
	stands, marks := scratch.Zero(&w.flow.stands, len(w.Blocks)), scratch.Zero(&w.counts, len(w.Blocks))
	order := w.graph.Order()
	for _, b := range order {
		if w.Insts[w.Blocks[b].Insts[0]].Op == ir.OpPhi || w.hasBackEdge(b) {
			marks[b] = isFixed
		}
	}
	for _, b := range slices.Backward(order) {
		end := w.Terminator(b)
		for i, arg := range w.Args(end) {
			if arg.IsBlock() && stands[arg.Block()] != ir.None {
				w.Args(end)[i], changed = stands[arg.Block()], true
			}
		}
		if to := w.soleTarget(end); to != ir.Entry && marks[to] != isFixed {
			w.makeJump(end, to, false)
			changed = true
		}
		if to := w.jumpTarget(b); to != ir.Entry && marks[to] != isFixed && marks[b] != isFixed && !w.graph.Irreducible() {
			stands[b] = to.Value()
		}
	}
	if changed {
		w.graph.Reset(w.Func)
		w.removeUnreachable()
	}
	return changed
}

// soleTarget returns the block to which every edge of a conditional terminator leads, or Entry.
func (w *worker) soleTarget(end ir.Value) ir.Block {
	if op := w.Insts[end].Op; op != ir.OpCondBr && op != ir.OpSwitch {
		return ir.Entry
	}
	targets := w.Args(end)[1:]
	if slices.ContainsFunc(targets, func(v ir.Value) bool { return v.IsBlock() && v != targets[0] }) {
		return ir.Entry
	}
	return targets[0].Block()
}

// makeSelects replaces each branch that only chooses between numbers.
func (w *worker) makeSelects() (changed bool) {
	isNoNumber := func(phi ir.Value) bool { return w.ScalarInfo(w.Insts[phi].Type).Bits == 0 }
	for _, b := range w.graph.Order() {
		end := w.Terminator(b)
		if w.Insts[end].Op != ir.OpCondBr {
			continue
		}
		args := w.Args(end)
		then, join := w.pastEmptyArm(b, args[1].Block())
		otherwise, otherJoin := w.pastEmptyArm(b, args[2].Block())
		if join != otherJoin || len(w.graph.Preds(join)) != 2 || len(w.Metadata[end]) > 0 || slices.ContainsFunc(w.Phis(join), isNoNumber) {
			continue
		}
		condition := args[0]
		for _, phi := range w.Phis(join) {
			x, y := w.Incoming(phi, then), w.Incoming(phi, otherwise)
			w.Insts[phi].Op = ir.OpSelect
			w.SetArgs(phi, condition, x, y)
		}
		w.makeJump(end, join, false)
		changed = true
	}
	if changed {
		w.graph.Reset(w.Func)
		w.removeUnreachable()
	}
	return changed
}

// pastEmptyArm follows an edge through an empty block that only it enters.
func (w *worker) pastEmptyArm(from, to ir.Block) (last, next ir.Block) {
	if after := w.jumpTarget(to); after != ir.Entry && len(w.graph.Preds(to)) == 1 {
		return to, after
	}
	return from, to
}

// joinBlocks appends each block to its only predecessor, if that only jumps to it.
func (w *worker) joinBlocks() (changed bool) {
	stands := scratch.Zero(&w.flow.stands, len(w.Blocks))
	for _, b := range w.graph.Order() {
		preds := w.graph.Preds(b)
		if len(preds) != 1 {
			continue
		}
		into := w.standIn(preds[0].Value()).Block()
		if end := w.Terminator(into); w.Insts[end].Op == ir.OpBr && w.dropMerges(b) {
			list := w.Blocks[into].Insts
			w.Blocks[into].Insts = append(list[:len(list)-1], w.Blocks[b].Insts...)
			w.Blocks[b].Insts, stands[b], changed = nil, into.Value(), true
		}
	}
	if !changed {
		return false
	}
	w.blocks = w.blocks[:0]
	for b := range ir.Block(len(w.Blocks)) {
		if stands[b] == ir.None && w.graph.Reachable(b) {
			w.blocks = append(w.blocks, b)
			w.renamePreds(b)
		}
	}
	w.Resolve()
	w.layOut(w.blocks)
	return true
}

// dropMerges removes what a block with one predecessor has no need of, and reports whether it could.
func (w *worker) dropMerges(b ir.Block) bool {
	if slices.ContainsFunc(w.Phis(b), func(phi ir.Value) bool { return isPinned(w.Func, phi) }) {
		return false
	}
	w.Blocks[b].Insts = slices.DeleteFunc(w.Blocks[b].Insts, func(v ir.Value) bool {
		other := w.parentOfIdleHeart(v)
		if w.Insts[v].Op == ir.OpPhi {
			other = w.Args(v)[0]
		}
		if other != ir.None {
			w.Replace(v, other)
		}
		return other != ir.None
	})
	return true
}

// parentOfIdleHeart returns the token of v if it is a heart, and else None. v is in a block with one
// predecessor, so its loop is gone, and it runs once for each time that its parent token is made.
func (w *worker) parentOfIdleHeart(v ir.Value) ir.Value {
	if w.IntrinsicOf(v) != ir.ConvergenceLoop {
		return ir.None
	}
	return w.ConvergenceToken(v)
}

func (w *worker) renamePreds(b ir.Block) {
	for _, phi := range w.Phis(b) {
		args := w.Args(phi)
		for i := 1; i < len(args); i += 2 {
			args[i] = w.standIn(args[i])
		}
	}
}
