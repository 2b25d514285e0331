declare void @wave(i32) convergent
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()

; CASE each trip takes the token of the loop's parent: unroll fold
define i32 @f() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 5, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @wave(i32 %i) [ "convergencectrl"(token %heart) ]
  %next = shl i32 %i, 1
  %again = icmp ult i32 %next, 20
  br i1 %again, label %loop, label %end
end:
  ret i32 %next
}
; BECOMES
define i32 @f() convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  call void @wave(i32 5) [ "convergencectrl"(token %outer) ]
  call void @wave(i32 10) [ "convergencectrl"(token %outer) ]
  ret i32 20
}

; CASE a wave operation before a break needs the loop: unroll
define void @f(i1 %c) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br i1 %c, label %break, label %latch
break:
  call void @wave(i32 %i) [ "convergencectrl"(token %heart) ]
  ret void
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CASE a hint for the driver, and too many trips: unroll
define void @f() {
entry:
  br label %hinted
hinted:
  %i = phi i1 [ true, %entry ], [ false, %hinted ]
  br i1 %i, label %hinted, label %long, !llvm.loop !0
long:
  %j = phi i32 [ 0, %hinted ], [ %next, %long ]
  %next = add i32 %j, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %long, label %end
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

; CASE an array that a loop indexes leaves memory: O2
define i32 @f(i32 %x) {
entry:
  %a = alloca [40 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i32 %i
  %v = mul i32 %x, %i
  store i32 %v, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 40
  br i1 %again, label %loop, label %end
end:
  %q = getelementptr i32, ptr %a, i32 33
  %r = load i32, ptr %q
  ret i32 %r
}
; BECOMES
define i32 @f(i32 %x) {
  %r = mul i32 %x, 33
  ret i32 %r
}
