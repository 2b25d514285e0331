// A pixel shader of the usual kind: a normal map, a list of lights, and filtered shadows.
// FLAGS: -T ps_6_0
// HAS: OpDecorate %Frame Binding 0
// HAS: OpMemberDecorate %type_Frame 0 MatrixStride 16
// HAS: OpDecorate %in_var_TEXCOORD1 Location 4

#define PI 3.14159265
#define SHADOW_TAPS 3

struct Light {
  float3 position;
  float radius;
  float3 colour;
  uint kind;
  float3 direction;
  float cone;
  float4x4 toShadow;
};

cbuffer Frame : register(b0) {
  float4x4 ViewProjection;
  float3 Eye;
  uint LightCount;
  float3 Ambient;
  float ShadowTexel;
};

Texture2D<float4> Albedo : register(t1);
Texture2D<float3> Normals : register(t2);
Texture2D<float2> Material : register(t3);
Texture2DArray<float> Shadows : register(t4);
StructuredBuffer<Light> Lights : register(t5);
SamplerState Linear : register(s6);
SamplerComparisonState Compare : register(s7);

struct Pixel {
  float4 position : SV_Position;
  float3 world : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float2 uv : TEXCOORD0;
  nointerpolation float fade : TEXCOORD1;
};

struct Surface {
  float3 albedo, normal, view;
  float roughness, metal;
};

float distribution(float nh, float roughness) {
  float a2 = roughness * roughness * roughness * roughness;
  float d = nh * nh * (a2 - 1) + 1;
  return a2 / (PI * d * d);
}

float visibility(float nv, float nl, float roughness) {
  float k = (roughness + 1) * (roughness + 1) / 8;
  return 0.25 / (lerp(nv, 1, k) * lerp(nl, 1, k));
}

float3 fresnel(float vh, float3 f0) { return f0 + (1 - f0) * pow(1 - vh, 5); }

float shadow(Light light, uint layer, float3 world) {
  float4 p = mul(light.toShadow, float4(world, 1));
  p.xyz /= p.w;
  float lit = 0;
  [unroll] for (int y = 0; y < SHADOW_TAPS; y++)
    [unroll] for (int x = 0; x < SHADOW_TAPS; x++)
      lit += Shadows.SampleCmpLevelZero(Compare, float3(p.xy + float2(x - 1, y - 1) * ShadowTexel, layer), p.z);
  return lit / (SHADOW_TAPS * SHADOW_TAPS);
}

float3 shade(Surface s, float3 toLight) {
  float3 halfway = normalize(s.view + toLight);
  float nl = saturate(dot(s.normal, toLight)), nv = abs(dot(s.normal, s.view)) + 1e-5;
  float3 f = fresnel(saturate(dot(s.view, halfway)), lerp(0.04, s.albedo, s.metal));
  float3 specular = f * distribution(saturate(dot(s.normal, halfway)), s.roughness) * visibility(nv, nl, s.roughness);
  return ((1 - f) * (1 - s.metal) * s.albedo / PI + specular) * nl;
}

float4 main(Pixel pixel) : SV_Target {
  float4 base = Albedo.Sample(Linear, pixel.uv);
  clip(base.a - 0.5);
  float3x3 frame = float3x3(pixel.tangent.xyz, cross(pixel.normal, pixel.tangent.xyz) * pixel.tangent.w, pixel.normal);
  float2 material = Material.Sample(Linear, pixel.uv);

  Surface s;
  s.albedo = base.rgb;
  s.normal = normalize(mul(Normals.Sample(Linear, pixel.uv) * 2 - 1, frame));
  s.view = normalize(Eye - pixel.world);
  s.roughness = material.x;
  s.metal = material.y;

  float3 colour = Ambient * s.albedo;
  for (uint i = 0; i < LightCount; i++) {
    Light light = Lights[i];
    float3 toLight = light.position - pixel.world;
    float falloff = saturate(1 - length(toLight) / light.radius);
    if (falloff == 0)
      continue;
    toLight = normalize(toLight);
    if (light.kind == 1)
      falloff *= smoothstep(light.cone, 1, dot(-toLight, light.direction)) * shadow(light, i, pixel.world);
    colour += shade(s, toLight) * light.colour * falloff * falloff;
  }
  return float4(colour, pixel.fade * mul(ViewProjection, float4(pixel.world, 1)).w);
}
