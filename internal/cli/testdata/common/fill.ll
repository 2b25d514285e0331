target triple = "spirv64-unknown-unknown"

define spir_kernel void @fill(ptr addrspace(1) %out, i32 %value) {
  store i32 %value, ptr addrspace(1) %out, align 4
  ret void
}
