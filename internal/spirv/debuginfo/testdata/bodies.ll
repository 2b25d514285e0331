; Lines, scopes and the whereabouts of variables.
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "maker", flags: "-g")
!1 = !DIFile(filename: "k.cl", directory: "/src/")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = distinct !DISubprogram(name: "f", file: !1, line: 3, scopeLine: 4, type: !DISubroutineType(types: !{null, !2}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "x", arg: 1, scope: !3, file: !1, line: 3, type: !2)
!5 = !DILocation(line: 5, column: 6, scope: !3)
!6 = !{i32 7, !"Dwarf Version", i32 5}

; CASE off
define spir_kernel void @f() !dbg !3 {
  ret void, !dbg !5
}
; NOT: OpString ...
; NOT: OpExtInstImport ...

; CASE lines debug=lines
define spir_kernel void @f(i32 %x) !dbg !3 {
    #dbg_value(i32 %x, !4, !DIExpression(), !DILocation(line: 9, scope: !3))
  %a = add i32 %x, 1, !dbg !5
  %b = sub i32 %x, 1, !dbg !5
  %c = mul i32 %x, 1, !dbg !DILocation(line: 0, scope: !3)
  br label %next, !dbg !5
next:
  %d = xor i32 %x, 1, !dbg !5
  ret void, !dbg !DILocation(line: 2, column: 1, scope: !DILexicalBlockFile(scope: !3, file: !DIFile(filename: "C:\5Ca.h", directory: "/src"), discriminator: 0))
}
; CHECK: %k = OpString "/src/k.cl"
; CHECK: %h = OpString "C:\\a.h"
; CHECK: OpLine %k 5 6
; CHECK: OpISub ...
; CHECK: OpNoLine
; CHECK: OpIMul ...
; CHECK: OpLabel
; CHECK: OpLine %k 5 6
; CHECK: OpLine %h 2 1
; NOT: OpLine %k 9 0
; NOT: OpExtInstImport ...

; CASE nonsemantic debug=nonsemantic
define spir_kernel void @f(i32 %x) !dbg !3 {
  %slot = alloca i32, align 4
    #dbg_declare(ptr %slot, !4, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !5)
  ret void, !dbg !5
}
; CHECK: OpExtension "SPV_KHR_non_semantic_info"
; HAS: %maker = OpString "maker"
; CHECK: %source = OpExtInst void _ DebugSource _
; CHECK: %unit = OpExtInst void _ DebugCompilationUnit i32:100 i32:5 %source i32:3
; CHECK: %int = OpExtInst void _ DebugTypeBasic _ i32:32 i32:4 i32:0
; CHECK: %type = OpExtInst void _ DebugTypeFunction i32:0 void %int
; CHECK: %about = OpExtInst void _ DebugFunction _ %type %source i32:3 i32:0 %unit _ i32:8 i32:4
; CHECK: %x = OpExtInst void _ DebugLocalVariable _ %int %source i32:3 i32:0 %about i32:0 i32:1
; CHECK: OpExtInst void _ DebugEntryPoint %about %unit %maker _
; CHECK: %f = OpFunction ...
; CHECK: %slot = OpVariable ...
; CHECK: OpExtInst void _ DebugFunctionDefinition %about %f
; CHECK: OpExtInst void _ DebugScope %about
; CHECK: OpExtInst void _ DebugLine %source i32:5 i32:5 i32:6 i32:6
; CHECK: OpExtInst void _ DebugDeclare %x %slot _

; CASE inlined debug=opencl
define i32 @f(i32 %x) !dbg !3 {
  %a = add i32 %x, 1, !dbg !DILocation(line: 21, scope: !11, inlinedAt: !DILocation(line: 30, scope: !10, inlinedAt: !5))
  ret i32 %a, !dbg !5
}
!10 = distinct !DISubprogram(name: "gone", file: !1, line: 20, spFlags: DISPFlagDefinition | DISPFlagLocalToUnit, unit: !0)
!11 = distinct !DILexicalBlock(scope: !10, file: !1, line: 21, column: 2)
; CHECK: %none = OpExtInst void _ DebugInfoNone
; CHECK: %about = OpExtInst void _ DebugFunction _ _ _ 3 0 _ _ FlagIsDefinition 4 %f
; CHECK: %gone = OpExtInst void _ DebugFunction _ _ _ 20 0 _ _ FlagIsLocal|FlagIsDefinition 0 %none
; CHECK: %block = OpExtInst void _ DebugLexicalBlock _ 21 2 %gone
; CHECK: %outer = OpExtInst void _ DebugInlinedAt 5 %about
; CHECK: %inner = OpExtInst void _ DebugInlinedAt 30 %gone %outer
; CHECK: %f = OpFunction ...
; CHECK: OpExtInst void _ DebugScope %block %inner
; CHECK: OpIAdd ...
; CHECK: OpExtInst void _ DebugScope %about

; CASE values debug=opencl triple=spirv32
define void @f(i32 %x, ptr %p) !dbg !3 {
    #dbg_value(i32 %x, !4, !DIExpression(DW_OP_lit7, DW_OP_minus, DW_OP_stack_value), !5)
    #dbg_value(i64 9, !4, !DIExpression(), !5)
    #dbg_value(double 1.0, !4, !DIExpression(), !5)
    #dbg_value(i32 %x, !4, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_LLVM_fragment, 8, 16), !5)
  %field = getelementptr i32, ptr %p, i32 1
    #dbg_declare(ptr %field, !4, !DIExpression(), !5)
  ret void
}
; CHECK: %seven = OpExtInst void _ DebugOperation Constu 7
; CHECK: %minus = OpExtInst void _ DebugOperation Minus
; CHECK: %less = OpExtInst void _ DebugExpression %seven %minus _
; CHECK: %part = OpExtInst void _ DebugOperation Fragment 8 16
; CHECK: %onlyPart = OpExtInst void _ DebugExpression %part
; CHECK: %deref = OpExtInst void _ DebugOperation Deref
; CHECK: %pointee = OpExtInst void _ DebugExpression %deref
; CHECK: %x = OpFunctionParameter i32
; CHECK: OpExtInst void _ DebugValue _ %x %less
; CHECK: OpExtInst void _ DebugValue _ i32:9 _
; CHECK: OpExtInst void _ DebugValue _ i32:undef _
; CHECK: OpExtInst void _ DebugValue _ i32:undef %onlyPart
; CHECK: %field = OpPtrAccessChain ...
; CHECK: OpExtInst void _ DebugValue _ %field %pointee
; NOT: OpCapability Float64
; NOT: OpCapability Int64

; CASE not-dominated debug=nonsemantic
define void @f(i1 %c, i32 %x) !dbg !3 {
    #dbg_value(i32 %early, !4, !DIExpression(), !5)
  %early = add i32 %x, 1
  br i1 %c, label %side, label %join, !dbg !5
side:
  %aside = mul i32 %x, 3
  br label %join
join:
  %merged = phi i32 [ %x, %0 ], [ %aside, %side ], !dbg !5
    #dbg_value(i32 %aside, !4, !DIExpression(), !5)
    #dbg_value(i32 %early, !4, !DIExpression(), !5)
  ret void
}
; CHECK: OpExtInst void _ DebugValue _ i32:undef _
; CHECK: %early = OpIAdd ...
; CHECK: OpPhi ...
; CHECK: OpExtInst void _ DebugValue _ i32:undef _
; CHECK: OpExtInst void _ DebugValue _ %early _

; CASE abort debug=nonsemantic ext=SPV_KHR_abort
define void @f() !dbg !3 {
  call void @llvm.trap(), !dbg !5
  unreachable, !dbg !DILocation(line: 6, scope: !3)
}
; HAS: OpAbortKHR ...

; CASE untyped debug=nonsemantic ext=SPV_KHR_untyped_pointers
define void @f() !dbg !3 {
  %slot = alloca i32, align 4
    #dbg_declare(ptr %slot, !4, !DIExpression(), !5)
  ret void
}
; CHECK: %slot = OpUntypedVariableKHR ...
; CHECK: OpExtInst void _ DebugValue _ %slot _

; CASE place-outside-the-text debug=nonsemantic
define void @f() !dbg !10 {
  ret void, !dbg !DILocation(line: 70, column: 80, scope: !10)
}
!10 = distinct !DISubprogram(name: "f", file: !DIFile(filename: "a", directory: "", source: "one\0Afour\0A"), line: 60, spFlags: DISPFlagDefinition, unit: !0)
; HAS: OpExtInst void _ DebugLine _ i32:2 i32:2 i32:5 i32:5

; CASE shader debug=target triple=spirv-unknown-vulkan1.3-compute
@shared = internal addrspace(3) global i32 undef, !dbg !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "shared", type: !2), expr: !DIExpression())
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" !dbg !3 {
  %slots = alloca [4 x i32], align 4
    #dbg_declare(ptr %slots, !4, !DIExpression(), !5)
  %i = load i32, ptr addrspace(3) @shared, !dbg !5
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  %at = getelementptr [4 x i32], ptr %slots, i32 0, i32 %i
    #dbg_value(ptr %at, !4, !DIExpression(), !5)
  %c = icmp ult i32 %i, 4
  br i1 %c, label %inside, label %done, !dbg !DILocation(line: 8, scope: !3)
inside:
  store i32 1, ptr %at, !dbg !5
  br label %done
done:
  ret void
}
; CHECK: %shared = OpVariable Workgroup*i32 Workgroup
; CHECK: OpExtInst void _ DebugEntryPoint ...
; CHECK: OpExtInst void _ DebugGlobalVariable _ _ _ _ _ _ _ %shared _
; CHECK: %slots = OpVariable _ Function
; CHECK: OpExtInst void _ DebugDeclare _ %slots _
; CHECK: %i = OpLoad i32 %shared
; CHECK: OpExtInst void _ DebugValue _ %i _
; CHECK: OpExtInst void _ DebugLine _ i32:8 ...
; CHECK: OpSelectionMerge ...
