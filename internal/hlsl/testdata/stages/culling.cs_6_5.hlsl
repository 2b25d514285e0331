// HAS OpCapability RayTraversalPrimitiveCullingKHR
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> hits;

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
  query.TraceRayInline(scene, 0, 0xFF, (RayDesc)1);
  hits[0] = query.Proceed();
}
