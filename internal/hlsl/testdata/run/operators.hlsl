#include "check.hlsli"

static int calls;
bool counted(bool b) { calls++; return b; }

[numthreads(1, 1, 1)]
void main() {
  CHECK(I(-7) / 2 == -3 && I(-7) % 2 == -1 && I(7) % -2 == 1);
  CHECK(U(7) / 2 == 3 && U(0) - 1 == 0xFFFFFFFF);
  CHECK(I(-1) > U(0));
  CHECK(I(1) << 33 == 2 && I(-8) >> 1 == -4 && U(0x80000000) >> 31 == 1);
  CHECK((1 << I(4)) == 16 && (0x80000000 >> I(31)) == 1);
  CHECK((uint64_t(U(1)) << 40) >> 38 == 4 && (1 << 40) >> 38 == 4);
  NEAR(F(-7.5) % 2, -1.5);
  CHECK(int(F(-2.7)) == -2 && uint(F(2.7)) == 2 && float(U(0xFFFFFF00)) > 0);
  CHECK(I(1) / 2 * 2.0 == 0 && I(1) / 2.0 == 0.5);
  CHECK((I(1) > 0) + (I(2) > 0) == 2 && -(I(1) > 0) == -1 && ~(I(1) > 0) == -2);
  CHECK(bool(F(0.25)) && !bool(F(-0.0)) && bool(I(256)));
  CHECK(double(F(1)) + 1e-10 > 1 && F(1) + 1e-10 == 1);
  CHECK(010 == 8 && 0x1F == 31 && 'a' == 97 && 1.5e1 == 15 && .5f == 0.5 && 2.xx.y == 2);
  CHECK(isinf(1.#INF) && isnan(F(0) / F(0)));
  double wide = I(1) ? 0.1 : 0.2;
  CHECK(wide == 0.1L);

  int i = I(5);
  CHECK(i++ == 5 && i == 6 && --i == 5);
  i *= 0.5;
  CHECK(i == 2);
  i <<= 2; i |= 1; i ^= 3; i %= 7;
  CHECK(i == 3);
  int a, b;
  a = b = I(4);
  CHECK((a += 1, a + b) == 9);

  CHECK(!(counted(I(0)) && counted(true)) && calls == 1);
  CHECK((counted(I(1)) || counted(true)) && calls == 2);
  CHECK((I(0) ? counted(true) : false) == false && calls == 2);

  float4 v = float4(F(1), 2, float2(3, 4));
  v.zx = v.xy;
  CHECK(v == float4(2, 2, 1, 4));
  v.wzyx.xy = float2(8, 9);
  v[I(1)] += 5;
  CHECK(v.rgba == float4(2, 7, 9, 8));
  CHECK(select(v > 7, v, 0) == float4(0, 0, 9, 8));
  CHECK(and(v > 2, v < 9) == bool4(0, 1, 0, 1));
  CHECK((float2)v == float2(2, 7));
  CHECK((int3)F(2.5) == 2);
}
