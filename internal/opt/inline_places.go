package opt

// Inlining and debug information. A copied instruction keeps its place in the source, and its
// chain of inlinedAt gains the place of the call at the end.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

type inlinedPlaces struct {
	kept    bool            // the copy keeps the places and the debug records of its source
	call    ir.MD           // the DILocation of the call, or NoMD
	longer  map[ir.MD]ir.MD // each chain of the source, with the call at its end
	pending []ir.MD
}

func (w *worker) beginPlaces() {
	s, p := &w.inliner, &w.inliner.places
	p.kept, p.call, p.longer = s.site.v == ir.None, ir.NoMD, nil
	if p.kept || w.Locs == nil || s.source.Locs == nil || w.Locs[s.site.v].Scope == ir.NoMD {
		return
	}
	loc := w.Locs[s.site.v]
	fields := []ir.Field{
		{Key: ir.FieldLine, Num: uint64(loc.Line)}, {Key: ir.FieldColumn, Num: uint64(loc.Column)}, {Key: ir.FieldScope, Ref: loc.Scope},
	}
	p.kept, p.call = true, w.location(fields, loc.InlinedAt)
	p.longer = map[ir.MD]ir.MD{ir.NoMD: p.call}
}

// location returns a new DILocation with fields, which it takes over, and with inlinedAt.
func (w *worker) location(fields []ir.Field, inlinedAt ir.MD) ir.MD {
	fields = slices.DeleteFunc(append(fields, ir.Field{Key: ir.FieldInlinedAt, Ref: inlinedAt}), func(f ir.Field) bool {
		return f.Key == ir.FieldInlinedAt && f.Ref != inlinedAt || f.Ref == ir.NoMD && f.Num == 0
	})
	return w.AddNode(&ir.Node{Kind: ir.DILocation, Distinct: true, Fields: fields})
}

// takePlace gives the builder the place of instruction v of the source.
func (w *worker) takePlace(v ir.Value) {
	s, p := &w.inliner, &w.inliner.places
	switch s.b.Pos = s.source.Insts[v].Pos; {
	case w.Locs == nil:
	case s.site.v == ir.None:
		s.b.Loc = s.source.Locs[v]
	case !p.kept || s.source.Locs[v].Scope == ir.NoMD:
		s.b.Loc = w.Locs[s.site.v]
	default:
		s.b.Loc = s.source.Locs[v]
		s.b.Loc.InlinedAt = w.lengthen(s.b.Loc.InlinedAt)
	}
}

func (w *worker) lengthen(chain ir.MD) ir.MD {
	p := &w.inliner.places
	link := chain
	for p.pending = p.pending[:0]; p.longer[link] == ir.NoMD; link = w.Node(link).Ref(ir.FieldInlinedAt) {
		p.pending, p.longer[link] = append(p.pending, link), p.call // For now, which ends a chain that is a cycle.
	}
	tail := p.longer[link]
	for _, link := range slices.Backward(p.pending) {
		tail = w.location(slices.Clone(w.Node(link).Fields), tail)
		p.longer[link] = tail
	}
	return tail
}

// moveLoopPlaces updates the places of a loop's start and end, which stand among its hints.
func (w *worker) moveLoopPlaces(branch ir.Value) {
	list := w.Metadata[branch]
	old := list.Get(loopHints)
	isPlace := func(item ir.MD) bool { return w.Node(item).Kind == ir.DILocation }
	if !slices.ContainsFunc(w.Node(old).Items, isPlace) {
		return
	}
	hints := &ir.Node{Kind: ir.MDTuple, Distinct: true}
	self := w.AddNode(hints)
	for _, item := range w.Node(old).Items {
		switch {
		case item == old:
			hints.Items = append(hints.Items, self)
		case !isPlace(item):
			hints.Items = append(hints.Items, item)
		case w.inliner.places.kept:
			hints.Items = append(hints.Items, w.lengthen(item))
		}
	}
	list[slices.Index(list, ir.Attachment{Kind: loopHints, Node: old})].Node = self
}
