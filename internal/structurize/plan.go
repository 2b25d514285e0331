package structurize

// The plan of the nesting. A block that one edge leads to stands inside the branch of that edge. A
// join follows the code of its immediate dominator, in a row with that block's other joins:
//
//	X; if (selector == J1) { J1 }; if (selector == J2) { J2 }; J3
//
// Each part of such a row but the last is a segment. A jump to a join ends the segment that it is
// in. If it is the last thing that the segment does, it falls out through the merge blocks around
// it. If not, the segment is wrapped in a switch, and the jump breaks out of that.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxFall limits the selections that a jump falls out of. A longer ladder is flat, with breaks.
const maxFall = 16

type plan struct {
	steps    []step // by Block
	segments []segment
}

type role uint8

const (
	inline role = iota // inside the branch of its one edge
	join
	latch
	exit
)

// A step is the plan for one block.
type step struct {
	role       role
	convergent bool  // it dominates a convergent operation
	hasJoins   bool  // some join follows it
	falls      bool  // its code may fall out of its segment
	height     uint8 // of the selections that it falls out of

	within   *segment // where it stands
	body     *segment // of the loop that it is the header of
	branches *segment // where its terminator stands
	row      int      // of a join or a latch: the depth of the segments that lead to it
}

// A segment is code that jumps end: a part of a row, the body of a loop, or a switch.
type segment struct {
	parent *segment
	depth  int
	breaks bool // jumps leave it by a break or a continue, and none falls out

	merge    ir.Block
	farthest int  // the least row that the jumps which left it are bound for
	fell     bool // one of them was the last thing that the enclosing segment does
}

func (s *Structurizer) newSegment(parent *segment, at ir.Block) *segment {
	p := &s.plan
	if len(p.segments) == cap(p.segments) { // Those so far stay where they are.
		p.segments = make([]segment, 0, 2*cap(p.segments)+16)
	}
	seg := segment{parent: parent}
	if parent != nil {
		seg.depth = parent.depth + 1
		s.checkDepth(seg.depth, at)
	}
	seg.farthest = seg.depth
	p.segments = append(p.segments, seg)
	return &p.segments[len(p.segments)-1]
}

func (s *Structurizer) makePlan() {
	steps, order := byBlock(s.f, &s.plan.steps), s.g.Order()
	s.plan.segments = s.plan.segments[:0]
	for _, header := range s.forest.headers {
		m := &s.forest.members[header]
		steps[m.latch].role, steps[m.exit].role = latch, exit
	}
	for _, b := range slices.Backward(order[1:]) {
		this, parent := &steps[b], &steps[s.g.Idom(b)]
		this.convergent = this.convergent || s.holdsConvergent(b)
		parent.convergent = parent.convergent || this.convergent
		if this.role == inline && s.isJoin(b) {
			this.role, parent.hasJoins = join, true
		}
	}
	steps[ir.Entry].role, steps[ir.Entry].within = inline, s.newSegment(nil, ir.Entry)
	for _, b := range order {
		if steps[b].role != latch {
			s.placeChildren(b)
		}
	}
	for _, b := range slices.Backward(order) {
		if steps[b].role != latch {
			s.findFalls(b)
		}
	}
}

// isJoin reports whether threads must be brought together for b. A switch does not promise that
// for those that take one case with different values.
func (s *Structurizer) isJoin(b ir.Block) bool {
	parent, edges := s.g.Idom(b), 0
	for _, pred := range s.g.Preds(b) {
		if pred == parent {
			edges++
		} else if !s.isBackEdge(pred, b) {
			return true
		}
	}
	if s.f.OpOf(s.f.Terminator(parent)) != ir.OpSwitch {
		return edges > 1
	}
	isDefault := parent < s.firstAdded && s.g.Succs(parent)[0] == b && len(s.g.Succs(parent)) > 1
	return s.plan.steps[b].convergent && (edges > 1 || isDefault)
}

// lastJoin returns the join that ends the row of b.
func (s *Structurizer) lastJoin(b ir.Block) ir.Block {
	for _, child := range slices.Backward(s.g.Children(b)) {
		if s.plan.steps[child].role == join {
			return child
		}
	}
	return none
}

func (s *Structurizer) placeChildren(b ir.Block) {
	steps := s.plan.steps
	this := &steps[b]
	around := this.within
	if s.isHeader(b) {
		m := &s.forest.members[b]
		if m.exit != none {
			steps[m.exit].within = around
		}
		around = s.newSegment(around, b)
		this.body, steps[m.latch].row = around, around.depth
	}
	this.branches = around
	last := none
	if this.hasJoins {
		this.branches, last = s.newSegment(around, b), s.lastJoin(b)
	}
	for _, child := range s.g.Children(b) {
		switch c := &steps[child]; {
		case c.role == inline:
			c.within = this.branches
		case child == last:
			c.within, c.row = around, this.branches.depth
		case c.role == join:
			c.within, c.row = s.newSegment(around, b), this.branches.depth
		}
	}
	for _, to := range s.g.Succs(b) {
		if target := &steps[to]; target.row != 0 && target.row < this.branches.depth {
			seg := this.branches
			for seg.depth > target.row {
				seg = seg.parent
			}
			seg.breaks = true
		}
	}
}

// falls reports whether the code of an edge may fall out of the segment that the edge starts in.
func (s *Structurizer) falls(from, to ir.Block) bool {
	target := &s.plan.steps[to]
	if target.role == inline {
		return target.falls
	}
	return target.role != exit && target.row == s.plan.steps[from].branches.depth
}

func (s *Structurizer) findFalls(b ir.Block) {
	steps := s.plan.steps
	this := &steps[b]
	falling := 0
	for _, to := range s.g.Succs(b) {
		if s.falls(b, to) {
			falling++
			if steps[to].role == inline {
				this.height = max(this.height, steps[to].height)
			}
		}
	}
	if falling > 1 && this.height <= maxFall {
		this.height++
	}
	this.falls = falling > 0
	this.branches.breaks = this.branches.breaks || this.height > maxFall

	switch {
	case s.isHeader(b) && s.forest.members[b].exit == none:
		this.falls, this.height = false, 0
	case s.isHeader(b):
		next := &steps[s.forest.members[b].exit]
		this.falls, this.height = next.falls, next.height
	case this.hasJoins:
		next := &steps[s.lastJoin(b)]
		this.falls, this.height = next.falls, next.height
	}
}
