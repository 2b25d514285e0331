declare void @wave() convergent

; CASE empty branches fold up and a choice becomes a select: simplifycfg
define i32 @f(i1 %c, i1 %d) {
entry:
  br i1 %c, label %outer, label %next
outer:
  br i1 %d, label %inner, label %next
inner:
  br label %next
next:
  br i1 %d, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ 1, %next ], [ 2, %then ]
  ret i32 %r
}
; BECOMES
define i32 @f(i1 %c, i1 %d) {
  %r = select i1 %d, i32 2, i32 1
  ret i32 %r
}

; CASE two loops keep their headers and their hints: simplifycfg
define void @f(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  call void @wave()
  br i1 %c, label %again, label %latch
again:
  br label %inner, !llvm.loop !0
latch:
  br i1 %d, label %outer, label %end
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
