package legalize

// A function that the host or another module may call must keep its signature. This file moves its
// body to an internal function, which is free to change, and leaves a stub that calls that.

import (
	"iter"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// directCalls yields each call of a function that the module defines.
func (l *legalizer) directCalls() iter.Seq2[*ir.Func, ir.Value] {
	return func(yield func(*ir.Func, ir.Value) bool) {
		for _, f := range l.module.Funcs() {
			for v := range f.All() {
				if callee := calleeOf(f, v); callee != nil && callee.Body != nil && !yield(f, v) {
					return
				}
			}
		}
	}
}

// outlineCalled outlines each chosen function that is called directly, and makes those calls skip the stub.
// It returns where each body went. A variadic function stays, since no stub can pass its arguments on.
func (l *legalizer) outlineCalled(chosen func(*ir.Global) bool) map[*ir.Global]*ir.Global {
	moved := map[*ir.Global]*ir.Global{}
	for f, v := range l.directCalls() {
		g := calleeOf(f, v)
		if moved[g] == nil && chosen(g) && !l.Info(g.Type).Variadic {
			moved[g] = l.outline(g)
		}
		if body := moved[g]; body != nil {
			f.Args(v)[0], f.Call(v).Conv = body.Addr, body.Conv
		}
	}
	return moved
}

func (l *legalizer) outline(g *ir.Global) *ir.Global {
	body := &ir.Global{
		Pos: g.Pos, Type: g.Type, Kind: ir.Function, Linkage: ir.Internal,
		Conv: choose(g.IsKernel(), ir.ConvSPIRFunc, g.Conv), Attrs: g.Attrs, Hints: g.Hints, Body: g.Body,
	}
	if g.Name != "" {
		body.Name = l.freshName(g.Name + ".body")
	}
	if i := slices.IndexFunc(g.Metadata, isDebugInfo); i >= 0 {
		body.Metadata, g.Metadata = ir.Attachments{g.Metadata[i]}, slices.Delete(slices.Clone(g.Metadata), i, i+1)
	}
	body.Body.Global = l.module.Add(body, l.SpaceOf(g))
	l.forward(g, body)
	return body
}

// freshName returns a name that no global has.
func (l *legalizer) freshName(name string) string {
	if l.names == nil {
		l.names = map[string]bool{}
		for _, g := range l.module.Globals {
			l.names[g.Name] = true
		}
	}
	for l.names[name] {
		name += "_"
	}
	l.names[name] = true
	return name
}

// forward gives stub a body that calls a function of the same type.
func (l *legalizer) forward(stub, to *ir.Global) {
	f := l.Define(stub)
	b := f.Builder(f.NewBlock())
	args := make([]ir.Value, f.NumParams())
	for i := range args {
		args[i] = ir.Param(i)
	}
	result := b.CallFunc(to, args...)
	b.Call(result).Attrs = to.Attrs
	if b.TypeOf(result) == ir.Void {
		b.Ret()
	} else {
		b.Ret(result)
	}
}

// addressTaken returns the functions whose address is used other than to call them.
func (l *legalizer) addressTaken() map[*ir.Global]bool {
	taken, seen := map[*ir.Global]bool{}, map[ir.Value]bool{}
	var visit func(c ir.Value)
	visit = func(c ir.Value) {
		if g := l.GlobalOf(c); g != nil {
			taken[g] = true
		} else if parts := l.Context.Operands(c); parts != nil && !seen[c] {
			seen[c] = true
			for _, part := range parts {
				visit(part)
			}
		}
	}
	for _, g := range l.module.Globals {
		if !isReserved(g) {
			visit(g.Init)
		}
	}
	for _, f := range l.module.Funcs() {
		for v := range f.All() {
			for i, arg := range f.Args(v) {
				if f.OpOf(v) != ir.OpDebug && (i > 0 || calleeOf(f, v) == nil) {
					visit(arg)
				}
			}
		}
	}
	return taken
}
