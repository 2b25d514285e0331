#include "check.hlsli"

struct Pair { int a; float2 b; };

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  CHECK(WaveActiveSum(lane) == 28 && WavePrefixSum(U(1)) == lane && WaveActiveMin(int(lane) - 3) == -3);
  CHECK(WaveActiveMax(lane - 3) == 0xFFFFFFFF && WaveActiveBallot(lane > 5).x == 0xC0);
  CHECK(QuadReadLaneAt(lane, I(2)) == (lane & 4) + 2 && QuadReadAcrossX(lane) == (lane ^ 1));
  CHECK(QuadAny(lane == 1) == (lane < 4));
  Pair own = {lane, lane, 1};
  CHECK(WaveReadLaneAt(own, I(6)).b.x == 6);

  // The lanes that leave a loop in one iteration run its exit together.
  uint together = 0;
  for (uint i = 0;; i++) {
    if (i == lane / 3) {
      together = WaveActiveCountBits(true);
      break;
    }
  }
  CHECK(together == (lane < 6 ? 3 : 2));

  switch (lane) {
  case 0:
  case 5:
    CHECK(WaveActiveSum(lane) == 5);
    break;
  default:
    CHECK(WaveReadLaneFirst(lane) == 1);
  }
}
