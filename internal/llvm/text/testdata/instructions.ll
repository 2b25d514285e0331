; Every instruction, with each of its flags.

define i32 @arithmetic(i32 %0, float %1, <2 x i32> %2) {
  %4 = add nuw nsw i32 %0, 1
  %5 = sub i32 %4, -1
  %6 = mul nsw i32 %5, %4
  %7 = udiv exact i32 %6, 3
  %8 = sdiv i32 %7, -2147483648
  %9 = urem i32 %8, 2147483647
  %10 = srem i32 %9, %0
  %11 = shl nuw i32 %10, 2
  %12 = lshr exact i32 %11, 2
  %13 = ashr i32 %12, 2
  %14 = and <2 x i32> %2, <i32 1, i32 poison>
  %15 = or <2 x i32> %14, splat (i32 4)
  %16 = xor <2 x i32> %15, zeroinitializer
  %17 = fneg fast float %1
  %18 = fadd reassoc nnan ninf float %17, 1.500000e+00
  %19 = fsub nsz arcp float %18, 0x3FB99999A0000000
  %20 = fmul contract afn float %19, -0.000000e+00
  %21 = fdiv float %20, 0x7FF0000000000000
  %22 = frem float %21, undef
  %23 = icmp sle <2 x i32> %16, %2
  %24 = fcmp nnan ueq float %22, %1
  %25 = select i1 %24, i32 %13, i32 0
  %26 = freeze i32 %25
  ret i32 %26
}

define void @casts(i64 %0) {
  %2 = trunc nuw i64 %0 to i7
  %3 = zext i7 %2 to i128
  %4 = sext i7 %2 to i32
  %5 = uitofp i128 %3 to double
  %6 = sitofp i32 %4 to half
  %7 = fptoui double %5 to i8
  %8 = fptosi half %6 to i16
  %9 = fptrunc double %5 to bfloat
  %10 = fpext half %6 to fp128
  %11 = inttoptr i64 %0 to ptr addrspace(1)
  %12 = addrspacecast ptr addrspace(1) %11 to ptr addrspace(4)
  %13 = ptrtoint ptr addrspace(4) %12 to i64
  %14 = bitcast i64 %13 to <4 x i16>
  ret void
}

define float @parts(<4 x float> %0, { i8, [2 x float] } %1, ptr %2) {
  %4 = extractelement <4 x float> %0, i64 3
  %5 = insertelement <4 x float> poison, float %4, i32 0
  %6 = shufflevector <4 x float> %5, <4 x float> %0, <3 x i32> <i32 0, i32 poison, i32 7>
  %7 = extractelement <3 x float> %6, i32 2
  %8 = insertvalue { i8, [2 x float] } %1, float %7, 1, 0
  %9 = extractvalue { i8, [2 x float] } %8, 1, 1
  %10 = getelementptr inbounds { i8, [2 x float] }, ptr %2, i64 0, i32 1, i8 1
  %11 = getelementptr float, ptr %10, <2 x i64> <i64 0, i64 1>
  %12 = extractelement <2 x ptr> %11, i32 0
  ret float %9
}

define void @memory(ptr addrspace(1) %0, i64 %1) {
  %3 = alloca [4 x i32], align 16
  %4 = alloca i8, i64 %1, align 1, addrspace(5)
  %5 = load volatile i32, ptr %3, align 4
  %6 = load atomic volatile i32, ptr addrspace(1) %0 syncscope("workgroup") acquire, align 4
  store i32 %5, ptr %3, align 4
  store atomic i32 %6, ptr addrspace(1) %0 release, align 4
  %7 = atomicrmw volatile uinc_wrap ptr addrspace(1) %0, i32 9 syncscope("device") monotonic, align 4
  %8 = atomicrmw fadd ptr addrspace(1) %0, float 1.000000e+00 seq_cst, align 4
  %9 = cmpxchg weak volatile ptr addrspace(1) %0, i32 %7, i32 0 syncscope("subgroup") acq_rel monotonic, align 4
  %10 = extractvalue { i32, i1 } %9, 1
  fence syncscope("singlethread") seq_cst
  %11 = va_arg ptr %3, i32
  ret void
}

define i32 @flow(i32 %0) {
  br label %4

2:
  %3 = add i32 %5, 1
  switch i32 %3, label %4 [
    i32 -1, label %7
    i32 5, label %8
  ]

4:
  %5 = phi i32 [ %0, %1 ], [ %3, %2 ]
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %7, label %2

7:
  ret i32 %5

8:
  unreachable
}
