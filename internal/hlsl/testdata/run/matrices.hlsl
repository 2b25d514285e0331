#include "check.hlsli"

struct Stored {
  uint2x3 columns;
  row_major uint2x3 rows;
  uint1x2 line;
};
[[vk::binding(1)]] RWStructuredBuffer<Stored> Memory;
[[vk::binding(2)]] cbuffer Constants { uint3x2 ByColumns; row_major uint3x2 ByRows; };

[numthreads(1, 1, 1)]
void main() {
  float2x3 m = {F(1), 2, 3, 4, 5, 6};
  CHECK(m[1] == float3(4, 5, 6));
  CHECK(m._m02_m10 == float2(3, 4));
  CHECK(m._23 == 6 && m[I(1)][I(0)] == 4);
  CHECK(mul(m, float3(1, 0, 2)) == float2(7, 16));
  CHECK(mul(float2(1, 2), m) == float3(9, 12, 15));
  CHECK(mul(m, transpose(m)) == float2x2(14, 32, 32, 77));
  CHECK(mul(2, m) == m + m);
  CHECK((float2x2)m == float2x2(1, 2, 4, 5));
  CHECK((float4)(float2x2)m == float4(1, 2, 4, 5));
  CHECK(determinant((float2x2)m) == -3);
  CHECK(determinant(float3x3(m, 7, 8, 10)) == -3);
  CHECK(determinant(float4x4(F(2), 0, 0, 1, 0, 3, 0, 0, 0, 1, 4, 0, 5, 0, 0, 6)) == 84);
  m._m00_m11 = float2(9, 8);
  m[I(0)].yz *= 2;
  m++;
  CHECK(m == float2x3(10, 5, 7, 5, 9, 7));
  CHECK(max(m, 7)._m01 == 7 && any(m > 9) && !all(m > 5));
  float2x3 whole;
  CHECK(modf(m + 0.5, whole) == 0.5);
  CHECK(whole == m);

  CHECK(ByColumns == uint3x2(0, 4, 1, 5, 2, 6));
  CHECK(ByRows == uint3x2(8, 9, 12, 13, 16, 17));
  CHECK(ByColumns[I(2)] == uint2(2, 6));
  CHECK(mul(ByColumns, uint2(1, 10)) == uint3(40, 51, 62));
  CHECK(mul(uint3(1, 0, 1), ByRows) == uint2(24, 26));
  CHECK(mul((uint2x2)ByColumns, (uint2x2)ByColumns) == uint2x2(4, 20, 5, 29));

  CHECK(Memory[0].columns == uint2x3(0, 2, 4, 1, 3, 5));
  CHECK(Memory[0].rows[I(1)] == uint3(12, 13, 14));
  CHECK(Memory[0].line._m01 == 17);
  Memory[1].columns[I(1)] = uint3(7, 8, 9);
  Memory[1].rows = Memory[1].columns;
  CHECK(Memory[1].rows == uint2x3(20, 22, 24, 7, 8, 9));
}
