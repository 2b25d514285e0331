// FLAGS: -T ps_6_6
// HAS: OpExecutionMode %main DepthGreater
// HAS: OpExecutionMode %main PixelInterlockOrderedEXT
// HAS: OpEndInvocationInterlockEXT
// HAS: OpDecorate %out_var_SV_Target2 Location 2
// HAS: OpDecorate %in_var_A NoPerspective
// HAS: OpDecorate %in_var_B PerVertexKHR
// HAS: BuiltIn FrontFacing
// HAS: InterpolateAtOffset
// HAS: InputAttachmentIndex 3
// HAS: OpImageSparseSampleImplicitLod
// HAS: OpKill

RasterizerOrderedTexture2D<float> Ordered;
[[vk::input_attachment_index(3)]] SubpassInput Below;
vk::SampledTexture2D<float4> Both;

float4 main(noperspective float4 a : A, nointerpolation int b : B, bool front : SV_IsFrontFace,
            out float depth : SV_DepthGreaterEqual) : SV_Target2 {
  depth = Ordered[a.xy]++;
  uint status;
  float4 colour = Both.Sample(EvaluateAttributeSnapped(a.zw, b), 0, 0, status);
  if (!CheckAccessFullyMapped(status) || !front)
    discard;
  return colour + Below.SubpassLoad() + GetAttributeAtVertex(b, 2);
}
