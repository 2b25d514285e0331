// PROFILES ps_6_0
// HAS i32 -1, i32 1, i32 undef, float undef)
// LACKS br
// A loop is unrolled so that its offsets are constants.
Texture2D image;
SamplerState smooth;

float4 main(float2 uv : UV) : SV_Target {
  float4 sum = 0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) sum += image.Sample(smooth, uv, int2(x, y));
  return sum;
}
