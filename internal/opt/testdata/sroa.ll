declare void @llvm.memcpy.p0.p1.i32(ptr, ptr addrspace(1), i32, i1)
declare void @llvm.memcpy.p1.p0.i32(ptr addrspace(1), ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

; CASE phi only where it is needed: sroa
define i32 @f(i1 %c) {
entry:
  %x = alloca i32
  %unread = alloca i32
  store i32 1, ptr %x
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %x
  store i32 3, ptr %unread
  br label %end
end:
  %r = load i32, ptr %x
  ret i32 %r
}
; BECOMES
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %r
}

; CASE handle behind a stored pointer and a byte offset: sroa
define target("spirv.Sampler") @f(target("spirv.Sampler") %s) {
  %object = alloca { i64, target("spirv.Sampler") }
  %this = alloca ptr addrspace(4)
  %generic = addrspacecast ptr %object to ptr addrspace(4)
  store ptr addrspace(4) %generic, ptr %this
  %p = load ptr addrspace(4), ptr %this
  %member = getelementptr i8, ptr addrspace(4) %p, i64 8
  store target("spirv.Sampler") %s, ptr addrspace(4) %member
  %same = getelementptr { i64, target("spirv.Sampler") }, ptr %object, i32 0, i32 1
  %r = load target("spirv.Sampler"), ptr %same
  ret target("spirv.Sampler") %r
}
; BECOMES
define target("spirv.Sampler") @f(target("spirv.Sampler") %s) {
  ret target("spirv.Sampler") %s
}

; CASE structured gep: sroa
define float @f(float %x) {
  %a = alloca [4 x float]
  %p = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x float]) %a, i32 2)
  store float %x, ptr %p
  %q = getelementptr i8, ptr %a, i32 8
  %r = load float, ptr %q
  ret float %r
}
declare ptr @llvm.structured.gep.p0(ptr, ...)
; BECOMES
define float @f(float %x) {
  ret float %x
}

; CASE copy in reads only what is used: sroa
define float @f(ptr addrspace(1) %in) {
  %a = alloca [64 x i8], align 16
  call void @llvm.memcpy.p0.p1.i32(ptr %a, ptr addrspace(1) align 16 %in, i32 64, i1 false)
  %p = getelementptr i8, ptr %a, i32 24
  %r = load float, ptr %p
  ret float %r
}
; BECOMES
define float @f(ptr addrspace(1) %in) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 24
  %r = load float, ptr addrspace(1) %p, align 8
  ret float %r
}

; CASE lane of a filled vector: sroa
define <2 x i16> @f(i16 %x) {
  %a = alloca i32
  call void @llvm.memset.p0.i32(ptr %a, i8 1, i32 4, i1 false)
  %p = getelementptr i16, ptr %a, i32 1
  store i16 %x, ptr %p
  %r = load <2 x i16>, ptr %a
  ret <2 x i16> %r
}
; BECOMES
define <2 x i16> @f(i16 %x) {
  %r = insertelement <2 x i16> <i16 257, i16 257>, i16 %x, i32 1
  ret <2 x i16> %r
}

; CASE padding that passes through may be data: sroa
define void @f(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = alloca { i8, i32 }
  call void @llvm.memcpy.p0.p1.i32(ptr %a, ptr addrspace(1) %in, i32 8, i1 false)
  call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) %out, ptr %a, i32 8, i1 false)
  ret void
}

; CASE half a double would need i64: sroa
define float @f(double %x) {
  %a = alloca double
  store double %x, ptr %a
  %r = load float, ptr %a
  ret float %r
}

; CASE volatile, atomic, decorated, indexed and overrun variables stay: sroa
define void @f(i32 %i) {
  %volatile = alloca i32
  %atomic = alloca i32
  %decorated = alloca i32, !spirv.Decorations !0
  %indexed = alloca [4 x i32]
  %overrun = alloca i16
  store volatile i32 1, ptr %volatile
  store atomic i32 1, ptr %atomic monotonic, align 4
  store i32 1, ptr %decorated
  %p = getelementptr i32, ptr %indexed, i32 %i
  store i32 1, ptr %p
  store i32 1, ptr %overrun
  ret void
}
!0 = !{!1}
!1 = !{i32 5825}
