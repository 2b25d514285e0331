// Package randprog makes random kernels, for tests that compare two ways of running one.
//
// A program has no undefined behaviour, and what it writes depends on nothing that LLVM leaves open:
// not on poison, padding, the bits of a NaN, or how a function of the math library rounds.
package randprog

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// Kernel is the name of a program's kernel. It takes the input and the output, in address space 1,
// and is for one thread.
const Kernel = "run"

// Options say what a program may hold.
type Options struct {
	Results int // how many values it computes and writes

	// Plain keeps to the types of OpenCL C.
	Plain bool

	// Portable leaves out what an OpenCL device need not have or round correctly: half, division of floats.
	Portable bool

	// DataLayout is the module's, in place of a random one.
	DataLayout string
}

// A Program is a module and the buffers to run it on.
type Program struct {
	Module      *ir.Module
	Input       []byte
	OutputBytes int // The output starts as zeros.

	results []result
}

type result struct {
	offset int
	what   string
}

// Diff describes the first difference between two outputs, or returns "" if there is none.
func (p *Program) Diff(want, got []byte) string {
	for i, r := range p.results {
		end := p.OutputBytes
		if i+1 < len(p.results) {
			end = p.results[i+1].offset
		}
		if string(want[r.offset:end]) != string(got[r.offset:end]) {
			return fmt.Sprintf("%s, at byte %d of the output:\n got % x\nwant % x", r.what, r.offset, got[r.offset:end], want[r.offset:end])
		}
	}
	return ""
}

const (
	inputBytes   = 4096
	scratchBytes = 1024 // at the start of the output, for effects on memory
	globalSpace  = 1
	maxDepth     = 3
)

// The parameters of every function.
var input, output = ir.Param(0), ir.Param(1)

var dataLayouts = [...]string{
	"",
	"e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1",
	"e-i64:64-i128:128-n8:16:32:64",
	"e-v64:32-v96:32-v128:32",
}

type generator struct {
	*ir.Builder
	Options
	program *Program
	random  *rand.Rand
	layout  *layout.Layout
	visible []ir.Value // what dominates the builder's place
	depth   int
}

// New returns the program of a seed.
func New(seed uint64, options Options) *Program {
	m := ir.NewContext().NewModule()
	g := &generator{Options: options, program: &Program{Module: m, OutputBytes: scratchBytes}, random: rand.New(rand.NewPCG(seed, 0))}
	m.Triple, m.DataLayout = "spirv64-unknown-unknown", pick(g, dataLayouts[:choose(options.Plain, 2, len(dataLayouts))]...)
	m.DataLayout = cmp.Or(options.DataLayout, m.DataLayout)
	g.layout, g.program.Input = layout.New(m, 64), g.bytes(inputBytes)
	g.program.results = []result{{0, "the memory that atomics and intrinsics change"}}
	g.function(&ir.Global{Name: Kernel, Conv: ir.ConvSPIRKernel}, ir.Void, nil, func() {
		g.Intrinsic(ir.MemCpy, ir.Void, output, input, g.Const(ir.I64, scratchBytes), g.Bool(false))
		for range options.Results {
			if g.chance(6) {
				g.effect()
			}
			v := g.compute(g.anyType(2))
			g.write(v, g.describe(v))
		}
		g.Ret()
	})
	return g.program
}

// function defines a function that takes the two buffers and then params, and lays its blocks out in any order.
func (g *generator) function(global *ir.Global, result ir.Type, params []ir.Type, body func()) {
	m := g.program.Module
	global.Kind = ir.Function
	global.Type = m.FuncType(result, append([]ir.Type{m.Pointer(globalSpace), m.Pointer(globalSpace)}, params...)...)
	f := m.Define(m.Add(global, 0))
	caller, visible := g.Builder, g.visible
	g.Builder, g.visible = f.Builder(f.NewBlock()), nil
	for i := range params {
		g.visible = append(g.visible, ir.Param(2+i))
	}
	body()
	order := []ir.Block{ir.Entry}
	for _, b := range g.random.Perm(len(f.Blocks) - 1) {
		order = append(order, ir.Block(b+1))
	}
	f.Reorder(order)
	g.Builder, g.visible = caller, visible
}

func (g *generator) describe(v ir.Value) string {
	what := g.OpOf(v).String()
	if id := g.IntrinsicOf(v); id != ir.NotIntrinsic {
		what = id.String()
	}
	return what + " of type " + g.TypeString(g.TypeOf(v))
}

// write appends a value to the output, in whole bytes and without padding.
func (g *generator) write(v ir.Value, what string) {
	t := g.TypeOf(v)
	if info := g.Info(t); info.IsAggregate() {
		for i := range int(info.NumParts()) {
			g.write(g.Extract(v, i), what)
		}
		return
	}
	v = g.Cast(ir.OpZExt, v, g.wholeBytes(t))
	p := g.program
	p.results = append(p.results, result{p.OutputBytes, what})
	g.Store(g.at(output, p.OutputBytes), v, ir.AlignOf(8))
	p.OutputBytes += int(layout.RoundUp(g.layout.StoreSize(g.TypeOf(v))+1, ir.AlignOf(8))) // A stray write shows in the gap.
}

// wholeBytes returns t with each lane widened to a multiple of eight bits.
func (g *generator) wholeBytes(t ir.Type) ir.Type {
	if g.width(t)%8 == 0 {
		return t
	}
	return g.WithScalar(t, g.Int((g.width(t)+7)/8*8))
}

func (g *generator) at(pointer ir.Value, offset int) ir.Value {
	return g.GEP(ir.I8, pointer, g.Const(ir.I64, uint64(offset)))
}

func (g *generator) width(t ir.Type) uint32 { return g.ScalarInfo(t).Bits }

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.random.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}
