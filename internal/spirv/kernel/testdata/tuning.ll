; CASE kernel-attributes ext=SPV_INTEL_kernel_attributes
; HAS: OpExecutionMode _ MaxWorkgroupSizeINTEL 8 4 1
; HAS: OpExecutionMode _ MaxWorkDimINTEL 2
; HAS: OpExecutionMode _ NoGlobalOffsetINTEL
; HAS: OpExecutionMode _ NumSIMDWorkitemsINTEL 4
; HAS: OpExecutionMode _ SchedulerTargetFmaxMhzINTEL 480
; HAS: OpExecutionMode _ StreamingInterfaceINTEL 1
; HAS: OpExecutionMode _ RegisterMapInterfaceINTEL 0
define spir_kernel void @k() !max_work_group_size !{i32 8, i32 4} !max_global_work_dim !{i32 2} !no_global_work_offset !{}
    !num_simd_work_items !{i32 4} !scheduler_target_fmax_mhz !{i32 480} !ip_interface !{!"streaming", !"stall_free_return"} {
  ret void
}
define spir_kernel void @mapped() !ip_interface !{!"csr"} {
  ret void
}

; CASE hints-are-dropped
; NOT: OpExtension ...
; NOT: OpExecutionMode ...
; NOT: OpDecorate ...
define spir_kernel void @k(ptr addrspace(1) %p) "VCFunction" !max_work_group_size !{i32 8} !stall_free !{i32 1} !loop_fuse !{i32 1, i32 0}
    !MaximumRegisters !{i32 128} !kernel_arg_buffer_location !{i32 1} !kernel_arg_runtime_aligned !{i1 true} {
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 5896, i32 4}

; CASE a-mode-with-meaning
define spir_kernel void @k() { ; ERROR: requires the following SPIR-V extension: SPV_INTEL_vector_compute
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 5618, i32 256}

; CASE functions ext=SPV_INTEL_fpga_cluster_attributes,SPV_INTEL_fpga_dsp_control,SPV_INTEL_fpga_invocation_pipelining_attributes
; HAS: OpDecorate %f StallFreeINTEL
; HAS: OpDecorate %f MathOpDSPModeINTEL 2 1
; HAS: OpDecorate %f InitiationIntervalINTEL 3
; HAS: OpDecorate %f MaxConcurrencyINTEL 0
; HAS: OpDecorate %f PipelineEnableINTEL 1
; NOT: OpDecorate %f StallEnableINTEL
define spir_func void @f() !stall_enable !{i32 0} !stall_free !{i32 1} !prefer_dsp !{i32 2} !propagate_dsp_preference !{i32 1}
    !initiation_interval !{i32 3} !max_concurrency !{i32 0} !pipeline_kernel !{i32 1} {
  ret void
}

; CASE loop-fuse ext=SPV_INTEL_loop_fuse excuse=OpDecorate
; HAS: OpDecorate _ FuseLoopsInFunctionINTEL 3 1
define spir_func void @f() !loop_fuse !{i32 3, i32 1} {
  ret void
}

; CASE arguments ext=SPV_INTEL_fpga_buffer_location,SPV_INTEL_runtime_aligned,SPV_INTEL_fpga_argument_interfaces
; CHECK: %a = OpFunctionParameter _
; CHECK: %b = OpFunctionParameter _
; HAS: OpDecorate %a BufferLocationINTEL 2
; HAS: OpDecorate %a ConduitKernelArgumentINTEL
; HAS: OpDecorate %b FuncParamAttr RuntimeAlignedINTEL
; NOT: OpDecorate %a StableKernelArgumentINTEL
; NOT: OpDecorate %a FuncParamAttr _
; NOT: OpDecorate %b BufferLocationINTEL _
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b) !kernel_arg_buffer_location !{i32 2, i32 -1}
    !kernel_arg_runtime_aligned !{i1 false, i1 true} !spirv.ParameterDecorations !{!{!{i32 6175, i32 1}, !{i32 6183, i32 0}}, !{}} {
  ret void
}

; CASE registers ext=SPV_INTEL_maximum_registers
; HAS: OpExecutionMode _ MaximumRegistersINTEL 128
; HAS: OpExecutionMode _ NamedMaximumRegistersINTEL AutoINTEL
; HAS: OpExecutionModeId _ MaximumRegistersIdINTEL i32:256
define spir_kernel void @literal() !MaximumRegisters !{i32 128} {
  ret void
}
define spir_kernel void @named() !MaximumRegisters !{!"AutoINTEL"} {
  ret void
}
define spir_kernel void @constant() !MaximumRegisters !{!{i32 256}} {
  ret void
}

; CASE register-file
; HAS: OpDecorate _ UserSemantic "num-thread-per-eu 4"
define spir_kernel void @k() !RegisterAllocMode !{i32 2} {
  ret void
}

; CASE primary-subgroup-size ext=SPV_INTEL_subgroup_requirements excuse=6445
; HAS: OpExecutionMode _ NamedSubgroupSizeINTEL 0
; NOT: OpExecutionMode _ SubgroupSize _
define spir_kernel void @k() !intel_reqd_sub_group_size !{i32 -1} {
  ret void
}

; CASE primary-subgroup-size-without
define spir_kernel void @k() !intel_reqd_sub_group_size !{i32 -1} { ; ERROR: SPV_INTEL_subgroup_requirements
  ret void
}

; CASE io-pipe ext=SPV_INTEL_io_pipes
; HAS: OpDecorate _ IOPipeStorageINTEL 0
@storage = addrspace(1) global { i32, i32, i32 } { i32 4, i32 4, i32 0 }, !io_pipe_id !{i32 0}

; CASE io-pipe-without
@storage = addrspace(1) global i32 0, !io_pipe_id !{i32 1} ; ERROR: io_pipes

; CASE host-access ext=SPV_INTEL_global_variable_host_access,SPV_INTEL_global_variable_fpga_decorations
; HAS: OpDecorate %v HostAccessINTEL ReadINTEL "counter"
; HAS: OpDecorate %v ImplementInRegisterMapINTEL 1
@v = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6188, i32 1, !"counter"}, !{i32 6191, i1 true}}

; CASE host-access-by-the-earlier-numbers ext=SPV_INTEL_global_variable_decorations excuse=6146
; HAS: OpDecorate %v HostAccessV1INTEL 2 "counter"
; HAS: OpDecorate %v InitModeV1INTEL 1
; HAS: OpDecorate %v ImplementInCSRINTEL 1
@v = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6147, i32 2, !"counter"}, !{i32 6148, i32 1}, !{i32 6149, i1 true}}

; CASE host-access-without
@v = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6147, i32 2, !"counter"}} ; ERROR: SPV_INTEL_global_variable_decorations
