package kernel

// SPIR-V states a loop's hints in its header. OpLoopMerge takes them if the loop has one back edge and
// an exit block of its own, which it is given here. OpLoopControlINTEL takes them for any loop.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A hintedLoop is a loop whose metadata says something that the target can.
type hintedLoop struct {
	*cfg.Loop
	hints        ir.MD
	latch, merge ir.Block // merge is Entry for a loop that gets no OpLoopMerge
	latches      int
	tested       bool // its header or a latch leaves it
}

// planLoops fills survey.loops. The blocks of f must follow their dominators, and still do afterwards.
func (w *worker) planLoops(f *ir.Func) {
	if f.Metadata == nil || !w.hasLoopHints(f) {
		return
	}
	loops, blocks := w.hintedLoops(f, false), len(f.Blocks)
	for _, l := range loops {
		w.shapeLoop(f, l)
	}
	if len(f.Blocks) > blocks {
		w.graph.Reset(f)
		f.Reorder(w.graph.Order())
		loops = w.hintedLoops(f, true)
	}
	w.survey.loops = make(map[ir.Block]*hintedLoop, len(loops))
	for _, l := range loops {
		w.survey.loops[l.Header] = l
	}
}

// hasLoopHints needs no graph, since a back edge leads to a block that is not later.
func (w *worker) hasLoopHints(f *ir.Func) bool {
	for b := range ir.Block(len(f.Blocks)) {
		for succ := range f.Succs(b) {
			if succ <= b && w.hintsAt(f, b) != ir.NoMD {
				return true
			}
		}
	}
	return false
}

// hintsAt returns the loop metadata of a latch, if any of it can be expressed.
func (w *worker) hintsAt(f *ir.Func, latch ir.Block) ir.MD {
	hints := f.Metadata[f.Terminator(latch)].Get("llvm.loop")
	if slices.ContainsFunc(w.Node(hints).Items, func(hint ir.MD) bool { return w.loopControlOf(hint) != 0 }) {
		return hints
	}
	return ir.NoMD
}

// hintedLoops finds the loops that can carry their hints. Once they are shaped, each takes only an exit that it owns.
func (w *worker) hintedLoops(f *ir.Func, shaped bool) []*hintedLoop {
	g := &w.graph
	g.Reset(f)
	all := make([]hintedLoop, len(g.Loops()))
	for _, b := range g.Order() {
		for _, succ := range g.Succs(b) {
			if to := g.LoopOf(succ); to != nil && to.Header == succ && g.InLoop(to, b) {
				l := &all[to.Index]
				l.Loop, l.latch, l.latches = to, b, l.latches+1
				if l.hints == ir.NoMD {
					l.hints = w.hintsAt(f, b)
				}
			} else if from := g.LoopOf(b); from != nil && w.enclosing(succ) == from.Parent && (!shaped || w.ownsExit(from, succ)) {
				all[from.Index].noteExit(succ, b == from.Header || slices.Contains(g.Succs(b), from.Header))
			}
		}
	}
	var hinted []*hintedLoop
	for i := range all {
		l := &all[i]
		if l.hints == ir.NoMD || f.OpOf(f.Terminator(l.Header)) == ir.OpSwitch {
			continue
		}
		unstructured := w.Can(spec.CapabilityUnstructuredLoopControlsINTEL)
		if unstructured && !l.tested || shaped && l.latches > 1 {
			l.merge = ir.Entry
		}
		if unstructured || l.merge != ir.Entry {
			hinted = append(hinted, l)
		}
	}
	return hinted
}

// enclosing returns the innermost loop that holds b and that b is not the header of.
func (w *worker) enclosing(b ir.Block) *cfg.Loop {
	l := w.graph.LoopOf(b)
	if l != nil && l.Header == b {
		return l.Parent
	}
	return l
}

// noteExit prefers the exit of the loop's own test to that of a break.
func (l *hintedLoop) noteExit(exit ir.Block, tested bool) {
	if l.merge == ir.Entry || tested && !l.tested {
		l.merge, l.tested = exit, tested
	}
}

// shapeLoop adds the blocks that OpLoopMerge needs.
func (w *worker) shapeLoop(f *ir.Func, l *hintedLoop) {
	if l.merge == ir.Entry {
		return
	}
	if l.latches > 1 {
		f.Attach(w.funnel(f, l.Loop, l.Header), ir.Attachment{Kind: "llvm.loop", Node: l.hints})
	}
	if !w.ownsExit(l.Loop, l.merge) {
		w.funnel(f, l.Loop, l.merge)
	}
}

// ownsExit reports whether the header of l dominates exit, and no other loop could claim that as its
// header, its latch or its merge block.
func (w *worker) ownsExit(l *cfg.Loop, exit ir.Block) bool {
	g := &w.graph
	return g.InLoop(l, g.Idom(exit)) && g.LoopOf(exit) == l.Parent &&
		(l.Parent == nil || !slices.Contains(g.Succs(exit), l.Parent.Header))
}

// funnel leads the edges from a loop to target through a new block, and returns its branch.
func (w *worker) funnel(f *ir.Func, from *cfg.Loop, target ir.Block) ir.Value {
	b := f.Builder(f.NewBlock())
	moved := map[ir.Value]bool{}
	for _, pred := range w.graph.Preds(target) {
		if !w.graph.InLoop(from, pred) {
			continue
		}
		b.From(f.Terminator(pred))
		args := f.Args(f.Terminator(pred))
		for i := range args {
			if args[i] == target.Value() {
				args[i], moved[pred.Value()] = b.Block.Value(), true
			}
		}
	}
	for _, phi := range f.Phis(target) {
		var kept, passed []ir.Value
		for edge := range slices.Chunk(f.Args(phi), 2) {
			if moved[edge[1]] {
				passed = append(passed, edge...)
			} else {
				kept = append(kept, edge...)
			}
		}
		value := passed[0]
		if len(passed) > 2 {
			value = b.Phi(f.TypeOf(phi), passed...)
		}
		f.SetArgs(phi, append(kept, value, b.Block.Value())...)
	}
	return b.Br(target)
}

// declareLoop emits what stands before the branch of a loop's header.
func (w *worker) declareLoop(l *hintedLoop) {
	if controls := w.loopControls(l.hints); l.merge == ir.Entry {
		w.Op(spec.OpLoopControlINTEL, controls...)
	} else {
		w.Op(spec.OpLoopMerge, append([]Word{w.Label(l.merge), w.Label(l.latch)}, controls...)...)
	}
}
