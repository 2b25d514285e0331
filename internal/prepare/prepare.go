// Package prepare is the first step of both back ends for shaders, which runs at every level of
// optimization: it leaves no pointer or handle in memory or in a signature, and has each resource bound.
package prepare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/link"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/opt"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A Target is what differs between the back ends.
type Target struct {
	Name      string // in messages
	Entries   []*ir.Global
	Library   bool
	InlineAll bool

	// Bind turns each call that makes a handle into a HandleFromBinding.
	Bind func([]Handle)

	// Content returns what the buffer of a handle holds, or NoType.
	Content func(handle ir.Type) ir.Type

	// Native reports whether the back end translates an intrinsic that could be expanded. It is also
	// asked whether it has Pow for a positive base. Workers call it at the same time.
	Native func(f *ir.Func, v ir.Value) bool
}

type preparer struct {
	Target
	source  *ir.Module
	pool    parallel.Pool
	members map[*ir.Global]logical.Member
}

// Module prepares m, and returns the globals that stand for parts of buffers. It fails through diag.Fail.
func Module(m *ir.Module, t Target, pool parallel.Pool) map[*ir.Global]logical.Member {
	p := &preparer{Target: t, source: m, pool: pool}
	if m.Asm != "" {
		diag.Fail(m.Pos, "a shader cannot hold module-level inline assembly")
	}
	buffers := p.constantBuffers()
	p.dropLists()
	if len(p.Entries) > 0 {
		diag.Must(link.Prune(m, nil))
	}
	refuseRecursion(m)

	p.InlineAll = p.InlineAll || len(p.Entries) > 1
	if slices.ContainsFunc(m.Funcs(), func(f *ir.Func) bool { return p.hidesReferences(f, buffers) }) || len(p.Entries) > 1 {
		p.flatten(buffers)
	}
	var handles []Handle
	for _, f := range m.Funcs() {
		handles = append(handles, liveHandles(f)...)
	}
	p.Bind(handles)
	p.bindMembers(buffers)
	funcs := m.Funcs()
	diag.Must(pool.Each(len(funcs), func() func(int) { return func(i int) { p.expand(funcs[i]) } }))
	return p.members
}

// dropLists deletes llvm.used and its like. Clang calls the constructors from each entry point.
func (p *preparer) dropLists() {
	p.source.Globals = slices.DeleteFunc(p.source.Globals, func(g *ir.Global) bool {
		runs := (g.Name == "llvm.global_ctors" || g.Name == "llvm.global_dtors") && p.source.Operands(g.Init) != nil
		if runs && (!p.Library || len(p.Entries) == 0) {
			diag.Errorf(g.Pos, "%s runs nothing before or after an entry point, so it cannot honour %v", p.Name, g).
				WithRemedy("call those functions from the entry point").Raise()
		}
		return g.Linkage == ir.Appending && strings.HasPrefix(g.Name, "llvm.")
	})
}

// hidesReferences reports whether the pointers and handles of a function can be traced to their
// roots only after inlining and promotion. An entry point that is called counts too.
func (p *preparer) hidesReferences(f *ir.Func, buffers constantBuffers) bool {
	if f.IsReference(f.Global.Type) {
		return true
	}
	for v := range f.All() {
		var hides bool
		switch in, args := &f.Insts[v], f.Args(v); in.Op {
		case ir.OpLoad, ir.OpInsertValue:
			hides = f.IsReference(in.Type)
		case ir.OpStore:
			_, isBuffer := buffers[f.GlobalOf(args[0])]
			hides = !isBuffer && f.IsReference(f.TypeOf(args[1]))
		case ir.OpCall:
			callee := f.Callee(v)
			hides = len(p.Entries) == 1 && callee == p.Entries[0] || p.InlineAll && callee != nil && callee.Body != nil
		case ir.OpIntrinsic:
			hides = makesHandle(f.IntrinsicOf(v)) && (args[1].IsLocal() || args[2].IsLocal() || f.TypeOf(args[0]) == ir.I32 && args[0].IsLocal())
		}
		if hides {
			return true
		}
	}
	return false
}

// flatten inlines the functions that pass pointers or handles, and promotes the variables that hold
// them. If one of those is global, or the target asks for it, it inlines every function.
func (p *preparer) flatten(buffers constantBuffers) {
	m, held := p.source, map[*ir.Global]bool{}
	for _, g := range m.Globals {
		if _, isBuffer := buffers[g]; g.Kind == ir.Variable && g.Init != ir.None && !isBuffer && m.IsReference(g.Type) {
			held[g] = true
		}
	}
	diag.Must(opt.Inline(m, func(g *ir.Global) bool {
		return len(held) > 0 || p.InlineAll || m.IsReference(g.Type) || len(p.Entries) == 1 && g == p.Entries[0]
	}, p.pool))
	for _, f := range m.Funcs() {
		if g := f.Global; m.IsReference(g.Type) {
			diag.Errorf(g.Pos, "%v takes or returns a pointer or a resource, so a shader can only inline it", g).
				WithRemedy("make it internal, and call it directly").Raise()
		}
	}
	for _, e := range p.Entries {
		localize(e.Body, held)
	}
	for level, split := 0, true; split && level < ir.MaxDepth; level++ {
		diag.Must(opt.Promote(m, p.pool))
		split = false
		for _, f := range m.Funcs() {
			split = splitChoices(f) || split
		}
	}
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return held[g] && len(p.Entries) > 0 })
}

// localize gives an entry point its own copy of some variables, which nothing else uses any more.
func localize(f *ir.Func, variables map[*ir.Global]bool) {
	if len(variables) == 0 {
		return
	}
	start, locals := f.Builder(f.NewBlock()), map[ir.Value]ir.Value{}
	var local func(c ir.Value) ir.Value
	local = func(c ir.Value) ir.Value {
		if v, ok := locals[c]; ok || f.ConstKind(c) != ir.ConstGlobal && f.ConstKind(c) != ir.ConstExpr {
			return cmp.Or(v, c)
		}
		v := c
		if g := f.GlobalOf(c); variables[g] {
			v = start.Emit(ir.Inst{Op: ir.OpAlloca, Type: ir.Ptr, Sub: uint8(g.Align), Aux: uint32(g.Type)}, f.Const(ir.I32, 1))
			if !f.IsUndef(g.Init) {
				start.Store(v, g.Init, g.Align)
			}
			v = start.Cast(ir.OpAddrSpaceCast, v, f.ConstType(c))
		} else if g == nil {
			operands := slices.Clone(f.Context.Operands(c))
			for i, operand := range operands {
				operands[i] = local(operand)
			}
			if slices.ContainsFunc(operands, ir.Value.IsLocal) {
				v = start.Emit(f.ExprInst(c), operands...)
			}
		}
		locals[c] = v
		return v
	}
	for _, block := range f.Blocks[:start.Block] {
		for _, v := range block.Insts {
			for i, arg := range f.Args(v) {
				if arg.IsConst() {
					arg = local(arg)
					f.Args(v)[i] = arg
				}
			}
		}
	}
	added := scratch.Pop(&f.Blocks).Insts
	f.Blocks[ir.Entry].Insts = slices.Concat(added, f.Blocks[ir.Entry].Insts)
}

// NumThreads returns the size of the group of a compute shader.
func NumThreads(g *ir.Global) (threads [3]uint32) {
	text, _ := g.Attrs.OfFunc().Lookup("hlsl.numthreads")
	parts := strings.Split(text, ",")
	for i := range threads {
		n, err := strconv.ParseUint(strings.TrimSpace(parts[min(i, len(parts)-1)]), 10, 32)
		if err != nil || n == 0 || len(parts) != len(threads) {
			diag.Errorf(g.Pos, "the compute shader %v needs numthreads, as three positive numbers", g).
				WithRemedy(`give it an attribute such as "hlsl.numthreads"="64,1,1"`).Raise()
		}
		threads[i] = uint32(n)
	}
	return threads
}
