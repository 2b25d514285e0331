// Counts the values above a threshold, with one atomic operation for each wave.

cbuffer Settings : register(b0) { float threshold; };
StructuredBuffer<float> values : register(t1);
RWStructuredBuffer<uint> total : register(u2);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint inWave = WaveActiveCountBits(values[id.x] > threshold);
  if (WaveIsFirstLane())
    InterlockedAdd(total[0], inWave);
}
