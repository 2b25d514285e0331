// The intrinsics of the mesh and ray-tracing stages, which are not supported. The checker knows them
// so that a file that has such a shader beside another still gives the other.

package lower

import "github.com/spirea-gpu/spirea/internal/ir"

var otherStageRows = [...]intrinsic{
	{name: "SetMeshOutputCounts", signature: "v u u", expand: refuseStage, takes: unevaluated},
	{name: "DispatchMesh", signature: "v u u u X", expand: refuseStage, takes: unevaluated},

	{name: "TraceRay", signature: "v B u u u u u R X", expand: refuseStage, takes: unevaluated},
	{name: "ReportHit", signature: "b f u X", expand: refuseStage, takes: unevaluated},
	{name: "CallShader", signature: "v u X", expand: refuseStage, takes: unevaluated},
	{name: "IgnoreHit", signature: "v", expand: refuseStage, takes: unevaluated},
	{name: "AcceptHitAndEndSearch", signature: "v", expand: refuseStage, takes: unevaluated},
	{name: "DispatchRaysIndex", signature: "u3", expand: refuseStage, takes: unevaluated},
	{name: "DispatchRaysDimensions", signature: "u3", expand: refuseStage, takes: unevaluated},
	{name: "WorldRayOrigin", signature: "f3", expand: refuseStage, takes: unevaluated},
	{name: "WorldRayDirection", signature: "f3", expand: refuseStage, takes: unevaluated},
	{name: "ObjectRayOrigin", signature: "f3", expand: refuseStage, takes: unevaluated},
	{name: "ObjectRayDirection", signature: "f3", expand: refuseStage, takes: unevaluated},
	{name: "RayTMin", signature: "f", expand: refuseStage, takes: unevaluated},
	{name: "RayTCurrent", signature: "f", expand: refuseStage, takes: unevaluated},
	{name: "RayFlags", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "HitKind", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "InstanceIndex", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "InstanceID", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "GeometryIndex", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "PrimitiveIndex", signature: "u", expand: refuseStage, takes: unevaluated},
	{name: "ObjectToWorld", signature: "f34", expand: refuseStage, takes: unevaluated},
	{name: "ObjectToWorld3x4", signature: "f34", expand: refuseStage, takes: unevaluated},
	{name: "ObjectToWorld4x3", signature: "f43", expand: refuseStage, takes: unevaluated},
	{name: "WorldToObject", signature: "f34", expand: refuseStage, takes: unevaluated},
	{name: "WorldToObject3x4", signature: "f34", expand: refuseStage, takes: unevaluated},
	{name: "WorldToObject4x3", signature: "f43", expand: refuseStage, takes: unevaluated},
}

func refuseStage(c *call) ir.Value {
	c.fail("%s is only for mesh or ray-tracing stages, and '%s' is a %s shader", c.row.name, c.entry.Name, c.entry.stage)
	return ir.None
}
