; CASE operands
; CHECK: OpLoad i32 _ Volatile|Aligned 128
; CHECK: OpStore _ _ Aligned|Nontemporal 2
define spir_func void @f(ptr addrspace(1) %p) {
  %x = load volatile i32, ptr addrspace(1) %p, align 128
  store i32 %x, ptr addrspace(1) %p, align 2, !nontemporal !{i32 1}
  ret void
}

; CASE atomics
; HAS: OpCapability Int64Atomics
; CHECK: OpAtomicLoad i32 _ i32:2 i32:770
; CHECK: OpAtomicStore _ i32:0 i32:0 i64:1
; CHECK: OpAtomicUMax i32 _ i32:3 i32:784 i32:5
; CHECK: %old = OpAtomicCompareExchange i32 _ i32:1 i32:776 i32:770 i32:2 i32:1
; CHECK: OpIEqual bool %old i32:1
; CHECK: OpMemoryBarrier i32:4 i32:772
define spir_func void @f(ptr addrspace(1) %p) {
  %a = load atomic i32, ptr addrspace(1) %p syncscope("workgroup") acquire, align 4
  store atomic i64 1, ptr addrspace(1) %p monotonic, align 8
  %b = atomicrmw umax ptr addrspace(1) %p, i32 5 syncscope("subgroup") seq_cst
  %c = cmpxchg ptr addrspace(1) %p, i32 1, i32 2 syncscope("device") release acquire
  fence syncscope("singlethread") release
  ret void
}

; CASE stack
; HAS: OpDecorate %wide Alignment 64
; CHECK: %wide = OpVariable Function*i32 Function
; CHECK: %three = OpVariable Function*[3]f32 Function
; CHECK: OpLabel
; CHECK: OpLifetimeStart %wide 0
; CHECK: OpCopyMemorySized %wide _ i64:4 Aligned 4
define spir_func void @f() {
  %wide = alloca i32, align 64
  br label %next
next:
  %three = alloca float, i32 3
  call void @llvm.lifetime.start.p0(ptr %wide)
  call void @llvm.memcpy.p0.p0.i64(ptr align 64 %wide, ptr align 4 %three, i64 4, i1 false)
  ret void
}

; CASE specialized-length
; HAS: OpDecorate %n SpecId 3
; HAS: %n = OpSpecConstant i32 8
; HAS: OpTypeArray f32 %n
define spir_func void @f() {
  %n = call i32 @_Z20__spirv_SpecConstantii(i32 3, i32 8)
  %array = alloca float, i32 %n
  store float 1.0, ptr %array
  ret void
}
declare i32 @_Z20__spirv_SpecConstantii(i32, i32)

; CASE variable-length
define spir_func void @f(i32 %n) {
  %array = alloca float, i32 %n ; ERROR: SPV_INTEL_variable_length_array
  ret void
}

; CASE growing-stack
define spir_func void @f() {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %node, %loop ]
  %node = alloca ptr ; ERROR: may outlive an iteration
  store ptr %previous, ptr %node
  br label %loop
}

; CASE inputs-are-loaded-whole
; HAS: OpDecorate %id BuiltIn GlobalInvocationId
; HAS: OpEntryPoint Kernel _ "k" %id
; CHECK: %all = OpLoad 3xi64 %id
; CHECK: OpCompositeExtract i64 %all 2
@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
define spir_kernel void @k(ptr addrspace(1) %out) {
  %z = load i64, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4)), i64 16)
  store i64 %z, ptr addrspace(1) %out
  ret void
}

; CASE inputs-are-not-written
@__spirv_BuiltInWorkDim = external addrspace(1) global i32
define spir_func void @f() {
  store i32 1, ptr addrspace(1) @__spirv_BuiltInWorkDim ; ERROR: can only be loaded from
  ret void
}
