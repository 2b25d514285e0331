package link

// Dropping what no kernel reaches. An annotation, or an entry of named metadata, is about the first
// global that it names: it keeps nothing alive until that global is. Debug information keeps
// nothing alive at all, so that asking for it does not change the code.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

const annotations = "llvm.global.annotations"

type pruner struct {
	*ir.Module
	isEntry    map[*ir.Global]bool
	reached    []bool // by the index of a constant
	visited    []bool // by MD
	work       []ir.Value
	dependants map[*ir.Global][]ir.Value // what is reached when a global is
}

// Prune keeps only the kernels and shaders named in entries, or all of them if entries is empty,
// and what they and llvm.used reach. A kernel that is only called becomes a plain function.
func Prune(m *ir.Module, entries []string) error {
	return diag.Catch(func() {
		p := &pruner{
			Module: m, isEntry: entryPoints(m, entries), dependants: map[*ir.Global][]ir.Value{},
			reached: make([]bool, m.NumConsts()), visited: make([]bool, m.NumNodes()),
		}
		p.markRoots()
		for len(p.work) > 0 {
			p.visit(scratch.Pop(&p.work))
		}
		p.sweep()
	})
}

func entryPoints(m *ir.Module, entries []string) map[*ir.Global]bool {
	var names []string
	kernels := map[string]*ir.Global{}
	for _, g := range m.Globals {
		if g.IsEntryPoint() {
			names, kernels[g.Name] = append(names, g.Name), g
		}
	}
	if len(names) == 0 {
		diag.Errorf(diag.NoPos, "the input has no kernel, so nothing would be left").
			WithRemedy("add the file that defines the kernels").Raise()
	}
	if len(entries) == 0 {
		entries = names
	}
	selected := map[*ir.Global]bool{}
	for _, name := range entries {
		if kernels[name] == nil {
			failUnknownEntry(name, names)
		}
		selected[kernels[name]] = true
	}
	return selected
}

func failUnknownEntry(name string, kernels []string) {
	const shown = 40
	list := strings.Join(kernels[:min(len(kernels), shown)], ", ")
	if len(kernels) > shown {
		list += ", ..."
	}
	err := diag.Errorf(diag.NoPos, "no kernel is named %q; the kernels are: %s", name, list)
	if nearest, ok := suggest.Nearest(name, kernels); ok {
		err = err.WithRemedy("name the kernel %s", nearest)
	}
	err.Raise()
}

// isList reports whether g is an array that LLVM itself gives a meaning, such as llvm.used.
func isList(g *ir.Global) bool {
	return g.Linkage == ir.Appending && strings.HasPrefix(g.Name, "llvm.")
}

// subject returns the global that an element of a list is about, or nil if the element stays anyway.
func (p *pruner) subject(list *ir.Global, element ir.Value) *ir.Global {
	if list.Name == annotations {
		return p.GlobalOf(withoutCasts(p.Context, p.Part(element, 0)))
	}
	// The choice of entry points overrides llvm.used.
	if g := p.GlobalOf(withoutCasts(p.Context, element)); g != nil && g.IsEntryPoint() {
		return g
	}
	return nil
}

// nodeSubject returns the first global that a tuple names, or nil.
func (p *pruner) nodeSubject(md ir.MD) *ir.Global {
	for _, item := range p.Node(md).Items {
		if g := p.GlobalOf(withoutCasts(p.Context, p.Node(item).Value)); g != nil {
			return g
		}
	}
	return nil
}

func (p *pruner) markRoots() {
	for _, g := range p.Globals {
		if p.isEntry[g] {
			p.use(g.Addr)
		} else if isList(g) {
			for _, element := range p.Operands(g.Init) {
				p.useWith(p.subject(g, element), element)
			}
		}
	}
	for _, named := range p.Named {
		for _, md := range named.Nodes {
			p.useWith(p.nodeSubject(md), md.Value())
		}
	}
}

// useWith marks v when subject is reached, or at once if there is none.
func (p *pruner) useWith(subject *ir.Global, v ir.Value) {
	if subject == nil {
		p.use(v)
	} else {
		p.dependants[subject] = append(p.dependants[subject], v)
	}
}

// use marks an operand of any sort.
func (p *pruner) use(v ir.Value) {
	var marks []bool
	switch {
	case v.IsConst():
		marks = p.reached
	case v.IsMD():
		marks = p.visited
	}
	// A constant that is newer than the marks is a zero or an undefined part of another.
	if i := int(v.Index()); i < len(marks) && !marks[i] {
		marks[i], p.work = true, append(p.work, v)
	}
}

func (p *pruner) visit(v ir.Value) {
	if v.IsMD() {
		n := p.Node(v.MD()) // A debug node has only fields.
		p.use(n.Value)
		for _, item := range n.Items {
			p.use(item.Value())
		}
		return
	}
	for _, operand := range p.Operands(v) {
		p.use(operand)
	}
	if g := p.GlobalOf(v); g != nil {
		p.visitGlobal(g)
	}
}

func (p *pruner) visitGlobal(g *ir.Global) {
	p.use(g.Init)
	p.useAttachments(g.Metadata)
	for _, v := range p.dependants[g] {
		p.use(v)
	}
	f := g.Body
	if f == nil {
		return
	}
	for v := range f.All() {
		if f.Insts[v].Op == ir.OpDebug {
			continue
		}
		for _, arg := range f.Args(v) {
			p.use(arg)
		}
		if f.Metadata != nil {
			p.useAttachments(f.Metadata[v])
		}
	}
}

func (p *pruner) useAttachments(list ir.Attachments) {
	for _, a := range list {
		p.use(a.Node.Value())
	}
}

func (p *pruner) isLive(g *ir.Global) bool { return p.reached[g.Addr.Index()] }

func (p *pruner) sweep() {
	p.Globals = slices.DeleteFunc(p.Globals, func(g *ir.Global) bool { return !p.isLive(g) && !isList(g) })
	demoted := p.demoteCalledKernels()
	isStale := func(subject *ir.Global) bool { return subject != nil && (!p.isLive(subject) || demoted[subject]) }
	p.Globals = slices.DeleteFunc(p.Globals, func(g *ir.Global) bool {
		if !isList(g) {
			return false
		}
		kept := slices.DeleteFunc(slices.Clone(p.Operands(g.Init)), func(v ir.Value) bool { return isStale(p.subject(g, v)) })
		setElements(p.Context, g, kept)
		return len(kept) == 0 && !p.isLive(g)
	})
	lists := p.Named[:0]
	for _, named := range p.Named {
		count := len(named.Nodes)
		named.Nodes = slices.DeleteFunc(named.Nodes, func(md ir.MD) bool { return isStale(p.nodeSubject(md)) })
		if len(named.Nodes) > 0 || count == 0 { // A list that was always empty is a flag.
			lists = append(lists, named)
		}
	}
	p.Named = lists
	p.Substitute(func(v ir.Value) ir.Value { // Only debug information still names what was dropped.
		if g := p.GlobalOf(v); g != nil && !p.isLive(g) {
			return p.Poison(p.ConstType(v))
		}
		return v
	})
}

// demoteCalledKernels makes plain functions of the kernels that were not chosen, but are called.
// One that is not called is there because its address is taken, as enqueue_kernel does.
func (p *pruner) demoteCalledKernels() map[*ir.Global]bool {
	demoted := map[*ir.Global]bool{}
	if !slices.ContainsFunc(p.Globals, func(g *ir.Global) bool { return g.Body != nil && g.IsKernel() && !p.isEntry[g] }) {
		return demoted
	}
	for _, f := range p.Funcs() {
		for v := range f.All() {
			if g := f.Callee(v); g != nil && (demoted[g] || g.Body != nil && g.IsKernel() && !p.isEntry[g]) {
				g.Conv, g.Linkage, g.Visibility, g.Comdat = ir.ConvSPIRFunc, ir.Internal, ir.DefaultVisibility, nil
				f.Call(v).Conv, demoted[g] = g.Conv, true
			}
		}
	}
	return demoted
}
