declare spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32, i32, i32, i32)
declare spir_func float @_Z26sub_group_clustered_rotatefij(float, i32, i32)
declare spir_func float @_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicff12memory_order(ptr addrspace(1), float, i32)
declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
declare spir_func i64 @_Z17clock_read_devicev()
define spir_func void @f(i32 %a, i32 %b, i32 %c, float %x, ptr addrspace(1) %p, <4 x i8> %v) {

; CASE only-what-is-off emulate ext=SPV_KHR_subgroup_rotate
; CHECK: %a = OpFunctionParameter i32
; CHECK: %b = OpFunctionParameter i32
; CHECK: OpBitwiseAnd i32 %a %b
; CHECK: OpGroupNonUniformRotateKHR ...
; NOT: OpBitwiseFunctionINTEL ...
  %and = call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %a, i32 %b, i32 %c, i32 136)
  %y = call spir_func float @_Z26sub_group_clustered_rotatefij(float %x, i32 1, i32 4)
  ret void
}

; CASE no-extension-is-left emulate triple=spirv64v1.4
; HAS: OpGroupNonUniformShuffle f32 i32:3 _ _
; HAS: OpAtomicCompareExchange i32 _ i32:1 i32:0 i32:0 _ _
; HAS: OpUConvert 4xi32 _
; HAS: OpSConvert 4xi32 _
; NOT: OpExtension _
  %y = call spir_func float @_Z26sub_group_clustered_rotatefij(float %x, i32 1, i32 4)
  %old = call spir_func float @_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicff12memory_order(ptr addrspace(1) %p, float %x, i32 0)
  %dot = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %v, <4 x i8> %v)
  ret void
}

; CASE wrong-calls-stay-errors emulate
  %y = call spir_func float @_Z26sub_group_clustered_rotatefij(float %x, i32 1, i32 3) ; ERROR: power of two
  ret void
}

; CASE no-equivalent emulate
  %now = call spir_func i64 @_Z17clock_read_devicev() ; ERROR: SPV_KHR_shader_clock
  ret void
}
