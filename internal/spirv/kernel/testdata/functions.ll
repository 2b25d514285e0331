; CASE linkage
; HAS: OpDecorate _ LinkageAttributes "exported" Export
; HAS: OpDecorate _ LinkageAttributes "imported" Import
; HAS: OpDecorate _ LinkageAttributes "shared" Export
; HAS: OpDecorate _ LinkageAttributes "elsewhere" Import
; HAS: OpName _ "own"
; NOT: OpDecorate _ LinkageAttributes "own" _
; NOT: OpDecorate _ LinkageAttributes "unused" _
@elsewhere = external addrspace(1) global i32
declare spir_func void @imported()
declare spir_func void @unused()
define linkonce_odr spir_func void @shared() {
  ret void
}
define internal spir_func void @own() {
  ret void
}
define spir_func void @exported() {
  call spir_func void @imported()
  ret void
}

; CASE attributes triple=spirv64v1.1
; CHECK: OpFunction i8 DontInline|Pure _
; CHECK: %c = OpFunctionParameter i16
; CHECK: %s = OpFunctionParameter Function*{i32,f32}
; HAS: OpDecorate _ FuncParamAttr Sext
; HAS: OpDecorate %c FuncParamAttr Zext
; HAS: OpDecorate %s FuncParamAttr ByVal
; HAS: OpDecorate %s Alignment 16
; HAS: OpDecorate %s MaxByteOffset 8
define spir_func signext i8 @f(i16 zeroext %c, ptr byval({ i32, float }) align 16 dereferenceable(8) %s) noinline memory(read) {
  ret i8 0
}

; CASE execution-modes
; HAS: OpEntryPoint Kernel %k "k"
; HAS: OpExecutionMode %k LocalSize 8 4 1
; HAS: OpExecutionMode %k LocalSizeHint 1 2 3
; HAS: OpExecutionMode %k SubgroupSize 16
; HAS: OpExecutionMode %k VecTypeHint 262149
; HAS: OpExecutionMode %k Initializer
; HAS: OpSource OpenCL_C 102000
; NOT: OpCapability Linkage
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @k, ptr null }]
define spir_kernel void @k() !reqd_work_group_size !{i32 8, i32 4} !work_group_size_hint !{i32 1, i32 2, i32 3} !intel_reqd_sub_group_size !{i32 16} !vec_type_hint !{<4 x float> undef, i32 0} {
  ret void
}
!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}

; CASE mode-past-the-version triple=spirv64v1.0
define spir_kernel void @k() !intel_reqd_sub_group_size !{i32 16} { ; ERROR: requires SPIR-V 1.1
  ret void
}

; CASE interface-since-1.4 triple=spirv64v1.4
; HAS: OpDecorate %used LinkageAttributes "used" Export
; HAS: OpDecorate %pointer LinkageAttributes "pointer" Export
; HAS: OpEntryPoint Kernel _ "k" %used %pointer
@unused = addrspace(1) global i32 0
@used = addrspace(1) global i32 0
@pointer = addrspace(1) global ptr addrspace(1) @used
define spir_kernel void @k() {
  call spir_func void @f()
  ret void
}
define internal spir_func void @f() {
  %p = load ptr addrspace(1), ptr addrspace(1) @pointer
  ret void
}

; CASE variadic-call
declare spir_func void @log(i32, ...)
define spir_func void @f() {
  call spir_func void (i32, ...) @log(i32 1, i32 2) ; ERROR: variadic arguments
  ret void
}

; CASE listed-decorations
; HAS: OpDecorate %v Alignment 32
; HAS: OpDecorate %v Volatile
; HAS: OpDecorate %v UserSemantic "noted"
; NOT: OpDecorate %v Alignment 16
; NOT: OpDecorate %v RegisterALTERA
@text = private addrspace(1) constant [6 x i8] c"noted\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr addrspace(1), ptr addrspace(1) }] [{ ptr addrspace(1), ptr addrspace(1) } { ptr addrspace(1) @v, ptr addrspace(1) @text }], section "llvm.metadata"
@v = addrspace(1) global i32 0, align 16, !spirv.Decorations !0
!0 = !{!{i32 44, i32 32}, !{i32 21}, !{i32 5825}}

; CASE decoration-without-its-operand
@v = addrspace(1) global i32 0, !spirv.Decorations !0 ; ERROR: Alignment has too few operands
!0 = !{!{i32 44}}

; CASE argument-info
; HAS: OpName %counts "counts"
; HAS: OpDecorate %counts Volatile
; HAS: OpString "kernel_arg_type.k.count_t*,uint,"
; HAS: OpString "kernel_arg_type_qual.k.volatile,,"
define spir_kernel void @k(ptr addrspace(1) %counts, i32 %n) !kernel_arg_name !{!"counts", !"n"} !kernel_arg_type !{!"count_t*", !"uint"} !kernel_arg_type_qual !{!"volatile", !""} {
  ret void
}

; CASE second-name-of-an-export
@v = addrspace(1) global i32 0
@other = alias i32, ptr addrspace(1) @v ; ERROR: under one name
