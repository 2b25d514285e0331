package opt

// Inlining and convergence. The callee's entry token becomes the token of the call. If the call
// has one and the callee uses none, its convergent operations are given tokens that follow its
// loops: they would otherwise lose their tie to the iteration of the caller's loop.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

type control struct {
	token   ir.Value   // of the call, or None
	imposed bool       // the copy gets tokens that its source lacks; the worker's graph is the source's
	hearts  []ir.Value // by the index of a loop
	uses    []ir.Value // pairs of a copied call and the token that it will get
}

var convergenceBundle = []ir.Bundle{{Tag: ir.ConvergenceTag, Inputs: 1}}

func (w *worker) beginControl() {
	s, c := &w.inliner, &w.inliner.control
	c.token, c.hearts, c.uses = w.ConvergenceToken(s.site.v), c.hearts[:0], c.uses[:0]
	if c.imposed = c.token != ir.None && s.source.hasUncontrolled && !s.source.hasTokens; !c.imposed {
		return
	}
	w.graph.Reset(s.source.Func)
	if c.imposed = !w.graph.Irreducible(); !c.imposed {
		return
	}
	for _, l := range w.graph.Loops() {
		parent := c.token
		if l.Parent != nil {
			parent = c.hearts[l.Parent.Index]
		}
		record := w.AddCall(ir.Call{Intrinsic: ir.ConvergenceLoop, Bundles: convergenceBundle})
		c.hearts = append(c.hearts, w.NewInst(ir.Inst{Op: ir.OpIntrinsic, Type: ir.Token, Aux: record, Pos: w.Insts[s.site.v].Pos}, parent))
	}
}

// copyToken puts first in the copy of a block what must stay in it when a call splits it: the entry
// token or the heart. It returns that instruction of the source, which is one of insts, or None.
func (w *worker) copyToken(block ir.Block, insts []ir.Value) ir.Value {
	s, c := &w.inliner, &w.inliner.control
	if c.imposed {
		if l := w.graph.LoopOf(block); l != nil && l.Header == block {
			s.b.Place(c.hearts[l.Index])
		}
	}
	if !s.source.hasTokens {
		return ir.None
	}
	first := slices.IndexFunc(insts, func(v ir.Value) bool {
		return s.source.Insts[v].Type == ir.Token && s.source.IntrinsicOf(v) != ir.ConvergenceAnchor
	})
	if first < 0 {
		return ir.None
	}
	switch v := insts[first]; s.source.IntrinsicOf(v) {
	case ir.ConvergenceEntry:
		w.copyEntryToken(v)
		return v
	case ir.ConvergenceLoop:
		if !slices.Contains(insts, s.source.ConvergenceToken(v)) {
			w.copyInst(v)
			return v
		}
	}
	return ir.None
}

func (w *worker) copyEntryToken(v ir.Value) {
	switch s := &w.inliner; {
	case s.site.v == ir.None:
		w.copyInst(v)
	case s.control.token != ir.None:
		s.values[v] = s.control.token
	default: // The threads that make an uncontrolled call are those that happen to be there.
		w.Call(w.copyInst(v)).Intrinsic = ir.ConvergenceAnchor
	}
}

// noteControlled notes the token for the copy of call v, which is in a block of the source.
func (w *worker) noteControlled(v ir.Value, block ir.Block) {
	s, c := &w.inliner, &w.inliner.control
	if !c.imposed || !isUncontrolled(s.source.Func, v) {
		return
	}
	token := c.token
	if l := w.graph.LoopOf(block); l != nil {
		token = c.hearts[l.Index]
	}
	c.uses = append(c.uses, s.values[v], token)
}

func (w *worker) finishControl() {
	for pair := range slices.Chunk(w.inliner.control.uses, 2) {
		record := w.Call(pair[0])
		record.Bundles = slices.Concat(record.Bundles, convergenceBundle)
		w.list = append(append(w.list[:0], w.Args(pair[0])...), pair[1])
		w.SetArgs(pair[0], w.list...)
	}
}
