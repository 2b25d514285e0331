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
	order := w.graph.Order()
	for i := len(order) - 1; i >= 0; i-- {
		list := w.Blocks[order[i]].Insts
		for j := len(list) - 1; j >= 0; j-- {
			if v := list[j]; states[v] != live && !w.hasEffect(v) {
				states[v] = passed
				dead++
			} else if w.Insts[v].Op != ir.OpDebug {
				revived = markLive(states, revived, w.Args(v))
			}
		}
	}
	for ; len(revived) > 0; dead-- {
		v := scratch.Pop(&revived)
		revived = markLive(states, revived, w.Args(v))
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

// markLive appends to revived those of operands that the sweep had taken for dead.
func markLive(states []liveness, revived, operands []ir.Value) []ir.Value {
	for _, v := range operands {
		if int(v) < len(states) {
			if states[v] == passed {
				revived = append(revived, v)
			}
			states[v] = live
		}
	}
	return revived
}
