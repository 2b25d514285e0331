// The methods of RayQuery. A query is the number that its allocation gives.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const query = types.RayQuery

// A row's number is the instruction of SPIR-V.
var rayRows = [...]intrinsic{
	{name: "TraceRayInline", signature: "v B u u R", expand: trace, takes: whole, on: query},
	{name: "Proceed", signature: "b", expand: ask, n: int(spec.OpRayQueryProceedKHR), on: query},
	{name: "Abort", signature: "v", expand: ask, n: int(spec.OpRayQueryTerminateKHR), on: query},
	{name: "CommitNonOpaqueTriangleHit", signature: "v", expand: ask, n: int(spec.OpRayQueryConfirmIntersectionKHR), on: query},
	{name: "CommitProceduralPrimitiveHit", signature: "v f", expand: ask, n: int(spec.OpRayQueryGenerateIntersectionKHR), on: query},
	{name: "RayFlags", signature: "u", expand: ask, n: int(spec.OpRayQueryGetRayFlagsKHR), on: query},
	{name: "RayTMin", signature: "f", expand: ask, n: int(spec.OpRayQueryGetRayTMinKHR), on: query},
	{name: "WorldRayOrigin", signature: "f3", expand: ask, n: int(spec.OpRayQueryGetWorldRayOriginKHR), on: query},
	{name: "WorldRayDirection", signature: "f3", expand: ask, n: int(spec.OpRayQueryGetWorldRayDirectionKHR), on: query},
	{name: "CandidateProceduralPrimitiveNonOpaque", signature: "b", expand: nonOpaque, n: int(spec.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR), on: query},

	{name: "CandidateType", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionTypeKHR), on: query},
	{name: "CommittedStatus", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionTypeKHR), on: query},
	{name: "CandidateTriangleRayT", signature: "f", expand: candidate, n: int(spec.OpRayQueryGetIntersectionTKHR), on: query},
	{name: "CommittedRayT", signature: "f", expand: committed, n: int(spec.OpRayQueryGetIntersectionTKHR), on: query},
	{name: "CandidateInstanceIndex", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionInstanceIdKHR), on: query},
	{name: "CommittedInstanceIndex", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionInstanceIdKHR), on: query},
	{name: "CandidateInstanceID", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionInstanceCustomIndexKHR), on: query},
	{name: "CommittedInstanceID", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionInstanceCustomIndexKHR), on: query},
	{name: "CandidateInstanceContributionToHitGroupIndex", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR), on: query},
	{name: "CommittedInstanceContributionToHitGroupIndex", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR), on: query},
	{name: "CandidateGeometryIndex", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionGeometryIndexKHR), on: query},
	{name: "CommittedGeometryIndex", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionGeometryIndexKHR), on: query},
	{name: "CandidatePrimitiveIndex", signature: "u", expand: candidate, n: int(spec.OpRayQueryGetIntersectionPrimitiveIndexKHR), on: query},
	{name: "CommittedPrimitiveIndex", signature: "u", expand: committed, n: int(spec.OpRayQueryGetIntersectionPrimitiveIndexKHR), on: query},
	{name: "CandidateTriangleBarycentrics", signature: "f2", expand: candidate, n: int(spec.OpRayQueryGetIntersectionBarycentricsKHR), on: query},
	{name: "CommittedTriangleBarycentrics", signature: "f2", expand: committed, n: int(spec.OpRayQueryGetIntersectionBarycentricsKHR), on: query},
	{name: "CandidateTriangleFrontFace", signature: "b", expand: candidate, n: int(spec.OpRayQueryGetIntersectionFrontFaceKHR), on: query},
	{name: "CommittedTriangleFrontFace", signature: "b", expand: committed, n: int(spec.OpRayQueryGetIntersectionFrontFaceKHR), on: query},
	{name: "CandidateObjectRayOrigin", signature: "f3", expand: candidate, n: int(spec.OpRayQueryGetIntersectionObjectRayOriginKHR), on: query},
	{name: "CommittedObjectRayOrigin", signature: "f3", expand: committed, n: int(spec.OpRayQueryGetIntersectionObjectRayOriginKHR), on: query},
	{name: "CandidateObjectRayDirection", signature: "f3", expand: candidate, n: int(spec.OpRayQueryGetIntersectionObjectRayDirectionKHR), on: query},
	{name: "CommittedObjectRayDirection", signature: "f3", expand: committed, n: int(spec.OpRayQueryGetIntersectionObjectRayDirectionKHR), on: query},
	{name: "CandidateObjectToWorld3x4", signature: "f34", expand: candidate, n: int(spec.OpRayQueryGetIntersectionObjectToWorldKHR), on: query},
	{name: "CommittedObjectToWorld3x4", signature: "f34", expand: committed, n: int(spec.OpRayQueryGetIntersectionObjectToWorldKHR), on: query},
	{name: "CandidateObjectToWorld4x3", signature: "f43", expand: candidate, n: int(spec.OpRayQueryGetIntersectionObjectToWorldKHR), on: query},
	{name: "CommittedObjectToWorld4x3", signature: "f43", expand: committed, n: int(spec.OpRayQueryGetIntersectionObjectToWorldKHR), on: query},
	{name: "CandidateWorldToObject3x4", signature: "f34", expand: candidate, n: int(spec.OpRayQueryGetIntersectionWorldToObjectKHR), on: query},
	{name: "CommittedWorldToObject3x4", signature: "f34", expand: committed, n: int(spec.OpRayQueryGetIntersectionWorldToObjectKHR), on: query},
	{name: "CandidateWorldToObject4x3", signature: "f43", expand: candidate, n: int(spec.OpRayQueryGetIntersectionWorldToObjectKHR), on: query},
	{name: "CommittedWorldToObject4x3", signature: "f43", expand: committed, n: int(spec.OpRayQueryGetIntersectionWorldToObjectKHR), on: query},
}

func trace(c *call) ir.Value {
	ray := func(field int) ir.Value { return c.extract(c.args[3], field) }
	flags := c.BinaryConst(ir.OpOr, c.args[1], uint64(c.object.t.Len))
	return c.op(ir.RayQueryTrace, ir.Void, c.load(c.object), c.args[0], flags, c.args[2], ray(0), ray(1), ray(2), ray(3))
}

func (c *call) askWith(args ...ir.Value) ir.Value {
	args = append([]ir.Value{c.load(c.object), c.i32(c.row.n)}, args...)
	switch c.t.Kind {
	case types.KindVoid:
		return c.op(ir.RayQueryTell, ir.Void, args...)
	case types.KindMatrix: // The four vectors are the rows of a 4x3, and the columns of a 3x4.
		vectors := c.program.Numeric(types.Float, types.MatrixOf(4, 3))
		m := c.rowsOf(c.op(ir.RayQueryAsk, c.typeOf(vectors), args...), vectors)
		m.byColumns = c.t != vectors
		return c.matrixValue(m, c.t)
	}
	return c.op(ir.RayQueryAsk, c.typeOf(c.t), args...)
}

func ask(c *call) ir.Value       { return c.askWith(c.args[:c.count]...) }
func nonOpaque(c *call) ir.Value { return c.Not(c.askWith()) }
func candidate(c *call) ir.Value { return c.askWith(c.i32(0)) }
func committed(c *call) ir.Value { return c.askWith(c.i32(1)) }

// newQueries returns a value of type t in which each query is a new one.
func (l *lowerer) newQueries(t *types.Type) ir.Value {
	if t.Kind == types.KindArray {
		l.limitParts(t)
		return l.build(t, func(int) ir.Value { return l.newQueries(t.Elem) })
	}
	return l.op(ir.RayQueryAllocate, ir.I32, l.i32(t.Len))
}
