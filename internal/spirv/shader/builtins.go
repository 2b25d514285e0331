package shader

// Built-in variables, with the rules of Vulkan's chapter of that name.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const (
	anyStage    = compute | beforePixels | pixel
	feedsPixels = beforePixels &^ hull
	anyLength   = 0 // as lanes: an array
)

type builtInRow struct {
	builtIn spec.BuiltIn
	scalar  ir.Type
	lanes   int
	in, out stage
}

var builtIns = [...]builtInRow{
	{spec.BuiltInNumWorkgroups, ir.I32, 3, compute, 0},
	{spec.BuiltInWorkgroupId, ir.I32, 3, compute, 0},
	{spec.BuiltInLocalInvocationId, ir.I32, 3, compute, 0},
	{spec.BuiltInGlobalInvocationId, ir.I32, 3, compute, 0},
	{spec.BuiltInLocalInvocationIndex, ir.I32, 1, compute, 0},
	{spec.BuiltInNumSubgroups, ir.I32, 1, compute, 0},
	{spec.BuiltInSubgroupId, ir.I32, 1, compute, 0},
	{spec.BuiltInSubgroupSize, ir.I32, 1, anyStage, 0},
	{spec.BuiltInSubgroupLocalInvocationId, ir.I32, 1, anyStage, 0},
	{spec.BuiltInSubgroupEqMask, ir.I32, 4, anyStage, 0},
	{spec.BuiltInSubgroupGeMask, ir.I32, 4, anyStage, 0},
	{spec.BuiltInSubgroupGtMask, ir.I32, 4, anyStage, 0},
	{spec.BuiltInSubgroupLeMask, ir.I32, 4, anyStage, 0},
	{spec.BuiltInSubgroupLtMask, ir.I32, 4, anyStage, 0},
	{spec.BuiltInDeviceIndex, ir.I32, 1, anyStage, 0},
	{spec.BuiltInViewIndex, ir.I32, 1, beforePixels | pixel, 0},

	{spec.BuiltInVertexIndex, ir.I32, 1, vertex, 0},
	{spec.BuiltInInstanceIndex, ir.I32, 1, vertex, 0},
	{spec.BuiltInBaseVertex, ir.I32, 1, vertex, 0},
	{spec.BuiltInBaseInstance, ir.I32, 1, vertex, 0},
	{spec.BuiltInDrawIndex, ir.I32, 1, vertex, 0},
	{spec.BuiltInPosition, ir.Float, 4, primitiveStages, beforePixels},
	{spec.BuiltInPointSize, ir.Float, 1, primitiveStages, beforePixels},
	{spec.BuiltInClipDistance, ir.Float, anyLength, primitiveStages | pixel, beforePixels},
	{spec.BuiltInCullDistance, ir.Float, anyLength, primitiveStages | pixel, beforePixels},
	{spec.BuiltInLayer, ir.I32, 1, pixel, feedsPixels},
	{spec.BuiltInViewportIndex, ir.I32, 1, pixel, feedsPixels},

	{spec.BuiltInInvocationId, ir.I32, 1, geometry | hull, 0},
	{spec.BuiltInTessCoord, ir.Float, 3, domain, 0},
	{spec.BuiltInTessLevelOuter, ir.Float, anyLength, domain, hull},
	{spec.BuiltInTessLevelInner, ir.Float, anyLength, domain, hull},

	{spec.BuiltInFragCoord, ir.Float, 4, pixel, 0},
	{spec.BuiltInPointCoord, ir.Float, 2, pixel, 0},
	{spec.BuiltInFrontFacing, ir.I1, 1, pixel, 0},
	{spec.BuiltInHelperInvocation, ir.I1, 1, pixel, 0},
	{spec.BuiltInPrimitiveId, ir.I32, 1, primitiveStages | pixel, geometry},
	{spec.BuiltInSampleId, ir.I32, 1, pixel, 0},
	{spec.BuiltInSamplePosition, ir.Float, 2, pixel, 0},
	{spec.BuiltInSampleMask, ir.I32, anyLength, pixel, pixel},
	{spec.BuiltInFullyCoveredEXT, ir.I1, 1, pixel, 0},
	{spec.BuiltInBaryCoordKHR, ir.Float, 3, pixel, 0},
	{spec.BuiltInBaryCoordNoPerspKHR, ir.Float, 3, pixel, 0},
	{spec.BuiltInShadingRateKHR, ir.I32, 1, pixel, 0},
	{spec.BuiltInPrimitiveShadingRateKHR, ir.I32, 1, 0, vertex | geometry},
	{spec.BuiltInFragDepth, ir.Float, 1, 0, pixel},
	{spec.BuiltInFragStencilRefEXT, ir.I32, 1, 0, pixel},
}

func (w *worker) builtInRow(builtIn spec.BuiltIn) (*builtInRow, string) {
	enumerant := spec.KindBuiltIn.Valued(uint32(builtIn))
	for i := range builtIns {
		if builtIns[i].builtIn == builtIn {
			return &builtIns[i], enumerant.Name
		}
	}
	if enumerant != nil {
		w.Fail("the built-in variable %s is not supported", enumerant.Name)
	}
	w.Fail("%d is not a SPIR-V BuiltIn", builtIn)
	return nil, ""
}

// typeOfRow returns the type of a built-in variable, which for an array has the given length.
func (w *worker) typeOfRow(row *builtInRow, length uint64) ir.Type {
	switch row.builtIn {
	case spec.BuiltInTessLevelOuter:
		length = 4
	case spec.BuiltInTessLevelInner:
		length = 2
	}
	switch row.lanes {
	case anyLength:
		return w.Array(row.scalar, max(length, 1))
	case 1:
		return row.scalar
	}
	return w.Vector(row.scalar, row.lanes)
}

// builtInVariable declares a variable without a name, so that every use of one built-in shares it.
func (w *worker) builtInVariable(builtIn spec.BuiltIn, class spec.StorageClass, t ir.Type, notes []module.Inst) Word {
	row, name := w.builtInRow(builtIn)
	allowed, direction := row.in, "input"
	if class == spec.StorageClassOutput {
		allowed, direction = row.out, "output"
	}
	if allowed == 0 {
		w.Fail("%s cannot be an %s", name, direction)
	}
	w.onlyIn(allowed, "the "+direction+" "+name)
	own := t
	if row.out == beforePixels {
		own = w.ofOneVertex(t, class, nil)
	}
	if row.scalar == ir.I1 && w.Kind(t) == ir.KindInt {
		t, own = ir.I1, ir.I1
	}
	if want := w.typeOfRow(row, w.Info(own).Len); own != want {
		w.Fail("%s must have type %s", name, w.TypeString(want))
	}
	switch {
	case builtIn == spec.BuiltInPointSize && w.entry != nil && w.entry.stage == geometry:
		w.Require(name, spec.CapabilityGeometryPointSize)
	case builtIn == spec.BuiltInPointSize && w.entry != nil && w.entry.stage != vertex:
		w.Require(name, spec.CapabilityTessellationPointSize)
	case w.entry != nil && w.entry.stage == geometry:
	case class != spec.StorageClassOutput, builtIn != spec.BuiltInLayer && builtIn != spec.BuiltInViewportIndex:
	case !w.Can(spec.CapabilityShaderLayer): // SPIR-V 1.5 split this capability in two.
		w.Require(name, spec.CapabilityShaderViewportIndexLayerEXT)
	case builtIn == spec.BuiltInLayer:
		w.Require(name, spec.CapabilityShaderLayer)
	default:
		w.Require(name, spec.CapabilityShaderViewportIndex)
	}
	notes = append(w.withFlat(notes, class, t), module.Decoration(module.Self, spec.DecorationBuiltIn, Word(builtIn)))
	return w.variable(class, w.Type(t), 0, notes...)
}

func (w *worker) loadBuiltIn(builtIn spec.BuiltIn) Word {
	row, _ := w.builtInRow(builtIn)
	t := w.typeOfRow(row, 0)
	return w.Do(spec.OpLoad, t, w.builtInVariable(builtIn, spec.StorageClassInput, t, nil))
}

// input is the form of an intrinsic that reads a built-in variable, or one dimension of it.
func input(w *worker, c call) {
	id := w.loadBuiltIn(spec.BuiltIn(c.code))
	if len(c.args) == 0 {
		w.Bind(c.v, id, c.t)
	} else {
		w.dimension(c, id, 0)
	}
}

// dimension gives a call the lane of a vector that its argument names. Past the third, that is other.
func (w *worker) dimension(c call, vector Word, other uint32) {
	const dimensions = 3
	var id Word
	switch n, ok := w.Uint(c.args[0]); {
	case w.Kind(c.t) != ir.KindInt || c.t == ir.I1:
		w.Fail("%v must return one integer", c.id)
	case !ok:
		within := w.Do(spec.OpULessThan, ir.I1, w.ID(c.args[0]), w.U32(dimensions))
		id = w.Do(spec.OpSelect, ir.I32, within, w.Do(spec.OpVectorExtractDynamic, ir.I32, vector, w.ID(c.args[0])), w.U32(other))
	case n >= dimensions:
		id = w.U32(other)
	default:
		id = w.Do(spec.OpCompositeExtract, ir.I32, vector, Word(n))
	}
	w.Bind(c.v, w.Resize(id, ir.I32, c.t, false), c.t)
}

func (w *worker) threads(c call) Word {
	if w.onlyIn(compute, c.id); w.entry == nil {
		w.Fail("%v has no value outside an entry point", c.id)
	}
	var lanes []Word
	for _, n := range w.entry.threads {
		lanes = append(lanes, w.U32(n))
	}
	return w.ConstantComposite(w.Vector(ir.I32, len(lanes)), lanes)
}

func workgroupSize(w *worker, c call) { w.dimension(c, w.threads(c), 1) }

func globalSize(w *worker, c call) {
	w.dimension(c, w.Do(spec.OpIMul, w.Vector(ir.I32, 3), w.threads(c), w.loadBuiltIn(spec.BuiltInNumWorkgroups)), 1)
}

// globalOffset is zero, since a dispatch has none.
func globalOffset(w *worker, c call) { w.Bind(c.v, w.Number(c.t, 0), c.t) }

// isBoolean reports whether a variable is a built-in one of type bool, which the IR keeps as an integer.
func (w *worker) isBoolean(g *ir.Global) bool {
	if w.Kind(g.Type) != ir.KindInt || w.classOfGlobal(g) != spec.StorageClassInput {
		return false
	}
	notes := w.listedDecorations(g)
	i := findDecoration(notes, spec.DecorationBuiltIn)
	return i >= 0 && slices.ContainsFunc(builtIns[:], func(row builtInRow) bool { return Word(row.builtIn) == notes[i].Operands[2] && row.scalar == ir.I1 })
}
