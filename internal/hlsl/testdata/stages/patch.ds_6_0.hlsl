// HAS OpEntryPoint TessellationEvaluation
// HAS BuiltIn TessCoord
// HAS %in_var_CENTER Location 0\n
// HAS %in_var_CENTER Patch
// HAS %in_var_ID Location 1\n
// HAS %in_var_POSITION Location 2\n
struct Point { float3 position : POSITION; int id : ID; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 center : CENTER; };

[domain("quad")]
float4 main(const OutputPatch<Point, 4> points, Patch patch, float2 at : SV_DomainLocation) : SV_Position {
  return float4(lerp(points[points[0].id].position, patch.center, at.x), patch.inside[1]);
}
