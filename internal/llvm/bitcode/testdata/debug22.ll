; Every kind of debug node, with a different value in each field, and debug records.
source_filename = "debug22.ll"
target triple = "spirv64-unknown-unknown"
target datalayout = "G1"

@g = addrspace(1) global i32 0, !dbg !30

declare i32 @personality(...)

define i32 @f(i32 %n) personality ptr @personality !dbg !4 {
  %slot = alloca i32, align 4, !DIAssignID !60
    #dbg_assign(i1 poison, !41, !DIExpression(), !60, ptr %slot, !DIExpression(), !50)
    #dbg_declare(ptr %slot, !42, !DIExpression(DW_OP_plus_uconst, 4), !50)
    #dbg_value(i32 %n, !40, !DIExpression(), !50)
    #dbg_value(i32 %late, !40, !DIExpression(), !50)
    #dbg_value(!DIArgList(i32 %n, i32 7), !40, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !50)
    #dbg_value(!{}, !40, !DIExpression(), !50)
  %early = add i32 %n, 1, !dbg !51
  %late = add i32 %early, 1, !dbg !51
    #dbg_label(!43, !50)
  br label %next, !dbg !50
next:
    #dbg_value(i32 3, !40, !DIExpression(), !50)
  %got = invoke i32 @f(i32 %late) to label %done unwind label %thrown, !dbg !50
done:
  ret i32 %got
thrown:
  %e = landingpad i32 cleanup
  unreachable
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "maker", isOptimized: true, flags: "-g", runtimeVersion: 2, splitDebugFilename: "a.dwo", emissionKind: FullDebug, enums: !{!10}, retainedTypes: !{!11, !15, !17, !19}, globals: !{!30}, imports: !{!33}, macros: !{!36}, dwoId: 77)
!1 = !DIFile(filename: "a.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "int f();")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, align: 16, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!4 = distinct !DISubprogram(name: "f", linkageName: "_Z1fi", scope: !32, file: !1, line: 11, type: !5, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !20, declaration: !6, retainedNodes: !{!40, !43}, targetFuncName: "g")
!5 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_SpirFunction, types: !{null, !3})
!6 = !DISubprogram(name: "f", scope: !11, file: !1, line: 5, type: !5, containingType: !11, virtualIndex: 3, spFlags: DISPFlagVirtual)
!7 = distinct !DILexicalBlock(scope: !4, file: !1, line: 13, column: 14)
!8 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 6)
!10 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", file: !1, line: 2, baseType: !3, size: 32, elements: !{!DIEnumerator(name: "minus", value: -5), !DIEnumerator(name: "zero", value: 0), !DIEnumerator(name: "huge", value: 18446744073709551615, isUnsigned: true)})
!11 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "c", scope: !32, file: !1, line: 3, size: 128, align: 64, offset: 8, flags: DIFlagPublic, elements: !{!12, !6, !14}, templateParams: !20, identifier: "_ZTS1c")
!12 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !11, file: !1, line: 4, baseType: !13, size: 64, align: 32, offset: 16, flags: DIFlagPrivate)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64, dwarfAddressSpace: 0)
!14 = !DIDerivedType(tag: DW_TAG_variable, name: "k", scope: !11, baseType: !3, flags: DIFlagStaticMember, extraData: i32 9)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 4, lowerBound: 0), !DISubrange(lowerBound: -2, upperBound: !31, stride: !16)}, dataLocation: !16, associated: !31, allocated: !DIExpression(DW_OP_lit0))
!16 = !DIExpression(DW_OP_push_object_address, DW_OP_deref)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!18}, rank: !16)
!18 = !DIGenericSubrange(count: !16, lowerBound: !31, stride: !DIExpression(DW_OP_dup))
!19 = !DIStringType(name: "s", stringLength: !31, stringLengthExpression: !16, stringLocationExpression: !DIExpression(DW_OP_deref), size: 24, align: 8, encoding: DW_ATE_ASCII)
!20 = !{!DITemplateTypeParameter(name: "T", type: !3, defaulted: true), !DITemplateValueParameter(name: "N", type: !3, value: i32 4)}
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !35, file: !1, line: 7, type: !3, isLocal: true, isDefinition: true, declaration: !14, templateParams: !20, align: 128)
!32 = !DINamespace(name: "space", scope: !34, exportSymbols: true)
!33 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "use", scope: !0, entity: !32, file: !1, line: 8, elements: !{})
!34 = !DIModule(scope: !0, name: "mod", configMacros: "-DX", includePath: "/inc", apinotes: "notes", file: !1, line: 9, isDecl: true)
!35 = !DICommonBlock(scope: !4, declaration: !31, name: "common", file: !1, line: 10)
!36 = !DIMacroFile(line: 1, file: !1, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 15, name: "X", value: "1")})
!40 = !DILocalVariable(name: "n", arg: 1, scope: !4, file: !1, line: 16, type: !3, flags: DIFlagArtificial, align: 32)
!41 = !DILocalVariable(name: "tracked", scope: !7, file: !1, line: 17, type: !3)
!42 = !DILocalVariable(name: "slot", scope: !7, file: !1, line: 18, type: !3)
!43 = !DILabel(scope: !4, name: "next", file: !1, line: 19, column: 2)
!50 = !DILocation(line: 20, column: 21, scope: !8)
!51 = !DILocation(line: 22, column: 23, scope: !4, inlinedAt: !50)
!60 = distinct !DIAssignID()
