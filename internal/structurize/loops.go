package structurize

// Which blocks each loop holds. That is more than its cycle: also the blocks that use one of its
// convergence tokens, those on the way there, and short paths out such as `{ found = i; break; }`,
// which would otherwise need a test after the loop.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type forest struct {
	headers []ir.Block // in reverse postorder
	members []member   // by Block
	work    []ir.Block
}

type member struct {
	loop  ir.Block // the header of the innermost loop, which for a header is itself
	outer ir.Block // a link towards the header of the outermost loop so far

	// Of a header.
	parent      ir.Block
	depth       int32
	latch, exit ir.Block
	hints       ir.MD
}

func (s *Structurizer) isHeader(b ir.Block) bool { return b != none && s.forest.members[b].loop == b }

// findLoops works from the innermost loops out, and collapses each by union-find.
func (s *Structurizer) findLoops() {
	t := &s.forest
	byBlock(s.f, &t.members)
	t.headers = t.headers[:0]
	for _, b := range s.g.Order() {
		if slices.ContainsFunc(s.g.Preds(b), func(pred ir.Block) bool { return s.g.Rank(pred) >= s.g.Rank(b) }) {
			t.headers = append(t.headers, b)
		}
	}
	if len(t.headers) == 0 {
		return
	}
	s.findTokenUsers()
	for _, header := range slices.Backward(t.headers) {
		s.gather(header)
	}
	for _, header := range t.headers {
		m := &t.members[header]
		m.depth = t.members[m.parent].depth + 1
		s.checkDepth(int(m.depth), header)
	}
	s.adoptShortExits()
}

func (s *Structurizer) gather(header ir.Block) {
	t := &s.forest
	t.members[header].loop = header
	t.work = append(append(t.work, s.g.Preds(header)...), s.tokens.users.Of(header)...)
	for len(t.work) > 0 {
		b := t.outermost(scratch.Pop(&t.work))
		if b == header || !s.g.Dominates(header, b) {
			continue
		}
		m := &t.members[b]
		if m.outer = header; m.loop == b {
			m.parent = header
		} else {
			m.loop = header
			t.work = append(t.work, s.tokens.users.Of(b)...)
		}
		t.work = append(t.work, s.g.Preds(b)...)
	}
}

func (t *forest) outermost(b ir.Block) ir.Block {
	last := b
	for t.members[last].outer != none {
		last = t.members[last].outer
	}
	for b != last {
		b, t.members[b].outer = t.members[b].outer, last
	}
	return last
}

// arrivesIn returns the innermost loop that holds both ends of an edge.
func (s *Structurizer) arrivesIn(from, to ir.Block) ir.Block {
	if s.isHeader(to) && !s.isBackEdge(from, to) {
		return s.forest.members[to].parent
	}
	return s.forest.members[to].loop
}

// adoptShortExits moves into each loop that has several exits those that are short. If they all
// end the function, the longest stays outside, as the code that follows the loop.
func (s *Structurizer) adoptShortExits() {
	type choice struct {
		first           ir.Block
		several, goesOn bool
		longest         ir.Block
		length          int
	}
	choices, members := map[ir.Block]choice{}, s.forest.members
	var short []edge // from a header to an exit of its loop
	for _, b := range s.g.Order() {
		loop := members[b].loop
		for _, to := range s.g.Succs(b) {
			if s.arrivesIn(b, to) == loop {
				continue
			}
			c := choices[loop]
			if c.first == none {
				c.first = to
			}
			length, ends := s.shortPath(to)
			c.several, c.goesOn = c.several || to != c.first, c.goesOn || !ends
			if length > 0 {
				short = append(short, edge{loop, to})
			}
			if length > c.length {
				c.longest, c.length = to, length
			}
			choices[loop] = c
		}
	}
	for _, e := range slices.Backward(short) { // A path out of one loop may hold a path out of the next, and goes whole.
		if c := choices[e.from]; c.several && (c.goesOn || e.to != c.longest) {
			for _, b := range s.g.Subtree(e.to) {
				members[b].loop = e.from
			}
		}
	}
}

// shortPath returns the length of the code that only one edge leads to through first, and whether
// all of it ends the function. The length is 0 unless that code is short, and runs the same whether
// or not threads have met again.
func (s *Structurizer) shortPath(first ir.Block) (length int, ends bool) {
	const limit = 48
	if len(s.g.Preds(first)) > 1 {
		return 0, false
	}
	ends = true
	for _, b := range s.g.Subtree(first) {
		for _, v := range s.f.Blocks[b].Insts {
			if s.f.Insts[v].Op != ir.OpDebug {
				length++
			}
		}
		if length > limit || s.holdsConvergent(b) || s.isHeader(b) {
			return 0, false
		}
		for _, to := range s.g.Succs(b) {
			if s.isBackEdge(b, to) {
				return 0, false
			}
			ends = ends && s.g.Dominates(first, to)
		}
	}
	return length, ends
}
