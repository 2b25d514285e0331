package ssa

// Where the definitions of a variable meet, and which definition or meeting is nearest to a block.

import (
	"slices"
	"sort"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

const noBlock = ^ir.Block(0)

type frontiers struct {
	known bool
	of    scratch.Groups[ir.Block, ir.Block]
	last  []ir.Block // by Block: the newest member of its frontier
}

type joins struct {
	known bool
	scope ir.Block   // the joins are known only in the blocks that it strictly dominates
	marks []ir.Block // the blocks that have a definition or are joins
	spans []span
	open  []ir.Block
}

// A span is a run of the dominator tree's preorder whose blocks have the same nearest mark.
type span struct {
	start int
	mark  ir.Block
}

// eachFrontier calls visit for each block and the members of its dominance frontier, but for some
// that iterating finds anyway: a join beyond a loop is left to the loop's header. A deep nest of
// loops would otherwise have frontiers of quadratic size.
func (b *Builder) eachFrontier(visit func(block, member ir.Block)) {
	g, last := b.graph, scratch.Zero(&b.frontiers.last, len(b.states))
	for _, join := range g.Order() {
		top := g.Idom(join)
		for _, block := range g.Preds(join) {
			for ; g.Reachable(block) && block != top; block = g.Idom(block) {
				if l := g.LoopOf(block); l != nil && l.Header != join && b.isAbove(top, l.Header) {
					block = l.Header
				}
				if last[block] == join {
					break
				}
				last[block] = join
				visit(block, join)
			}
		}
	}
}

func (b *Builder) frontier(block ir.Block) []ir.Block {
	fr := &b.frontiers
	if !fr.known {
		fr.known = true
		fr.of.Reset(len(b.states))
		b.eachFrontier(func(block, _ ir.Block) { fr.of.Count(block) })
		fr.of.Allot()
		b.eachFrontier(fr.of.Add)
	}
	return fr.of.Of(block)
}

// findJoins marks the joins that the value at the start of asked depends on. A variable is usually
// set before it is used, and then only the blocks below that first definition matter.
func (b *Builder) findJoins(asked ir.Block) {
	j := &b.joins
	if j.known && b.isAbove(j.scope, asked) {
		return
	}
	inTreeOrder := func(x, y ir.Block) int { return b.graph.TreeIndex(x) - b.graph.TreeIndex(y) }
	if !j.known {
		j.known, j.scope, j.marks = true, slices.MinFunc(b.defs, inTreeOrder), append(j.marks[:0], b.defs...)
	}
	if !b.isAbove(j.scope, asked) {
		j.scope = ir.Entry
	}
	for i := 0; i < len(j.marks); i++ {
		for _, block := range b.frontier(j.marks[i]) {
			if s := b.state(block); !s.join && b.isAbove(j.scope, block) {
				if s.join = true; s.def == ir.None {
					j.marks = append(j.marks, block)
				}
			}
		}
	}
	slices.SortFunc(j.marks, inTreeOrder)
	b.findSpans()
}

func (b *Builder) findSpans() {
	g, j := b.graph, &b.joins
	j.spans, j.open = append(j.spans[:0], span{0, noBlock}), append(j.open[:0], noBlock)
	closeBefore := func(index int) {
		for len(j.open) > 1 {
			mark := j.open[len(j.open)-1]
			end := g.TreeIndex(mark) + len(g.Subtree(mark))
			if end > index {
				return
			}
			scratch.Pop(&j.open)
			j.spans = append(j.spans, span{end, j.open[len(j.open)-1]})
		}
	}
	for _, mark := range j.marks {
		closeBefore(g.TreeIndex(mark))
		j.spans, j.open = append(j.spans, span{g.TreeIndex(mark), mark}), append(j.open, mark)
	}
	closeBefore(len(b.states))
}

// nearestMark returns the lowest mark that dominates block, or noBlock.
func (b *Builder) nearestMark(block ir.Block) ir.Block {
	spans, index := b.joins.spans, b.graph.TreeIndex(block)
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].start > index })-1].mark
}
