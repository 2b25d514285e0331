// HAS OpEntryPoint TessellationControl %main "main"
// HAS Quads\n.*SpacingFractionalEven\n.*VertexOrderCcw\n.*OutputVertices 4\n
// The locations follow the names, as in patch.ds_6_0.hlsl.
// HAS %out_var_CENTER Location 0\n
// HAS %out_var_CENTER Patch
// HAS %out_var_ID Location 1\n
// HAS %out_var_POSITION Location 2\n
// HAS OpControlBarrier %uint_2 %uint_4 %uint_0.*OpIEqual.*OpBranchConditional
struct Point { float3 position : POSITION; int id : ID; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 center : CENTER; };

Patch constants(InputPatch<Point, 3> given, const OutputPatch<Point, 4> made, uint id : SV_PrimitiveID) {
  Patch p = (Patch)given[id % 3].position.x;
  p.center = made[1].position + made[3].position;
  return p;
}

[domain("quad")] [partitioning("fractional_even")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(4)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> given, uint i : SV_OutputControlPointID) {
  if (i == 3) return (Point)0;
  return given[i];
}
