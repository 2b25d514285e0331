; CASE printf-from-global-memory ext=SPV_EXT_relaxed_printf_string_address_space
; HAS: OpExtension "SPV_EXT_relaxed_printf_string_address_space"
; HAS: OpExtInst i32 OpenCL.std printf _ i32:1
declare spir_func i32 @printf(ptr addrspace(1), ...)
define spir_func void @f(ptr addrspace(1) %format) {
  %n = call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format, i32 1)
  ret void
}

; CASE integer-dot-products ext=SPV_KHR_integer_dot_product
; HAS: OpCapability DotProductInput4x8BitKHR
; CHECK: %unsigned = OpFunctionParameter 4xi8
; CHECK: %signed = OpFunctionParameter 4xi8
; CHECK: OpSUDotKHR i32 %signed %unsigned
; CHECK: OpUDotAccSatKHR i32 i32:1 i32:2 i32:3 _
declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32, i32, i32)
define spir_func void @f(<4 x i8> %u, <4 x i8> %s) {
  %a = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %u, <4 x i8> %s)
  %b = call spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32 1, i32 2, i32 3)
  ret void
}

; CASE groups ext=SPV_KHR_uniform_group_instructions,SPV_INTEL_split_barrier,SPV_INTEL_subgroups
; CHECK: OpGroupIMulKHR i32 i32:2 ExclusiveScan i32:5
; CHECK: OpControlBarrierArriveINTEL i32:2 i32:2 i32:260
; CHECK: OpSubgroupShuffleINTEL i32 i32:5 i32:1
declare spir_func i32 @_Z29work_group_scan_exclusive_muli(i32)
declare spir_func void @_Z31intel_work_group_barrier_arrivej(i32)
declare spir_func i32 @_Z23intel_sub_group_shuffleij(i32, i32)
define spir_func void @f() {
  %a = call spir_func i32 @_Z29work_group_scan_exclusive_muli(i32 5)
  call spir_func void @_Z31intel_work_group_barrier_arrivej(i32 1)
  %b = call spir_func i32 @_Z23intel_sub_group_shuffleij(i32 5, i32 1)
  ret void
}

; CASE float-atomics ext=SPV_EXT_shader_atomic_float_add,SPV_EXT_shader_atomic_float16_add,SPV_EXT_shader_atomic_float_min_max
; HAS: OpCapability AtomicFloat16AddEXT
; HAS: OpCapability AtomicFloat64MinMaxEXT
; CHECK: %negated = OpFNegate f16 _
; CHECK: OpAtomicFAddEXT f16 _ i32:1 i32:528 %negated
; CHECK: OpAtomicFMaxEXT f64 _ i32:0 i32:0 f64:1
declare spir_func half @_Z16atomic_fetch_subPU3AS1VU7_AtomicDhDh(ptr addrspace(1), half)
define spir_func void @f(ptr addrspace(1) %p, half %x) {
  %a = call spir_func half @_Z16atomic_fetch_subPU3AS1VU7_AtomicDhDh(ptr addrspace(1) %p, half %x)
  %b = atomicrmw fmax ptr addrspace(1) %p, double 1.0 monotonic
  ret void
}
