// Package flowgen makes random programs whose results show which lanes ran each operation together.
//
// A program is a function that returns a hash of all that its lane did. Most have the shapes that a
// source gives, with convergence tokens where clang puts them: branches, switches, loops, jumps out
// of several levels, early returns, and barriers where control is uniform. The others are arbitrary
// graphs without tokens. Every program ends, and its results are fully defined.
package flowgen

import (
	"math/rand/v2"
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// The shape of the workgroup that runs a program. The size of a wave is lavapipe's.
const (
	Lanes    = 16
	WaveSize = 8
)

// The variables that every path carries.
const (
	hash        = iota // of the lane
	steps              // that the lane has taken; past maxSteps it takes the shortest way out
	commonHash         // the same in every lane
	commonSteps        //
	variables

	maxSteps = 24
)

type state [variables]ir.Value

type generator struct {
	shape
	*ir.Builder
	graph  cfg.Graph
	shared ir.Value

	hasTokens bool
	tokens    map[int]ir.Value // by the header of a loop; 0 for the function
	token     ir.Value
	lane      ir.Value
	state     state
	values    [][]ir.Value // by Block: what it computed, for the blocks that it dominates to use
}

// Add defines the program of a seed in m, as a function with no parameters that returns an i32.
func Add(m *ir.Module, name string, seed uint64) *ir.Global {
	g := &generator{shape: shape{Rand: rand.New(rand.NewPCG(seed, 0)), parent: map[int]int{}}, tokens: map[int]ir.Value{}}
	if g.hasTokens = seed%4 != 0; g.hasTokens {
		g.structured()
	} else {
		g.arbitrary()
	}
	g.distances()
	g.merge()

	shared := m.Lookup("exchange")
	if shared == nil {
		const workgroup = 3
		t := m.Array(ir.I32, Lanes)
		shared = m.Add(&ir.Global{Name: "exchange", Type: t, Init: m.Undef(t), Linkage: ir.Internal}, workgroup)
	}
	attrs := &ir.AttrList{Func: ir.Attrs{Flags: ir.Convergent}}
	global := m.Add(&ir.Global{Name: name, Kind: ir.Function, Type: m.FuncType(ir.I32), Attrs: attrs}, 0)
	g.shared, g.Builder = shared.Addr, m.Define(global).Builder(ir.Entry)
	g.function()
	return global
}

func (g *generator) function() {
	for _, n := range g.nodes {
		g.Block = g.NewBlock()
		var args []ir.Value
		for _, to := range n.succs {
			args = append(args, ir.Block(to).Value())
		}
		g.Emit(ir.Inst{Op: ir.OpSwitch}, args...) // Only for the analysis.
	}
	g.graph.Reset(g.Func)
	order, irreducible, distance := g.graph.Order(), g.graph.Irreducible(), g.distances()
	starts, ends := make([]state, len(g.nodes)), make([]state, len(g.nodes))
	g.values = make([][]ir.Value, len(g.nodes))
	for _, b := range order {
		g.Block, g.Blocks[b].Insts = b, nil
		g.begin(ends)
		starts[b] = g.state
		for _, p := range g.nodes[b].parts {
			// LLVM leaves open which lanes meet in an irreducible cycle.
			g.statements(p, !irreducible || !g.reached(int(b))[b])
		}
		g.end(distance)
		ends[b] = g.state
	}
	for _, b := range order {
		if preds := g.graph.Preds(b); len(preds) > 1 {
			for _, pred := range preds {
				for i, phi := range starts[b] {
					if g.graph.Reachable(pred) {
						g.AddIncoming(phi, ends[pred][i], pred)
					}
				}
			}
		}
	}
	g.Reorder(order)
}

func (g *generator) number(n int) ir.Value { return g.Const(ir.I32, uint64(n)) }

func (g *generator) begin(ends []state) {
	b := int(g.Block)
	switch preds := g.graph.Preds(g.Block); len(preds) {
	case 0:
		if g.hasTokens {
			g.tokens[0] = g.Intrinsic(ir.ConvergenceEntry, ir.Token)
		}
		g.lane = g.Intrinsic(ir.FlatThreadIDInGroup, ir.I32)
		g.state = state{g.lane, g.number(0), g.number(g.IntN(1 << 20)), g.number(0)}
	case 1:
		g.state = ends[preds[0]]
	default:
		for i := range g.state {
			g.state[i] = g.Phi(ir.I32)
		}
	}
	if g.nodes[b].header {
		g.token = g.tokens[g.parent[b]]
		g.tokens[b] = g.convergent(ir.ConvergenceLoop, ir.Token)
	}
}

func (g *generator) convergent(id ir.Intrinsic, t ir.Type, args ...ir.Value) ir.Value {
	if g.token == ir.None {
		return g.Intrinsic(id, t, args...)
	}
	v := g.Intrinsic(id, t, append(args, g.token)...)
	g.Call(v).Bundles = []ir.Bundle{{Tag: ir.ConvergenceTag, Inputs: 1}}
	return v
}

func (g *generator) mix(variable int, with ir.Value) {
	const oddMultiplier = 0x2C1B3C6D
	v := g.BinaryConst(ir.OpMul, g.Binary(ir.OpXor, g.state[variable], with), oddMultiplier)
	g.state[variable] = g.BinaryConst(ir.OpAdd, v, uint64(g.IntN(1000)))
}

// pick returns a number below n from the best bits of a hash.
func (g *generator) pick(variable, n int) ir.Value {
	return g.BinaryConst(ir.OpURem, g.BinaryConst(ir.OpLShr, g.state[variable], 20), uint64(n))
}

func (g *generator) statements(p part, mayConverge bool) {
	g.token = g.tokens[p.loop]
	for range g.IntN(3) {
		switch choice := g.IntN(8); {
		case choice < 3 && mayConverge:
			g.mix(hash, g.wave())
		case choice == 3 && p.uniform:
			g.mix(hash, g.exchange())
		default:
			g.mix(hash, g.earlierValue())
		}
		g.values[g.Block] = append(g.values[g.Block], g.state[hash])
	}
}

func (g *generator) earlierValue() ir.Value {
	b := g.Block
	for b != ir.Entry && (len(g.values[b]) == 0 || g.IntN(2) == 0) {
		b = g.graph.Idom(b)
	}
	if len(g.values[b]) == 0 {
		return g.lane
	}
	return g.values[b][g.IntN(len(g.values[b]))]
}

func (g *generator) wave() ir.Value {
	switch g.IntN(6) {
	case 0:
		return g.Cast(ir.OpZExt, g.convergent(ir.WaveIsFirstLane, ir.I1), ir.I32)
	case 1:
		return g.Extract(g.convergent(ir.WaveBallot, g.Vector(ir.I32, 4), g.Bool(true)), 0)
	case 2:
		return g.convergent(ir.WaveCountBits, ir.I32, g.CompareConst(ir.NE, g.pick(hash, 4), 0))
	case 3:
		return g.convergent(ir.WavePrefixSum, ir.I32, g.state[hash])
	case 4: // Its operand is the same everywhere, so only convergence tells two of them apart.
		return g.convergent(ir.WaveSum, ir.I32, g.lane)
	}
	return g.convergent(ir.WaveUMax, ir.I32, g.state[hash])
}

// exchange returns the hash of another lane, through workgroup memory.
func (g *generator) exchange() ir.Value {
	align := ir.AlignOf(4)
	g.Store(g.GEP(ir.I32, g.shared, g.lane), g.state[hash], align)
	g.convergent(ir.GroupBarrierSync, ir.Void)
	other := g.BinaryConst(ir.OpXor, g.lane, uint64(1+g.IntN(Lanes-1)))
	v := g.Load(ir.I32, g.GEP(ir.I32, g.shared, other), align)
	g.convergent(ir.GroupBarrierSync, ir.Void)
	return v
}

func (g *generator) end(distance []int) {
	n := &g.nodes[g.Block]
	switch len(n.succs) {
	case 0:
		g.Ret(g.state[hash])
		return
	case 1:
		g.Br(ir.Block(n.succs[0]))
		return
	}
	from, count := hash, steps
	if n.uniform {
		from, count = commonHash, commonSteps
	}
	g.mix(from, g.state[count])
	g.state[count] = g.BinaryConst(ir.OpAdd, g.state[count], 1)
	ways := len(n.succs)
	if ways > 2 {
		ways += 2 // So several values take the default, which is the last.
	}
	wayOut := slices.IndexFunc(n.succs, func(to int) bool { return distance[to] < distance[g.Block] })
	way := g.Select(g.CompareConst(ir.UGT, g.state[count], maxSteps), g.number(wayOut), g.pick(from, ways))
	if ways == 2 {
		g.CondBr(g.CompareConst(ir.EQ, way, 0), ir.Block(n.succs[0]), ir.Block(n.succs[1]))
		return
	}
	last := len(n.succs) - 1
	args := []ir.Value{way, ir.Block(n.succs[last]).Value()}
	for i, to := range n.succs[:last] {
		args = append(args, g.number(i), ir.Block(to).Value())
	}
	g.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, args...)
}
