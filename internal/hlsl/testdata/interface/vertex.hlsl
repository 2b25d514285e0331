// FLAGS: -T vs_6_0 -fvk-invert-y -fvk-support-nonzero-base-instance
// HAS: %in_var_BONES = OpVariable %_ptr_Input_v4int Input
// HAS: %in_var_WORLD = OpVariable %_ptr_Input_mat4v3float Input
// HAS: OpDecorate %in_var_POSITION Location 5
// HAS: OpDecorate %out_var_TEXCOORD3 Location 1
// HAS: %_ptr_Output__arr_float_uint_3
// HAS: BuiltIn BaseInstance
// HAS: OpFNegate

struct Pair { float2 a, b; };

float4 main(int4 bones : BONES, float4x3 world : WORLD, float4 position : POSITION, uint instance : SV_InstanceID,
            out Pair pair : TEXCOORD2, out float2 second : SV_ClipDistance1, out float first : SV_ClipDistance0) : SV_Position {
  pair = (Pair)bones;
  second = instance;
  first = 1;
  return float4(mul(position, world), 1);
}
