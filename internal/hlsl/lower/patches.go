// Geometry, hull and domain shaders in Vulkan. Each member of a vertex is a variable of its own, with an
// element for each vertex, and the two functions of a hull shader run in one entry point.

package lower

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// readVertices returns the array that a primitive or a patch is.
func (l *lowerer) readVertices(e *entry, p *check.Var) ir.Value {
	first := e.inputs.next
	return l.build(p.Type, func(i int) ir.Value {
		e.inputs.next, e.vertex = first, l.i32(i)
		return l.readInput(&e.inputs, p.Type.Elem)
	})
}

// isPatchConstant reports whether an element of a hull's outputs or a domain's inputs belongs to the whole patch.
func (l *lowerer) isPatchConstant(s *signature, el *element) bool {
	return l.passesPatches(s) && el.vertices == 0 && (el.system == nil || el.system.length > 0)
}

// passesPatches reports whether s lies between the two stages of tessellation. dxc numbers its
// locations by name, since the two need not declare them in one order.
func (l *lowerer) passesPatches(s *signature) bool {
	return l.entry.stage == Hull && s.output || l.entry.stage == Domain && !s.output
}

// adoptPatchFunction makes the elements of the patch constant function those of its hull shader.
func (l *lowerer) adoptPatchFunction(e *entry) {
	l.entry = e.patch
	l.collectElements(e.patch)
	l.entry = e
	for i, el := range e.patch.inputs.elements {
		from := &e.inputs
		if el.attrs.Has(types.PatchOf) && el.attrs.Get(types.PatchOf).Text == "outputpatch" {
			from = &e.outputs
		}
		at := slices.IndexFunc(from.elements, func(other *element) bool {
			return strings.EqualFold(other.name, el.name) && other.index == el.index && (other.vertices > 0) == (el.vertices > 0)
		})
		switch l.at(el.at); {
		case at < 0 && !from.output:
			from.elements = append(from.elements, el)
		case at < 0 || el.system == nil && from.elements[at].t != el.t:
			l.fail("the hull shader has no %s %s of type %s", direction(from.output), el.written, el.t)
		default:
			e.patch.inputs.elements[i] = from.elements[at]
		}
	}
	e.outputs.elements = append(e.outputs.elements, e.patch.outputs.elements...)
}

// joinPhases makes the entry point of a hull shader. Once every control point is written, the
// first thread computes the patch constants.
func (l *lowerer) joinPhases(e *entry) {
	l.entry = e
	l.at(e.At)
	phases := [...]*ir.Global{e.global, e.patch.global}
	for _, phase := range phases {
		phase.Linkage, phase.Attrs = ir.Internal, &inlined
	}
	e.global = l.entryFunction(e, l.nameOf(e))
	l.begin(e.global, e.At)
	run := func(phase *ir.Global) ir.Value {
		return l.convergent(ir.OpCall, ir.Call{Type: phase.Type}, ir.Void, phase.Addr)
	}
	run(phases[0])
	l.op(ir.PatchBarrier, ir.Void)
	l.conditional(l.CompareConst(ir.EQ, l.loadBuiltIn(spec.BuiltInInvocationId), 0), l.program.Void(),
		func() ir.Value { return run(phases[1]) }, func() ir.Value { return ir.None })
	l.finish(&check.Func{Result: l.program.Void()})
	l.executionModes(e)
}
