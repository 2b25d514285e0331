// Lanes leave a loop one at a time, and cases that share a block or fall through meet again.
// WANT: 32 31 31 131 142 141 141 161
#include "prelude.hlsli"

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint total = 0;
  [loop] while (true) {
    if (WaveIsFirstLane()) {
      total = WaveActiveSum(1u);
      break;
    }
  }
  switch (counting[lane]) {
  case 0:
    total += 1;
  case 1:
  case 2:
    total += 10 * WaveActiveCountBits(true);
    break;
  case 4:
    total += 1;
  default:
    if (lane == 3)
      total -= 10;
    else if (lane == 7)
      total += 20;
    total += 90 + 10 * WaveActiveCountBits(true);
  }
  results[lane] = total;
}
