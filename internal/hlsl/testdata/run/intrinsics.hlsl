#include "check.hlsli"

[numthreads(1, 1, 1)]
void main() {
  CHECK(abs(I(-3)) == 3 && sign(F(-2)) == -1 && sign(U(0x80000000)) == 1 && clamp(I(-5), -2, 2) == -2 && min(U(1), -1) == 1);
  CHECK(round(F(2.5)) == 2 && frac(F(-0.25)) == 0.75 && fmod(F(-5), 3) == -2 && mad(I(2), 3, 4) == 10);
  NEAR(log10(F(1000)), 3);
  NEAR(ldexp(F(3), 2), 12);
  NEAR(smoothstep(0, 2, F(1)), 0.5);
  float exponent, s, c;
  CHECK(frexp(F(12), exponent) == 0.75 && exponent == 4 && frexp(F(0), exponent) == 0 && exponent == 0);
  sincos(F(0), s, c);
  CHECK(s == 0 && c == 1);
  CHECK(dot(int3(I(1), 2, 3), 2) == 12 && length(float2(F(3), 4)) == 5);
  CHECK(dst(float4(F(1), 2, 3, 4), float4(5, 6, 7, 8)) == float4(1, 12, 3, 8));
  NEAR(lit(F(0.5), 2, 3), float4(1, 0.5, 8, 1));
  CHECK(D3DCOLORtoUBYTE4(float4(F(1), 0.5, 0, 1)) == int4(0, 127, 255, 255));

  CHECK(countbits(U(0xF0F)) == 8 && reversebits(U(1)) == 0x80000000 && firstbitlow(U(0)) == 0xFFFFFFFF);
  CHECK(firstbithigh(U(16)) == 4 && firstbithigh(I(-16)) == 3);
  CHECK(asuint(F(1)) == 0x3F800000 && asfloat(I(0x40000000)) == 2 && asuint(1.0) == 0x3F800000 && asfloat(0xBF800000) == -1);
  CHECK(f32tof16(F(1)) == 0x3C00 && f16tof32(U(0xC000)) == -2);
  uint low, high;
  asuint(double(F(1.5)), low, high);
  CHECK(low == 0 && high == 0x3FF80000 && asdouble(low, high) == 1.5);

  CHECK(pack_u8(uint4(U(1), 2, 3, 0x104)) == 0x04030201 && pack_clamp_s8(int4(I(-200), 200, -1, 0)) == 0x00FF7F80);
  CHECK(unpack_s8s32(U(0x80FF017F)) == int4(127, 1, -1, -128));
  CHECK(dot4add_i8packed(U(0xFF02), 0x0303, 10) == 13);
  CHECK(msad4(U(0x0A00140A), uint2(0x01020304, 0x05060708), uint4(1, 0, 0, 0)) == uint4(33, 27, 30, 25));
  CHECK(AddUint64(uint2(U(0xFFFFFFFF), 1), uint2(2, 1)) == uint2(1, 3));
}
