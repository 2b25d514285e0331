package cfg

// Natural loops. They are found from the innermost out, and each is then collapsed into its
// header by union-find, so that a deep nest takes no more time than a row of loops.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A Loop is a header and the blocks that reach one of its back edges without passing it.
// A cycle with several entries is no Loop; see Graph.Irreducible.
type Loop struct {
	Header ir.Block
	Parent *Loop // nil for an outermost loop
	Depth  int   // 1 for an outermost loop
	Index  int   // in Graph.Loops

	// Blocks is a span of Graph.LoopOrder: the header first, and the blocks of inner loops too.
	Blocks []ir.Block

	start, size uint32 // of Blocks
	placed      uint32 // how many of them are known so far
}

type forest struct {
	all         []Loop
	members     []member // by Block
	order       []ir.Block
	irreducible bool
	work        []ir.Block
}

type member struct {
	loop  *Loop    // the innermost
	outer ir.Block // the link towards the header of the outermost loop so far; Entry for none
	place uint32   // the index in forest.order
}

func (g *Graph) forest() *forest {
	if !g.hasLoops {
		g.findLoops()
	}
	return &g.loops
}

// Loops returns the loops in the order of their headers, so each comes before those inside it.
func (g *Graph) Loops() []Loop { return g.forest().all }

// LoopOf returns the innermost loop that holds b, or nil.
func (g *Graph) LoopOf(b ir.Block) *Loop { return g.forest().members[b].loop }

// InLoop reports whether b is in l, or in a loop inside it.
func (g *Graph) InLoop(l *Loop, b ir.Block) bool { return g.loops.members[b].place-l.start < l.size }

// LoopOrder is Order, rearranged so that the blocks of each loop are adjacent.
func (g *Graph) LoopOrder() []ir.Block { return g.forest().order }

// Irreducible reports whether some reachable cycle can be entered at more than one block.
func (g *Graph) Irreducible() bool { return g.forest().irreducible }

func (g *Graph) findLoops() {
	order, fo := g.Order(), &g.loops
	g.hasLoops, fo.irreducible, fo.all = true, false, fo.all[:0]
	scratch.Zero(&fo.members, len(g.visits))
	for _, b := range order {
		if g.findLatches(b); len(fo.work) > 0 {
			fo.all = append(fo.all, Loop{Header: b, Index: len(fo.all)})
			fo.work = fo.work[:0]
		}
	}
	for i := range slices.Backward(fo.all) {
		g.collect(&fo.all[i])
	}
	fo.arrange(order)
}

// findLatches puts the source of each back edge to b on the work list.
func (g *Graph) findLatches(b ir.Block) {
	for _, pred := range g.preds.Of(b) {
		switch {
		case g.visits[pred].number == 0 || g.visits[pred].rank < g.visits[b].rank:
		case g.Dominates(b, pred):
			g.loops.work = append(g.loops.work, pred)
		default:
			g.loops.irreducible = true
		}
	}
}

// collect walks backwards from the latches of l, whose inner loops are known.
func (g *Graph) collect(l *Loop) {
	fo := &g.loops
	fo.members[l.Header].loop, l.size = l, 1
	for g.findLatches(l.Header); len(fo.work) > 0; {
		b := fo.outermost(scratch.Pop(&fo.work))
		if b == l.Header || !g.Reachable(b) {
			continue
		}
		m := &fo.members[b]
		if m.outer = l.Header; m.loop == nil {
			m.loop = l
			l.size++
		} else {
			m.loop.Parent = l
			l.size += m.loop.size
		}
		fo.work = append(fo.work, g.preds.Of(b)...)
	}
}

// outermost returns the header of the outermost loop so far that holds b, or b itself.
func (fo *forest) outermost(b ir.Block) ir.Block {
	root := b
	for fo.members[root].outer != ir.Entry {
		root = fo.members[root].outer
	}
	for b != root {
		b, fo.members[b].outer = fo.members[b].outer, root
	}
	return root
}

// arrange gives each loop a span of its parent's blocks, where its header comes in order.
func (fo *forest) arrange(order []ir.Block) {
	scratch.Zero(&fo.order, len(order))
	var function Loop
	reserve := func(in *Loop, size uint32) uint32 {
		if in == nil {
			in = &function
		}
		in.placed += size
		return in.start + in.placed - size
	}
	for _, b := range order {
		l := fo.members[b].loop
		if l != nil && l.Header == b {
			l.start, l.Depth = reserve(l.Parent, l.size), 1
			l.Blocks = fo.order[l.start:][:l.size]
			if l.Parent != nil {
				l.Depth += l.Parent.Depth
			}
		}
		fo.members[b].place = reserve(l, 1)
		fo.order[fo.members[b].place] = b
	}
}
