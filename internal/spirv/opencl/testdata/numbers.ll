; CASE odd-widths-stay ext=SPV_INTEL_arbitrary_precision_integers,SPV_INTEL_int4
; HAS: OpCapability Int4TypeINTEL
; HAS: OpIAdd i4 _ i4:7
; HAS: OpIAdd i70 ...
define spir_func void @f(i4 %x, i70 %y) {
  %a = add i4 %x, 7
  %b = add i70 %y, %y
  ret void
}

; CASE arbitrary-precision ext=SPV_INTEL_arbitrary_precision_integers,SPV_INTEL_arbitrary_precision_fixed_point,SPV_INTEL_arbitrary_precision_floating_point
; CHECK: OpFixedSqrtINTEL i5 _ 0 2 3 0 1
; CHECK: %wide = OpLoad i65 _
; CHECK: %less = OpArbitraryFloatLTINTEL bool %wide 50 i32:1 23
declare spir_func i5 @_Z22__spirv_FixedSqrtINTEL(i13, i1, i32, i32, i32, i32)
declare spir_func i1 @_Z29__spirv_ArbitraryFloatLTINTEL(ptr byval(i65), i32, i32, i32)
define spir_func void @f(i13 %x, ptr %wide) {
  %root = call spir_func i5 @_Z22__spirv_FixedSqrtINTEL(i13 %x, i1 false, i32 2, i32 3, i32 0, i32 1)
  %less = call spir_func i1 @_Z29__spirv_ArbitraryFloatLTINTEL(ptr byval(i65) %wide, i32 50, i32 1, i32 23)
  ret void
}

; CASE bfloat-computes-as-float ext=SPV_KHR_bfloat16
; CHECK: OpFunctionParameter f16BFloat16KHR
; CHECK: OpFAdd f32 _ _
define spir_func bfloat @f(bfloat %x) {
  %y = fadd bfloat %x, %x
  ret bfloat %y
}

; CASE bfloat-computes ext=SPV_KHR_bfloat16,SPV_INTEL_bfloat16_arithmetic,SPV_INTEL_16bit_atomics,SPV_EXT_shader_atomic_float_add excuse=capability
; HAS: OpCapability BFloat16ArithmeticINTEL
; HAS: OpCapability AtomicBFloat16AddINTEL
; HAS: OpCapability Int16AtomicsINTEL
; HAS: OpFAdd f16BFloat16KHR _ _
define spir_func void @f(bfloat %x, ptr addrspace(1) %p) {
  %y = fadd bfloat %x, %x
  %old = atomicrmw fadd ptr addrspace(1) %p, bfloat %y monotonic
  %bits = atomicrmw or ptr addrspace(1) %p, i16 1 monotonic
  ret void
}

; CASE atomic-on-two-halves ext=SPV_EXT_shader_atomic_float_add,SPV_NV_shader_atomic_fp16_vector
; HAS: OpAtomicFAddEXT 2xf16 ...
define spir_func void @f(<2 x half> %x, ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %x monotonic
  ret void
}

; CASE regular-instructions ext=SPV_INTEL_bfloat16_conversion,SPV_INTEL_tensor_float32_conversion,SPV_INTEL_sigmoid,SPV_KHR_fma,SPV_INTEL_predicated_io excuse=capability
; CHECK: OpConvertFToBF16INTEL i16 %x
; CHECK: OpRoundFToTF32INTEL f32 %x
; CHECK: OpFSigmoidINTEL f32 %x
; CHECK: OpFmaKHR f32 %x %x %x
; CHECK: OpPredicatedLoadINTEL f32 _ bool:true %x
declare spir_func i16 @__spirv_ConvertFToBF16INTEL(float)
declare spir_func float @__spirv_RoundFToTF32INTEL(float)
declare spir_func float @__spirv_FSigmoidINTEL(float)
declare spir_func float @__spirv_PredicatedLoadINTEL(ptr addrspace(1), i1, float)
define spir_func void @f(float %x, ptr addrspace(1) %p) {
  %a = call spir_func i16 @__spirv_ConvertFToBF16INTEL(float %x)
  %b = call spir_func float @__spirv_RoundFToTF32INTEL(float %x)
  %c = call spir_func float @__spirv_FSigmoidINTEL(float %x)
  %d = call float @llvm.fma.f32(float %x, float %x, float %x)
  %e = call spir_func float @__spirv_PredicatedLoadINTEL(ptr addrspace(1) %p, i1 true, float %x)
  ret void
}

; CASE packed-small-floats ext=SPV_EXT_float8,SPV_EXT_ocp_microscaling_types
; CHECK: %nibbles = OpBitcast 8xf4Float4E2M1EXT _
; CHECK: %bytes = OpFConvert 8xf8Float8E4M3EXT %nibbles
; CHECK: OpBitcast 8xi8 %bytes
; CHECK: %clamped = OpFConvert f8Float8E5M2EXT _
; HAS: OpDecorate %clamped SaturatedToLargestFloat8NormalConversionEXT
declare spir_func <8 x i8> @__builtin_spirv_ConvertE2M1ToE4M3EXT(i32)
declare spir_func i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half)
define spir_func void @f(i32 %packed, half %x) {
  %a = call spir_func <8 x i8> @__builtin_spirv_ConvertE2M1ToE4M3EXT(i32 %packed)
  %b = call spir_func i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half %x)
  ret void
}

; CASE stochastic-rounding ext=SPV_INTEL_fp_conversions,SPV_INTEL_float4 excuse=capability
; CHECK: OpStochasticRoundFToFINTEL 2xf4Float4E2M1INTEL _ i32:9
declare spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE2M1INTEL(<2 x half>, i32)
define spir_func void @f(<2 x half> %x) {
  %a = call spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE2M1INTEL(<2 x half> %x, i32 9)
  ret void
}

; CASE small-floats-miscounted ext=SPV_EXT_float8
declare spir_func i32 @__builtin_spirv_ConvertFP16ToE4M3EXT(half)
define spir_func void @f(half %x) {
  %a = call spir_func i32 @__builtin_spirv_ConvertFP16ToE4M3EXT(half %x) ; ERROR: holds 1 values and the result 4
  ret void
}

; CASE matrices ext=SPV_KHR_cooperative_matrix
; HAS: %matrix = OpTypeCooperativeMatrixKHR f32 i32:3 i32:8 i32:16 i32:2
; CHECK: %floats = OpBitcast CrossWorkgroup*f32 _
; CHECK: OpCooperativeMatrixLoadKHR %matrix %floats i32:0 i64:16
; CHECK: OpCooperativeMatrixLengthKHR i32 %matrix
; CHECK: OpAccessChain Function*f32 _ i32:1
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i64)
declare spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare spir_func ptr @__spirv_AccessChain(ptr, i32)
define spir_func void @f(ptr addrspace(1) %p) {
  %slot = alloca target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2)
  %m = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %p, i32 0, i64 16)
  %n = call spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %m)
  %component = call spir_func ptr @__spirv_AccessChain(ptr %slot, i32 1)
  store float 1.0, ptr %component
  ret void
}

; CASE packed-matrices ext=SPV_KHR_cooperative_matrix,SPV_INTEL_joint_matrix excuse=capability
; HAS: OpCapability PackedCooperativeMatrixINTEL
; HAS: OpCooperativeMatrixLoadOffsetINTEL _ _ i32:4 i32:8 i32:2 i64:16
declare spir_func target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 1) @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1), i32, i32, i32, i64)
define spir_func void @f(ptr addrspace(1) %p) {
  %m = call spir_func target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 1) @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1) %p, i32 4, i32 8, i32 2, i64 16)
  ret void
}

; CASE error-bounds ext=SPV_INTEL_fp_max_error
; CHECK: %quotient = OpFDiv f32 _ _
; CHECK: %sine = OpExtInst f32 OpenCL.std sin _
; HAS: OpDecorate %quotient FPMaxErrorDecorationINTEL 2.5
; HAS: OpDecorate %sine FPMaxErrorDecorationINTEL 0.5
declare float @llvm.fpbuiltin.sin.f32(float)
define spir_func void @f(float %x) {
  %quotient = fdiv float %x, %x, !fpmath !{float 2.5}
  %sine = call float @llvm.fpbuiltin.sin.f32(float %x) "fpbuiltin-max-error"="0.5"
  ret void
}

; CASE images ext=SPV_EXT_shader_image_int64,SPV_EXT_image_raw10_raw12
; HAS: OpCapability Int64ImageEXT
; HAS: OpExtension "SPV_EXT_image_raw10_raw12"
declare spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
define spir_func i1 @f(target("spirv.Image", i64, 1, 0, 0, 0, 2, 40, 2) %wide, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %type = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  %raw = icmp eq i32 %type, 4323
  ret i1 %raw
}
