!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cl", directory: ".")
!2 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocalVariable(name: "x", scope: !2)
!4 = !DILocation(line: 4, scope: !2)
!5 = distinct !DISubprogram(name: "g", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "h", file: !1, spFlags: DISPFlagDefinition, unit: !0)

; CASE a declaration becomes values of fragments: sroa
define i32 @f(i1 %c) !dbg !2 {
entry:
  %x = alloca [2 x i32]
    #dbg_declare(ptr %x, !3, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !4)
  %p = getelementptr i32, ptr %x, i32 1
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %p
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}
; BECOMES
define i32 @f(i1 %c) !dbg !2 {
entry:
    #dbg_value(i32 1, !3, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
  br i1 %c, label %then, label %end
then:
    #dbg_value(i32 2, !3, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %then ]
    #dbg_value(i32 %r, !3, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
  ret i32 %r
}

; CASE a record keeps nothing alive: dce
define void @f(i32 %x) !dbg !2 {
  %y = add i32 %x, 1
    #dbg_value(i32 %y, !3, !DIExpression(), !4)
  ret void, !dbg !4
}
; BECOMES
define void @f(i32 %x) !dbg !2 {
    #dbg_value(i32 poison, !3, !DIExpression(), !4)
  ret void, !dbg !4
}

; CASE the call ends each chain of inlinedAt: inline
define i32 @f(i32 %x) !dbg !2 {
  %r = call i32 @g(i32 %x), !dbg !4
  ret i32 %r
}
define internal i32 @g(i32 %x) !dbg !5 {
  %a = add i32 %x, 1, !dbg !DILocation(line: 7, scope: !5)
  %b = mul i32 %a, %a, !dbg !DILocation(line: 9, scope: !6, inlinedAt: !10)
  ret i32 %b
}
!10 = distinct !DILocation(line: 8, scope: !5)
; BECOMES
define i32 @f(i32 %x) !dbg !2 {
  %a = add i32 %x, 1, !dbg !DILocation(line: 7, scope: !5, inlinedAt: !11)
  %b = mul i32 %a, %a, !dbg !DILocation(line: 9, scope: !6, inlinedAt: !10)
  ret i32 %b
}
!10 = distinct !DILocation(line: 8, scope: !5, inlinedAt: !11)
!11 = distinct !DILocation(line: 4, scope: !2)

; CASE the place of a loop is inlined too: inline
define void @f(i1 %c) !dbg !2 {
  call void @g(i1 %c), !dbg !4
  ret void
}
define internal void @g(i1 %c) !dbg !5 {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end, !dbg !DILocation(line: 7, scope: !5), !llvm.loop !10
end:
  ret void
}
!10 = distinct !{!10, !DILocation(line: 6, scope: !5)}
; BECOMES
define void @f(i1 %c) !dbg !2 {
entry:
  br label %loop, !dbg !4
loop:
  br i1 %c, label %loop, label %end, !dbg !DILocation(line: 7, scope: !5, inlinedAt: !11), !llvm.loop !10
end:
  ret void
}
!10 = distinct !{!10, !12}
!11 = distinct !DILocation(line: 4, scope: !2)
!12 = distinct !DILocation(line: 6, scope: !5, inlinedAt: !11)
