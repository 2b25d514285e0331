// Package link joins modules by the rules of LLVM's linkage types, and drops what no kernel reaches.
//
// Modules of one Context share their types and constants, so nothing is copied: linking chooses one
// global for each name, and puts its address in the place of the others'.
package link

import (
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/triple"
)

type linker struct {
	*ir.Module
	layout *layout.Layout
	chosen map[string]*ir.Global // by name, of the globals that are not local
}

// Modules links one or more modules of one Context. They must not be used afterwards.
func Modules(mods ...*ir.Module) (*ir.Module, error) {
	if len(mods) == 1 {
		return mods[0], nil
	}
	l := &linker{Module: mods[0].NewModule()}
	if err := diag.Catch(func() { l.link(mods) }); err != nil {
		return nil, err
	}
	return l.Module, nil
}

func (l *linker) link(mods []*ir.Module) {
	l.mergeHeaders(mods)
	l.layout = layout.New(l.Module, pointerBits(l.Module))
	l.selectComdats(mods)
	for _, m := range mods {
		l.Globals = append(l.Globals, m.Globals...)
	}
	l.chosen = make(map[string]*ir.Global, len(l.Globals))
	for _, g := range l.Globals {
		if isVisible(g) {
			l.chosen[g.Name] = l.choose(l.chosen[g.Name], g)
		}
	}
	l.redirect()
	l.renameLocals()
	l.mergeNamedMetadata(mods)
}

// isVisible reports whether other modules can name g.
func isVisible(g *ir.Global) bool { return g.Name != "" && !g.Linkage.IsLocal() }

// mergeHeaders takes the target of the first module that states one.
func (l *linker) mergeHeaders(mods []*ir.Module) {
	l.Pos, l.SourceName = mods[0].Pos, mods[0].SourceName
	var sized *ir.Module // the first that says how wide pointers are
	for _, m := range mods {
		if bits := pointerBits(m); sized == nil && bits != 0 {
			sized = m
		} else if bits != 0 && bits != pointerBits(sized) {
			diag.Errorf(m.Pos, "a module with %d-bit pointers cannot be linked to one with %d-bit pointers", bits, pointerBits(sized)).
				WithNote(sized.Pos, "this module has %d-bit pointers", pointerBits(sized)).
				WithRemedy("compile both for one target").Raise()
		}
		l.requireOneAPI(m)
		if l.Triple == "" && m.Triple != "" {
			l.Triple, l.Pos = m.Triple, m.Pos
		}
		if l.DataLayout == "" {
			l.DataLayout = m.DataLayout
		}
		l.Asm += m.Asm
	}
}

// pointerBits returns the width of m's pointers, or 0 if it does not say.
func pointerBits(m *ir.Module) int {
	if t, err := triple.Parse(m.Triple); err == nil {
		return t.PointerBits
	}
	if m.DataLayout == "" {
		return 0
	}
	return layout.New(m, 0).PointerBits(0)
}

// requireOneAPI keeps kernels and shaders apart, since their address spaces mean different things.
func (l *linker) requireOneAPI(m *ir.Module) {
	first, firstErr := triple.Parse(l.Triple)
	if t, err := triple.Parse(m.Triple); err == nil && firstErr == nil && t.API != first.API {
		diag.Errorf(m.Pos, "a module for %v cannot be linked to one for %v", t.API, first.API).
			WithNote(l.Pos, "this module is for %v", first.API).WithRemedy("compile both for one target").Raise()
	}
}

// redirect drops the globals that were not chosen, and gives their uses to those that were.
func (l *linker) redirect() {
	addresses := map[ir.Value]ir.Value{}
	retyped := map[*ir.Global]bool{} // functions that some module declares with another type
	l.Globals = slices.DeleteFunc(l.Globals, func(g *ir.Global) bool {
		if !isVisible(g) || l.chosen[g.Name] == g {
			return false
		}
		chosen := l.chosen[g.Name]
		addresses[g.Addr] = l.addressFor(g, chosen)
		if g.Type != chosen.Type && l.Kind(chosen.Type) == ir.KindFunc {
			retyped[chosen] = true
		}
		return true
	})
	if len(addresses) == 0 {
		return
	}
	l.Substitute(func(v ir.Value) ir.Value {
		if address, ok := addresses[v]; ok {
			return address
		}
		return v
	})
	if len(retyped) > 0 {
		l.adaptCalls(retyped)
	}
}

// addressFor returns the address of chosen, with the type that the users of g expect.
func (l *linker) addressFor(g, chosen *ir.Global) ir.Value {
	const generic = 4 // OpenCL's, the only address space that holds others
	switch space := l.SpaceOf(g); space {
	case l.SpaceOf(chosen):
	case generic:
		return l.Expr(ir.Inst{Op: ir.OpAddrSpaceCast, Type: l.Pointer(space)}, chosen.Addr)
	default:
		diag.Errorf(g.Pos, "%v is in address space %d here, and in %d in another module", g, space, l.SpaceOf(chosen)).
			WithNote(chosen.Pos, "the other %v is here", g).WithRemedy("declare it alike in both").Raise()
	}
	return chosen.Addr
}

// renameLocals gives a suffix to each local global whose name another global has.
func (l *linker) renameLocals() {
	suffixes := map[string]int{} // by name: the last that was tried
	for _, g := range l.Globals {
		if g.Name == "" || isVisible(g) {
			continue
		}
		for wanted := g.Name; l.chosen[g.Name] != nil; {
			suffixes[wanted]++
			g.Name = wanted + "." + strconv.Itoa(suffixes[wanted])
		}
		l.chosen[g.Name] = g
	}
}
