declare void @use(...)
declare void @wave() convergent

; CASE identities: fold dce
define void @f(i32 %x, i1 %c, <2 x float> %v) {
  %a = add nsw i32 3, %x
  %b = add nsw i32 %a, -3
  %d = xor i32 %b, %x
  %wide = zext i1 %c to i32
  %again = icmp ne i32 %wide, %d
  %lane = extractelement <2 x float> %v, i32 1
  %moved = insertelement <2 x float> poison, float %lane, i32 0
  %splat = shufflevector <2 x float> %moved, <2 x float> poison, <2 x i32> zeroinitializer
  %back = extractelement <2 x float> %splat, i32 1
  call void (...) @use(i32 %b, i1 %again, float %back)
  ret void
}
; BECOMES
define void @f(i32 %x, i1 %c, <2 x float> %v) {
  %lane = extractelement <2 x float> %v, i32 1
  call void (...) @use(i32 %x, i1 %c, float %lane)
  ret void
}

; CASE floats change only as their flags allow: fold
define void @f(float %x) {
  %plus = fadd float %x, 0.0
  %times = fmul float %x, 0.0
  %minus = fsub float %x, %x
  %anyZero = fadd nsz float %x, 0.0
  %once = fmul float 1.0, %x
  %third = fdiv half 1.0, 3.0
  call void (...) @use(float %plus, float %times, float %minus, float %anyZero, float %once, half %third)
  ret void
}
; BECOMES
define void @f(float %x) {
  %plus = fadd float %x, 0.0
  %times = fmul float %x, 0.0
  %minus = fsub float %x, %x
  call void (...) @use(float %plus, float %times, float %minus, float %x, float %x, half 0xH3555)
  ret void
}

; CASE an execution mode rounds towards zero: fold
define spir_kernel void @f() {
  %third = fdiv float 1.0, 3.0
  call void (...) @use(float %third)
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @f, i32 4463, i32 32}

; CASE denormals are flushed: fold
define float @f(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %once = fmul float %x, 1.0
  ret float %once
}

; CASE a decoration saturates: fold
define i8 @f() {
  %r = trunc i32 300 to i8, !spirv.Decorations !0
  ret i8 %r
}
!0 = !{!1}
!1 = !{i32 28}

; CASE only what is constant for good is read: fold dce
@table = constant [2 x i16] [i16 1, i16 2]
@weak = weak constant i32 1
@host = externally_initialized constant i32 1
define void @f() {
  %both = load i32, ptr @table
  %second = load i16, ptr getelementptr (i8, ptr @table, i32 2)
  %a = load i32, ptr @weak
  %b = load i32, ptr @host
  %c = load volatile i16, ptr @table
  call void (...) @use(i32 %both, i16 %second, i32 %a, i32 %b, i16 %c)
  ret void
}
; BECOMES
@table = constant [2 x i16] [i16 1, i16 2]
@weak = weak constant i32 1
@host = externally_initialized constant i32 1
define void @f() {
  %a = load i32, ptr @weak
  %b = load i32, ptr @host
  %c = load volatile i16, ptr @table
  call void (...) @use(i32 131073, i16 2, i32 %a, i32 %b, i16 %c)
  ret void
}

; CASE a constant switch settles the phi behind it: fold
define i32 @f() {
entry:
  switch i32 2, label %end [ i32 1, label %one  i32 2, label %two ]
one:
  br label %end
two:
  br label %end
end:
  %x = phi i32 [ 0, %entry ], [ 10, %one ], [ 20, %two ]
  %r = add i32 %x, 1
  ret i32 %r
}
; BECOMES
define i32 @f() {
entry:
  br label %two
two:
  br label %end
end:
  ret i32 21
}

; CASE a cycle of phis passes one pointer around: fold
define ptr @f(ptr %p, i1 %c) {
entry:
  br label %outer
outer:
  %a = phi ptr [ %p, %entry ], [ %b, %latch ]
  br label %inner
inner:
  %b = phi ptr [ %a, %outer ], [ %p, %inner ]
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %end
end:
  ret ptr %b
}
; BECOMES
define ptr @f(ptr %p, i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %end
end:
  ret ptr %p
}

; CASE a wave operation without a token stays in its loop: fold
define void @f(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %leave, label %latch
leave:
  call void @wave()
  br i1 true, label %end, label %latch
latch:
  br label %loop
end:
  ret void
}

; CASE optnone: fold
define i32 @f() noinline optnone {
  %r = add i32 1, 2
  ret i32 %r
}
