// PROFILES vs_6_0 vs_6_6
// HAS "POSITION" 0: float in register 0.xyz
// HAS "WORLD" 3: float in register 4.xy
// HAS "SV_InstanceID" 0: uint in register 5.x
// HAS "SV_Position" 0: float in register 0.xyzw
// HAS "A" 0: float in register 1.xy
// HAS "B" 0: int in register 2.x
// HAS "C" 0: float in register 1.zw
// HAS "SV_RenderTargetArrayIndex" 0: uint in register 2.y
// HAS "SV_ClipDistance" 0: float in register 3.xy
// HAS "SV_CullDistance" 0: float in register 3.z
// HAS "D" 2: float in register 5.xyz
// HAS features 0x2000
// HAS part "RTS0"
struct Vertex {
  float4 position : sv_position;
  float2 a : A;
  int b : B;
  float2 c : C;
  uint layer : SV_RenderTargetArrayIndex;
  float2 clips : SV_ClipDistance;
  float cull : SV_CullDistance;
  float3 d[2] : D1;
};
float4 scale;

[RootSignature("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), RootConstants(num32BitConstants=4, b0),"
               "DescriptorTable(SRV(t0, numDescriptors=unbounded), visibility=SHADER_VISIBILITY_PIXEL), StaticSampler(s0, filter=FILTER_MIN_MAG_MIP_POINT)")]
Vertex main(float3 position : POSITION, float2x4 world : WORLD, uint instance : SV_InstanceID) {
  Vertex v = (Vertex)instance;
  v.position = mul(position.xy, world) * scale;
  return v;
}
