declare spir_func void @_Z29__spirv_ReadPipeBlockingINTEL8ocl_pipePU3AS4iii(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32)
declare spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32)
define spir_func void @f(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out, ptr addrspace(4) %p) {

; CASE intel ext=SPV_INTEL_blocking_pipes
; HAS: OpExtension "SPV_INTEL_blocking_pipes"
; CHECK: OpReadPipeBlockingINTEL _ _ i32:4 i32:2
; CHECK: OpWritePipeBlockingINTEL _ _ i32:8 i32:4
  call spir_func void @_Z29__spirv_ReadPipeBlockingINTEL8ocl_pipePU3AS4iii(target("spirv.Pipe", 0) %in, ptr addrspace(4) %p, i32 4, i32 2)
  call spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 8, i32 4)
  ret void
}

; CASE altera ext=SPV_ALTERA_blocking_pipes
; HAS: OpExtension "SPV_ALTERA_blocking_pipes"
; NOT: OpExtension "SPV_INTEL_blocking_pipes"
  call spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 8, i32 4)
  ret void
}

; CASE off
  call spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 8, i32 4) ; ERROR: _blocking_pipes
  ret void
}
