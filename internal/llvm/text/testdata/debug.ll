; Debug nodes, locations and records.

@g = global i32 0, !dbg !0

define void @f(i32 %0, ptr %1) !dbg !1 {
    #dbg_declare(ptr %1, !2, !DIExpression(), !3)
    #dbg_value(i32 %3, !2, !DIExpression(DW_OP_plus_uconst, 6, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !3)
  %3 = add i32 %0, 1, !dbg !4
    #dbg_value(!DIArgList(i32 %0, i32 7), !2, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value), !3)
    #dbg_value(!{}, !2, !DIExpression(), !3)
    #dbg_label(!5, !3)
  ret void, !dbg !3
}

!llvm.dbg.cu = !{!6}
!llvm.module.flags = !{!7}

!0 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!1 = distinct !DISubprogram(name: "f", scope: !9, file: !9, line: 3, type: !10, flags: DIFlagPrototyped | DIFlagPublic, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !6)
!2 = !DILocalVariable(name: "x", scope: !1, type: !11, arg: 1)
!3 = !DILocation(scope: !1, line: 4, column: 2)
!4 = !DILocation(scope: !12, line: 9, inlinedAt: !13)
!5 = !DILabel(name: "done", scope: !1, file: !9, line: 0)
!6 = distinct !DICompileUnit(file: !9, isOptimized: true, language: DW_LANG_OpenCL, emissionKind: 1, globals: !14, macros: !15)
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = distinct !DIGlobalVariable(name: "g", scope: !6, type: !11, isDefinition: true)
!9 = !DIFile(filename: "f.cl", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff", directory: "")
!10 = !DISubroutineType(types: !16, cc: DW_CC_LLVM_SpirFunction)
!11 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!12 = distinct !DILexicalBlock(scope: !1, line: 8)
!13 = distinct !DILocation(scope: !1, line: 5)
!14 = !{!0}
!15 = !{!17}
!16 = !{null, !18, !19, !20}
!17 = !DIMacro(name: "N", type: DW_MACINFO_define, value: "4")
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, dwarfAddressSpace: 0, baseType: null)
!19 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, elements: !21)
!20 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !22, templateParams: !23)
!21 = !{!24}
!22 = !{!25, !26}
!23 = !{!27}
!24 = !DISubrange(count: -1, lowerBound: 0)
!25 = !DIEnumerator(name: "low", value: -5)
!26 = !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true)
!27 = !DITemplateValueParameter(tag: DW_TAG_template_value_parameter, type: !11, value: i32 3, defaulted: true)
