; CASE every-flag ext=SPV_KHR_float_controls2
; HAS: OpExecutionModeId _ FPFastMathDefault f32 i32:0
; CHECK: %sum = OpFAdd f32 _ _
; CHECK: %root = OpExtInst f32 OpenCL.std sqrt _
; HAS: OpDecorate %sum FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform
; HAS: OpDecorate %root FPFastMathMode NotNaN
; NOT: OpExecutionMode _ ContractionOff
define spir_kernel void @k(float %x) {
  %product = fmul float %x, %x
  %sum = fadd fast float %x, %x
  %root = call nnan float @llvm.sqrt.f32(float %x)
  ret void
}

; CASE contract-flag ext=SPV_INTEL_fp_fast_math_mode
; HAS: OpCapability FPFastMathModeINTEL
; HAS: OpDecorate _ FPFastMathMode AllowContractFastINTEL
define spir_func void @f(float %x) {
  %product = fmul contract float %x, %x
  ret void
}

; CASE a-fence-forbids-reassociation
; HAS: OpDecorate _ FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip
define spir_func void @f(float %x) {
  %sum = fadd fast float %x, %x
  %fenced = call float @llvm.arithmetic.fence.f32(float %sum)
  ret void
}

; CASE modes ext=SPV_KHR_float_controls,SPV_INTEL_float_controls2
; HAS: OpExtension "SPV_KHR_float_controls"
; HAS: OpExecutionMode _ DenormPreserve 32
; HAS: OpExecutionMode _ RoundingModeRTPINTEL 64
define spir_kernel void @k() {
  ret void
}
!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @k, i32 4459, i32 32}
!1 = !{ptr @k, i32 5620, i32 64}

; CASE rounded-quotient ext=SPV_INTEL_rounded_divide_sqrt
; HAS: %quotient = OpFDiv f32 _ _
; HAS: OpDecorate %quotient FPRoundingMode RTP
define spir_func void @f(float %x) {
  %quotient = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret void
}

; CASE math-on-long-vectors ext=SPV_EXT_long_vector
; HAS: OpExtInst f32 OpenCL.std sqrt _
define spir_func <5 x float> @f(<5 x float> %x) {
  %root = call <5 x float> @llvm.sqrt.v5f32(<5 x float> %x)
  ret <5 x float> %root
}
