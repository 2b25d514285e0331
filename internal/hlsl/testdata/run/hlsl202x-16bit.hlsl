#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  CHECK(sizeof(1.0) == 4 && sizeof(half) == 2 && sizeof(min16int) == 2 && sizeof(0x100000000) == 8);
  auto small = int16_t(I(32767));
  small++;
  CHECK(small == -32768 && uint16_t(small) >> 15 == 1 && (small << 17) == 0);
  CHECK(asuint16(half(F(1))) == 0x3C00 && asfloat16(uint16_t(U(0x4000))) == 2);
  CHECK(float(0.1h) == 0.0999755859375 && half(F(2049)) == 2048);
  CHECK(dot2add(half2(F(1), 2), half2(3, 4), 5) == 16);
}
