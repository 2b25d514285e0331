; Typed pointers, the constant expressions that LLVM has since removed, and debug intrinsics.
source_filename = "llvm14.ll"
target triple = "spir64"

%list = type { %cell*, i32 }
%cell = type { %list, void (%list)* }
%image = type opaque

@head = addrspace(1) global %list zeroinitializer
@table = addrspace(1) global [2 x i32] [i32 1, i32 2]
@self = addrspace(1) global i8 addrspace(1)* bitcast (i8 addrspace(1)* addrspace(1)* @self to i8 addrspace(1)*)
@second = addrspace(1) global i32 addrspace(1)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(1)* @table, i64 0, i64 1)
@ranged = addrspace(1) global i32 addrspace(1)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(1)* @table, i64 0, inrange i64 1)
@picked = addrspace(1) global i32 select (i1 icmp ult (i64 ptrtoint (%list addrspace(1)* @head to i64), i64 99), i32 1, i32 2)
@divided = addrspace(1) global i64 sdiv exact (i64 ptrtoint (%list addrspace(1)* @head to i64), i64 4)
@negated = addrspace(1) global double fneg (double uitofp (i64 ptrtoint (%list addrspace(1)* @head to i64) to double))
@lane = addrspace(1) global i32 extractelement (<2 x i32> <i32 1, i32 2>, i64 ptrtoint (%list addrspace(1)* @head to i64))
@lanes = addrspace(1) global <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 3, i64 ptrtoint (%list addrspace(1)* @head to i64))

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
declare <2 x i32> @llvm.experimental.vector.reverse.v2i32(<2 x i32>)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)
declare float* @takes(%image addrspace(1)*, %cell* nocapture byval(%cell), { i8** }) readonly

define <2 x i32> @f(<2 x i32>* %p, <2 x i1> %mask, i32 %n) !dbg !4 {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !7, metadata !DIExpression()), !dbg !9
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.dbg.value(metadata i32 %later, metadata !8, metadata !DIExpression()), !dbg !9
  call void @llvm.dbg.value(metadata !DIArgList(i32 %n, i32 7), metadata !8, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !9
  call void @llvm.dbg.label(metadata !10), !dbg !9
  %later = load i32, i32* %slot, align 4, !nontemporal !11
  call void asm sideeffect "nop", "r"(i32 %later)
  %loaded = call <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %p, i32 8, <2 x i1> %mask, <2 x i32> undef)
  %reversed = call <2 x i32> @llvm.experimental.vector.reverse.v2i32(<2 x i32> %loaded)
  ret <2 x i32> %reversed, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "old.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{null, !3}
!7 = !DILocalVariable(name: "slot", scope: !4, file: !1, line: 2, type: !12)
!8 = !DILocalVariable(name: "n", arg: 1, scope: !4, file: !1, line: 1, type: !3)
!9 = !DILocation(line: 2, column: 7, scope: !4)
!10 = !DILabel(scope: !4, name: "again", file: !1, line: 3)
!11 = !{i32 1}
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "box", size: 32, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !12, baseType: !3, size: 16, offset: 16)
