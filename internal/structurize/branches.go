package structurize

// Laying out one terminator, and the blocks that stand inside its branches.

import "github.com/spirea-gpu/spirea/internal/ir"

// BranchHint is the kind of the metadata that asks to flatten a selection, or not to.
const BranchHint = "hlsl.controlflow.hint"

// A fork is a terminator that has been taken from one block, to be placed at the end of another.
type fork struct {
	from, at   ir.Block
	terminator ir.Value
}

// place puts the terminator back, with these targets.
func (s *Structurizer) place(fork fork, targets ...ir.Block) {
	args := s.f.Args(fork.terminator)
	for i, arg := range args {
		if arg.IsBlock() {
			args[i], targets = targets[0].Value(), targets[1:]
		}
	}
	s.at(fork.at).Place(fork.terminator)
}

func (s *Structurizer) isInline(b ir.Block) bool { return s.plan.steps[b].role == inline }

// route returns the block through which a jump reaches bound.
func (s *Structurizer) route(bound ir.Block, sc scope) ir.Block {
	target := &s.plan.steps[bound]
	if target.role == inline || target.role == exit || target.role == latch && sc.body.breaks {
		return bound
	}
	return sc.jump(target.row, target.row == sc.segment.depth)
}

// jumpFrom is route for an edge that is really made.
func (s *Structurizer) jumpFrom(from, bound ir.Block, sc scope) ir.Block {
	to := s.route(bound, sc)
	s.label(from, to, bound)
	return to
}

// arm lays out the code of an edge inside a construct, and returns its first block. A jump gets a
// block of its own.
func (s *Structurizer) arm(bound ir.Block, sc scope) ir.Block {
	if s.isInline(bound) {
		s.sequence(bound, sc)
		return bound
	}
	s.checkDepth(sc.depth, bound)
	hub := s.newHub()
	s.open(hub).Br(s.jumpFrom(hub, bound, sc))
	return hub
}

// branch lays out a terminator that no join follows. It returns the block that comes next in sc.
func (s *Structurizer) branch(fork fork, sc scope) ir.Block {
	succs := s.g.Succs(fork.from)
	switch s.f.OpOf(fork.terminator) {
	case ir.OpBr:
		s.place(fork, s.jumpFrom(fork.at, succs[0], sc))
		if s.isInline(succs[0]) {
			return succs[0]
		}
	case ir.OpCondBr:
		return s.twoWays(fork, sc)
	case ir.OpSwitch:
		s.manyWays(fork, sc)
	default:
		s.place(fork)
	}
	return none
}

func (s *Structurizer) twoWays(fork fork, sc scope) ir.Block {
	succs := s.g.Succs(fork.from)
	var falls [2]bool
	var sizes [2]int
	for i, to := range succs {
		falls[i] = !sc.segment.breaks && s.falls(fork.from, to)
		if s.isInline(to) {
			sizes[i] = len(s.g.Subtree(to))
		}
	}
	switch {
	case falls[0] && falls[1]:
		inner := sc
		inner.fall, inner.depth = s.newHub(), sc.depth+1
		s.ifElse(fork, inner)
		s.open(inner.fall).Br(sc.fall)
		return none
	case falls[1] || !falls[0] && sizes[0] <= sizes[1]:
		return s.earlyOut(fork, 0, sc)
	}
	return s.earlyOut(fork, 1, sc)
}

// ifElse lays out a selection whose merge block is sc.fall.
func (s *Structurizer) ifElse(fork fork, sc scope) {
	fork.at = s.selectionAt(fork.at, sc.fall)
	var targets [2]ir.Block
	for i, bound := range s.g.Succs(fork.from) {
		if s.isInline(bound) || s.route(bound, sc) == targets[0] {
			targets[i] = s.arm(bound, sc)
		} else {
			targets[i] = s.jumpFrom(fork.at, bound, sc)
		}
	}
	s.place(fork, targets[:]...)
}

// earlyOut lays out a branch one side of which never falls, so that the other side can follow it
// instead of nesting in it. If the first is a mere break or continue, no construct is needed.
func (s *Structurizer) earlyOut(fork fork, side int, sc scope) ir.Block {
	succs := s.g.Succs(fork.from)
	out, rest := succs[side], succs[1-side]
	hinted := s.f.Metadata[fork.terminator].Get(BranchHint) != ir.NoMD
	selects := s.isInline(out) || hinted
	var targets [2]ir.Block
	next := s.route(rest, sc)
	needsHub := selects && (!s.isInline(rest) || s.isHeader(rest)) ||
		next == s.route(out, sc) || next == sc.fall && next != rest && !sc.segment.breaks
	if targets[1-side] = next; needsHub {
		targets[1-side] = s.newHub()
	}
	if selects {
		inner := sc
		inner.depth++
		fork.at = s.selectionAt(fork.at, targets[1-side])
		targets[side] = s.arm(out, inner)
	} else {
		targets[side] = s.jumpFrom(fork.at, out, sc)
	}
	s.place(fork, targets[:]...)
	last := fork.at
	if needsHub {
		last = targets[1-side]
		s.open(last).Br(next)
	}
	s.label(last, next, rest)
	if s.isInline(rest) {
		return rest
	}
	return none
}

// manyWays lays out a switch that no join follows. The jumps in it break, and go on from its merge block.
func (s *Structurizer) manyWays(fork fork, sc scope) {
	const unreached = MaxNesting + 1
	seg := &segment{depth: sc.segment.depth, breaks: true, merge: s.newHub(), farthest: unreached}
	s.cases(fork, sc.enter(seg))
	if b := s.open(seg.merge); seg.farthest == unreached {
		b.Emit(ir.Inst{Op: ir.OpUnreachable, Type: ir.Void})
	} else {
		b.Br(sc.jump(seg.farthest, seg.fell))
	}
}

// cases lays out a switch whose merge block is sc.fall. No case falls through to another.
func (s *Structurizer) cases(fork fork, sc scope) {
	fork.at = s.selectionAt(fork.at, sc.fall)
	succs := s.g.Succs(fork.from)
	targets := make([]ir.Block, len(succs))
	first := make(map[ir.Block]ir.Block, len(succs))
	mergeTaken := false
	for i, bound := range succs {
		if targets[i] = first[bound]; targets[i] != none {
			continue
		}
		if !mergeTaken && s.route(bound, sc) == sc.fall {
			targets[i], mergeTaken = s.jumpFrom(fork.at, bound, sc), true
		} else {
			targets[i] = s.arm(bound, sc)
		}
		first[bound] = targets[i]
	}
	s.place(fork, targets...)
}
