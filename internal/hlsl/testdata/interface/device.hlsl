// FLAGS: -T cs_6_5 -fspv-target-env=vulkan1.2
// HAS: OpMemoryModel PhysicalStorageBuffer64
// HAS: OpAtomicUMax
// HAS: OpRayQueryProceedKHR
// HAS: OpString "%f\\u"
// HAS: SpecId 4

struct Node { float3x4 world; uint hits; vk::BufferPointer<Node> next; };
struct Push { vk::BufferPointer<Node> first; };
[[vk::push_constant]] Push Roots;
[[vk::constant_id(4)]] const uint Mask = 255;
RaytracingAccelerationStructure Scene;

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(Scene, 0, Mask, (RayDesc)1);
  while (query.Proceed())
    query.CommitNonOpaqueTriangleHit();
  Roots.first.Get().next.Get().world = query.CommittedObjectToWorld3x4();
  InterlockedMax(Roots.first.Get().hits, query.CommittedStatus());
  printf("%f\\u", vk::RawBufferLoad<float>(vk::ReadClock(vk::SubgroupScope)));
}
