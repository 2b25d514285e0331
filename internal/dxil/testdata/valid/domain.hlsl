// PROFILES ds_6_0 ds_6_6
// HAS "CENTER" 0: float in register 0.xyz
// HAS @dx.op.loadPatchConstant.f32(i32 104, i32 1, i32 0, i8 2)
// HAS @dx.op.domainLocation.f32(i32 105, i8 1)
struct Point { float3 position : POSITION; };
struct Patch { float edges[2] : SV_TessFactor; float3 center : CENTER; };

[domain("isoline")]
float4 main(Patch patch, float2 uv : SV_DomainLocation, const OutputPatch<Point, 2> points) : SV_Position {
  return float4(lerp(points[0].position, points[1].position, uv.x) + patch.center, uv.y);
}
