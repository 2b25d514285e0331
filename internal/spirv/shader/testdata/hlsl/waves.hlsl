// A wave operation sees the lanes that the source says: before a break, after a loop, and after a return.
// WANT: 1803 1803 1803 2803 2803 2803 3802 3802
#include "prelude.hlsli"

uint search(uint lane) {
  for (uint round = 0; round < counting[9]; round++) {
    if (round == lane / 3)
      return 1000 * (round + 1) + WaveActiveCountBits(true);
  }
  return 0;
}

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint found = search(WaveGetLaneIndex());
  results[lane] = found + WaveActiveSum(100u);
}
