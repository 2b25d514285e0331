// An operation before a break runs with the lanes of one iteration, though its block is outside the cycle.
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> results : register(u1);

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
  uint key = source[i] % 3;
  for (;;) {
    if (WaveReadLaneFirst(key) == key) {
      results[8 * i] = WaveActiveCountBits(true);
      results[8 * i + 1] = WavePrefixSum(i);
      break;
    }
  }
  for (uint outer = 0; outer < 3; outer++) {
    for (uint inner = 0; inner <= key; inner++) {
      if ((i + outer + inner) % 4 == 0) {
        results[8 * i + 2] += WaveActiveSum(i);
        break;
      }
    }
  }
  if (key != 1) {
    results[8 * i + 3] = WaveIsFirstLane() + 2 * WavePrefixCountBits(key == 0);
    results[8 * i + 4] = WaveActiveMax(source[i]);
  }
  results[8 * i + 5] = WaveActiveBitXor(source[i]) + WaveGetLaneIndex();
}
