#include "prelude.hlsli"

Buffer<float4> palette : register(t2);
#if __clang_major__ >= 23
Texture2D<float4> albedo[4] : register(t3);
Texture2D<float> shadow;
SamplerState linear_filter;
SamplerComparisonState compare;
#endif

float4 main(float4 position : SV_Position, float2 uv : UV, uint material : MATERIAL) : SV_Target {
  float4 colour = palette[material] * position.z;
  clip(colour.a - 0.5);
#if __clang_major__ >= 23
  colour *= albedo[NonUniformResourceIndex(material)].Sample(linear_filter, uv);
  [unroll] for (int i = 0; i < 3; i++)
    colour.rgb *= shadow.SampleCmpLevelZero(compare, uv + i, position.z);
#endif
  return colour + ddx(uv.x);
}
