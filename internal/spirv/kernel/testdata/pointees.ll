%S = type { i32, [4 x float], ptr addrspace(1) }

; CASE through-a-stack-slot
; CHECK: %p = OpFunctionParameter CrossWorkgroup*f32
; CHECK: %slot = OpVariable Function*CrossWorkgroup*f32 Function
; CHECK: OpStore %slot %p Aligned 8
; NOT: OpBitcast ...
define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %p, ptr %slot, align 8
  %q = load ptr addrspace(1), ptr %slot, align 8
  store float 1.0, ptr addrspace(1) %q, align 4
  ret void
}

; CASE conflict-is-one-cast
; CHECK: %p = OpFunctionParameter CrossWorkgroup*f32
; CHECK: %i = OpBitcast CrossWorkgroup*i64 %p
; CHECK: OpStore %i i64:1 ...
; CHECK: OpStore %i i64:2 ...
define spir_kernel void @k(ptr addrspace(1) %p) {
  store float 1.0, ptr addrspace(1) %p
  store i64 1, ptr addrspace(1) %p
  store i64 2, ptr addrspace(1) %p
  ret void
}

; CASE phi-casts-in-the-predecessor
; CHECK: %entry = OpLabel
; CHECK: %cast = OpBitcast CrossWorkgroup*f32 %g
; CHECK: OpBranchConditional ...
; CHECK: OpPhi CrossWorkgroup*f32 %cast %entry CrossWorkgroup*f32:null _
@g = addrspace(1) global i32 0
define spir_func void @f(i1 %c) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr addrspace(1) [ @g, %entry ], [ null, %other ]
  store float 1.0, ptr addrspace(1) %p
  ret void
}

; CASE stored-through-itself
; CHECK: OpStore ...
define spir_kernel void @k(ptr addrspace(1) %p) {
  store ptr addrspace(1) %p, ptr addrspace(1) %p
  ret void
}

; CASE exports-ignore-their-bodies
; CHECK: OpFunctionParameter CrossWorkgroup*i8
; CHECK: OpFunctionParameter CrossWorkgroup*4xi32
; CHECK: OpFunctionParameter CrossWorkgroup*f64
define spir_func void @plain(ptr addrspace(1) %p) {
  store double 1.0, ptr addrspace(1) %p
  ret void
}
define spir_func void @_Z7mangledPU3AS1Dv4_j(ptr addrspace(1) %p) {
  store double 1.0, ptr addrspace(1) %p
  ret void
}
define internal spir_func void @own(ptr addrspace(1) %p) {
  store double 1.0, ptr addrspace(1) %p
  ret void
}

; CASE byte-offsets-become-paths
; CHECK: %s = OpVariable Function*{i32,[4]f32,CrossWorkgroup*i8} Function
; CHECK: OpInBoundsAccessChain Function*f32 %s i32:1 i32:2
; CHECK: %bytes = OpBitcast Function*i8 %s
; CHECK: OpPtrAccessChain Function*i8 %bytes i64:5
define spir_func void @f() {
  %s = alloca %S
  %member = getelementptr inbounds i8, ptr %s, i64 12
  store float 1.0, ptr %member
  %inside = getelementptr i8, ptr %s, i64 5
  store float 1.0, ptr %inside, align 1
  ret void
}

; CASE kernel-metadata
; CHECK: OpFunctionParameter CrossWorkgroup*4xf32
; CHECK: OpFunctionParameter Workgroup*i16
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(3) %b) !kernel_arg_base_type !{!"float __attribute__((ext_vector_type(4)))*", !"ushort*"} {
  ret void
}

; CASE handles-spread-through-calls
; HAS: %image = OpTypeImage void 2D 0 0 0 0 Unknown ReadOnly
; CHECK: OpFunctionParameter %image
; CHECK: OpFunctionParameter %image
; CHECK: OpFunctionParameter %image
define spir_func i32 @outer(ptr addrspace(1) %image) {
  %n = call spir_func i32 @middle(ptr addrspace(1) %image)
  ret i32 %n
}
define spir_func i32 @middle(ptr addrspace(1) %image) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  %n = call spir_func i32 @inner(ptr addrspace(1) %again)
  ret i32 %n
}
define spir_func i32 @inner(ptr addrspace(1) %image) {
  %n = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  ret i32 %n
}
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))

; CASE typed-pointers-name-handles
; HAS: %image = OpTypeImage void 3D 0 0 0 0 Unknown WriteOnly
; CHECK: OpFunctionParameter %image
; CHECK: OpFunctionParameter sampler
%opencl.image3d_wo_t = type opaque
%opencl.sampler_t = type opaque
define spir_func void @f(%opencl.image3d_wo_t addrspace(1)* %image, %opencl.sampler_t addrspace(2)* %sampler) {
  ret void
}
