// What only clang 23 has: matrices, byte addresses and interlocked operations.
// WANT: 14 32 6 4 5 3
#include "prelude.hlsli"

RWByteAddressBuffer raw : register(u5);
groupshared uint total;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  matrix<float, 2, 3> m = {1, 2, 3, 4, 5, 6};
  float2 product = __builtin_hlsl_mul(m, float3(counting[1], counting[2], counting[3]));
  if (lane == 0)
    total = 0;
  raw.Store(4 * lane, lane + 2);
  GroupMemoryBarrierWithGroupSync();
  uint old;
  __builtin_hlsl_interlocked_add(total, lane, old);
  __builtin_hlsl_all_memory_barrier_with_group_sync();
  if (lane < 2) {
    results[lane] = product[lane];
    results[3 + lane] = raw.Load<uint2>(8)[lane];
  }
  results[2] = total;
  results[5] = __builtin_hlsl_transpose(m)[counting[2]][0];
}
