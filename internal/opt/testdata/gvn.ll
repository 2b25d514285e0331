declare void @use(...)
declare i32 @pure(i32) memory(none) willreturn
declare i32 @ballot(i32) convergent memory(none) willreturn

; CASE equal values keep the flags that both have: gvn
define void @f(i32 %x, i32 %y) {
  %a = add nuw nsw i32 %x, %y
  %b = add nsw i32 %y, %x
  %c = call i32 @pure(i32 %a)
  %d = call i32 @pure(i32 %b)
  call void (...) @use(i32 %c, i32 %d)
  ret void
}
; BECOMES
define void @f(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  %c = call i32 @pure(i32 %a)
  call void (...) @use(i32 %c, i32 %c)
  ret void
}

; CASE convergent calls, and divisions of different accuracy, stay apart: gvn
define void @f(i32 %x, float %y) {
  %a = call i32 @ballot(i32 %x)
  %b = call i32 @ballot(i32 %x)
  %rough = fdiv float 1.0, %y, !fpmath !0
  %exact = fdiv float 1.0, %y
  call void (...) @use(i32 %a, i32 %b, float %rough, float %exact)
  ret void
}
!0 = !{float 2.5}

; CASE a load takes what was stored or loaded, until anything is written: gvn
@g = global i32 0
define void @f(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %stored = load i32, ptr %p
  %first = load i32, ptr @g
  %second = load i32, ptr @g
  fence seq_cst
  %later = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  call void (...) @use(i32 %stored, i32 %first, i32 %second, i32 %later, i32 %volatile)
  ret void
}
; BECOMES
@g = global i32 0
define void @f(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %first = load i32, ptr @g
  fence seq_cst
  %later = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  call void (...) @use(i32 %x, i32 %first, i32 %first, i32 %later, i32 %volatile)
  ret void
}

; CASE a texel does not give back what was stored: gvn
define float @f(target("spirv.Image", float, 5, 2, 0, 0, 2, 0) %image, float %x) {
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11(target("spirv.Image", float, 5, 2, 0, 0, 2, 0) %image, i32 0)
  store float %x, ptr addrspace(11) %texel
  %rounded = load float, ptr addrspace(11) %texel
  ret float %rounded
}
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11(target("spirv.Image", float, 5, 2, 0, 0, 2, 0), i32)

; CASE a loop reads again: gvn
define void @f(ptr %p) {
entry:
  store i1 false, ptr %p
  br label %wait
wait:
  %done = load i1, ptr %p
  call void (...) @use()
  br i1 %done, label %end, label %wait
end:
  ret void
}

; CASE dead cycles go and effects stay: dce
define void @f(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = call i32 @pure(i32 %i)
  %plain = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  %atomic = load atomic i32, ptr %p acquire, align 4
  br i1 %c, label %loop, label %end
end:
  ret void
}
; BECOMES
define void @f(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %volatile = load volatile i32, ptr %p
  %atomic = load atomic i32, ptr %p acquire, align 4
  br i1 %c, label %loop, label %end
end:
  ret void
}
