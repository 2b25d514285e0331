// FLAGS: -T ps_6_6 -fvk-t-shift 10 1 -fspv-preserve-bindings
// HAS: OpDecorate %Stated DescriptorSet 2
// HAS: OpDecorate %Stated Binding 7
// HAS: OpDecorate %Shifted Binding 13
// HAS: OpDecorate %Unused Binding 1
// HAS: OpDecorate %_Globals Binding 2
// HAS: OpDecorate %Queue Binding 3
// HAS: OpDecorate %counter_var_Queue Binding 4
// HAS: OpDecorate %Pair_filter Binding 6
// HAS: OpDecorate %ResourceDescriptorHeap Binding 7
// HAS: OpDecorate %Image Coherent
// HAS: OpTypeImage %float 2D 2 0 0 2 Rgba8
// HAS: NonUniform

[[vk::binding(7, 2)]] Texture2D Stated : register(t0);
Texture2D Shifted[] : register(t3, space1);
[[vk::image_format("rgba8")]] globallycoherent RWTexture2D<float4> Image : register(u0);
Buffer<uint> Unused;
float2 Where;
AppendStructuredBuffer<float4> Queue;
struct { Texture2D image; SamplerState filter; } Pair;

void put(RWTexture2D<float4> image, float4 colour) { image[Where] = colour; }

void main(uint i : INDEX) {
  Texture2D fromHeap = ResourceDescriptorHeap[i];
  Queue.Append(Shifted[NonUniformResourceIndex(i)].Sample(Pair.filter, Where));
  put(Image, Stated[i.xx] + fromHeap.Load(0));
}
