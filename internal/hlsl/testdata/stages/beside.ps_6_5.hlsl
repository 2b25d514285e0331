// Shaders of stages that are not supported may stand in the same file.
// HAS OpEntryPoint Fragment
struct Vertex { float4 position : SV_Position; };
struct Payload { float2 color; };
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices Vertex ends[2], out indices uint2 lines[1]) { SetMeshOutputCounts(2, 1); }

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  payload.color = attributes.barycentrics * RayTCurrent() + DispatchRaysIndex().xy;
  TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, (RayDesc)0, payload);
}

float4 main(Vertex v) : SV_Target { return v.position; }
