// PROFILES hs_6_0 hs_6_6
// HAS "SV_TessFactor" 3: float in register 3.w
// HAS "SV_InsideTessFactor" 1: float in register 5.w
// HAS "CENTER" 0: float in register 0.xyz
// HAS @dx.op.loadOutputControlPoint.f32(i32 103,
// HAS @dx.op.storePatchConstant.f32(i32 106,
// HAS !{ptr @constants, i32 3, i32 4, i32 3, i32 3, i32 3, float 1.600000e+01}
struct Point { float3 position : POSITION; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 center : CENTER; };

Patch constants(InputPatch<Point, 3> given, const OutputPatch<Point, 4> made, uint id : SV_PrimitiveID) {
  Patch p = (Patch)given[id % 3].position.x;
  p.center = made[3].position;
  return p;
}

[domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)]
[patchconstantfunc("constants")] [maxtessfactor(16)]
Point main(InputPatch<Point, 3> given, uint i : SV_OutputControlPointID) { return given[i % 3]; }
