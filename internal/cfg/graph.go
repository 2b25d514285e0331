// Package cfg analyses the control flow of a function: edges, orders, dominators and loops.
//
// Each analysis runs when it is first asked for, without recursion and in near-linear time. A
// worker keeps one Graph for all its functions, and then allocates nothing in the steady state.
package cfg

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A Graph answers questions about one function at a time. The zero value is ready for Reset.
//
// It reads the terminators once, at the first question, and describes the function as it was
// then. The slices that it returns last until the next Reset, and must not be changed.
type Graph struct {
	f *ir.Func

	hasEdges, hasOrder, hasTree, hasLoops bool

	succStart []uint32 // by Block, and one more
	succs     []ir.Block
	preds     scratch.Groups[ir.Block, ir.Block]

	order  []ir.Block
	visits []visit    // by Block
	found  []ir.Block // by visit.number
	stack  []frame

	tree  tree
	loops forest
}

// A visit is what the depth-first search learnt of a block.
type visit struct {
	number uint32 // in preorder, from 1; 0 if the block is unreachable
	parent uint32 // the number of the block from which the search came
	rank   uint32 // the index in Graph.order
}

// A frame is a block whose successors Graph.succs[succStart[block]:next] are yet to be searched.
type frame struct {
	block ir.Block
	next  uint32
}

// Reset turns to f, or to the same function after its control flow has changed.
func (g *Graph) Reset(f *ir.Func) {
	g.f = f
	g.hasEdges, g.hasOrder, g.hasTree, g.hasLoops = false, false, false, false
}

// Succs returns the target of each edge that leaves b, in the order of the terminator's operands.
func (g *Graph) Succs(b ir.Block) []ir.Block {
	if !g.hasEdges {
		g.findEdges()
	}
	return g.succs[g.succStart[b]:g.succStart[b+1]]
}

// Preds returns the source of each edge that enters b, reachable or not, in the order of layout.
// A block with several such edges repeats.
func (g *Graph) Preds(b ir.Block) []ir.Block {
	if !g.hasEdges {
		g.findEdges()
	}
	return g.preds.Of(b)
}

// Order returns the reachable blocks in reverse postorder, in which a block follows its dominators,
// and only edges that close a cycle lead backwards. A branch's first target tends to come first.
func (g *Graph) Order() []ir.Block {
	if !g.hasOrder {
		g.search()
	}
	return g.order
}

// Rank returns the index of a reachable block in Order.
func (g *Graph) Rank(b ir.Block) int {
	if !g.hasOrder {
		g.search()
	}
	return int(g.visits[b].rank)
}

// Reachable reports whether some path leads from the entry to b.
func (g *Graph) Reachable(b ir.Block) bool {
	if !g.hasOrder {
		g.search()
	}
	return g.visits[b].number != 0
}

func (g *Graph) findEdges() {
	g.hasEdges = true
	n := len(g.f.Blocks)
	scratch.Zero(&g.succStart, n+1)
	g.succs = g.succs[:0]
	g.preds.Reset(n)
	for b := range ir.Block(n) {
		for succ := range g.f.Succs(b) {
			g.succs = append(g.succs, succ)
			g.preds.Count(succ)
		}
		g.succStart[b+1] = uint32(len(g.succs))
	}
	g.preds.Allot()
	for b := range ir.Block(n) {
		for _, succ := range g.Succs(b) {
			g.preds.Add(succ, b)
		}
	}
}

func (g *Graph) search() {
	if !g.hasEdges {
		g.findEdges()
	}
	g.hasOrder = true
	scratch.Zero(&g.visits, len(g.succStart)-1)
	g.order, g.found = g.order[:0], append(g.found[:0], ir.Entry)
	g.enter(ir.Entry, 0)
	for len(g.stack) > 0 {
		top := &g.stack[len(g.stack)-1]
		if top.next == g.succStart[top.block] {
			g.order = append(g.order, scratch.Pop(&g.stack).block)
			continue
		}
		top.next--
		if succ := g.succs[top.next]; g.visits[succ].number == 0 {
			g.enter(succ, g.visits[top.block].number)
		}
	}
	slices.Reverse(g.order)
	for i, b := range g.order {
		g.visits[b].rank = uint32(i)
	}
}

func (g *Graph) enter(b ir.Block, parent uint32) {
	g.visits[b] = visit{number: uint32(len(g.found)), parent: parent}
	g.found = append(g.found, b)
	g.stack = append(g.stack, frame{b, g.succStart[b+1]})
}
