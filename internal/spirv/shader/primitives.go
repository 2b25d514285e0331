package shader

// Geometry, hull and domain shaders: their execution modes, and their variables that have an element for each vertex.

import (
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

type choice struct {
	word string
	mode spec.ExecutionMode // or implied
}

// implied stands for the mode of a word that needs none. No word means Invocations.
const implied = spec.ExecutionModeInvocations

// An attribute of an entry point holds one of some words, or else a count.
var primitiveAttributes = [...]struct {
	stages    stage
	name      string
	choices   []choice
	counted   spec.ExecutionMode
	otherwise string
}{
	{stages: geometry, name: "inputprimitive", choices: []choice{
		{"point", spec.ExecutionModeInputPoints}, {"line", spec.ExecutionModeInputLines}, {"triangle", spec.ExecutionModeTriangles},
		{"lineadj", spec.ExecutionModeInputLinesAdjacency}, {"triangleadj", spec.ExecutionModeInputTrianglesAdjacency},
	}},
	{stages: geometry, name: "outputtopology", choices: []choice{
		{"point", spec.ExecutionModeOutputPoints}, {"line", spec.ExecutionModeOutputLineStrip}, {"triangle", spec.ExecutionModeOutputTriangleStrip},
	}},
	{stages: geometry, name: "instance", counted: spec.ExecutionModeInvocations, otherwise: "1"},
	{stages: geometry, name: "maxvertexcount", counted: spec.ExecutionModeOutputVertices},
	{stages: hull | domain, name: "domain", choices: []choice{
		{"tri", spec.ExecutionModeTriangles}, {"quad", spec.ExecutionModeQuads}, {"isoline", spec.ExecutionModeIsolines},
	}},
	{stages: hull, name: "partitioning", choices: []choice{
		{"integer", spec.ExecutionModeSpacingEqual},
		{"fractional_even", spec.ExecutionModeSpacingFractionalEven}, {"fractional_odd", spec.ExecutionModeSpacingFractionalOdd},
	}},
	{stages: hull, name: "outputtopology", choices: []choice{
		{"point", spec.ExecutionModePointMode}, {"line", implied},
		{"triangle_cw", spec.ExecutionModeVertexOrderCw}, {"triangle_ccw", spec.ExecutionModeVertexOrderCcw},
	}},
	{stages: hull, name: "outputcontrolpoints", counted: spec.ExecutionModeOutputVertices},
}

func (w *worker) primitiveModes(e *entry, mode func(bool, spec.ExecutionMode, ...Word)) {
	for i := range primitiveAttributes {
		row := &primitiveAttributes[i]
		if row.stages&e.stage == 0 {
			continue
		}
		text, stated := e.Attrs.OfFunc().Lookup("hlsl." + row.name)
		if !stated {
			text = row.otherwise
		}
		if !stated && e.stage == hull && row.choices != nil { // Vulkan lets the domain shader state it.
			continue
		}
		if row.choices != nil {
			chosen := w.choose(e, row.name, text, row.choices)
			mode(chosen != implied, chosen)
		} else if n, err := strconv.ParseUint(text, 10, 16); err == nil && n > 0 {
			mode(true, row.counted, Word(n))
		} else {
			w.Fail("a %v shader needs the attribute %s, with a number from 1 to 65535", e.stage, row.name)
		}
	}
}

func (w *worker) choose(e *entry, attribute, text string, choices []choice) spec.ExecutionMode {
	var words []string
	for _, c := range choices {
		if strings.EqualFold(c.word, text) {
			return c.mode
		}
		words = append(words, c.word)
	}
	w.Fail("a %v shader for Vulkan needs the attribute %s, as one of %s", e.stage, attribute, strings.Join(words, ", "))
	return implied
}

// ofOneVertex returns the type of a variable that belongs to vertices, without the array of them that
// some stages have (Vulkan, "Interface Matching").
func (w *worker) ofOneVertex(t ir.Type, class spec.StorageClass, notes []module.Inst) ir.Type {
	arrayed := primitiveStages
	if class == spec.StorageClassOutput {
		arrayed = hull
	}
	if w.entry == nil || w.entry.stage&arrayed == 0 || findDecoration(notes, spec.DecorationPatch) >= 0 {
		return t
	}
	if w.Kind(t) != ir.KindArray {
		w.Fail("this variable of a %v shader must be an array, with an element for each vertex", w.entry.stage)
	}
	return w.Info(t).Elem
}

func primitiveStep(w *worker, c call) {
	w.onlyIn(geometry, c.id)
	w.Op(spec.Op(c.code))
}

// patchBarrier needs no memory semantics: in a hull shader, the instruction itself orders the outputs.
func patchBarrier(w *worker, c call) {
	w.onlyIn(hull, c.id)
	w.Op(spec.OpControlBarrier, w.U32(uint32(spec.ScopeWorkgroup)), w.U32(uint32(spec.ScopeInvocation)), w.U32(0))
}
