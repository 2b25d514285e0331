package structurize

// One latch and one exit for each loop. An edge that leaves several loops passes the exit of each,
// and all such edges share one path from an exit to the next, so their number stays linear.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// leaving is what leaves one loop.
type leaving struct {
	bounds  []ir.Block // the target of each edge that leaves no further loop
	further bool       // some edge leaves the next loop too
}

func (s *Structurizer) closeLoops() {
	t := &s.forest
	if len(t.headers) == 0 {
		return
	}
	leavings := s.findLeavings()
	s.beginStep()
	bypasses := false
	for _, header := range t.headers {
		s.giveLatch(header)
		bypasses = s.giveExit(header, leavings[header]) || bypasses
	}
	for _, b := range s.g.Order() {
		loop := t.members[b].loop
		if loop == none {
			continue
		}
		s.reroute(b, func(target ir.Block) ir.Block {
			switch m := &t.members[loop]; {
			case s.arrivesIn(b, target) != loop:
				return m.exit
			case target == loop && b != m.latch:
				return m.latch
			}
			return target
		})
	}
	s.endStep(bypasses)
	scratch.Extend(&t.members, len(s.f.Blocks))
}

func (s *Structurizer) findLeavings() map[ir.Block]leaving {
	members, leavings := s.forest.members, map[ir.Block]leaving{}
	for _, b := range s.g.Order() {
		for _, to := range s.g.Succs(b) {
			stays := s.arrivesIn(b, to)
			for loop := members[b].loop; loop != stays; loop = members[loop].parent {
				l := leavings[loop]
				if members[loop].parent == stays {
					l.bounds = append(l.bounds, to)
				} else {
					l.further = true
				}
				leavings[loop] = l
			}
		}
	}
	return leavings
}

// giveLatch chooses the continue target of a loop: the source of its only back edge if that can be.
func (s *Structurizer) giveLatch(header ir.Block) {
	m, backEdges := &s.forest.members[header], 0
	for _, pred := range s.g.Preds(header) {
		if !s.isBackEdge(pred, header) {
			continue
		}
		m.latch = pred
		backEdges++
		if m.hints == ir.NoMD {
			m.hints = s.f.Metadata[s.f.Terminator(pred)].Get("llvm.loop")
		}
	}
	if backEdges > 1 || !s.canContinue(m.latch, header) {
		m.latch = s.f.NewBlock()
		s.at(m.latch).Br(header)
	}
}

// canContinue reports whether b can be a loop's continue construct. Convergent operations stay out
// of that, because drivers make threads meet at a merge block more surely than there.
func (s *Structurizer) canContinue(b, header ir.Block) bool {
	if b == header || s.forest.members[b].loop != header || s.holdsConvergent(b) {
		return false
	}
	return s.f.OpOf(s.f.Terminator(b)) != ir.OpSwitch && !slices.ContainsFunc(s.g.Succs(b), func(to ir.Block) bool {
		return to != header && s.arrivesIn(b, to) == header
	})
}

// giveExit chooses the merge block of a loop whose outer loops have theirs, and reports whether
// that block dispatches.
func (s *Structurizer) giveExit(header ir.Block, l leaving) bool {
	members := s.forest.members
	m, edges := &members[header], len(l.bounds)
	if edges == 0 && !l.further {
		return false
	}
	slices.SortFunc(l.bounds, func(a, b ir.Block) int { return s.g.Rank(a) - s.g.Rank(b) })
	bounds, outer := slices.Compact(l.bounds), &members[m.parent]
	if len(bounds) == 1 && !l.further {
		only := bounds[0]
		if edges == len(s.g.Preds(only)) && !s.isHeader(only) && only != outer.latch {
			m.exit = only
			return false
		}
	}
	otherwise := none
	if l.further {
		otherwise = outer.exit
	}
	m.exit = s.f.NewBlock()
	s.dispatch(m.exit, bounds, func(bound ir.Block) ir.Block {
		if bound == m.parent {
			return outer.latch
		}
		return bound
	}, otherwise)
	return len(bounds) > 1 || len(bounds) == 1 && l.further
}
