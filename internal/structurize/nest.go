package structurize

// Laying the blocks out by the plan. Code in a row is walked in a loop, so the recursion is only as
// deep as the constructs nest.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type nest struct {
	order      []ir.Block
	constructs []Construct // by Block, before the blocks are renumbered
	result     []Construct
	renamed    []ir.Block // by Block
	aliases    []edge     // from a hub that turned out to be needless, to the join that takes its place
}

// A scope is where jumps go from a place in the nest.
type scope struct {
	segment   *segment
	breakable *segment // the innermost segment that breaks
	body      *segment // of the innermost loop
	fall      ir.Block // the merge block of the innermost selection, or the latch
	depth     int      // of constructs
}

// enter returns the scope inside a construct that is the whole of a segment.
func (sc scope) enter(seg *segment) scope {
	sc.segment, sc.fall = seg, seg.merge
	if seg.breaks {
		sc.breakable = seg
	}
	sc.depth++
	return sc
}

// jump returns the block that leads towards a join of a row. last says that falling would do.
func (sc scope) jump(row int, last bool) ir.Block {
	seg, to := sc.segment, sc.fall
	if !last || seg.breaks {
		seg, to = sc.breakable, sc.breakable.merge
	}
	seg.farthest, seg.fell = min(seg.farthest, row), seg.fell || last
	return to
}

func (s *Structurizer) layOut() []Construct {
	n := &s.nest
	n.order, n.aliases = n.order[:0], n.aliases[:0]
	byBlock(s.f, &n.constructs)
	s.beginStep()
	s.sequence(ir.Entry, scope{segment: s.plan.steps[ir.Entry].within})
	s.applyAliases()
	s.endStep(false)

	for i, b := range n.order {
		n.renamed[b] = ir.Block(i)
	}
	result := scratch.Zero(&n.result, len(n.order))
	for i, b := range n.order {
		c := n.constructs[b]
		result[i] = Construct{n.renamed[c.Merge], n.renamed[c.Continue], c.Hints}
	}
	s.f.Reorder(n.order)
	return result
}

func (s *Structurizer) applyAliases() {
	f, n := s.f, &s.nest
	alias := byBlock(f, &n.renamed)
	if len(n.aliases) == 0 {
		return
	}
	filler := []ir.Value{f.NewInst(ir.Inst{Op: ir.OpUnreachable, Type: ir.Void})}
	for _, e := range n.aliases {
		alias[e.from], f.Blocks[e.from].Insts = e.to, filler
	}
	for _, b := range n.order {
		if c := &n.constructs[b]; alias[c.Merge] != none {
			c.Merge = alias[c.Merge]
		}
		args := f.Args(f.Terminator(b))
		for i, arg := range args {
			if arg.IsBlock() && alias[arg.Block()] != none {
				args[i] = alias[arg.Block()].Value()
			}
		}
	}
}

func (s *Structurizer) newHub() ir.Block {
	s.nest.constructs = append(s.nest.constructs, Construct{})
	return s.f.NewBlock()
}

// open makes b the next block of the layout, and returns a builder at its end.
func (s *Structurizer) open(b ir.Block) *ir.Builder {
	s.nest.order = append(s.nest.order, b)
	return s.at(b)
}

// sequence lays out b and all that follows it in its segment.
func (s *Structurizer) sequence(b ir.Block, sc scope) {
	s.checkDepth(sc.depth, b)
	for more := true; more; more = b != none {
		if s.isHeader(b) {
			b = s.loop(b, sc)
		} else {
			b = s.statement(b, sc)
		}
	}
}

// loop lays out the loop of a header, and returns the block that follows it.
func (s *Structurizer) loop(header ir.Block, sc scope) ir.Block {
	m, body := &s.forest.members[header], s.plan.steps[header].body
	merge := m.exit
	if merge == none {
		merge = s.newHub()
	}
	s.nest.constructs[header] = Construct{merge, m.latch, m.hints}
	inner := scope{segment: body, body: body, fall: m.latch, depth: sc.depth + 1}
	s.checkDepth(inner.depth, header)
	if next := s.statement(header, inner); next != none {
		s.sequence(next, inner)
	}
	s.open(m.latch)
	if m.exit == none {
		s.open(merge).Emit(ir.Inst{Op: ir.OpUnreachable, Type: ir.Void})
	}
	return m.exit
}

// statement lays out b with its branches and its row, and returns the block that follows them.
func (s *Structurizer) statement(b ir.Block, sc scope) ir.Block {
	s.open(b)
	fork := fork{from: b, at: b, terminator: scratch.Pop(&s.f.Blocks[b].Insts)}
	this := &s.plan.steps[b]
	if !this.hasJoins {
		return s.branch(fork, sc)
	}
	seg := this.branches
	seg.merge = s.newHub()
	switch {
	case s.f.OpOf(fork.terminator) == ir.OpSwitch:
		seg.breaks = true
		s.cases(fork, sc.enter(seg))
	case seg.breaks:
		wrapper := s.selectionAt(b, seg.merge)
		fork.at = s.newHub()
		s.at(wrapper).Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, s.labelValue(none), fork.at.Value())
		s.open(fork.at)
		if next := s.branch(fork, sc.enter(seg)); next != none {
			s.sequence(next, sc.enter(seg))
		}
	default:
		s.ifElse(fork, sc.enter(seg))
	}
	return s.row(b, sc)
}

// row lays out the joins of b but the last, which it returns.
func (s *Structurizer) row(b ir.Block, sc scope) ir.Block {
	first, last := s.plan.steps[b].branches, s.lastJoin(b)
	hub, farthest := first.merge, first.farthest
	for _, child := range s.g.Children(b) {
		if step := &s.plan.steps[child]; step.role == join && child != last {
			s.guard(hub, child, sc)
			hub, farthest = step.within.merge, min(farthest, step.within.farthest)
		}
	}
	switch {
	case farthest < first.depth: // Some jumps only pass this row.
		s.open(hub)
		s.dispatch(hub, []ir.Block{last}, func(ir.Block) ir.Block { return last }, sc.jump(farthest, false))
	case s.isHeader(last):
		s.open(hub).Br(last)
	default:
		s.nest.aliases = append(s.nest.aliases, edge{hub, last})
	}
	return last
}

// guard lays out a join that runs only for the threads that reach hub with its label.
func (s *Structurizer) guard(hub, join ir.Block, sc scope) {
	seg := s.plan.steps[join].within
	seg.merge = s.newHub()
	s.nest.constructs[hub].Merge = seg.merge
	b, selector, label := s.open(hub), s.selector(hub), s.labelValue(join)
	if seg.breaks {
		b.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, selector, seg.merge.Value(), label, join.Value())
	} else {
		b.CondBr(b.Compare(ir.EQ, selector, label), join, seg.merge)
	}
	s.sequence(join, sc.enter(seg))
}

// selectionAt returns the header of a selection that starts at b: b, unless that heads a loop.
func (s *Structurizer) selectionAt(b, merge ir.Block) ir.Block {
	if s.nest.constructs[b].Merge != none {
		next := s.newHub()
		s.at(b).Br(next)
		b = s.open(next).Block
	}
	s.nest.constructs[b].Merge = merge
	return b
}
