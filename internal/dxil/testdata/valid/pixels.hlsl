// PROFILES ps_6_2+16 ps_6_7+16
// HAS "SV_Depth" 0: float
// HAS "SV_Target" 2: uint in register 2.xy
// HAS "H" 0: half in register 1.xy
// HAS @dx.op.sampleIndex.i32(i32 90)
// HAS @dx.op.coverage.i32(i32 91)
// HAS @dx.op.viewID.i32(i32 138)
// HAS @dx.op.cbufferLoadLegacy.f16(i32 59,
half2 tint;
Texture2D<snorm half> bumps;
RasterizerOrderedBuffer<uint> counts : register(u3);

half4 main(centroid float2 f : F, sample half2 h : H, uint index : SV_SampleIndex, uint covered : SV_Coverage, bool front : SV_IsFrontFace,
           uint primitive : SV_PrimitiveID, uint view : SV_ViewID, float3 weights : SV_Barycentrics,
           out float depth : SV_Depth, out uint2 ids : SV_Target2, out uint mask : SV_Coverage, out uint stencil : SV_StencilRef) : SV_Target {
  depth = f.x * weights.y;
  ids = uint2(primitive, counts[index]++);
  mask = covered & index;
  stencil = front + view;
  return half4(h, tint * bumps[ids]);
}
