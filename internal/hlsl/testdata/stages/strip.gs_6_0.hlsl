// HAS OpEntryPoint Geometry
// HAS InputLines\n.*OutputTriangleStrip\n.*Invocations 6\n.*OutputVertices 4\n
// HAS BuiltIn Layer
// HAS %in_var_SIZE = OpVariable %_ptr_Input__arr_float_uint_2
// Outputs are undefined after a vertex, so one that keeps its value is written again.
// HAS OpStore %out_var_COLOR.*OpEmitVertex.*OpStore %out_var_COLOR.*OpEmitVertex.*OpEndPrimitive
struct End { float4 position : SV_Position; float size : SIZE; float2 clip : SV_ClipDistance; };
struct Corner { float4 position : SV_Position; float3 color : COLOR; uint face : SV_RenderTargetArrayIndex; };

[maxvertexcount(4)] [instance(6)]
void main(line End ends[2], uint face : SV_GSInstanceID, inout TriangleStream<Corner> corners) {
  Corner c = {ends[face % 2].position, ends[0].size, ends[1].clip, face};
  corners.Append(c);
  c.position.x += 1;
  corners.Append(c);
  corners.RestartStrip();
}
