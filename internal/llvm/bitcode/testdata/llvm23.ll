; What LLVM 23 writes differently.
source_filename = "llvm23.ll"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@bytes = addrspace(1) global { b8, b128, [2 x b16] } { b8 -2, b128 18446744073709551617, [2 x b16] [b16 1, b16 2] }
@splats = addrspace(1) global { <2 x i32>, <2 x float>, <2 x i128>, <2 x ptr> } { <2 x i32> splat (i32 -7), <2 x float> splat (float 2.0), <2 x i128> splat (i128 -7), <2 x ptr> zeroinitializer }

declare void @reads() memory(read) denormal_fpenv(preservesign)
declare void @nothing() memory(none)

define void @f(i32 %n, ptr %p, i1 %c) {
  %1 = uitofp nsz nneg i32 %n to float
  %2 = sitofp afn i32 %n to float
  %3 = atomicrmw fmaximumnum ptr %p, float %1 monotonic, align 4
  %4 = atomicrmw elementwise fadd ptr %p, <2 x float> zeroinitializer monotonic, align 8
  %5 = load b32, ptr %p, align 4
  br i1 %c, label %6, label %7
6:
  br label %7
7:
  ret void
}
