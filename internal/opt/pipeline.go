// Package opt is the optimizer that all targets share: a few passes, each near-linear.
//
// No pass merges, moves or speculates a convergent operation, touches a volatile or atomic access,
// or changes the result of arithmetic on floats. An instruction whose metadata has meaning stays as
// it is for as long as it is used. Debug records never change what a pass does.
package opt

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

// A Pass is one transformation. Those of this package need verified IR, and keep it so.
type Pass struct {
	Name string

	// A pass has one of these. A pass over a function returns the work that it has left for others.
	function func(*worker) work
	module   func(*run)

	does     work // a function with none of this to do is skipped
	required bool // it also runs on optnone functions
}

// work is a set of things that may be worth doing to a function. Each pass says what it has made
// possible, so a pipeline may repeat passes at no cost to the functions that have settled.
type work uint8

const (
	variables work = 1 << iota
	folding
	numbering
	deadCode
	controlFlow
	unrolling
	bitwiseTrees

	values  = folding | numbering
	allWork = ^work(0)
)

var (
	sroa        = Pass{Name: "sroa", function: (*worker).promoteVariables, does: variables}
	foldOnly    = Pass{Name: "fold", function: (*worker).foldValues, does: folding}
	gvn         = Pass{Name: "gvn", function: (*worker).numberValues, does: values}
	dce         = Pass{Name: "dce", function: (*worker).removeDeadCode, does: deadCode}
	simplifyCFG = Pass{Name: "simplifycfg", function: (*worker).simplifyFlow, does: controlFlow}
	unroll      = Pass{Name: "unroll", function: (*worker).unrollLoops, does: unrolling}
	ternary     = Pass{Name: "ternary", function: (*worker).fuseBitwiseTrees, does: bitwiseTrees}
	inline      = Pass{Name: "inline", module: (*run).inlineSmall}
	inlineAll   = Pass{Name: "inline-all", module: (*run).inlineAll}
)

// All returns every pass.
func All() []Pass {
	return []Pass{inline, inlineAll, sroa, foldOnly, gvn, dce, simplifyCFG, unroll, ternary}
}

// Named returns the pass of that name.
func Named(name string) (p Pass, ok bool) {
	all := All()
	if i := slices.IndexFunc(all, func(p Pass) bool { return p.Name == name }); i >= 0 {
		return all[i], true
	}
	return Pass{}, false
}

// unrollRounds is the depth of the loop nests that can be unrolled whole.
const unrollRounds = 4

// ForLevel returns the passes of -O0 to -O3. Level 1 unrolls no loops, and level 3 is level 2.
func ForLevel(level int) []Pass {
	if level == 0 {
		return nil
	}
	cleanup := []Pass{sroa, gvn, dce, simplifyCFG}
	passes := slices.Concat(cleanup, []Pass{inline}, cleanup)
	if level > 1 {
		passes = append(passes, slices.Repeat(append([]Pass{unroll, gvn}, cleanup...), unrollRounds)...)
	}
	return append(passes, cleanup...)
}

// Ternary returns the passes that use SPV_INTEL_ternary_bitwise_function. They belong last, since
// no other pass looks into its instruction.
func Ternary() []Pass { return []Pass{ternary, dce} }

// Inline inlines every direct call of the functions for which must is true, whatever their
// attributes, and deletes the functions that are then unused: all if the module has an entry point,
// and else the local ones. Recursion is an error.
func Inline(m *ir.Module, must func(*ir.Global) bool, pool parallel.Pool) error {
	inlineChosen := Pass{module: func(r *run) { r.inlineChosen(must) }}
	return Run(m, Options{Pool: pool}, required(sroa, inlineChosen)...)
}

// Promote turns into values the variables that are used only at constant offsets, and folds what
// that reveals. Shaders need it at every level, so it also changes optnone functions.
func Promote(m *ir.Module, pool parallel.Pool) error {
	return Run(m, Options{Pool: pool}, required(slices.Repeat([]Pass{sroa, foldOnly, dce}, 3)...)...)
}

func required(passes ...Pass) []Pass {
	for i := range passes {
		passes[i].required = true
	}
	return passes
}
