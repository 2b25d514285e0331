// LLVM's policy: "Convergent Operation Semantics" and "Convergence and Uniformity", section "Maximal Convergence".

package interp

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// Cycles is the Policy of LLVM IR. Lanes are converged if they have passed the header of each cycle around them equally
// often and hold the same token. The header of an irreducible cycle, which LLVM leaves open, is the block of it that a
// depth-first search meets first.
type Cycles struct{}

// UsesTokens reports true.
func (Cycles) UsesTokens() bool { return true }

// Flow gives places that hold the rank of the header and the iteration of each cycle around a block, from the
// outermost, and then the rank of the block.
func (Cycles) Flow(f *ir.Func) Flow {
	r := ranking{f: f, rank: make([]uint64, len(f.Blocks)), headers: make([][]ir.Block, len(f.Blocks))}
	r.order([]ir.Block{ir.Entry}, nil)
	return func(place Place, e Edge) Place {
		from, to := r.headers[e.From], r.headers[e.To]
		shared := 0
		for shared < min(len(from), len(to)) && from[shared] == to[shared] {
			shared++
		}
		place = place[:2*shared]
		for _, header := range to[shared:] {
			place = append(place, r.rank[header], 0)
		}
		if len(to) > 0 && to[len(to)-1] == e.To {
			place[len(place)-1]++
		}
		return append(place, r.rank[e.To])
	}
}

// A ranking numbers blocks so that each cycle is one run that starts with its header, and only an edge to the header of
// a cycle around it leads back.
type ranking struct {
	f       *ir.Func
	rank    []uint64     // by block; 0 until it is known
	headers [][]ir.Block // by block: of the cycles around it, from the outermost
	ranked  uint64
}

// order ranks the blocks that roots reach within the cycle whose headers are given.
func (r *ranking) order(roots, headers []ir.Block) {
	inside := func(b ir.Block) bool { return r.rank[b] == 0 && slices.Equal(r.headers[b], headers) }
	for _, component := range components(r.f, roots, inside) {
		first := component[0]
		r.ranked++
		r.rank[first] = r.ranked
		successors := slices.Collect(r.f.Succs(first))
		if len(component) > 1 || slices.Contains(successors, first) {
			inner := append(slices.Clip(headers), first)
			for _, b := range component {
				r.headers[b] = inner
			}
			r.order(successors, inner)
		}
	}
}

// components returns the strongly connected components, by Tarjan's algorithm, of the blocks inside that roots reach.
// They are in topological order, and each starts with the block that the search met first.
func components(f *ir.Func, roots []ir.Block, inside func(ir.Block) bool) [][]ir.Block {
	const done = 1 << 30
	var (
		found [][]ir.Block
		stack []ir.Block
		depth = make([]int, len(f.Blocks)) // by block: its place on the stack, from 1; 0 before it, done after
		visit func(b ir.Block) int
	)
	visit = func(b ir.Block) int {
		if !inside(b) {
			return done
		}
		if depth[b] != 0 {
			return depth[b]
		}
		stack = append(stack, b)
		depth[b] = len(stack)
		lowest := depth[b]
		for next := range f.Succs(b) {
			lowest = min(lowest, visit(next))
		}
		if lowest < depth[b] {
			return lowest
		}
		found, stack = append(found, slices.Clone(stack[lowest-1:])), stack[:lowest-1]
		for _, member := range found[len(found)-1] {
			depth[member] = done
		}
		return done
	}
	for _, root := range roots {
		visit(root)
	}
	slices.Reverse(found)
	return found
}
