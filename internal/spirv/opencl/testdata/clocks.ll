declare spir_func i64 @_Z17clock_read_devicev()
declare spir_func i64 @_Z21clock_read_work_groupv()
declare spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv()

; CASE scopes ext=SPV_KHR_shader_clock
; HAS: OpExtension "SPV_KHR_shader_clock"
; CHECK: OpReadClockKHR i64 i32:1
; CHECK: OpReadClockKHR i64 i32:2
; CHECK: OpReadClockKHR 2xi32 i32:3
define spir_func void @f() {
  %a = call spir_func i64 @_Z17clock_read_devicev()
  %b = call spir_func i64 @_Z21clock_read_work_groupv()
  %c = call spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv()
  ret void
}

; CASE off
define spir_func void @f() {
  %a = call spir_func i64 @_Z17clock_read_devicev() ; ERROR: clock_read_device: the builtin requires the following SPIR-V extension: SPV_KHR_shader_clock
  ret void
}

; CASE unused-is-not-declared ext=SPV_KHR_shader_clock
; NOT: OpExtension _
