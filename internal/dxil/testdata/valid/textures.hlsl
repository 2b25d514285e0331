// PROFILES ps_6_0 ps_6_8
// HAS typed t0, space 0
// HAS typed t4, space 1, to register 7
// HAS sampler s1, space 0
// HAS @dx.op.sample.f32(i32 60, ...float undef, float undef, i32 1, i32 -1, i32 undef, float undef)
// HAS @dx.op.sampleCmpLevelZero.f32(i32 65,
// HAS @dx.op.textureGather.f32(i32 73, ...i32 2)
// HAS @dx.op.textureLoad.i32(i32 66,
// HAS @dx.op.discard(i32 82,
// HAS @dx.op.checkAccessFullyMapped.i32(i32 71,
// LACKS unused
Texture2D unused, colors;
Texture2DArray<float> shadows[4] : register(t4, space1);
TextureCube sky;
Texture3D<uint2> voxels;
Texture2DMS<float4, 4> samples;
tbuffer Tints { float4 tints[4]; };
RWTexture2D<unorm float4> feedback : register(u1);
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float4 position : SV_Position, float2 uv : UV, nointerpolation uint layer : LAYER) : SV_Target {
  uint width, height, levels, status;
  colors.GetDimensions(1, width, height, levels);
  float4 color = colors.Sample(smooth, uv, int2(1, -1)) + colors.SampleBias(smooth, uv, 1) + colors.GatherBlue(smooth, uv);
  color += colors.SampleGrad(smooth, uv, ddx(uv), ddy_fine(uv)) * colors.CalculateLevelOfDetail(smooth, uv);
  color += sky.SampleLevel(smooth, position.xyz, levels) + samples.Load(int2(position.xy), 2) + tints[layer];
  color *= shadows[NonUniformResourceIndex(layer)].SampleCmpLevelZero(nearer, float3(uv, 1), position.z);
  color.xy += voxels.Load(int4(width, height, layer, 0), 0, status);
  clip(color.a);
  if (CheckAccessFullyMapped(status)) feedback[uint2(position.xy)] += color;
  return color;
}
