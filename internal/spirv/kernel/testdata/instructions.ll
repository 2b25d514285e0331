; CASE booleans
; CHECK: %low = OpBitwiseAnd i8 _ i8:1
; CHECK: %b = OpINotEqual bool %low i8:0
; CHECK: OpLogicalNot bool %b
; CHECK: OpSelect i16 %b i16:65535 i16:0
; CHECK: OpSelect f32 %b f32:-1 f32:0
define spir_func void @f(i8 %x) {
  %b = trunc i8 %x to i1
  %not = xor i1 %b, true
  %mask = sext i1 %b to i16
  %float = sitofp i1 %b to float
  ret void
}

; CASE select-before-1.4
; CHECK: %lanes = OpCompositeConstruct 2xbool %c %c
; CHECK: OpSelect 2xi32 %lanes _ _
; CHECK: OpSelect f32 %c _ _
; CHECK: OpCompositeConstruct {2xi32,f32} _ _
define spir_func void @f(i1 %c, { <2 x i32>, float } %x, { <2 x i32>, float } %y) {
  %z = select i1 %c, { <2 x i32>, float } %x, { <2 x i32>, float } %y
  ret void
}

; CASE select-since-1.4 triple=spirv64v1.4
; CHECK: OpSelect {2xi32,f32} _ _ _
define spir_func void @f(i1 %c, { <2 x i32>, float } %x, { <2 x i32>, float } %y) {
  %z = select i1 %c, { <2 x i32>, float } %x, { <2 x i32>, float } %y
  ret void
}

; CASE select-of-handles
; CHECK: OpPhi event ...
; NOT: OpSelect ...
define spir_func target("spirv.Event") @f(i1 %c, target("spirv.Event") %x) {
  %z = select i1 %c, target("spirv.Event") %x, target("spirv.Event") zeroinitializer
  ret target("spirv.Event") %z
}

; CASE blocks-follow-their-dominators triple=spirv64v1.6
; CHECK: OpSwitch _ %join 18446744073709551615 %join 2 %join
; CHECK: OpPhi i32 i32:1 _
; CHECK: OpBranch _
; NOT: OpUnreachable
; NOT: OpBranchConditional ...
define spir_func i32 @f(i64 %x, i1 %c) {
entry:
  br label %first
last:
  ret i32 %y
dead:
  unreachable
join:
  %y = phi i32 [ 1, %first ], [ 1, %first ], [ 1, %first ]
  br i1 %c, label %last, label %last
first:
  switch i64 %x, label %join [ i64 -1, label %join  i64 2, label %join ]
}

; CASE value-without-an-instruction-in-a-loop
; CHECK: OpPhi i32 i32:0 _ %frozen _
; CHECK: %frozen = OpCopyObject i32 _
define spir_func void @f() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %frozen, %loop ]
  %next = add i32 %i, 1
  %frozen = freeze i32 %next
  br label %loop
}

; CASE frozen-undef-is-one-value
; CHECK: OpReturnValue 2xi32:{0,3}
define spir_func <2 x i32> @f() {
  %x = freeze <2 x i32> <i32 undef, i32 3>
  ret <2 x i32> %x
}

; CASE wrap-flags-are-not-assumed triple=spirv64v1.4
; NOT: OpDecorate _ NoSignedWrap
define spir_func i32 @f(i32 %x) {
  %sum = add nsw i32 %x, 1
  ret i32 %sum
}

; CASE wrap-flags triple=spirv64v1.4 ext=SPV_KHR_no_integer_wrap_decoration
; HAS: %sum = OpIAdd i32 _ i32:1
; HAS: OpDecorate %sum NoSignedWrap
; NOT: OpDecorate _ NoUnsignedWrap
define spir_func i32 @f(i32 %x) {
  %sum = add nsw i32 %x, 1
  ret i32 %sum
}
define spir_func i32 @freezes(i32 %x) {
  %sum = add nuw i32 %x, 2
  %safe = freeze i32 %sum
  ret i32 %safe
}

; CASE floats
; HAS: %product = OpFMul f32 _ _
; HAS: OpDecorate %product FPFastMathMode NotNaN|NSZ
; HAS: OpExtInst f32 OpenCL.std fmod _ _
; HAS: OpExtInst f32 OpenCL.std mad _ _ _
; HAS: OpExecutionMode _ ContractionOff
define spir_kernel void @k(float %x) {
  %product = fmul nnan nsz float %x, %x
  %rest = frem float %x, %x
  %fused = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  ret void
}

; CASE products-that-may-fuse
; NOT: OpExecutionMode _ ContractionOff
define spir_kernel void @k(float %x) {
  %product = fmul contract float %x, %x
  ret void
}

; CASE half-only-in-memory
; HAS: OpCapability Float16Buffer
; NOT: OpCapability Float16
define spir_func float @f(ptr addrspace(1) %p) {
  %x = call spir_func float @_Z10vload_halfmPU3AS1KDh(i64 0, ptr addrspace(1) %p)
  ret float %x
}
declare spir_func float @_Z10vload_halfmPU3AS1KDh(i64, ptr addrspace(1))

; CASE intrinsics
; CHECK: %negated = OpSNegate i32 _
; CHECK: OpExtInst i32 OpenCL.std rotate _ %negated
; CHECK: OpExtInst i32 OpenCL.std clz _
; CHECK: %clamped = OpExtInst i64 OpenCL.std s_clamp _ i64:18446744071562067968 i64:2147483647
; CHECK: OpSConvert i32 %clamped
; CHECK: %rounded = OpFConvert f16 _
; HAS: OpDecorate %rounded FPRoundingMode RTN
define spir_func void @f(i32 %x, i64 %n, float %y) {
  %rotated = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 %x)
  %zeros = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  %scaled = call float @llvm.ldexp.f32.i64(float %y, i64 %n)
  %rounded = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %y, metadata !"round.downward", metadata !"fpexcept.ignore")
  ret void
}

; CASE fp80
define spir_func void @f(float %x) {
  %wide = fpext float %x to x86_fp80 ; ERROR: no type like x86_fp80
  ret void
}

; CASE foreign-intrinsic
define spir_func void @f() {
  call void @llvm.x86.sse2.pause() ; ERROR: llvm.x86.sse2.pause has no meaning
  ret void
}
declare void @llvm.x86.sse2.pause()
