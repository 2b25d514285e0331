; CASE signatures
declare i128 @other(i24 signext, <5 x float>, ptr byval([2 x i1]))
define i128 @f(ptr %p) {
  %x = call i128 @other(i24 signext -1, <5 x float> zeroinitializer, ptr byval([2 x i1]) %p)
  ret i128 %x
}
; HAS: OpTypeFunction {i64,i64} i32 {4xf32,f32} Function*[2]i8
; NOT: OpDecorate _ FuncParamAttr Sext

; CASE kernel-arguments-keep-their-size
define spir_kernel void @k(i1 %flag, i24 %small, i128 %big, ptr addrspace(1) %out) {
  %wide = sext i24 %small to i128
  %x = select i1 %flag, i128 %wide, i128 %big
  store i128 %x, ptr addrspace(1) %out
  ret void
}
; HAS: OpTypeFunction void i8 i32 Function*{[2]i64} _
; HAS: OpDecorate _ FuncParamAttr ByVal

; CASE called-kernel
define spir_kernel void @inner(ptr addrspace(1) %out, i24 %x) {
  store i24 %x, ptr addrspace(1) %out
  ret void
}
define spir_kernel void @outer(ptr addrspace(1) %out) {
  call spir_kernel void @inner(ptr addrspace(1) %out, i24 1)
  ret void
}
; HAS: OpEntryPoint Kernel %inner "inner" ...
; NOT: OpFunctionCall void %inner ...

; CASE mismatched-call
define i32 @callee(i32 %x, float %y) {
  ret i32 %x
}
define float @f() {
  %x = call float @callee(i64 1)
  ret float %x
}
; CHECK: %x = OpFunctionCall i32 _ i32:1 f32:undef
; CHECK: OpBitcast f32 %x

; CASE builtin-of-an-odd-type
declare i24 @__spirv_ocl_u_abs(i24)
define i24 @f(i24 %x) {
  %y = call i24 @__spirv_ocl_u_abs(i24 %x) ; ERROR: has a type that the target lacks
  ret i24 %y
}

; CASE aliases
@numbers = internal addrspace(1) global [2 x i32] [i32 3, i32 4]
@second = internal alias i32, getelementptr (i8, ptr addrspace(1) @whole, i64 4)
@whole = alias [2 x i32], ptr addrspace(1) @numbers
@again = alias i32 (), ptr @value
define i32 @value() {
  %x = load i32, ptr addrspace(1) @second
  ret i32 %x
}
; HAS: OpDecorate _ LinkageAttributes "again" Export
; HAS: OpDecorate _ LinkageAttributes "whole" Export

; CASE imported-function-that-traps
declare void @panic() noreturn
define spir_kernel void @k() {
  call void @panic()
  unreachable
}
; CHECK: OpFunctionCall ...
; HAS: OpReturn

; CASE hints
define i32 @value() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %p = alloca i32
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i128 4) ]
  %x = call i32 @llvm.expect.with.probability.i32(i32 5, i32 1, double 0.5)
  %y = call i32 @same(i32 %x) [ "convergencectrl"(token %token) ]
  ret i32 %y
}
define i32 @same(i32 %x) convergent {
  ret i32 %x
}
; HAS: OpFunctionCall i32 _ i32:5

; CASE expression-in-a-phi
@numbers = addrspace(1) global [2 x i32] [i32 3, i32 4]
define i32 @value() {
entry:
  br label %next
next:
  %pair = phi { ptr addrspace(1), i1 } [ { ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @numbers, i64 1), i1 true }, %entry ]
  %p = extractvalue { ptr addrspace(1), i1 } %pair, 0
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}
; NOT: OpSpecConstantOp ...

; CASE questions-for-an-optimizer
define i64 @size(ptr %p, i64 %x) {
  %most = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  %known = call i1 @llvm.is.constant.i64(i64 %x)
  call void @llvm.debugtrap()
  %result = select i1 %known, i64 %x, i64 %most
  ret i64 %result
}
; HAS: OpSelect i64 bool:false _ i64:18446744073709551615
