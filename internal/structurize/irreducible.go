package structurize

// Cycles with several entries. Without the back edges of natural loops, a graph has a cycle only
// where it is irreducible. Each strongly connected part of that graph gets a hub as its header,
// which dispatches to the old entries. LLVM leaves convergence in such a cycle to the implementation.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// maxTangles limits how many irreducible cycles nest. What is tangled deeper becomes one flat state
// machine, which keeps the time linear and the loops shallow.
const maxTangles = 6

func (s *Structurizer) makeReducible() {
	for depth := 1; len(s.f.Blocks) > 2 && s.g.Irreducible(); depth++ {
		s.untangle(depth >= maxTangles)
	}
}

// untangle gives each outermost tangle a header. If flat, every edge that leads backwards in a
// tangle goes through that header too.
func (s *Structurizer) untangle(flat bool) {
	g, order := s.g, s.g.Order()
	tangleOf, tangled := s.findTangles()
	entries := make([][]ir.Block, len(tangleOf)) // by tangle
	isEntry := make([]bool, len(tangleOf))
	for _, b := range order {
		isEntry[b] = tangled[tangleOf[b]] && slices.ContainsFunc(g.Preds(b), func(pred ir.Block) bool {
			if g.Rank(pred) >= g.Rank(b) {
				return flat
			}
			return tangleOf[pred] != tangleOf[b]
		})
		if isEntry[b] {
			entries[tangleOf[b]] = append(entries[tangleOf[b]], b)
		}
	}

	s.beginStep()
	s.hubsAreHeaders = true
	headers := make([]ir.Block, len(tangleOf))
	for tangle, bounds := range entries {
		if bounds != nil {
			headers[tangle] = s.f.NewBlock()
			s.dispatch(headers[tangle], bounds, func(entry ir.Block) ir.Block { return entry }, none)
		}
	}
	for _, b := range order {
		s.reroute(b, func(target ir.Block) ir.Block {
			if isEntry[target] && (flat || !s.isBackEdge(b, target)) {
				return headers[tangleOf[target]]
			}
			return target
		})
	}
	s.endStep(flat)
}

// findTangles names the strongly connected part of each block by its first block, and says which
// parts have more than one. It is the second half of Kosaraju's algorithm.
func (s *Structurizer) findTangles() (tangleOf []ir.Block, tangled []bool) {
	tangleOf, tangled = make([]ir.Block, len(s.f.Blocks)), make([]bool, len(s.f.Blocks))
	var work []ir.Block
	for _, first := range s.g.Order()[1:] {
		if tangleOf[first] != none {
			continue
		}
		tangleOf[first] = first
		for work = append(work, first); len(work) > 0; {
			b := scratch.Pop(&work)
			for _, pred := range s.g.Preds(b) {
				if pred != ir.Entry && tangleOf[pred] == none && !s.isBackEdge(pred, b) {
					tangleOf[pred], tangled[first] = first, true
					work = append(work, pred)
				}
			}
		}
	}
	return tangleOf, tangled
}
