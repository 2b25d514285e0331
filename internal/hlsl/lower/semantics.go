// The system values: which stages have each, and what it is in Vulkan.

package lower

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

type systemValue struct {
	name    string
	in, out Stage
	scalar  types.Scalar
	lanes   int // 0 for an array, which the elements of this name share
	length  int // of that array, if it is fixed
	builtIn spec.BuiltIn

	query ir.Intrinsic       // gives each lane, in place of a variable
	mode  spec.ExecutionMode // that an output implies
	model Model

	plainIn, plainOut Stage // where it is like any other semantic
}

const beforePixels = Vertex | primitiveStages

var systemValues = [...]systemValue{
	{name: "SV_DispatchThreadID", in: Compute, scalar: types.Uint, lanes: 3, query: ir.ThreadID},
	{name: "SV_GroupID", in: Compute, scalar: types.Uint, lanes: 3, query: ir.GroupID},
	{name: "SV_GroupThreadID", in: Compute, scalar: types.Uint, lanes: 3, query: ir.ThreadIDInGroup},
	{name: "SV_GroupIndex", in: Compute, scalar: types.Uint, lanes: 1, query: ir.FlatThreadIDInGroup},

	{name: "SV_VertexID", in: Vertex, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInVertexIndex},
	{name: "SV_InstanceID", in: Vertex, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInInstanceIndex, plainIn: primitiveStages | Pixel, plainOut: beforePixels},
	{name: "SV_StartVertexLocation", in: Vertex, scalar: types.Int, lanes: 1, builtIn: spec.BuiltInBaseVertex, model: 8},
	{name: "SV_StartInstanceLocation", in: Vertex, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInBaseInstance, model: 8},
	{name: "SV_ViewID", in: beforePixels | Pixel, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInViewIndex, model: 1},

	{name: "SV_Position", in: primitiveStages, out: beforePixels, scalar: types.Float, lanes: 4, builtIn: spec.BuiltInPosition, plainIn: Vertex},
	{name: "SV_Position", in: Pixel, scalar: types.Float, lanes: 4, builtIn: spec.BuiltInFragCoord},
	{name: "SV_ClipDistance", in: primitiveStages | Pixel, out: beforePixels, scalar: types.Float, builtIn: spec.BuiltInClipDistance, plainIn: Vertex},
	{name: "SV_CullDistance", in: primitiveStages | Pixel, out: beforePixels, scalar: types.Float, builtIn: spec.BuiltInCullDistance, plainIn: Vertex},
	{name: "SV_RenderTargetArrayIndex", in: Pixel, out: beforePixels &^ Hull, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInLayer, plainIn: beforePixels, plainOut: Hull},
	{name: "SV_ViewportArrayIndex", in: Pixel, out: beforePixels &^ Hull, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInViewportIndex, plainIn: beforePixels, plainOut: Hull},
	{name: "SV_ShadingRate", out: Vertex | Geometry, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInPrimitiveShadingRateKHR, model: 4},
	{name: "SV_ShadingRate", in: Pixel, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInShadingRateKHR, model: 4},

	{name: "SV_GSInstanceID", in: Geometry, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInInvocationId},
	{name: "SV_OutputControlPointID", in: Hull, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInInvocationId},
	{name: "SV_DomainLocation", in: Domain, scalar: types.Float, lanes: 3, builtIn: spec.BuiltInTessCoord},
	{name: "SV_TessFactor", in: Domain, out: Hull, scalar: types.Float, length: 4, builtIn: spec.BuiltInTessLevelOuter},
	{name: "SV_InsideTessFactor", in: Domain, out: Hull, scalar: types.Float, length: 2, builtIn: spec.BuiltInTessLevelInner},

	{name: "SV_PrimitiveID", in: primitiveStages | Pixel, out: Geometry, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInPrimitiveId},
	{name: "SV_IsFrontFace", in: Pixel, scalar: types.Bool, lanes: 1, builtIn: spec.BuiltInFrontFacing, plainOut: Geometry},
	{name: "SV_SampleIndex", in: Pixel, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInSampleId},
	{name: "SV_Coverage", in: Pixel, out: Pixel, scalar: types.Uint, builtIn: spec.BuiltInSampleMask},
	{name: "SV_InnerCoverage", in: Pixel, scalar: types.Bool, lanes: 1, builtIn: spec.BuiltInFullyCoveredEXT},
	{name: "SV_Barycentrics", in: Pixel, scalar: types.Float, lanes: 3, builtIn: spec.BuiltInBaryCoordKHR, model: 1},
	{name: "SV_Target", plainOut: Pixel},
	{name: "SV_Depth", out: Pixel, scalar: types.Float, lanes: 1, builtIn: spec.BuiltInFragDepth},
	{name: "SV_DepthGreaterEqual", out: Pixel, scalar: types.Float, lanes: 1, builtIn: spec.BuiltInFragDepth, mode: spec.ExecutionModeDepthGreater},
	{name: "SV_DepthLessEqual", out: Pixel, scalar: types.Float, lanes: 1, builtIn: spec.BuiltInFragDepth, mode: spec.ExecutionModeDepthLess},
	{name: "SV_StencilRef", out: Pixel, scalar: types.Uint, lanes: 1, builtIn: spec.BuiltInFragStencilRefEXT},

	// These are named by [[vk::builtin]].
	{name: "PointSize", in: primitiveStages, out: beforePixels, scalar: types.Float, lanes: 1, builtIn: spec.BuiltInPointSize},
	{name: "HelperInvocation", in: Pixel, scalar: types.Bool, lanes: 1, builtIn: spec.BuiltInHelperInvocation},
	{name: "BaseVertex", in: Vertex, scalar: types.Int, lanes: 1, builtIn: spec.BuiltInBaseVertex},
	{name: "BaseInstance", in: Vertex, scalar: types.Int, lanes: 1, builtIn: spec.BuiltInBaseInstance},
	{name: "DrawIndex", in: Vertex, scalar: types.Int, lanes: 1, builtIn: spec.BuiltInDrawIndex},
	{name: "DeviceIndex", in: Vertex | Pixel | Compute, scalar: types.Int, lanes: 1, builtIn: spec.BuiltInDeviceIndex},
}

// systemValueOf returns the row of a name for an input or an output, or nil if it takes a location.
func (l *lowerer) systemValueOf(name string, output bool) *systemValue {
	stage, known := l.entry.stage, false
	for i := range systemValues {
		row := &systemValues[i]
		if !strings.EqualFold(row.name, name) {
			continue
		}
		special, plain := row.in, row.plainIn
		if known = true; output {
			special, plain = row.out, row.plainOut
		}
		if special&stage != 0 {
			l.needsModel(row.model, row.name)
			return row
		}
		if plain&stage != 0 {
			return nil
		}
	}
	if !known {
		names := make([]string, len(systemValues))
		for i := range systemValues {
			names[i] = systemValues[i].name
		}
		e := l.errorf("there is no system value %s", name)
		if nearest, ok := suggest.Nearest(name, names); ok {
			e.Message += "; did you mean " + nearest + "?"
		}
		e.Raise()
	}
	l.fail("%s is not an %s of a %s shader", name, direction(output), stage)
	return nil
}

func direction(output bool) string {
	if output {
		return "output"
	}
	return "input"
}
