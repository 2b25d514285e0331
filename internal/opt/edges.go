package opt

// What every pass that removes edges must do afterwards.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// makeJump turns the terminator v into a jump. The hints of a loop stay only if keepsLoop is set.
func (w *worker) makeJump(v ir.Value, to ir.Block, keepsLoop bool) {
	w.Insts[v].Op = ir.OpBr
	w.SetArgs(v, to.Value())
	w.detach(v, func(a ir.Attachment) bool { return a.Kind != loopHints || !keepsLoop })
}

// trimPhis brings the graph up to date, and takes from each phi the values of edges that are gone.
func (w *worker) trimPhis() {
	w.graph.Reset(w.Func)
	edges := scratch.Zero(&w.counts, len(w.Blocks))
	for _, b := range w.graph.Order() {
		preds := w.graph.Preds(b)
		for _, phi := range w.Phis(b) {
			for _, pred := range preds {
				edges[pred]++
			}
			args := w.Args(phi)
			kept := args[:0]
			for i := 0; i < len(args); i += 2 {
				if pred := args[i+1].Block(); edges[pred] > 0 {
					edges[pred]--
					kept = append(kept, args[i], args[i+1])
				}
			}
			w.SetArgs(phi, kept...)
			for _, pred := range preds {
				edges[pred] = 0
			}
		}
	}
}

// removeUnreachable deletes the blocks that the graph does not reach.
func (w *worker) removeUnreachable() {
	if len(w.graph.Order()) == len(w.Blocks) {
		return
	}
	w.blocks = w.blocks[:0]
	for b := range ir.Block(len(w.Blocks)) {
		if w.graph.Reachable(b) {
			w.blocks = append(w.blocks, b)
		}
	}
	w.layOut(w.blocks)
}

func (w *worker) layOut(order []ir.Block) {
	w.Reorder(order)
	w.graph.Reset(w.Func)
}
