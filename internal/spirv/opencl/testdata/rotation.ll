declare spir_func half @_Z16sub_group_rotateDhi(half, i32)
declare spir_func i64 @_Z26sub_group_clustered_rotatelij(i64, i32, i32)

; CASE plain-and-clustered ext=SPV_KHR_subgroup_rotate
; HAS: OpExtension "SPV_KHR_subgroup_rotate"
; CHECK: OpGroupNonUniformRotateKHR f16 i32:3 _ %delta
; CHECK: OpGroupNonUniformRotateKHR i64 i32:3 _ %delta i32:8
define spir_func void @f(half %x, i64 %y, i32 %delta) {
  %a = call spir_func half @_Z16sub_group_rotateDhi(half %x, i32 %delta)
  %b = call spir_func i64 @_Z26sub_group_clustered_rotatelij(i64 %y, i32 %delta, i32 8)
  ret void
}

; CASE variable-cluster ext=SPV_KHR_subgroup_rotate
define spir_func void @f(i32 %n) {
  %b = call spir_func i64 @_Z26sub_group_clustered_rotatelij(i64 1, i32 1, i32 %n) ; ERROR: the cluster size (argument 3) must be an integer constant
  ret void
}

; CASE odd-cluster ext=SPV_KHR_subgroup_rotate
define spir_func void @f() {
  %b = call spir_func i64 @_Z26sub_group_clustered_rotatelij(i64 1, i32 1, i32 6) ; ERROR: must be a power of two, not 6
  ret void
}

; CASE off
define spir_func void @f(half %x) {
  %a = call spir_func half @_Z16sub_group_rotateDhi(half %x, i32 1) ; ERROR: SPV_KHR_subgroup_rotate
  ret void
}

; CASE old-version ext=SPV_KHR_subgroup_rotate triple=spirv64v1.2
define spir_func void @f(half %x) {
  %a = call spir_func half @_Z16sub_group_rotateDhi(half %x, i32 1) ; ERROR: requires SPIR-V 1.3
  ret void
}
