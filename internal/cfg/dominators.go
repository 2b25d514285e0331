package cfg

// Dominators, by Lengauer and Tarjan's algorithm with path compression. The iterative algorithms
// are shorter, but take quadratic time on a long ladder of branches to one block.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type tree struct {
	nodes    []node // by Block
	preorder []ir.Block
	children scratch.Groups[ir.Block, ir.Block]

	vertices []vertex // by visit.number
	path     []uint32
}

// A node is a block's place in the dominator tree. It is zero for an unreachable block.
type node struct {
	idom        ir.Block
	start, size uint32 // of its subtree in tree.preorder
}

// A vertex is the algorithm's state for one block. All its fields are preorder numbers.
type vertex struct {
	semi, idom     uint32
	ancestor, best uint32 // the link in the forest, and the vertex of least semi on the way there
	bucket, next   uint32 // the list of the vertices whose semidominator this is
}

func (g *Graph) dominators() *tree {
	if !g.hasTree {
		g.buildTree()
	}
	return &g.tree
}

// Dominates reports whether every path from the entry to b passes a. A reachable block dominates
// itself. An unreachable block dominates none, and none but the entry dominates it.
func (g *Graph) Dominates(a, b ir.Block) bool {
	nodes := g.dominators().nodes
	return nodes[b].start-nodes[a].start < nodes[a].size
}

// Idom returns the immediate dominator of a reachable block. That of the entry is the entry.
func (g *Graph) Idom(b ir.Block) ir.Block { return g.dominators().nodes[b].idom }

// Children returns the blocks whose immediate dominator is b, in reverse postorder.
func (g *Graph) Children(b ir.Block) []ir.Block { return g.dominators().children.Of(b) }

// Subtree returns the blocks that b dominates, in the tree's preorder, so b is first. Unless the
// graph is irreducible, only the back edges of loops lead backwards in it.
func (g *Graph) Subtree(b ir.Block) []ir.Block {
	t := g.dominators()
	return t.preorder[t.nodes[b].start:][:t.nodes[b].size]
}

// TreeIndex returns the index of a reachable block in the Subtree of the entry.
func (g *Graph) TreeIndex(b ir.Block) int { return int(g.dominators().nodes[b].start) }

func (g *Graph) buildTree() {
	order, t := g.Order(), &g.tree
	g.hasTree = true
	nodes := scratch.Zero(&t.nodes, len(g.visits))
	g.findIdoms()

	t.children.Reset(len(nodes))
	for _, b := range slices.Backward(order[1:]) {
		nodes[b].size++
		nodes[nodes[b].idom].size += nodes[b].size
		t.children.Count(nodes[b].idom)
	}
	nodes[ir.Entry].size++
	t.children.Allot()
	for _, b := range order[1:] {
		t.children.Add(nodes[b].idom, b)
	}

	scratch.Zero(&t.preorder, len(order))
	for _, b := range order {
		t.preorder[nodes[b].start] = b
		start := nodes[b].start + 1
		for _, child := range t.children.Of(b) {
			nodes[child].start = start
			start += nodes[child].size
		}
	}
}

func (g *Graph) findIdoms() {
	t := &g.tree
	vertices := scratch.Zero(&t.vertices, len(g.found))
	for v := range uint32(len(vertices)) {
		vertices[v].semi, vertices[v].best = v, v
	}
	for w := uint32(len(vertices)) - 1; w > 1; w-- {
		this, parent := &vertices[w], g.visits[g.found[w]].parent
		for _, pred := range g.preds.Of(g.found[w]) {
			if v := g.visits[pred].number; v != 0 {
				this.semi = min(this.semi, vertices[t.eval(v)].semi)
			}
		}
		this.next, vertices[this.semi].bucket = vertices[this.semi].bucket, w
		this.ancestor = parent
		for v := vertices[parent].bucket; v != 0; v = vertices[v].next {
			vertices[v].idom = parent
			if u := t.eval(v); vertices[u].semi < vertices[v].semi {
				vertices[v].idom = u
			}
		}
		vertices[parent].bucket = 0
	}
	for w := 2; w < len(vertices); w++ {
		this := &vertices[w]
		if this.idom != this.semi {
			this.idom = vertices[this.idom].idom
		}
		t.nodes[g.found[w]].idom = g.found[this.idom]
	}
}

// eval returns the vertex of least semidominator between v and the root of its tree in the forest.
func (t *tree) eval(v uint32) uint32 {
	vertices := t.vertices
	for u := v; vertices[vertices[u].ancestor].ancestor != 0; u = vertices[u].ancestor {
		t.path = append(t.path, u)
	}
	for len(t.path) > 0 {
		this := &vertices[scratch.Pop(&t.path)]
		above := &vertices[this.ancestor]
		if vertices[above.best].semi < vertices[this.best].semi {
			this.best = above.best
		}
		this.ancestor = above.ancestor
	}
	return vertices[v].best
}
