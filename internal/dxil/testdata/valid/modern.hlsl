// PROFILES cs_6_8
// HAS @dx.op.createHandleFromHeap(i32 218, ...i1 false, i1 true)
// HAS @dx.op.atomicBinOp.i64(i32 78,
// HAS atomicrmw umax ptr addrspace(3)...i64
// HAS @dx.op.waveMultiPrefixOp.i32(i32 166,
// HAS @dx.op.sampleCmpGrad.f32(i32 254,
// HAS @dx.op.textureStoreSample.f32(i32 225,
// HAS structured with a counter u0, space 0
// HAS !{i32 16, i32 64, i32 32}
RWStructuredBuffer<uint64_t> totals;
globallycoherent RWTexture2D<uint64_t> depths;
RWTexture2DMS<float> samples;
RWBuffer<double> doubles;
groupshared uint64_t best;
groupshared float latest;

[WaveSize(16, 64, 32)] [numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  Texture2D<float> image = ResourceDescriptorHeap[NonUniformResourceIndex(id.x)];
  SamplerComparisonState nearer = SamplerDescriptorHeap[1];
  RWByteAddressBuffer bytes = ResourceDescriptorHeap[2];
  float x = image.SampleCmpGrad(nearer, id, 0.5, 1, 1) + image.SampleCmp(nearer, id, 0.5) + image.SampleCmpLevel(nearer, id, 0.5, 1);
  InterlockedMax(best, id.x);
  InterlockedExchange(latest, x, x);
  InterlockedAdd(totals[totals.IncrementCounter()], best);
  InterlockedMax(depths[id], uint64_t(id.y));
  bytes.InterlockedAdd64(0, WaveMultiPrefixSum(id.x, WaveMatch(id)) + dot4add_u8packed(id.x, id.y, 1));
  samples.sample[1][id] = QuadReadLaneAt(x, 2) + samples[id];
  doubles[id.x] = fma(doubles[id.y], 2.0L, 1.0L);
}
