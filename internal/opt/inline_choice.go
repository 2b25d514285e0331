package opt

// Inlining, first part: deciding. Sizes are summed up from the leaves of the call graph, but
// nothing is copied yet, so a long chain of calls costs no more than its length.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// The limits of inlining, in instructions, with what the callee itself inlines.
const (
	smallFunction = 40
	hintedSize    = 120     // of a function marked inlinehint
	soleCallSize  = 2000    // of a local function with one call, whose body then goes away
	maxGrowth     = 1 << 22 // of a module; a SPIR-V module has about so many ids
)

// A policy says which calls are inlined.
type policy uint8

const (
	bySize      policy = iota
	byAttribute        // and also those of alwaysinline functions
	byDemand           // those of the functions that callGraph.must names, and no others
)

func (r *run) inlineSmall() {
	g := r.callGraph()
	if g.decide(byAttribute) != nil {
		g.decide(bySize) // It grows the module by a constant factor at most.
	}
	r.inline(g)
}

func (r *run) inlineAll() { r.inlineChosen(func(*ir.Global) bool { return true }) }

func (r *run) inlineChosen(must func(*ir.Global) bool) {
	g := r.callGraph()
	g.must = must
	if largest := g.decide(byDemand); largest != nil {
		diag.Errorf(largest.Global.Pos, "inlining every call in %v would exceed the limit of %d instructions", largest.Global, maxGrowth).
			WithRemedy("call large functions from fewer places, for example from a loop").Raise()
	}
	r.inline(g)
}

// decide marks the functions that are inlined and those that remain. If the module would grow too
// much, it returns the largest that remains.
func (g *callGraph) decide(p policy) (largest *function) {
	g.policy = p
	// A module with shaders is not linked, so nothing else can call its functions.
	hasEntry := p == byDemand && slices.ContainsFunc(g.functions, func(f function) bool { return f.Global.IsEntryPoint() })
	for i := range g.functions {
		f := &g.functions[i]
		isLocal := f.Global.Linkage.IsLocal() || hasEntry
		f.state, f.recursive, f.inlined, f.remains = unvisited, false, false, !isLocal || f.escapes || f.Global.IsEntryPoint()
	}
	var stack []frame
	for i := range g.functions {
		if f := &g.functions[i]; f.remains && f.state == unvisited {
			stack = g.search(append(stack, frame{f: f}))
		}
	}
	var growth int64
	for i := range g.functions {
		f := &g.functions[i]
		if growth -= int64(f.own.cost); f.remains {
			growth += int64(f.total.cost)
			if largest == nil || f.total.cost > largest.total.cost {
				largest = f
			}
		}
	}
	if growth <= maxGrowth {
		return nil
	}
	return largest
}

// A frame is a function on the path of the search, and the number of its calls that it has followed.
type frame struct {
	f    *function
	next int
}

func (g *callGraph) search(stack []frame) []frame {
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.f.state = visiting; top.next == len(top.f.calls) {
			g.sumUp(scratch.Pop(&stack).f)
			continue
		}
		callee := top.f.calls[top.next].callee
		top.next++
		switch {
		case callee.state == unvisited:
			stack = append(stack, frame{f: callee})
		case callee.state == visiting && g.policy == byDemand:
			failRecursion(stack[slices.IndexFunc(stack, func(fr frame) bool { return fr.f == callee }):])
		case callee.state == visiting:
			callee.recursive = true
		}
	}
	return stack
}

func failRecursion(cycle []frame) {
	const shown = 12
	callOf := func(fr frame) (diag.Pos, *ir.Global) {
		c := fr.f.calls[fr.next-1]
		return fr.f.Insts[c.v].Pos, c.callee.Global
	}
	names := []string{cycle[0].f.Global.String()}
	var notes []diag.Note
	for i, fr := range cycle {
		switch pos, callee := callOf(fr); {
		case i == len(cycle)-1:
			names = append(names, callee.String())
		case i < shown:
			names = append(names, callee.String())
			notes = append(notes, diag.Note{Pos: pos, Message: fr.f.Global.String() + " calls " + callee.String() + " here"})
		case i == shown:
			names = append(names, "...")
		}
	}
	pos, _ := callOf(cycle[len(cycle)-1])
	err := diag.Errorf(pos, "a shader cannot use recursion: %s", strings.Join(names, " -> "))
	err.Notes = notes
	err.WithRemedy("write the recursion as a loop").Raise()
}

// sumUp settles a function whose callees are settled, or are on a cycle with it.
func (g *callGraph) sumUp(f *function) {
	f.state, f.total = visited, f.own
	for _, c := range f.calls {
		if g.inlines(f, c) {
			f.total.add(c.callee.total)
			f.total.add(extent{insts: 1, operands: 2, blocks: 1})
		} else {
			c.callee.remains = true
		}
	}
	f.inlined = !f.recursive && !f.Info(f.Global.Type).Variadic && g.isWorthInlining(f)
}

func (g *callGraph) isWorthInlining(f *function) bool {
	if g.policy == byDemand {
		return g.must(f.Global)
	}
	attrs, cost := f.Global.Attrs.OfFunc(), f.total.cost
	if attrs.Has(ir.NoInline|ir.OptNone) || f.bound || isInterposable(f.Global) || hasOwnMeaning(f.Global) {
		return false
	}
	return cost <= smallFunction || attrs.Has(ir.InlineHint) && cost <= hintedSize ||
		attrs.Has(ir.AlwaysInline) && g.policy == byAttribute ||
		f.callers == 1 && f.Global.Linkage.IsLocal() && !f.escapes && cost <= soleCallSize
}

// hasOwnMeaning reports whether a function says something of itself that would be lost with it.
// What a kernel says matters only when it is launched.
func hasOwnMeaning(g *ir.Global) bool {
	return slices.ContainsFunc(g.Metadata, func(a ir.Attachment) bool {
		isOfLaunch := strings.HasPrefix(a.Kind, "kernel_arg_") || strings.Contains(a.Kind, "group_size") || a.Kind == "vec_type_hint"
		return a.Kind != "dbg" && !isOfLaunch
	}) || slices.ContainsFunc(g.Attrs.OfFunc().Strings, func(a ir.StringAttr) bool { return strings.HasPrefix(a.Key, "VC") })
}

// inlines reports whether a call in f is inlined.
func (g *callGraph) inlines(f *function, c call) bool {
	record, callee := f.Call(c.v), c.callee.Global
	if !c.callee.inlined || record.Type != callee.Type || hasOtherBundle(record) {
		return false
	}
	if g.policy == byDemand {
		return true
	}
	for i, param := range f.Info(callee.Type).Members {
		if byValue(record, callee, i).Has(ir.ByVal) && param != ir.Ptr { // The copy would be in the wrong space.
			return false
		}
	}
	return !record.Attrs.OfFunc().Has(ir.NoInline) && !isPinned(f.Func, c.v) &&
		(!isOptNone(f.Global) || callee.Attrs.OfFunc().Has(ir.AlwaysInline))
}

// byValue returns the attributes of parameter i, from the side that says it is passed by value if one does.
func byValue(record *ir.Call, callee *ir.Global, i int) ir.Attrs {
	if attrs := callee.Attrs.OfParam(i); attrs.Has(ir.ByVal) {
		return attrs
	}
	return record.Attrs.OfParam(i)
}
