; CASE function-pointers ext=SPV_INTEL_function_pointers
; HAS: %address = OpConstantFunctionPointerINTEL _ %twice
; HAS: OpDecorate %twice ReferencedIndirectlyINTEL
; HAS: OpFunctionPointerCallINTEL i32 _ i32:4
define spir_func i32 @twice(i32 %x) "referenced-indirectly" {
  ret i32 %x
}
define spir_func i32 @f(i1 %c, ptr %other) {
  %callee = select i1 %c, ptr @twice, ptr %other
  %y = call spir_func i32 %callee(i32 4)
  ret i32 %y
}

; CASE by-value-through-a-pointer ext=SPV_INTEL_function_pointers excuse=6409
; HAS: %call = OpFunctionPointerCallINTEL void _ i32:1 _
; HAS: OpDecorate %call ArgumentAttributeINTEL 1 ByVal
define spir_func void @f(ptr %callee, ptr %p) {
  call spir_func void %callee(i32 1, ptr byval({ i64, i64 }) %p)
  ret void
}

; CASE indirect-call-without
define spir_func void @f(ptr %callee) {
  call spir_func void %callee() ; ERROR: an indirect call requires the following SPIR-V extension: SPV_INTEL_function_pointers
  ret void
}

; CASE inline-assembly ext=SPV_INTEL_inline_assembly
; HAS: %asm = OpAsmINTEL i32 _ _ "mov" "=r,r"
; HAS: OpDecorate %asm SideEffectsINTEL
; HAS: OpAsmCallINTEL i32 %asm i32:3
define spir_func i32 @f() {
  %x = call i32 asm sideeffect "mov", "=r,r"(i32 3)
  ret i32 %x
}

; CASE variable-length-array ext=SPV_INTEL_variable_length_array
; CHECK: %saved = OpSaveMemoryINTEL Function*i8
; CHECK: OpVariableLengthArrayINTEL Function*f32 _
; CHECK: OpRestoreMemoryINTEL %saved
define spir_func void @f(i32 %n) {
  %saved = call ptr @llvm.stacksave.p0()
  %array = alloca float, i32 %n
  store float 1.0, ptr %array
  call void @llvm.stackrestore.p0(ptr %saved)
  ret void
}

; CASE linkages ext=SPV_KHR_linkonce_odr,SPV_AMD_weak_linkage,SPV_EXT_optnone
; HAS: OpDecorate _ LinkageAttributes "once" LinkOnceODR
; HAS: OpDecorate _ LinkageAttributes "weak" WeakAMD
; HAS: OpFunction void DontInline|OptNoneEXT _
@weak = weak addrspace(1) global i32 0
define linkonce_odr spir_func void @once() noinline optnone {
  ret void
}

; CASE untyped-pointers ext=SPV_KHR_untyped_pointers
; HAS: %global = OpTypeUntypedPointerKHR CrossWorkgroup
; HAS: %g = OpUntypedVariableKHR %global CrossWorkgroup [4]i32 [4]i32:null
; HAS: OpSpecConstantOp %global UntypedPtrAccessChainKHR i8 %g i64:4
; CHECK: %slot = OpUntypedVariableKHR _ Function f32
; CHECK: %p = OpUntypedInBoundsAccessChainKHR %global [4]i32 %g _
; CHECK: OpLoad f32 %p ...
; CHECK: OpBitcast CrossWorkgroup*i8 %p
@g = addrspace(1) global [4 x i32] zeroinitializer
@second = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4)
declare spir_func <2 x i8> @_Z6vload2mPU3AS1Kc(i64, ptr addrspace(1))
define spir_kernel void @k(i64 %i) {
  %slot = alloca float
  call void @llvm.lifetime.start.p0(ptr %slot)
  %p = getelementptr inbounds [4 x i32], ptr addrspace(1) @g, i64 0, i64 %i
  %x = load float, ptr addrspace(1) %p
  store float %x, ptr %slot
  %pair = call spir_func <2 x i8> @_Z6vload2mPU3AS1Kc(i64 0, ptr addrspace(1) %p)
  ret void
}

; CASE device-memory ext=SPV_INTEL_usm_storage_classes
; CHECK: %global = OpPtrCastToCrossWorkgroupINTEL CrossWorkgroup*i8 _
; CHECK: OpPtrCastToGeneric Generic*i8 %global
define spir_func ptr addrspace(4) @f(ptr addrspace(5) %p) {
  %generic = addrspacecast ptr addrspace(5) %p to ptr addrspace(4)
  ret ptr addrspace(4) %generic
}

; CASE device-memory-without
; CHECK: %p = OpFunctionParameter CrossWorkgroup*i8
; CHECK: OpReturnValue %p
define spir_func ptr addrspace(1) @f(ptr addrspace(5) %p) {
  %global = addrspacecast ptr addrspace(5) %p to ptr addrspace(1)
  ret ptr addrspace(1) %global
}

; CASE gather-and-scatter ext=SPV_INTEL_masked_gather_scatter
; CHECK: %x = OpMaskedGatherINTEL 2xi32 _ 4 _ 2xi32:null
; CHECK: OpMaskedScatterINTEL %x _ 8 _
define spir_func void @f(ptr addrspace(1) %base, <2 x i64> %index, <2 x i1> %mask) {
  %p = getelementptr i32, ptr addrspace(1) %base, <2 x i64> %index
  %x = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> align 4 %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> %x, <2 x ptr addrspace(1)> align 8 %p, <2 x i1> %mask)
  ret void
}

; CASE alias-scopes ext=SPV_INTEL_memory_access_aliasing
; CHECK: %domain = OpAliasDomainDeclINTEL
; CHECK: %scope = OpAliasScopeDeclINTEL %domain
; CHECK: %list = OpAliasScopeListDeclINTEL %scope
; CHECK: OpLoad i32 _ Aligned|AliasScopeINTELMask 4 %list
; CHECK: OpStore _ _ Aligned|NoAliasINTELMask 4 %list
define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load i32, ptr addrspace(1) %p, align 4, !alias.scope !0
  store i32 %x, ptr addrspace(1) %q, align 4, !noalias !0
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

; CASE hints ext=SPV_KHR_expect_assume,SPV_KHR_no_integer_wrap_decoration,SPV_INTEL_arithmetic_fence,SPV_KHR_bit_instructions
; HAS: OpExtension "SPV_EXT_arithmetic_fence"
; CHECK: OpDecorate _ NoUnsignedWrap
; CHECK: OpAssumeTrueKHR _
; CHECK: OpExpectKHR i32 _ i32:1
; CHECK: OpArithmeticFenceEXT f32 _
; CHECK: OpBitReverse i32 _
define spir_func void @f(i1 %c, i32 %x, float %y) {
  %sum = add nuw i32 %x, 1
  call void @llvm.assume(i1 %c)
  %likely = call i32 @llvm.expect.i32(i32 %x, i32 1)
  %fenced = call float @llvm.arithmetic.fence.f32(float %y)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  ret void
}

; CASE poison ext=SPV_KHR_poison_freeze
; HAS: OpExecutionMode _ ArithmeticPoisonKHR
; CHECK: %poison = OpPoisonKHR i32
; CHECK: OpFreezeKHR i32 %poison
define spir_kernel void @k() {
  %x = freeze i32 poison
  ret void
}

; CASE abort ext=SPV_KHR_abort
; CHECK: OpAbortKHR i32 i32:4294967295
; CHECK: OpAbortKHR i64 i64:7
; NOT: OpUnreachable
; NOT: OpStore ...
declare spir_func void @_Z16__spirv_AbortKHRl(i64)
define spir_func void @f(ptr %p) {
  call void @llvm.trap()
  store i32 1, ptr %p
  ret void
}
define spir_func void @g() {
  call spir_func void @_Z16__spirv_AbortKHRl(i64 7)
  unreachable
}

; CASE long-vector ext=SPV_EXT_long_vector
; HAS: OpIAdd 5xi32 _ _
define spir_func <5 x i32> @f(<5 x i32> %x) {
  %y = add <5 x i32> %x, %x
  ret <5 x i32> %y
}

; CASE constructors-that-are-not-kernels
; HAS: OpEntryPoint Kernel %start "__global_ctors"
; HAS: OpExecutionMode %start Initializer
; HAS: OpName %early "early"
; HAS: OpName %late "late"
; CHECK: OpFunctionCall void %early
; CHECK: OpFunctionCall void %late
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 9, ptr @late, ptr null }, { i32, ptr, ptr } { i32 1, ptr @early, ptr null }]
define internal void @late() {
  ret void
}
define internal void @early() {
  ret void
}
