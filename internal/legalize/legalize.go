// Package legalize rewrites a module so that it holds only what a target's back end takes.
//
// Afterwards:
//   - Every value's type is built from legal integers, floats, pointers, legal vectors, target types
//     and aggregates. No array in it is empty.
//   - The type of a variable, an alloca, a GEP or a byval parameter holds only those, and no i1. Its
//     natural layout is the one that the data layout gave to the type that it replaces.
//   - i1 appears only in and, or, xor, icmp eq and ne, select, phi, freeze, branches, calls, returns,
//     lanes and members, in conversions from i1 to a number, and in trunc.
//   - Every intrinsic and atomic access is one that the target called native.
//   - No operand holds a constant expression. Initializers may.
//   - There is no alias, no call of a kernel, and no variable in address space 0 but LLVM's own and
//     SPIR-V's built-in ones. A direct call has the type of its callee.
//
// One scan finds the functions that need any of this, and the others are not touched.
package legalize

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

// Module legalizes m for t. After an error, m is of no further use.
func Module(m *ir.Module, t Target, pool parallel.Pool) error {
	return diag.Catch(func() {
		l := newLegalizer(m, &t)
		l.checkDataLayout()
		l.removeAliases()
		l.moveVariables()
		l.legalizeVariables()

		funcs := m.Funcs()
		found := eachFunc(l, pool, funcs, (*legalizer).scan)
		if slices.ContainsFunc(found, func(found trait) bool { return found&callsKernel != 0 }) {
			l.outlineCalledKernels()
			funcs = m.Funcs()
			found = eachFunc(l, pool, funcs, (*legalizer).scan)
		}
		l.legalizeSignatures()

		unusual := funcs[:0]
		for i, f := range funcs {
			if found[i] != 0 {
				unusual = append(unusual, f)
			}
		}
		var trapping []*ir.Global
		for i, traps := range eachFunc(l, pool, unusual, (*legalizer).lowerFunc) {
			if traps {
				trapping = append(trapping, unusual[i].Global)
			}
		}
		l.returnFromTraps(trapping)
	})
}

// A legalizer is the state of one worker.
type legalizer struct {
	*ir.Context
	*ir.Builder // where new instructions go; between functions, only its Pos is of use

	module          *ir.Module
	target          *Target
	layout, natural *layout.Layout

	typeTraits  []trait // by Type
	caughtUp    int     // the types below this are all classified
	constTraits []trait // by Value.Index
	forms       map[ir.Type]*form
	storages    map[ir.Type]storage
	encoded     map[ir.Value]ir.Value // initializers
	names       map[string]bool       // of the globals, once a new one needs a name

	// These are about the function that is being lowered.
	pieces               pieces
	traps, droppedTokens bool
}

func newLegalizer(m *ir.Module, t *Target) *legalizer {
	l := &legalizer{
		Context: m.Context, Builder: &ir.Builder{Pos: m.Pos}, module: m, target: t,
		layout:      layout.New(m, t.PointerBits),
		typeTraits:  make([]trait, m.NumTypes()),
		constTraits: make([]trait, m.NumConsts()+1),
		forms:       map[ir.Type]*form{},
		storages:    map[ir.Type]storage{},
		encoded:     map[ir.Value]ir.Value{},
	}
	if l.natural = l.layout; !t.ExplicitLayout && m.DataLayout != "" {
		l.natural = layout.Natural(m.Context, t.PointerBits)
	}
	return l
}

// eachFunc runs step on the functions in parallel, and returns its results.
func eachFunc[T any](l *legalizer, pool parallel.Pool, funcs []*ir.Func, step func(*legalizer, *ir.Func) T) []T {
	results := make([]T, len(funcs))
	idle := make(chan *legalizer, 1) // The first worker takes over what l has learnt.
	idle <- l
	diag.Must(pool.Each(len(funcs), func() func(int) {
		var worker *legalizer
		select {
		case worker = <-idle:
		default:
			worker = newLegalizer(l.module, l.target)
		}
		return func(i int) { results[i] = step(worker, funcs[i]) }
	}))
	return results
}
