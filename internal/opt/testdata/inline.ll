declare void @wave() convergent
declare void @use(ptr)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

; CASE an argument by value is copied and an alias scope is dropped: inline
define void @f(ptr %p) {
  call void @g(ptr byval(i64) align 8 %p)
  ret void
}
define internal void @g(ptr byval(i64) align 8 %own) {
  store i8 1, ptr %own, !noalias !0
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; BECOMES
define void @f(ptr %p) {
  %own = alloca i64, align 8
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %own, ptr align 8 %p, i32 8, i1 false)
  store i8 1, ptr %own
  ret void
}

; CASE what must not be inlined, and what must not be deleted: inline
@table = global ptr @taken
define void @f() {
  call void @never()
  call void @weak()
  call void @recursive()
  call void @plain() noinline
  call void @plain(i32 1)
  ret void
}
define internal void @never() noinline { ret void }
define weak void @weak() { ret void }
define internal void @recursive() {
  call void @recursive()
  ret void
}
define internal void @plain() { ret void }
define internal void @taken() { ret void }

; CASE the entry token becomes the call's: inline-all
define void @f() convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  call void @g() [ "convergencectrl"(token %outer) ]
  ret void
}
define internal void @g() convergent noinline optnone {
  %inner = call token @llvm.experimental.convergence.entry()
  call void @wave() [ "convergencectrl"(token %inner) ]
  ret void
}
; BECOMES
define void @f() convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  call void @wave() [ "convergencectrl"(token %outer) ]
  ret void
}

; CASE a callee without tokens gets them: inline-all
define void @f(i1 %c) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  call void @g(i1 %c) [ "convergencectrl"(token %outer) ]
  ret void
}
define internal void @g(i1 %c) convergent {
entry:
  br label %loop
loop:
  call void @wave()
  br i1 %c, label %loop, label %end
end:
  call void @wave()
  ret void
}
; BECOMES
define void @f(i1 %c) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @wave() [ "convergencectrl"(token %heart) ]
  br i1 %c, label %loop, label %end
end:
  call void @wave() [ "convergencectrl"(token %outer) ]
  ret void
}

; CASE recursion: inline-all
define void @main() {
  call void @even()
  ret void
}
define internal void @even() {
  call void @odd()
  ret void
}
define internal void @odd() {
  call void @even()
  ret void
}
; FAILS a shader cannot use recursion: @even -> @odd -> @even
