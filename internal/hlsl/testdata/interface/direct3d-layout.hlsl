// FLAGS: -T ps_6_0 -fvk-use-dx-layout
// HAS: OpMemberName %type_C 1 "packed"
// HAS: OpMemberDecorate %type_C 1 Offset 20
// HAS: OpMemberDecorate %type_C 3 Offset 72
// HAS: ArrayStride 12

cbuffer C { float list[2]; float packed; float2x3 m; float after; };
StructuredBuffer<float3> Points;

float main(uint i : I) : SV_Target { return list[i] + packed + m[i][i] + after + Points[i].z; }
