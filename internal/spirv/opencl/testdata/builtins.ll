; CASE signs-and-splats
; CHECK: OpExtInst i32 OpenCL.std u_max _ _
; CHECK: %bound = OpCompositeConstruct 2xi32 %x %x
; CHECK: OpExtInst 2xi32 OpenCL.std s_max _ %bound
declare spir_func i32 @_Z3maxjj(i32, i32)
declare spir_func <2 x i32> @_Z3maxDv2_ii(<2 x i32>, i32)
define spir_func void @f(i32 %x, <2 x i32> %v) {
  %a = call spir_func i32 @_Z3maxjj(i32 %x, i32 %x)
  %b = call spir_func <2 x i32> @_Z3maxDv2_ii(<2 x i32> %v, i32 %x)
  ret void
}

; CASE conversions
; CHECK: %a = OpSConvert i8 _
; CHECK: OpSatConvertSToU i32 _
; CHECK: %c = OpConvertFToU i16 _
; HAS: OpDecorate %a SaturatedConversion
; HAS: OpDecorate %c SaturatedConversion
; HAS: OpDecorate %c FPRoundingMode RTP
declare spir_func i8 @_Z16convert_char_sati(i32)
declare spir_func i32 @_Z16convert_uint_sati(i32)
declare spir_func i16 @_Z22convert_ushort_sat_rtpf(float)
define spir_func void @f(i32 %x, float %y) {
  %a = call spir_func i8 @_Z16convert_char_sati(i32 %x)
  %b = call spir_func i32 @_Z16convert_uint_sati(i32 %x)
  %c = call spir_func i16 @_Z22convert_ushort_sat_rtpf(float %y)
  ret void
}

; CASE halves
; CHECK: OpExtInst 3xf32 OpenCL.std vloada_halfn i64:1 _ 3
; CHECK: OpExtInst void OpenCL.std vstore_halfn_r _ i64:2 _ RTZ
declare spir_func <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64, ptr addrspace(1))
declare spir_func void @_Z16vstore_half3_rtzDv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))
define spir_func void @f(ptr addrspace(1) %p) {
  %v = call spir_func <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64 1, ptr addrspace(1) %p)
  call spir_func void @_Z16vstore_half3_rtzDv3_fmPU3AS1Dh(<3 x float> %v, i64 2, ptr addrspace(1) %p)
  ret void
}

; CASE dimensions-past-the-third
; CHECK: OpReturnValue i64:1
; NOT: OpLoad ...
declare spir_func i64 @_Z14get_local_sizej(i32)
define spir_func i64 @f() {
  %n = call spir_func i64 @_Z14get_local_sizej(i32 3)
  ret i64 %n
}

; CASE orders-and-scopes
; CHECK: OpAtomicUMin i32 _ i32:2 i32:260 i32:9
; CHECK: OpAtomicIAdd i32 _ i32:1 i32:0 i32:9
; CHECK: OpControlBarrier i32:2 i32:2 i32:2320
declare spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS3VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(3), i32, i32, i32)
declare spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3), i32)
declare spir_func void @_Z7barrierj(i32)
define spir_func void @f(ptr addrspace(3) %p) {
  %a = call spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS3VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(3) %p, i32 9, i32 3, i32 1)
  %b = call spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) %p, i32 9)
  call spir_func void @_Z7barrierj(i32 5)
  ret void
}

; CASE channel-codes
; CHECK: %order = OpImageQueryOrder i32 _
; CHECK: OpIAdd i32 %order i32:4272
declare spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
define spir_func i32 @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %order = call spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  ret i32 %order
}

; CASE the-programs-own-overloads
; HAS: OpDecorate _ LinkageAttributes "_Z3maxiii" Import
; HAS: OpDecorate _ LinkageAttributes "sqrt" Import
declare spir_func i32 @_Z3maxiii(i32, i32, i32)
declare spir_func float @sqrt(float)
define spir_func void @f() {
  %a = call spir_func i32 @_Z3maxiii(i32 1, i32 2, i32 3)
  %b = call spir_func float @sqrt(float 1.0)
  ret void
}

; CASE wrong-declaration
declare spir_func i64 @_Z13get_global_idj()
define spir_func void @f() {
  %id = call spir_func i64 @_Z13get_global_idj() ; ERROR: get_global_id takes 1 argument, not 0
  ret void
}

; CASE instructions-by-name
; CHECK: OpGroupIAdd i32 i32:2 InclusiveScan i32:7
; CHECK: %nan = OpIsNan 2xbool _
; CHECK: OpSelect 2xi8 %nan 2xi8:{1,1} 2xi8:null
; CHECK: %sum = OpIAddCarry {i32,i32} i32:1 i32:2
; CHECK: OpStore _ %sum
declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32)
declare spir_func <2 x i8> @_Z13__spirv_IsNanDv2_f(<2 x float>)
declare spir_func void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }), i32, i32)
define spir_func void @f(<2 x float> %v, ptr %out) {
  %a = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 1, i32 7)
  %b = call spir_func <2 x i8> @_Z13__spirv_IsNanDv2_f(<2 x float> %v)
  call spir_func void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }) %out, i32 1, i32 2)
  ret void
}

; CASE literal-operand-is-variable
declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32)
define spir_func void @f(i32 %operation) {
  %a = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 %operation, i32 7) ; ERROR: GroupOperation (argument 2) must be an integer constant
  ret void
}

; CASE structure-is-not-callable
declare spir_func void @__spirv_Return()
define spir_func void @f() {
  call spir_func void @__spirv_Return() ; ERROR: OpReturn cannot be called
  ret void
}

; CASE a-pointer-that-is-a-pipe
; HAS: %pipe = OpTypePipe WriteOnly
; CHECK: OpFunctionParameter %pipe
declare spir_func i32 @__write_pipe_2(ptr addrspace(1), ptr addrspace(4), i32, i32)
define spir_func void @f(ptr addrspace(1) %pipe, ptr addrspace(4) %p) {
  %status = call spir_func i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr addrspace(4) %p, i32 4, i32 4)
  ret void
}

; CASE a-pointer-that-is-no-known-image
declare spir_func <4 x float> @__spirv_ImageRead(ptr addrspace(1), i32)
define spir_func void @f(ptr addrspace(1) %image) {
  %texel = call spir_func <4 x float> @__spirv_ImageRead(ptr addrspace(1) %image, i32 0) ; ERROR: an image is needed here
  ret void
}

; CASE specialized-composites
; CHECK: %flag = OpSpecConstantTrue bool
; CHECK: %n = OpSpecConstant i8 4
; CHECK: OpSpecConstantComposite {i8,i8} %n i8:1
; CHECK: OpCompositeConstruct {i8,i8} %n _
declare spir_func i1 @_Z20__spirv_SpecConstantib(i32, i1)
declare spir_func i8 @_Z20__spirv_SpecConstantic(i32, i8)
declare spir_func { i8, i8 } @_Z29__spirv_SpecConstantCompositecc(i8, i8)
define spir_func void @f(ptr %p) {
  %flag = call spir_func i1 @_Z20__spirv_SpecConstantib(i32 0, i1 true)
  %byte = zext i1 %flag to i8
  %n = call spir_func i8 @_Z20__spirv_SpecConstantic(i32 1, i8 4)
  %constant = call spir_func { i8, i8 } @_Z29__spirv_SpecConstantCompositecc(i8 %n, i8 1)
  store { i8, i8 } %constant, ptr %p
  %computed = call spir_func { i8, i8 } @_Z29__spirv_SpecConstantCompositecc(i8 %n, i8 %byte)
  ret void
}
