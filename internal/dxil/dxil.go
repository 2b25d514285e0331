// Package dxil is the back end for Direct3D 12. docs/dxil.md describes the IR that it takes.
//
// A module passes Prepare, the optimizer if one is asked for, the legalizer with Legal, Address,
// Lower, and Container.
package dxil

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/prepare"
)

// Options says what to make.
type Options struct {
	Model int    // the minor number of the shader model, which is 6.Model
	Stage string // that the triple names, if any

	// Fuse reports whether a driver may fuse and reorder arithmetic on floats that has these flags.
	Fuse func(ir.Flags) bool
}

// A Program is a module on its way through the back end.
type Program struct {
	Options
	*ir.Context
	module *ir.Module
	pool   parallel.Pool
	layout *layout.Layout

	entry      entry
	resources  []*resource
	members    map[*ir.Global]logical.Member
	signatures [numSignatures][]*element
	ports      map[*ir.Global][]port
	coverage   semanticKind // that a pixel shader takes
	flags      flags
	lastSample opcode

	// What lowering makes once for the module.
	declarations map[declarationKey]*ir.Global
	arrays       map[arrayKey]array
	leaves       map[ir.Type][]leaf
	counts       map[[2]ir.Type]uint64
	nodes        map[ir.Value]ir.MD
	precise      ir.MD
	neverSet     *ir.Global // see keepInLoops
}

// Prepare starts the translation of m.
func Prepare(m *ir.Module, options Options, pool parallel.Pool) (*Program, error) {
	p := &Program{Options: options, Context: m.Context, module: m, pool: pool, counts: map[[2]ir.Type]uint64{}}
	return p, diag.Catch(func() {
		p.layout = layout.New(m, pointerBits)
		p.findEntry()
		p.findElements()
		p.members = prepare.Module(m, prepare.Target{
			Name: "Direct3D", Entries: p.entry.functions(), Library: options.Stage == "library", InlineAll: true,
			Bind: p.bind, Content: p.contentOf, Native: hasForm,
		}, pool)
		if slices.ContainsFunc(m.Globals, func(g *ir.Global) bool { return importNamed(g.Name) != nil }) {
			for _, f := range m.Funcs() {
				expandImports(f)
			}
		}
	})
}

const pointerBits = 32

// Legal describes the back end to the legalizer. Vectors stay, since Lower takes them apart.
func (p *Program) Legal() legalize.Target {
	return legalize.Target{
		PointerBits:    pointerBits,
		Int:            func(uint32) bool { return false },
		Vector:         func(elem ir.Type, _ int) bool { return p.Kind(elem) != ir.KindPointer },
		Native:         isNative,
		Builtin:        func(g *ir.Global) bool { return importNamed(g.Name) != nil },
		ExplicitLayout: true,
	}
}

func isNative(f *ir.Func, v ir.Value) bool {
	switch f.IntrinsicOf(v) {
	case ir.NotIntrinsic:
		in, args := &f.Insts[v], f.Args(v)
		t := in.Type
		if in.Op != ir.OpLoad {
			t = f.TypeOf(args[len(args)-1])
		}
		_, updates := atomicCode(in.Atomic().Op)
		return (t == ir.I32 || t == ir.I64) && updates
	case ir.ConvergenceEntry, ir.ConvergenceLoop, ir.ConvergenceAnchor, ir.StructuredGEP,
		ir.HandleFromBinding, ir.ResourcePointer, ir.ResourceBasePointer:
		return true
	}
	return hasForm(f, v) || logical.SplitsCopy(f, v)
}

// Address reduces each pointer to a variable or a resource, and a place in that.
func (p *Program) Address() error {
	return logical.Module(p.module, logical.Target{Resource: p.resourceMemory, Variable: p.variableMemory, Members: p.members}, p.pool)
}

// Lower replaces the module's content with DXIL: scalars, calls of dx.op functions, and dx metadata.
func (p *Program) Lower() error {
	return diag.Catch(func() {
		p.declarations, p.arrays = map[declarationKey]*ir.Global{}, map[arrayKey]array{}
		p.leaves, p.nodes = map[ir.Type][]leaf{}, map[ir.Value]ir.MD{}
		funcs := p.module.Funcs()
		for i, f := range funcs {
			funcs[i] = p.lower(f)
			sweep(funcs[i])
			p.survey(funcs[i])
		}
		p.allocate()
		for _, f := range funcs {
			p.makeHandles(f)
		}
		p.listGlobals(funcs)
		p.checkOutputs()
		p.addModuleFlags()
		p.describe()
	})
}

// listGlobals makes the module hold some functions and what they use, with the variables first.
func (p *Program) listGlobals(funcs []*ir.Func) {
	var variables, functions []*ir.Global
	listed := make([]bool, p.NumConsts())
	for _, f := range funcs {
		functions = append(functions, f.Global)
		f.Global.Attrs, f.Global.Metadata, f.Global.Comdat, f.Global.Linkage = p.entry.attrs, nil, nil, ir.External
		for v := range f.All() {
			if op := f.Insts[v].Op; op != ir.OpCall && op != ir.OpGEP {
				continue
			}
			first := f.Args(v)[0]
			if !first.IsConst() || listed[first.Index()] {
				continue
			}
			listed[first.Index()] = true
			if g := p.GlobalOf(first); g.Kind == ir.Variable {
				variables = append(variables, g)
			} else {
				functions = append(functions, g)
			}
		}
	}
	p.nameApart(variables, functions)
	p.checkGroupShared(variables)
	p.module.Globals = slices.Concat(variables, functions)
}
