; CASE functions ext=SPV_INTEL_vector_compute
; HAS: %x = OpFunctionParameter i32
; HAS: OpDecorate %f VectorComputeFunctionINTEL
; HAS: OpDecorate %f StackCallINTEL
; HAS: OpDecorate %f SIMTCallINTEL 5
; HAS: OpDecorate %f SingleElementVectorINTEL
; HAS: OpDecorate %x FuncParamIOKindINTEL 1
; HAS: OpExecutionMode _ SharedLocalMemorySizeINTEL 256
; HAS: OpExecutionMode _ NamedBarrierCountINTEL 8
define spir_func "VCSingleElementVector"="0" i32 @f(i32 "VCArgumentIOKind"="1" %x) "VCFunction" "VCStackCall" "VCSIMTCall"="5" {
  ret i32 %x
}
define spir_kernel void @k() "VCSLMSize"="256" "VCNamedBarrierCount"="8" {
  ret void
}

; CASE not-a-number ext=SPV_INTEL_vector_compute
define spir_func void @f() "VCSIMTCall"="wide" { ; ERROR: the attribute "VCSIMTCall" must be a number
  ret void
}

; CASE surfaces ext=SPV_INTEL_vector_compute excuse=BufferSurface
; HAS: %surface = OpTypeBufferSurfaceINTEL ReadWrite
; HAS: %buffer = OpFunctionParameter %surface
; HAS: OpDecorate %buffer MediaBlockIOINTEL
%intel.buffer_rw_t = type opaque
define spir_kernel void @k(%intel.buffer_rw_t addrspace(1)* "VCMediaBlockIO" %buffer) {
  ret void
}

; CASE a-variable-for-each-thread ext=SPV_INTEL_vector_compute
; HAS: %v = OpVariable Private*i32 Private i32:7
; HAS: %address = OpSpecConstantOp Function*i32 Bitcast %v
; HAS: OpStore %address i32:1 ...
; HAS: OpDecorate %v VectorComputeVariableINTEL
; HAS: OpDecorate %v GlobalVariableOffsetINTEL 64
; HAS: OpDecorate %v Volatile
@v = internal global i32 7 "VCGlobalVariable" "VCByteOffset"="64" "VCVolatile"
define spir_kernel void @k() {
  store i32 1, ptr @v
  ret void
}

; CASE a-variable-for-each-thread-without
@v = internal global i32 7 "VCGlobalVariable" ; ERROR: SPV_INTEL_vector_compute

; CASE its-own-long-vectors ext=SPV_INTEL_vector_compute,SPV_EXT_long_vector excuse=components
; HAS: OpCapability VectorAnyINTEL
; NOT: OpCapability LongVectorEXT
define spir_func <5 x i32> @f(<5 x i32> %x) "VCFunction" {
  ret <5 x i32> %x
}

; CASE control-of-a-kernel ext=SPV_INTEL_float_controls2,SPV_KHR_float_controls
; HAS: OpCapability FloatingPointModeINTEL
; HAS: OpExecutionMode _ RoundingModeRTPINTEL 16
; HAS: OpExecutionMode _ DenormPreserve 32
; HAS: OpExecutionMode _ DenormFlushToZero 64
; HAS: OpExecutionMode _ FloatingPointModeALTINTEL 64
define spir_kernel void @k() "VCFloatControl"="145" {
  ret void
}

; CASE control-of-a-function ext=SPV_INTEL_float_controls2 excuse=multiple
; HAS: OpDecorate %f FunctionRoundingModeINTEL 32 RTZ
; HAS: OpDecorate %f FunctionDenormModeINTEL 16 Preserve
; HAS: OpDecorate %f FunctionDenormModeINTEL 32 FlushToZero
; HAS: OpDecorate %f FunctionFloatingPointModeINTEL 64 IEEE
define spir_func void @f() "VCFloatControl"="1072" {
  ret void
}

; CASE control-without
define spir_func void @f() "VCFloatControl"="48" { ; ERROR: SPV_INTEL_float_controls2
  ret void
}

; CASE token ext=SPV_INTEL_token_type intrinsics=llvm.genx. excuse=6112
; HAS: %token = OpTypeTokenINTEL
; HAS: OpFunctionCall %token _
declare token @llvm.genx.begin()
define spir_func void @f() {
  %t = call token @llvm.genx.begin()
  ret void
}
