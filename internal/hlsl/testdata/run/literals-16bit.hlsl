#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  CHECK(asuint16(1.0) == 0x3C00 && asuint16(7) == 7);
  CHECK(asfloat16(0x4000) == 2 && asint16(-1) == -1);
}
