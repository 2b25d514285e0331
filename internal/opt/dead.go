package opt

// Dead code. An instruction is live if it has an effect or a live one uses it, so dead cycles of
// phis go too. One backward sweep settles all but the values that are carried around loops.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type liveness uint8

const (
	unused liveness = iota // so far
	passed                 // by the sweep, and unused then
	live
)

func (w *worker) removeDeadCode() work {
	states, revived, dead := scratch.Zero(&w.liveness, len(w.Insts)), w.list[:0], 0
	markOperands := func(v ir.Value) {
		for _, arg := range w.Args(v) {
			if int(arg) < len(states) {
				if states[arg] == passed {
					revived = append(revived, arg)
				}
				states[arg] = live
			}
		}
	}
	for _, b := range slices.Backward(w.graph.Order()) {
		for _, v := range slices.Backward(w.Blocks[b].Insts) {
			if states[v] != live && !w.hasEffect(v) {
				states[v] = passed
				dead++
			} else if w.Insts[v].Op != ir.OpDebug {
				markOperands(v)
			}
		}
	}
	for ; len(revived) > 0; dead-- {
		markOperands(scratch.Pop(&revived))
	}
	if w.list = revived; dead == 0 {
		return 0
	}
	for b := range w.Blocks {
		w.Blocks[b].Insts = slices.DeleteFunc(w.Blocks[b].Insts, func(v ir.Value) bool { return states[v] == passed })
	}
	w.RepairDebugRecords()
	return variables | controlFlow | unrolling
}
