package opt

// The call graph: which definitions each function calls directly, and whose address escapes.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type callGraph struct {
	policy    policy
	must      func(*ir.Global) bool
	functions []function
	numbers   []uint32 // by the index of an address: that of its function, plus one
}

// A function is a definition.
type function struct {
	*ir.Func
	own, total extent // without and with what it inlines
	calls      []call
	mentions   []ir.Value // some of the constants that it uses; all workers together list each

	callers                    int
	escapes                    bool // its address is used
	bound                      bool // it has an instruction that is best not copied
	hasTokens, hasUncontrolled bool

	state                       visitState
	recursive, inlined, remains bool
}

type visitState uint8

const (
	unvisited visitState = iota
	visiting
	visited
)

// An extent is the size of a body. Its cost leaves out the debug records.
type extent struct{ cost, insts, operands, blocks int }

func (e *extent) add(other extent) {
	const saturated = 1 << 29
	*e = extent{min(e.cost+other.cost, saturated), min(e.insts+other.insts, saturated),
		min(e.operands+other.operands, saturated), min(e.blocks+other.blocks, saturated)}
}

type call struct {
	v      ir.Value
	callee *function
}

func (g *callGraph) functionAt(address ir.Value) *function {
	if i := address.Index(); address.IsConst() && int(i) < len(g.numbers) && g.numbers[i] != 0 {
		return &g.functions[g.numbers[i]-1]
	}
	return nil
}

func (r *run) callGraph() *callGraph {
	funcs := r.m.Funcs()
	g := &callGraph{functions: make([]function, len(funcs)), numbers: make([]uint32, r.m.NumConsts())}
	for i, f := range funcs {
		g.functions[i].Func, g.numbers[f.Global.Addr.Index()] = f, uint32(i+1)
	}
	for _, w := range r.workers {
		clear(w.inliner.mentioned)
	}
	r.each(len(funcs), func(w *worker, job int) { w.survey(g, &g.functions[job]) })

	var mentions []ir.Value
	for i := range g.functions {
		mentions = append(mentions, g.functions[i].mentions...)
		for _, c := range g.functions[i].calls {
			c.callee.callers++
		}
	}
	for _, global := range r.m.Globals {
		mentions = append(mentions, global.Init)
	}
	for md := range ir.MD(r.m.NumNodes()) {
		if v := r.m.Node(md).Value; v != ir.None {
			mentions = append(mentions, v)
		}
	}
	g.markEscapes(r.m.Context, mentions)
	return g
}

func (g *callGraph) markEscapes(c *ir.Context, mentions []ir.Value) {
	seen := make([]bool, len(g.numbers))
	for len(mentions) > 0 {
		if v := scratch.Pop(&mentions); v.IsConst() && !seen[v.Index()] {
			seen[v.Index()], mentions = true, append(mentions, c.Operands(v)...)
			if f := g.functionAt(v); f != nil {
				f.escapes = true
			}
		}
	}
}

// survey measures f and lists its calls.
func (w *worker) survey(g *callGraph, f *function) {
	mentioned := scratch.Extend(&w.inliner.mentioned, len(g.numbers))
	f.own.blocks = len(f.Blocks)
	for v := range f.All() {
		in, args := &f.Insts[v], f.Args(v)
		f.own.insts++
		f.own.operands += len(args)
		switch {
		case in.Op == ir.OpDebug:
			continue
		case in.Op == ir.OpAlloca:
			f.bound = f.bound || !args[0].IsConst()
		case in.Op == ir.OpCall, in.Op == ir.OpIntrinsic && !isArithmetic(f.Call(v).Intrinsic):
			f.bound = f.bound || f.CallAttrs(v)&ir.NoDuplicate != 0 || f.IntrinsicOf(v) == ir.StackSave
			f.hasTokens = f.hasTokens || in.Type == ir.Token
			f.hasUncontrolled = f.hasUncontrolled || isUncontrolled(f.Func, v)
			if in.Op == ir.OpCall && g.functionAt(args[0]) != nil {
				f.calls, args = append(f.calls, call{v, g.functionAt(args[0])}), args[1:]
			}
		}
		f.own.cost++
		for _, arg := range args {
			if arg.IsConst() && !mentioned[arg.Index()] {
				if mentioned[arg.Index()] = true; f.ConstKind(arg) >= ir.ConstAggregate {
					f.mentions = append(f.mentions, arg)
				}
			}
		}
	}
}
