; Types, globals, templates, imports and macros. Each case gives the lists of its unit.
!llvm.dbg.cu = !{!0}
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 7, size: 96, elements: !{!4, !6})
!4 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !3, baseType: !5, size: 64, flags: DIFlagPrivate)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, dwarfAddressSpace: 1)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "k", scope: !3, baseType: !2, size: 32, offset: 64, flags: DIFlagStaticMember, extraData: i32 9)
!7 = !DICompositeType(tag: DW_TAG_class_type, name: "leaf", size: 128, elements: !{!8}, templateParams: !{!DITemplateTypeParameter(name: "T", type: !2), !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, value: !{!DITemplateValueParameter(type: !2, value: i8 5)})})
!8 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !7, baseType: !3, offset: 32)
!9 = !DINamespace(name: "space", scope: null)

; CASE recursive-opencl debug=opencl
!0 = distinct !DICompileUnit(file: !1, retainedTypes: !{!5, !7})
; CHECK: %node = OpExtInst void _ DebugTypeComposite _ Structure _ 7 0 _ _ i32:96 None %next %k
; CHECK: %pointer = OpExtInst void _ DebugTypePointer %node CrossWorkgroup None
; HAS: %next = OpExtInst void _ DebugTypeMember _ %pointer _ 0 0 %node i32:0 i32:64 FlagIsPrivate
; HAS: %k = OpExtInst void _ DebugTypeMember _ _ _ 0 0 %node i32:64 i32:32 FlagStaticMember i32:9
; CHECK: %T = OpExtInst void _ DebugTypeTemplateParameter ...
; CHECK: %five = OpExtInst void _ DebugTypeTemplateParameter _ _ i32:5 ...
; CHECK: %leaf = OpExtInst void _ DebugTypeComposite _ Class _ 0 0 _ _ i32:128 None %base
; CHECK: OpExtInst void _ DebugTypeTemplate %leaf %T %five
; CHECK: %base = OpExtInst void _ DebugTypeInheritance %leaf %node i32:32 i32:96 None

; CASE recursive-nonsemantic debug=nonsemantic
!0 = distinct !DICompileUnit(file: !1, retainedTypes: !{!5, !7})
; CHECK: %name = OpString "node"
; CHECK: %none = OpExtInst void _ DebugInfoNone
; CHECK: %forward = OpExtInst void _ DebugTypeComposite %name i32:1 _ i32:7 i32:0 _ _ %none i32:16
; CHECK: %pointer = OpExtInst void _ DebugTypePointer %forward i32:5 i32:0
; CHECK: %next = OpExtInst void _ DebugTypeMember _ %pointer _ i32:0 i32:0 i32:0 i32:64 i32:2
; CHECK: %node = OpExtInst void _ DebugTypeComposite %name i32:1 _ i32:7 i32:0 _ _ i32:96 i32:0 %next _
; CHECK: %base = OpExtInst void _ DebugTypeMember %name %node _ i32:7 i32:0 i32:32 i32:96 i32:0
; CHECK: OpExtInst void _ DebugTypeComposite _ i32:0 _ i32:0 i32:0 _ _ i32:128 i32:0 %base

; CASE arrays debug=opencl
!0 = distinct !DICompileUnit(file: !1, retainedTypes: !{!10, !11, !12, !13, !14})
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, flags: DIFlagVector, elements: !{!DISubrange(count: 3)})
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, flags: DIFlagVector, elements: !{!DISubrange(count: 16)})
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, elements: !{!DISubrange(count: 2), !DISubrange(lowerBound: -2, upperBound: 4)})
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, elements: !{!DISubrange(count: -1)})
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, elements: !{!DISubrange(count: !15)})
!15 = distinct !DIGlobalVariable(name: "n", type: !DIBasicType(name: "size_t", size: 64, encoding: DW_ATE_unsigned))
; CHECK: OpExtInst void _ DebugTypeVector %int 3
; CHECK: OpExtInst void _ DebugTypeArray %int i32:16
; CHECK: OpExtInst void _ DebugTypeArray %int i32:2 i32:7
; CHECK: OpExtInst void _ DebugTypeArray %int i32:1
; CHECK: %n = OpExtInst void _ DebugGlobalVariable ...
; CHECK: OpExtInst void _ DebugTypeArray %int %n

; CASE names debug=opencl
!0 = distinct !DICompileUnit(file: !1, retainedTypes: !{!10, !11, !12})
!10 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !DIDerivedType(tag: DW_TAG_typedef, name: "word", baseType: !2, scope: !9))
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "colour", baseType: !DICompositeType(tag: DW_TAG_enumeration_type, size: 8, elements: !{!DIEnumerator(name: "red", value: 3)}))
!12 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: null)
; HAS: %colour = OpString "colour"
; HAS: %red = OpString "red"
; HAS: %spaceName = OpString "space"
; CHECK: %void = OpExtInst void _ DebugTypeBasic _ i32:0 Unspecified
; CHECK: %space = OpExtInst void _ DebugLexicalBlock _ 0 0 _ %spaceName
; CHECK: %word = OpExtInst void _ DebugTypedef _ _ _ 0 0 %space
; CHECK: OpExtInst void _ DebugTypeQualifier %word ConstType
; CHECK: OpExtInst void _ DebugTypeEnum %colour _ _ 0 0 _ i32:8 None i32:3 %red
; CHECK: OpExtInst void _ DebugTypePointer %void Function FlagLValueReference

; CASE globals debug=opencl
@k = addrspace(1) global i32 0, !dbg !10
!0 = distinct !DICompileUnit(file: !1, globals: !{!10, !11}, imports: !{!DIImportedEntity(tag: DW_TAG_imported_module, entity: !9)})
!10 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "k", type: !2, line: 2, declaration: !6), expr: !DIExpression())
!11 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "folded", type: !2, line: 3, isLocal: true), expr: !DIExpression(DW_OP_constu, 42, DW_OP_stack_value))
; CHECK: %k = OpVariable ...
; CHECK: %member = OpExtInst void _ DebugTypeMember _ _ _ 0 0 _ i32:64 ...
; CHECK: OpExtInst void _ DebugGlobalVariable _ _ _ 2 0 _ _ %k FlagIsDefinition %member
; CHECK: OpExtInst void _ DebugGlobalVariable _ _ _ 3 0 _ _ i32:42 FlagIsLocal|FlagIsDefinition
; CHECK: OpExtInst void _ DebugLexicalBlock ...
; NOT: OpExtInst void _ DebugImportedEntity ...

; CASE imports-and-macros debug=nonsemantic ext=SPV_KHR_non_semantic_info
!0 = distinct !DICompileUnit(file: !1, imports: !{!DIImportedEntity(tag: DW_TAG_imported_module, entity: !9, line: 8)}, macros: !{!10, !11, !12})
!10 = !DIMacroFile(file: !DIFile(filename: "a.h", directory: ""), nodes: !{!DIMacro(type: DW_MACINFO_define, line: 2, name: "F(x)", value: "x")})
!11 = !DIMacro(type: DW_MACINFO_undef, line: 5, name: "F")
!12 = !DIMacro(type: DW_MACINFO_undef, line: 6, name: "NEVER")
; HAS: %main = OpString "k.cl"
; HAS: %header = OpString "a.h"
; CHECK: %space = OpExtInst void _ DebugLexicalBlock ...
; CHECK: OpExtInst void _ DebugImportedEntity _ i32:0 _ %space i32:8 i32:0 _
; CHECK: %F = OpExtInst void _ DebugMacroDef %header i32:2 _ _
; CHECK: OpExtInst void _ DebugMacroUndef %main i32:5 %F
; NOT: OpExtInst void _ DebugMacroUndef _ i32:6 _
