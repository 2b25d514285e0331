declare spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32, i32, i32, i32)
declare spir_func <2 x i64> @_Z28__spirv_BitwiseFunctionINTELDv2_lS_S_j(<2 x i64>, <2 x i64>, <2 x i64>, i32)
define spir_func void @f(i32 %x, <2 x i64> %v) {

; CASE scalars-and-vectors ext=SPV_INTEL_ternary_bitwise_function
; HAS: OpExtension "SPV_INTEL_ternary_bitwise_function"
; CHECK: OpBitwiseFunctionINTEL i32 _ i32:1 i32:2 i32:255
; CHECK: OpBitwiseFunctionINTEL 2xi64 %v %v %v i32:0
  %a = call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %x, i32 1, i32 2, i32 255)
  %b = call spir_func <2 x i64> @_Z28__spirv_BitwiseFunctionINTELDv2_lS_S_j(<2 x i64> %v, <2 x i64> %v, <2 x i64> %v, i32 0)
  ret void
}

; CASE table-too-large ext=SPV_INTEL_ternary_bitwise_function
  %a = call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %x, i32 1, i32 2, i32 256) ; ERROR: from 0 to 255, not 256
  ret void
}

; CASE variable-table ext=SPV_INTEL_ternary_bitwise_function
  %a = call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %x, i32 1, i32 2, i32 %x) ; ERROR: must be an integer constant
  ret void
}

; CASE off
  %a = call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %x, i32 1, i32 2, i32 3) ; ERROR: SPV_INTEL_ternary_bitwise_function
  ret void
}
