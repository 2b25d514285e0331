; y[i] = a * x[i] + y[i], as an OpenCL kernel.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @saxpy(float %a, ptr addrspace(1) %x, ptr addrspace(1) %y) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %x.i = getelementptr inbounds float, ptr addrspace(1) %x, i64 %i
  %y.i = getelementptr inbounds float, ptr addrspace(1) %y, i64 %i
  %xi = load float, ptr addrspace(1) %x.i, align 4
  %yi = load float, ptr addrspace(1) %y.i, align 4
  %sum = call float @llvm.fmuladd.f32(float %a, float %xi, float %yi)
  store float %sum, ptr addrspace(1) %y.i, align 4
  ret void
}
