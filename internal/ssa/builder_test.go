package ssa_test

import (
	"math/rand/v2"
	"testing"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/ssa"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// randomGraph returns a function whose every block has two successors, mostly nearby ones.
func randomGraph(r *rand.Rand) *ir.Func {
	c := ir.NewContext()
	f := c.Define(c.Register(&ir.Global{Kind: ir.Function, Type: c.FuncType(ir.Void, ir.I1)}, 0))
	n := 2 + r.IntN(14)
	for b := range n {
		other := ir.Block(min(max(b-4+r.IntN(8), 1), n-1))
		f.Builder(f.NewBlock()).CondBr(ir.Param(0), ir.Block(min(b+1+r.IntN(5)/4, n-1)), other)
	}
	return f
}

// walk follows a random path. At each block it gives the value that an operand has, as phis say.
func walk(r *rand.Rand, f *ir.Func, visit func(b ir.Block, valueOf func(ir.Value) ir.Value)) {
	phis := map[ir.Value]ir.Value{}
	valueOf := func(v ir.Value) ir.Value {
		if f.OpOf(v) == ir.OpPhi {
			return phis[v]
		}
		return v
	}
	for b, steps := ir.Entry, 0; steps < 60; steps++ {
		visit(b, valueOf)
		next := f.Args(f.Terminator(b))[1+r.IntN(2)].Block()
		var taken []ir.Value
		for _, phi := range f.Phis(next) {
			taken = append(taken, valueOf(f.Incoming(phi, b)))
		}
		for i, phi := range f.Phis(next) {
			phis[phi] = taken[i]
		}
		b = next
	}
}

func TestEveryPathSeesItsLastDefinition(t *testing.T) {
	var graph cfg.Graph
	var builder ssa.Builder
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 3))
		f := randomGraph(r)
		graph.Reset(f)
		builder.Reset(f, &graph)
		builder.Begin(ir.I32)
		defs, starts := map[ir.Block]ir.Value{}, map[ir.Block]ir.Value{}
		for range r.IntN(4) {
			b := ir.Block(r.IntN(len(f.Blocks)))
			defs[b] = f.Const(ir.I32, uint64(b))
			builder.Define(b, defs[b])
		}
		for _, b := range r.Perm(len(f.Blocks)) {
			starts[ir.Block(b)] = builder.AtStart(ir.Block(b))
		}
		builder.Finish()
		verify.NewChecker()(f)
		want := f.Undef(ir.I32)
		walk(r, f, func(b ir.Block, valueOf func(ir.Value) ir.Value) {
			if valueOf(starts[b]) != want {
				t.Fatalf("seed %d: block %d sees another definition", seed, b)
			}
			if def, ok := defs[b]; ok {
				want = def
			}
		})
	}
}

func TestFixCarriesAValueToItsUse(t *testing.T) {
	var graph cfg.Graph
	var builder ssa.Builder
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 4))
		f := randomGraph(r)
		add := func(b ir.Block, operand ir.Value) ir.Value {
			list := f.Blocks[b].Insts
			v := f.NewInst(ir.Inst{Op: ir.OpFreeze, Type: ir.I1}, operand)
			f.Blocks[b].Insts = append(list[:len(list)-1], v, list[len(list)-1])
			return v
		}
		home, at := ir.Block(r.IntN(len(f.Blocks))), ir.Block(r.IntN(len(f.Blocks)))
		def := add(home, ir.Param(0))
		user := add(at, def)
		graph.Reset(f)
		builder.Reset(f, &graph)
		builder.Fix([]ssa.Use{ssa.UseOf(f, user, 0, at)}, func(v ir.Value) { builder.Define(home, v) })
		builder.Finish()
		verify.NewChecker()(f)
		want := f.Undef(ir.I1)
		walk(r, f, func(b ir.Block, valueOf func(ir.Value) ir.Value) {
			if b == home {
				want = def
			}
			if b == at && valueOf(f.Args(user)[0]) != want {
				t.Fatalf("seed %d: the use sees another value", seed)
			}
		})
	}
}
