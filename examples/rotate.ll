; Each lane of a subgroup takes its neighbour's value.
; Compile it with --ext SPV_KHR_subgroup_rotate, or with --emulate.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z16sub_group_rotateii(i32, i32) convergent

define spir_kernel void @rotate(ptr addrspace(1) %values) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr inbounds i32, ptr addrspace(1) %values, i64 %i
  %mine = load i32, ptr addrspace(1) %place, align 4
  %theirs = call spir_func i32 @_Z16sub_group_rotateii(i32 %mine, i32 1)
  store i32 %theirs, ptr addrspace(1) %place, align 4
  ret void
}
