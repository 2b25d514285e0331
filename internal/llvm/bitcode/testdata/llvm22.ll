; Every instruction, and every kind of type, constant, global and attribute.
source_filename = "llvm22.ll"
target datalayout = "e-i64:64-A5-G1"
target triple = "spirv64-unknown-unknown"

module asm "nothing"

%pair = type <{ i8, [2 x float] }>

$group = comdat largest

@numbers = internal addrspace(1) constant { i1, i8, i64, i64, i200, i200 } { i1 true, i8 -3, i64 -9223372036854775808, i64 4294967296, i200 -2, i200 340282366920938463463374607431768211457 }, align 16
@floats = private unnamed_addr addrspace(1) constant { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C01, bfloat 0xR3F81, float -0.0, double 0x7FF8000000000001, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000900000000000, ppc_fp128 0xM3FF00000000000003C90000000000000 }
@text = weak_odr hidden local_unnamed_addr addrspace(2) constant [4 x i8] c"a_\FF\00", section "words", comdat($group)
@letters = linkonce addrspace(2) constant [3 x i8] c"a\00b"
@name = common addrspace(1) global [4 x i8] zeroinitializer, !note !0
@data = thread_local addrspace(1) externally_initialized global %pair <{ i8 1, [2 x float] [float 1.0, float 2.0] }> #0
@links = addrspace(1) global [3 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @links, i64 8) to ptr addrspace(4)), ptr addrspace(4) null, ptr addrspace(4) poison]
@distance = addrspace(1) global i64 sub nsw (i64 ptrtoint (ptr addrspace(1) @links to i64), i64 ptrtoint (ptr addrspace(1) @data to i64))
@ranged = addrspace(1) global ptr addrspace(1) getelementptr inbounds inrange(-8, 8) (i8, ptr addrspace(1) @links, i64 8)
@outside = extern_weak addrspace(3) global <2 x i16>
@0 = addrspace(1) global <2 x i16> <i16 undef, i16 -1>

@other = protected alias i32 (i32, i32), ptr @integers

declare !note !0 spir_func signext i8 @attributes(ptr noalias captures(none) readonly align 8 dereferenceable(24), ptr byval(%pair), i128 range(i128 1, 18446744073709551617), ptr initializes((0, 4), (8, 12)) captures(address), i16 zeroext range(i16 0, 9)) #1
declare void @writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ...) memory(argmem: write)
declare i32 @personality(...)

define i32 @integers(i32 %a, i32 %b) align 64 {
  %1 = add nuw nsw i32 %a, %b
  %2 = sub nsw i32 %1, 1
  %3 = mul nuw i32 %2, %a
  %4 = udiv exact i32 %3, %a
  %5 = sdiv i32 %4, %a
  %6 = urem i32 %5, %a
  %7 = srem i32 %6, %a
  %8 = shl nuw i32 %7, %a
  %9 = lshr exact i32 %8, %a
  %10 = ashr i32 %9, %a
  %11 = and i32 %10, %a
  %12 = or disjoint i32 %11, %a
  %13 = xor i32 %12, -1
  %14 = icmp samesign sle i32 %13, %b
  %15 = select i1 %14, i32 %a, i32 %13
  %16 = freeze i32 %15
  ret i32 %16
}

define void @reals(float %x, <2 x double> %v, i32 %n, ptr %p) {
  %1 = fneg nnan float %x
  %2 = fadd fast float %1, %x
  %3 = fsub ninf float %2, %x
  %4 = fmul nsz arcp float %3, %x
  %5 = fdiv contract afn float %4, %x
  %6 = frem reassoc <2 x double> %v, splat (double 2.0)
  %7 = fcmp nnan une <2 x double> %6, %v
  %8 = select nsz <2 x i1> %7, <2 x double> %v, <2 x double> %6
  %9 = trunc nsw i32 %n to i8
  %10 = zext nneg i8 %9 to i64
  %11 = sext i8 %9 to i64
  %12 = fptoui float %x to i32
  %13 = fptosi float %x to i32
  %14 = uitofp nneg i32 %n to float
  %15 = sitofp i32 %n to float
  %16 = fptrunc contract float %x to half
  %17 = fpext nnan float %x to double
  %18 = ptrtoint ptr %p to i64
  %19 = ptrtoaddr ptr %p to i64
  %20 = inttoptr i64 %18 to ptr
  %21 = bitcast float %x to i32
  %22 = addrspacecast ptr %p to ptr addrspace(4)
  ret void
}

define %pair @parts(<2 x float> %v, i64 %i, %pair %s) {
  %1 = extractelement <2 x float> %v, i64 %i
  %2 = insertelement <2 x float> %v, float %1, i32 1
  %3 = shufflevector <2 x float> %v, <2 x float> %2, <3 x i32> <i32 3, i32 poison, i32 0>
  %4 = extractvalue %pair %s, 1, 0
  %5 = insertvalue %pair %s, float %4, 1, 1
  ret %pair %5
}

define void @memory(ptr %p, i32 %n, <2 x i64> %offsets) {
  %1 = alloca %pair, align 4294967296, addrspace(5)
  %2 = alloca i8, i32 %n, align 1, addrspace(3)
  %3 = getelementptr inbounds nuw %pair, ptr %p, i64 1, i32 1, i32 %n
  %4 = getelementptr nusw i8, ptr %p, <2 x i64> %offsets
  %5 = load volatile i32, ptr %p, align 2, !nontemporal !1, !noundef !{}
  store i32 %5, ptr %3, align 4, !alias.scope !2
  %6 = load atomic i32, ptr %p syncscope("workgroup") acquire, align 4, !noalias !2
  store atomic volatile i32 %6, ptr %p syncscope("singlethread") release, align 4
  %7 = atomicrmw volatile usub_sat ptr %p, i32 1 syncscope("device") acq_rel, align 8
  %8 = atomicrmw fminimum ptr %p, float 1.0 monotonic, align 4
  %9 = cmpxchg weak ptr %p, i32 %5, i32 %6 syncscope("subgroup") seq_cst monotonic, align 4
  fence syncscope("device") seq_cst
  %10 = va_arg ptr %p, i32
  ret void
}

define spir_kernel void @control(i32 %n, ptr %p) !reqd_work_group_size !1 {
  br label %defines
uses:
  %sum = fadd float %late, %late
  %part = extractelement <2 x float> %vector, i32 %index
  store float %late, ptr %p, align 4, !alias.scope !2
  switch i32 %n, label %never [ i32 -1, label %loop
                                i32 7, label %never ]
defines:
  %late = sitofp i32 %n to float
  %vector = load <2 x float>, ptr %p, align 8
  %index = add i32 %n, 1
  br label %uses
loop:
  %total = phi nnan float [ %sum, %uses ], [ %next, %loop ]
  %next = fadd float %total, 1.0
  %more = fcmp olt float %next, 9.0
  br i1 %more, label %loop, label %done, !llvm.loop !5
done:
  ret void
never:
  unreachable
}

define float @calls(float %x, ptr %f, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) convergent strictfp personality ptr @personality {
  %token = call token @llvm.experimental.convergence.entry()
  %a = tail call nnan fastcc float %f(float %x) convergent [ "convergencectrl"(token %token) ]
  call void (target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ...) @writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, i32 1, float %a) [ "mine"(i32 2, metadata !"word"), "empty"() ]
  %b = call float @llvm.experimental.constrained.fadd.f32(float %a, float %x, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %c = call i32 asm sideeffect "mov $0, $1", "=r,r"(i32 3)
  %d = invoke i32 @integers(i32 %c, i32 2) to label %fine unwind label %thrown, !note !0
fine:
  ret float %b, !note !1
thrown:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

attributes #0 = { "place"="here" }
attributes #1 = { alwaysinline convergent nounwind willreturn cold memory(read, argmem: none) "flag" "key"="value" }

!empty = !{}
!named = !{!0, !1}

!0 = !{!"text", null, ptr @integers, !{float 1.0}}
!1 = !{i32 1}
!2 = !{!3}
!3 = distinct !{!3, !4}
!4 = distinct !{!4}
!5 = distinct !{!5, !{!"llvm.loop.unroll.disable"}}
