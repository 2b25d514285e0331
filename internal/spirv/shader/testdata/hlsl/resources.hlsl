// Texel buffers, an array of buffers that each lane indexes for itself, and a counter.
// WANT: 205 306 207 308 8 4
#include "prelude.hlsli"

RWBuffer<int4> texels : register(u3);
RWStructuredBuffer<uint> banks[2] : register(u4);
RWStructuredBuffer<uint> queue : register(u5);

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  texels[lane].y = 5;
  int4 texel = texels[lane];
  results[lane] = banks[NonUniformResourceIndex(lane % 2)][0] + texel.y + texel.x / 4;
  uint ticket = queue.IncrementCounter();
  queue[ticket] = 2;
  results[4] = WaveActiveSum(queue[ticket]);
  results[5] = WaveActiveCountBits(ticket < 4);
}
