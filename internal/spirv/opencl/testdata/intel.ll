; CASE blocks ext=SPV_INTEL_subgroups
; CHECK: %p = OpFunctionParameter CrossWorkgroup*i16
; CHECK: %x = OpSubgroupBlockReadINTEL 4xi16 %p
; CHECK: OpSubgroupBlockWriteINTEL %p %x
; CHECK: %y = OpSubgroupImageBlockReadINTEL i32 %image 2xi32:null
; CHECK: OpSubgroupImageBlockWriteINTEL %image 2xi32:null %y
declare <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1))
declare void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1), <4 x i16>)
declare i32 @_Z26intel_sub_group_block_read14ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>)
declare void @_Z27intel_sub_group_block_write14ocl_image2d_rwDv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>, i32)
define spir_kernel void @k(ptr addrspace(1) %p, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image) {
  %x = call <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1) %p)
  call void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1) %p, <4 x i16> %x)
  %y = call i32 @_Z26intel_sub_group_block_read14ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> zeroinitializer)
  call void @_Z27intel_sub_group_block_write14ocl_image2d_rwDv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> zeroinitializer, i32 %y)
  ret void
}

; CASE blocks-without
declare i32 @_Z26intel_sub_group_block_readPU3AS1Kj(ptr addrspace(1))
define spir_func i32 @f(ptr addrspace(1) %p) {
  %x = call i32 @_Z26intel_sub_group_block_readPU3AS1Kj(ptr addrspace(1) %p) ; ERROR: SPV_INTEL_subgroups
  ret i32 %x
}

; CASE prefetch ext=SPV_INTEL_subgroup_buffer_prefetch
; HAS: OpSubgroupBlockPrefetchINTEL _ i32:32
declare void @_Z35intel_sub_group_block_prefetch_us16PU3AS1Kt(ptr addrspace(1))
define spir_func void @f(ptr addrspace(1) %p) {
  call void @_Z35intel_sub_group_block_prefetch_us16PU3AS1Kt(ptr addrspace(1) %p)
  ret void
}

; CASE media-blocks ext=SPV_INTEL_media_block_io
; CHECK: %image = OpFunctionParameter _
; CHECK: %x = OpSubgroupImageMediaBlockReadINTEL i8 %image 2xi32:null i32:16 i32:1
; CHECK: OpSubgroupImageMediaBlockWriteINTEL %image 2xi32:null i32:16 i32:1 %x
declare i8 @_Z35intel_sub_group_media_block_read_ucDv2_iii14ocl_image2d_rw(<2 x i32>, i32, i32, ptr addrspace(1))
declare void @_Z36intel_sub_group_media_block_write_ucDv2_iiih14ocl_image2d_rw(<2 x i32>, i32, i32, i8, ptr addrspace(1))
define spir_kernel void @k(ptr addrspace(1) %image) {
  %x = call i8 @_Z35intel_sub_group_media_block_read_ucDv2_iii14ocl_image2d_rw(<2 x i32> zeroinitializer, i32 16, i32 1, ptr addrspace(1) %image)
  call void @_Z36intel_sub_group_media_block_write_ucDv2_iiih14ocl_image2d_rw(<2 x i32> zeroinitializer, i32 16, i32 1, i8 %x, ptr addrspace(1) %image)
  ret void
}

; CASE blocks-in-two-dimensions ext=SPV_INTEL_2d_block_io
; HAS: OpCapability Subgroup2DBlockTransposeINTEL
; HAS: OpSubgroup2DBlockLoadTransposeINTEL i32:4 i32:8 i32:16 i32:1 _ i32:64 i32:64 i32:64 2xi32:null _
declare void @__spirv_Subgroup2DBlockLoadTransposeINTEL(i32, i32, i32, i32, ptr addrspace(1), i32, i32, i32, <2 x i32>, ptr)
define spir_func void @f(ptr addrspace(1) %from, ptr %to) {
  call void @__spirv_Subgroup2DBlockLoadTransposeINTEL(i32 4, i32 8, i32 16, i32 1, ptr addrspace(1) %from, i32 64, i32 64, i32 64, <2 x i32> zeroinitializer, ptr %to)
  ret void
}

; CASE matrices ext=SPV_INTEL_subgroup_matrix_multiply_accumulate,SPV_INTEL_subgroup_matrix_multiply_accumulate_float4,SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate excuse=6263
; HAS: OpSubgroupMatrixMultiplyAccumulateINTEL f32 i32:32 _ _ _ MatrixAPackedFloat8E4M3INTEL|MatrixBPackedFloat8E5M2INTEL
; HAS: OpSubgroupScaledMatrixMultiplyAccumulateINTEL f32 i32:64 _ _ _ i8:1 i8:2 MatrixAPackedFloat4E2M1INTEL|ScaleAFloat8E8M0INTEL
declare float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32, i16, <8 x i32>, float, i32)
declare float @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32, i16, <8 x i32>, float, i8, i8, i32)
define spir_func float @f(i16 %a, <8 x i32> %b, float %c) {
  %x = call float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32 32, i16 %a, <8 x i32> %b, float %c, i32 u0x24000)
  %y = call float @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32 64, i16 %a, <8 x i32> %b, float %x, i8 1, i8 2, i32 u0x140000)
  ret float %y
}

; CASE matrices-without-float4 ext=SPV_INTEL_subgroup_matrix_multiply_accumulate
declare float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32, i16, <8 x i32>, float, i32)
define spir_func float @f(i16 %a, <8 x i32> %b, float %c) {
  %x = call float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32 64, i16 %a, <8 x i32> %b, float %c, i32 u0x40000) ; ERROR: accumulate_float4
  ret float %x
}

; CASE device-barrier ext=SPV_INTEL_device_barrier excuse=6185
; HAS: OpCapability DeviceBarrierINTEL
; HAS: OpControlBarrier i32:1 i32:1 i32:520
declare void @__spirv_ControlBarrier(i32, i32, i32)
define spir_func void @f() {
  call void @__spirv_ControlBarrier(i32 1, i32 1, i32 520)
  ret void
}

; CASE work-group-barrier ext=SPV_INTEL_device_barrier
; NOT: OpExtension ...
declare void @__spirv_ControlBarrier(i32, i32, i32)
define spir_func void @f() {
  call void @__spirv_ControlBarrier(i32 2, i32 1, i32 520)
  ret void
}

; CASE device-barrier-is-valid ext=SPV_INTEL_device_barrier excuse=6185
; HAS: OpDecorate %valid BuiltIn DeviceBarrierValidINTEL
; HAS: OpLoad bool %valid ...
@__spirv_BuiltInDeviceBarrierValidINTEL = external addrspace(1) global i1
define spir_func i1 @f() {
  %valid = load i1, ptr addrspace(1) @__spirv_BuiltInDeviceBarrierValidINTEL
  ret i1 %valid
}

; CASE hardware-thread ext=SPV_INTEL_hw_thread_queries excuse=6134
; HAS: OpDecorate %id BuiltIn GlobalHWThreadIDINTEL
; HAS: OpLoad i32 %id
declare i32 @_Z36__spirv_BuiltInGlobalHWThreadIDINTELv()
define spir_func i32 @f() {
  %id = call i32 @_Z36__spirv_BuiltInGlobalHWThreadIDINTELv()
  ret i32 %id
}

; CASE complex ext=SPV_INTEL_complex_float_mul_div excuse=6414
; HAS: OpComplexFDivINTEL 2xf32 _ _
declare <2 x float> @__spirv_ComplexFDivINTEL(<2 x float>, <2 x float>)
define spir_func <2 x float> @f(<2 x float> %a, <2 x float> %b) {
  %x = call <2 x float> @__spirv_ComplexFDivINTEL(<2 x float> %a, <2 x float> %b)
  ret <2 x float> %x
}

; CASE bindless ext=SPV_INTEL_bindless_images
; HAS: OpConvertHandleToSamplerINTEL sampler i64:42
declare target("spirv.Sampler") @__spirv_ConvertHandleToSamplerINTEL(i64)
define spir_func void @f() {
  %sampler = call target("spirv.Sampler") @__spirv_ConvertHandleToSamplerINTEL(i64 42)
  ret void
}

; CASE tasks ext=SPV_INTEL_task_sequence excuse=function
; CHECK: %tasks = OpTaskSequenceCreateINTEL _ _ 1 0 4 2
; CHECK: OpTaskSequenceAsyncINTEL %tasks i32:5
; CHECK: OpTaskSequenceGetINTEL i32 %tasks
declare target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr, i32, i32, i32, i32)
declare void @__spirv_TaskSequenceAsyncINTEL(target("spirv.TaskSequenceINTEL"), i32)
declare i32 @__spirv_TaskSequenceGetINTEL(target("spirv.TaskSequenceINTEL"))
define spir_func i32 @task(i32 %x) {
  ret i32 %x
}
define spir_func i32 @f() {
  %tasks = call target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr @task, i32 1, i32 0, i32 4, i32 2)
  call void @__spirv_TaskSequenceAsyncINTEL(target("spirv.TaskSequenceINTEL") %tasks, i32 5)
  %x = call i32 @__spirv_TaskSequenceGetINTEL(target("spirv.TaskSequenceINTEL") %tasks)
  ret i32 %x
}

; CASE bfloat16-in-ushort ext=SPV_INTEL_bfloat16_conversion
; CHECK: %narrow = OpConvertFToBF16INTEL 16xi16 _
; CHECK: OpConvertBF16ToFINTEL f32 i16:1
declare <16 x i16> @_Z36intel_convert_bfloat1616_as_ushort16Dv16_f(<16 x float>)
declare float @_Z31intel_convert_as_bfloat16_floatt(i16)
define spir_func float @f(<16 x float> %x) {
  %narrow = call <16 x i16> @_Z36intel_convert_bfloat1616_as_ushort16Dv16_f(<16 x float> %x)
  %wide = call float @_Z31intel_convert_as_bfloat16_floatt(i16 1)
  ret float %wide
}

; CASE motion-through-the-common-stage ext=SPV_INTEL_device_side_avc_motion_estimation excuse=TypeAvc
; CHECK: %common = OpSubgroupAvcImeConvertToMcePayloadINTEL _ _
; CHECK: %set = OpSubgroupAvcMceSetInterShapePenaltyINTEL _ i64:3 %common
; CHECK: %back = OpSubgroupAvcMceConvertToImePayloadINTEL _ %set
; CHECK: OpReturnValue %back
declare target("spirv.AvcImePayloadINTEL") @_Z47intel_sub_group_avc_ime_set_inter_shape_penaltym37ocl_intel_sub_group_avc_ime_payload_t(i64, target("spirv.AvcImePayloadINTEL"))
define spir_func target("spirv.AvcImePayloadINTEL") @f(target("spirv.AvcImePayloadINTEL") %payload) {
  %x = call target("spirv.AvcImePayloadINTEL") @_Z47intel_sub_group_avc_ime_set_inter_shape_penaltym37ocl_intel_sub_group_avc_ime_payload_t(i64 3, target("spirv.AvcImePayloadINTEL") %payload)
  ret target("spirv.AvcImePayloadINTEL") %x
}

; CASE motion-on-an-image-in-old-ir ext=SPV_INTEL_device_side_avc_motion_estimation excuse=must
; HAS: OpCapability SubgroupAvcMotionEstimationIntraINTEL
; HAS: %type = OpTypeAvcSicResultINTEL
; CHECK: %image = OpVmeImageINTEL _ _ _
; CHECK: OpSubgroupAvcSicEvaluateIpeINTEL %type %image _
%opencl.image2d_ro_t = type opaque
%opencl.sampler_t = type opaque
%opencl.intel_sub_group_avc_sic_payload_t = type opaque
%opencl.intel_sub_group_avc_sic_result_t = type opaque
declare %opencl.intel_sub_group_avc_sic_result_t* @_Z36intel_sub_group_avc_sic_evaluate_ipe14ocl_image2d_ro11ocl_sampler37ocl_intel_sub_group_avc_sic_payload_t(%opencl.image2d_ro_t addrspace(1)*, %opencl.sampler_t addrspace(2)*, %opencl.intel_sub_group_avc_sic_payload_t*)
define spir_func void @f(%opencl.image2d_ro_t addrspace(1)* %image, %opencl.sampler_t addrspace(2)* %sampler, %opencl.intel_sub_group_avc_sic_payload_t* %payload) {
  %x = call %opencl.intel_sub_group_avc_sic_result_t* @_Z36intel_sub_group_avc_sic_evaluate_ipe14ocl_image2d_ro11ocl_sampler37ocl_intel_sub_group_avc_sic_payload_t(%opencl.image2d_ro_t addrspace(1)* %image, %opencl.sampler_t addrspace(2)* %sampler, %opencl.intel_sub_group_avc_sic_payload_t* %payload)
  ret void
}
