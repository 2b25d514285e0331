; CASE locations
define i32 @value() !dbg !3 {
  %narrow = add i24 -1, 2, !dbg !5
    #dbg_value(i24 %narrow, !4, !DIExpression(), !5)
    #dbg_value(i128 %wide, !4, !DIExpression(), !5)
  %wide = zext i24 %narrow to i128, !dbg !5
    #dbg_value(ptr getelementptr (i8, ptr @value, i64 1), !4, !DIExpression(), !5)
  %result = trunc i128 %wide to i32, !dbg !5
  ret i32 %result, !dbg !5
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "value", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 7, scope: !3)
!6 = !DISubroutineType(types: !{})
; HAS: OpReturnValue i32:1
