target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z17clock_read_devicev()

define spir_kernel void @stamp(ptr addrspace(1) %out) {
  %now = call spir_func i64 @_Z17clock_read_devicev()
  store i64 %now, ptr addrspace(1) %out, align 8
  ret void
}
