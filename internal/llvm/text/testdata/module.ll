; Globals, constants, attributes, calls and metadata.
source_filename = "caf\C3\A9.cl"
target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"
module asm "one"
module asm "two"

%pair = type { i8, %"in ner" }
%"in ner" = type <{ [2 x half], i65 }>
%handle = type opaque

$group = comdat largest

@pair = weak_odr protected addrspace(1) global %pair { i8 1, %"in ner" <{ [2 x half] [half 0xH3C00, half 0xH7E01], i65 -18446744073709551616 }> }, section "data", comdat($group), align 8, !note !0 #0
@0 = private unnamed_addr constant [4 x i8] c"a\22\5C\00"
@"1 up" = external thread_local externally_initialized global %handle
@wide = internal global { fp128, x86_fp80, bfloat } { fp128 0xL00000000000000013FFF000000000000, x86_fp80 0xK3FFF8000000000000000, bfloat 0xR3F80 }
@offset = global i64 add (i64 ptrtoint (ptr getelementptr inbounds ([4 x i8], ptr @0, i64 0, i64 1) to i64), i64 1)
@generic = hidden alias i8, addrspacecast (ptr addrspace(1) @pair to ptr addrspace(4))
@plain = alias i64, ptr @offset

declare !note !0 extern_weak spir_func signext i8 @callee(ptr byval(%pair) align 8, ptr noalias captures(none) dereferenceable(4), ...) #1

define spir_kernel void @kernel(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, ptr %1) unnamed_addr #2 align 64 !size !1 {
  %3 = call token @llvm.experimental.convergence.entry()
  %4 = call spir_func signext i8 (ptr, ptr, ...) @callee(ptr byval(%pair) align 8 %1, ptr null, i32 1) #3 [ "convergencectrl"(token %3) ]
  %5 = call nnan <2 x float> @llvm.fabs.v2f32(<2 x float> zeroinitializer), !fpmath !2
  %6 = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %4, i8 1)
  %7 = call double @llvm.experimental.constrained.sqrt.f64(double 2.000000e+00, metadata !"round.upward", metadata !"fpexcept.strict") #4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %1, ptr @0, i64 4, i1 false)
  call void (...) @llvm.fake.use(i8 %4)
  %8 = call cc 300 i32 %1(i1 true) [ "a"(), "b"(i8 %4, i32 2) ]
  %9 = call i32 asm sideeffect "mov $0, $1", "=r,r"(i32 %8)
  ret void, !llvm.loop !3
}

declare token @llvm.experimental.convergence.entry() #5

declare <2 x float> @llvm.fabs.v2f32(<2 x float>) #6

declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8) #6

declare double @llvm.experimental.constrained.sqrt.f64(double, metadata, metadata) #7

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1) #7

declare void @llvm.fake.use(...) #7

attributes #0 = { "key"="value" }
attributes #1 = { convergent memory(read) }
attributes #2 = { noinline convergent strictfp "flag" }
attributes #3 = { convergent }
attributes #4 = { strictfp }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { nounwind willreturn memory(none) }
attributes #7 = { nounwind }

!odd\20name = !{!4}
!empty = !{}

!0 = !{!"text", null}
!1 = !{i32 8, i32 1, i32 1}
!2 = !{float 2.500000e+00}
!3 = distinct !{!3, !0}
!4 = !{ptr @kernel}
