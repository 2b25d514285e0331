#include "prelude.hlsli"

cbuffer Camera : register(b2) { float4 rows[4]; float3 light; float gain; }
struct In { float3 position : POSITION; float3 normal : NORMAL; uint bone : BONE; };
struct Out { float4 position : SV_Position; float2 shade : SHADE; uint bone : BONE; };

Out main(In v) {
  Out o;
  for (int i = 0; i < 4; i++)
    o.position[i] = dot(rows[i], float4(v.position, 1));
  o.shade = saturate(dot(light, v.normal)) * gain;
  o.bone = counting[v.bone];
  return o;
}
