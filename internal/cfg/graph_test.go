package cfg

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// function returns a body whose blocks have these successors.
func function(succs [][]ir.Block) *ir.Func {
	c := ir.NewContext()
	f := c.Define(&ir.Global{Kind: ir.Function, Type: c.FuncType(ir.Void)})
	for _, targets := range succs {
		var args []ir.Value
		for _, target := range targets {
			args = append(args, ir.None, target.Value())
		}
		f.Builder(f.NewBlock()).Emit(ir.Inst{Op: ir.OpSwitch}, args...)
	}
	return f
}

func randomEdges(r *rand.Rand) [][]ir.Block {
	succs := make([][]ir.Block, 2+r.IntN(14))
	for b := range succs {
		for range r.IntN(4) {
			succs[b] = append(succs[b], ir.Block(1+r.IntN(len(succs)-1)))
		}
	}
	return succs
}

// reaches reports whether a path leads from one block to another without touching avoid.
func reaches(succs [][]ir.Block, from, to, avoid ir.Block) bool {
	seen := map[ir.Block]bool{avoid: true}
	for work := []ir.Block{from}; len(work) > 0; work = work[1:] {
		if b := work[0]; !seen[b] {
			seen[b] = true
			work = append(work, succs[b]...)
		}
	}
	return seen[to] && to != avoid
}

const noBlock = ^ir.Block(0)

func TestAgreesWithTheDefinitions(t *testing.T) {
	var g Graph
	for seed := range uint64(1500) {
		succs := randomEdges(rand.New(rand.NewPCG(seed, 1)))
		g.Reset(function(succs))
		for b := range ir.Block(len(succs)) {
			if got := g.Reachable(b); got != reaches(succs, ir.Entry, b, noBlock) {
				t.Fatalf("%v: Reachable(%d) = %v", succs, b, got)
			}
		}
		checkDominators(t, &g, succs)
		checkLoops(t, &g, succs)
	}
}

func checkDominators(t *testing.T, g *Graph, succs [][]ir.Block) {
	for _, b := range g.Order() {
		for _, a := range g.Order() {
			want := !reaches(succs, ir.Entry, b, a)
			if g.Dominates(a, b) != want || slices.Contains(g.Subtree(a), b) != want {
				t.Fatalf("%v: %d dominates %d: want %v", succs, a, b, want)
			}
			if a != b && b != ir.Entry && g.Dominates(a, g.Idom(b)) != want {
				t.Fatalf("%v: %d is not the immediate dominator of %d", succs, g.Idom(b), b)
			}
		}
		if b != ir.Entry && !slices.Contains(g.Children(g.Idom(b)), b) || g.Subtree(ir.Entry)[g.TreeIndex(b)] != b {
			t.Fatalf("%v: block %d is misplaced in the tree", succs, b)
		}
	}
}

func checkLoops(t *testing.T, g *Graph, succs [][]ir.Block) {
	for _, b := range g.Order() {
		depth := 0
		for i := range g.Loops() {
			l := &g.Loops()[i]
			want := b == l.Header || slices.ContainsFunc(g.Preds(l.Header), func(latch ir.Block) bool {
				return g.Dominates(l.Header, latch) && reaches(succs, b, latch, l.Header)
			})
			if g.InLoop(l, b) != want || slices.Contains(l.Blocks, b) != want {
				t.Fatalf("%v: block %d in the loop of %d: want %v", succs, b, l.Header, want)
			}
			if want {
				depth++
			}
		}
		if l := g.LoopOf(b); l == nil && depth != 0 || l != nil && l.Depth != depth {
			t.Fatalf("%v: block %d is in %d loops, but LoopOf gives %+v", succs, b, depth, l)
		}
	}
	for _, order := range [][]ir.Block{g.Order(), g.LoopOrder(), g.Subtree(ir.Entry)} {
		irreducible := false
		for i, b := range order {
			for _, succ := range g.Succs(b) {
				irreducible = irreducible || slices.Index(order, succ) <= i && !g.Dominates(succ, b)
			}
		}
		if irreducible != g.Irreducible() {
			t.Fatalf("%v: order %v, but Irreducible() = %v", succs, order, g.Irreducible())
		}
	}
}

// nest returns n loops, one inside the other.
func nest(n int) *ir.Func {
	succs := make([][]ir.Block, 2*n+2)
	for b := range 2*n + 1 {
		succs[b] = []ir.Block{ir.Block(b + 1)}
		if b > n {
			succs[b] = append(succs[b], ir.Block(2*n+1-b))
		}
	}
	return function(succs)
}

func TestDeepNestAllocatesNothingTheSecondTime(t *testing.T) {
	const depth = 50_000
	var g Graph
	f := nest(depth)
	allocations := testing.AllocsPerRun(1, func() {
		g.Reset(f)
		if got := g.LoopOf(depth).Depth; got != depth {
			t.Errorf("the innermost loop has depth %d", got)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkLoops(b *testing.B) {
	var g Graph
	f := nest(500)
	for b.Loop() {
		g.Reset(f)
		g.Loops()
	}
}
