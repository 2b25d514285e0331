// PROFILES gs_6_0 gs_6_6
// HAS @dx.op.loadInput.f32(i32 4, i32 1, i32 %..., i8 1, i32 %
// HAS @dx.op.emitStream(i32 97, i8 1)
// HAS @dx.op.cutStream(i32 98, i8 0)
// HAS !{i32 3, i32 6, i32 3, i32 1, i32 2}
// LACKS alloca
struct Vertex { float4 position : SV_Position; float2 uv[2] : UV; };
struct Mark { uint id : ID; };

void pass(Vertex v, inout PointStream<Vertex> points) { points.Append(v); }

[maxvertexcount(6)] [instance(2)]
void main(triangle Vertex corners[3], uint id : SV_PrimitiveID, uint copy : SV_GSInstanceID, inout PointStream<Vertex> points, inout PointStream<Mark> marks) {
  [loop] for (uint i = 0; i <= id % 3; i++) pass(corners[i], points);
  points.RestartStrip();
  Mark mark = { uint(corners[id % 3].uv[copy].y) };
  marks.Append(mark);
}
