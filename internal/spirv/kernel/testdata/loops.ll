; CASE disable
; CHECK: OpBranch %loop
; CHECK: OpLoopMerge %exit %loop DontUnroll
; CHECK: OpBranchConditional _ %loop %exit
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.unroll.full"}}

; CASE full
; HAS: OpLoopMerge _ _ Unroll
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.full"}}

; CASE count triple=spirv64v1.4
; HAS: OpLoopMerge _ _ PartialCount 4
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}}

; CASE count-before-1.4
; HAS: OpLoopMerge _ _ Unroll
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}}

; CASE count-of-one
; HAS: OpLoopMerge _ _ DontUnroll
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 1}}

; CASE nothing-to-say
; NOT: OpLoopMerge ...
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.ii.count", i32 2}}

; CASE pipelining ext=SPV_INTEL_fpga_loop_controls
; HAS: OpLoopMerge _ _ DependencyLength|InitiationIntervalINTEL|MaxConcurrencyINTEL|PipelineEnableINTEL|LoopCoalesceINTEL|NoFusionINTEL 8 2 3 1 0
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.fusion.disable"},
  !{!"llvm.loop.max_concurrency.count", i32 3},
  !{!"llvm.loop.ii.count", i32 2},
  !{!"llvm.loop.coalesce.enable"},
  !{!"llvm.loop.intel.pipelining.enable", i32 1},
  !{!"llvm.loop.ivdep.safelen", i32 8}}

; CASE trip-counts ext=SPV_INTEL_fpga_loop_controls excuse=OpLoopMerge
; HAS: OpLoopMerge _ _ LoopCountINTEL|MaxReinvocationDelayINTEL 4294967295 4294967295 1 1 12 0 5
define spir_func void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.intel.loopcount_avg", i64 12},
  !{!"llvm.loop.intel.loopcount_max", i64 4294967297},
  !{!"llvm.loop.intel.max_reinvocation_delay.count", i32 5}}

; CASE independent-arrays ext=SPV_INTEL_fpga_loop_controls excuse=OpLoopMerge
; The grammar cannot describe the pairs, so the instruction shows as numbers. The arrays are ids 7 and 8.
; HAS: OpUnknown(246, 10) _ _ 786432 2 7 0 8 3 1
define spir_kernel void @f(i32 %n, ptr addrspace(1) %a, ptr addrspace(1) %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr addrspace(1) %a, i32 %i, !llvm.index.group !1
  %q = getelementptr i32, ptr addrspace(1) %b, i32 %i, !llvm.index.group !{!2, !3}
  %x = load i32, ptr addrspace(1) %p
  store i32 %x, ptr addrspace(1) %q
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.parallel_access_indices", !1},
  !{!"llvm.loop.parallel_access_indices", !2, i32 3},
  !{!"llvm.loop.intel.pipelining.enable", i32 1}}
!1 = distinct !{}
!2 = distinct !{}
!3 = distinct !{}

; CASE shared-exit
; CHECK: OpBranchConditional _ %loop %exit
; CHECK: OpLoopMerge %merge %loop Unroll
; CHECK: %merge = OpLabel
; CHECK: OpBranch %exit
; CHECK: OpPhi i32 i32:0 _ _ %merge
define spir_func i32 @f(i1 %any, i32 %n) {
entry:
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  %last = phi i32 [ 0, %entry ], [ %next, %loop ]
  ret i32 %last
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}

; CASE endless
; NOT: OpLoopMerge ...
; NOT: OpExtension ...
define spir_func void @f(ptr %p) {
entry:
  br label %loop
loop:
  store volatile i32 1, ptr %p
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; CASE endless-unstructured ext=SPV_INTEL_unstructured_loop_controls
; CHECK: OpLoopControlINTEL 2
; CHECK: OpBranch _
define spir_func void @f(ptr %p) {
entry:
  br label %loop
loop:
  store volatile i32 1, ptr %p
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
