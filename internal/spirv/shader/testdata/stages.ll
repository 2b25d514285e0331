; Entry points, their interfaces, and what each stage may do.
@sink = internal addrspace(10) global float 0.0
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" }
attributes #1 = { "hlsl.shader"="vertex" }
attributes #2 = { "hlsl.shader"="pixel" }

; CASE compute triple=spirv-unknown-vulkan1.3 ext=SPV_KHR_maximal_reconvergence
@ids = external addrspace(7) constant <3 x i32>, !spirv.Decorations !{!{i32 11, i32 28}}
define void @main() #0 {
  %x = call i32 @llvm.spv.thread.id.i32(i32 0)
  %same = load <3 x i32>, ptr addrspace(7) @ids
  ret void
}
; HAS: OpEntryPoint GLCompute _ "main" _
; HAS: OpExecutionMode _ LocalSize 8 4 1
; HAS: OpExecutionMode _ MaximallyReconvergesKHR
; HAS: OpExtension "SPV_KHR_maximal_reconvergence"

; CASE two-stages-share-a-function triple=spirv-unknown-vulkan1.3
@position = external addrspace(8) global <4 x float>, !spirv.Decorations !{!{i32 11, i32 0}}
@depth = external addrspace(8) global float, !spirv.Decorations !{!{i32 11, i32 22}}
define internal float @lane() noinline {
  %i = call i32 @llvm.spv.subgroup.local.invocation.id()
  %x = uitofp i32 %i to float
  ret float %x
}
define void @vs() #1 {
  %x = call float @lane()
  store float %x, ptr addrspace(8) getelementptr (i8, ptr addrspace(8) @position, i32 12)
  ret void
}
define void @ps() #2 {
  %x = call float @lane()
  store float %x, ptr addrspace(8) @depth
  ret void
}
; HAS: OpEntryPoint Vertex _ "vs" ...
; HAS: OpEntryPoint Fragment %ps "ps" ...
; HAS: OpExecutionMode %ps OriginUpperLeft
; HAS: OpExecutionMode %ps DepthReplacing
; NOT: OpExecutionMode _ MaximallyReconvergesKHR

; CASE discard-demotes triple=spirv-unknown-vulkan1.3
define void @main() #2 {
  call void @llvm.spv.discard()
  store float 1.0, ptr addrspace(10) @sink
  ret void
}
; CHECK: OpDemoteToHelperInvocation
; CHECK: OpStore ...

; CASE discard-kills-in-old-versions triple=spirv-unknown-vulkan1.1
define void @main() #2 {
entry:
  br label %loop
loop:
  %x = load volatile float, ptr addrspace(10) @sink
  %c = fcmp olt float %x, 0.0
  br i1 %c, label %clip, label %done
clip:
  call void @llvm.spv.discard()
  br label %loop
done:
  ret void
}
; HAS: OpKill

; CASE derivatives-in-compute triple=spirv-unknown-vulkan1.3 ext=SPV_KHR_compute_shader_derivatives
define void @main() #0 {
  %d = call half @llvm.spv.ddx.fine.f16(half 1.0)
  ret void
}
; HAS: OpExecutionMode _ DerivativeGroupQuadsKHR
; HAS: OpDPdxFine f32 _

; CASE hints triple=spirv-unknown-vulkan1.3
define void @main() #0 {
entry:
  %x = call i32 @llvm.spv.thread.id.i32(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %x
  br i1 %hit, label %done, label %latch, !hlsl.controlflow.hint !{!"hlsl.controlflow.hint", i32 1}
latch:
  %next = add i32 %i, 1
  br label %loop, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
; CHECK: OpLoopMerge _ _ DontUnroll
; CHECK: OpSelectionMerge _ DontFlatten

; CASE precise-arithmetic triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %x = load float, ptr addrspace(10) @sink
  %exact = fmul float %x, %x
  %loose = fadd reassoc float %exact, %x
  ret void
}
; HAS: %exact = OpFMul ...
; HAS: OpDecorate %exact NoContraction
; HAS: %loose = OpFAdd ...
; NOT: OpDecorate %loose NoContraction

; CASE specialization-and-push-constants triple=spirv-unknown-vulkan1.0
@push = external addrspace(13) global { i32, <2 x float> }
declare i1 @_Z20__spirv_SpecConstantib(i32, i1)
define void @main() #1 {
  %on = call i1 @_Z20__spirv_SpecConstantib(i32 4, i1 true)
  %y = load float, ptr addrspace(13) getelementptr (i8, ptr addrspace(13) @push, i32 12)
  %z = select i1 %on, float %y, float 0.0
  store float %z, ptr addrspace(10) @sink
  ret void
}
; HAS: OpDecorate _ SpecId 4
; HAS: OpSpecConstantTrue bool
; HAS: OpAccessChain PushConstant*f32 _ i32:1 i32:1

; CASE a-barrier-in-a-vertex-shader triple=spirv-unknown-vulkan1.3
define void @main() #1 {
  call void @llvm.spv.group.memory.barrier.with.group.sync() ; ERROR: only for a compute shader
  ret void
}

; CASE a-wave-before-vulkan-1.1 triple=spirv-unknown-vulkan1.0
define void @main() #0 {
  %first = call i1 @llvm.spv.wave.is.first.lane() ; ERROR: requires SPIR-V 1.3
  ret void
}

; CASE a-built-in-of-the-wrong-type triple=spirv-unknown-vulkan1.3
@position = external addrspace(8) global float, !spirv.Decorations !{!{i32 11, i32 0}} ; ERROR: must have type <4 x float>
define void @main() #1 {
  store float 1.0, ptr addrspace(8) @position
  ret void
}

; CASE overlapping-locations triple=spirv-unknown-vulkan1.3
@rows = external addrspace(8) global [2 x <4 x float>], !spirv.Decorations !{!{i32 30, i32 0}}
@other = external addrspace(8) global float, !spirv.Decorations !{!{i32 30, i32 1}} ; ERROR: location 1
define void @main() #1 {
  store float 1.0, ptr addrspace(8) @rows
  store float 1.0, ptr addrspace(8) @other
  ret void
}

; CASE no-numthreads triple=spirv-unknown-vulkan1.3
define void @main() "hlsl.shader"="compute" { ; ERROR: numthreads
  ret void
}

; CASE another-stage triple=spirv-unknown-vulkan1.3
define void @main() "hlsl.shader"="mesh" { ; ERROR: is a mesh shader
  ret void
}

; CASE recursion triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  call void @even()
  ret void
}
define internal void @even() {
  call void @odd()
  ret void
}
define internal void @odd() {
  call void @even() ; ERROR: recursive: @even calls @odd calls @even
  ret void
}

; CASE an-undefined-function triple=spirv-unknown-vulkan1.3
declare void @elsewhere()
define void @main() #0 {
  call void @elsewhere() ; ERROR: is not defined
  ret void
}

; CASE a-pointer-from-an-integer triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %i = call i64 @llvm.spv.thread.id.i64(i32 0)
  %p = inttoptr i64 %i to ptr addrspace(3) ; ERROR: addresses are logical
  store i32 1, ptr addrspace(3) %p
  ret void
}

; CASE initialized-workgroup-memory triple=spirv-unknown-vulkan1.3
@shared = internal addrspace(3) global i32 7 ; ERROR: only to zero
define void @main() #0 {
  store i32 1, ptr addrspace(3) @shared
  ret void
}

; CASE a-library triple=spirv-unknown-vulkan1.3-library excuse=Linkage
define float @twice(float %x) {
  %y = fadd float %x, %x
  ret float %y
}
; HAS: OpDecorate _ LinkageAttributes "twice" Export
