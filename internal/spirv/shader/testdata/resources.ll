; Bindings, and the layout of buffers.
%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%Counter = type target("spirv.VulkanBuffer", i32, 12, 1)
%Image = type target("spirv.Image", float, 1, 2, 0, 0, 1, 0)
@name = private constant [5 x i8] c"data\00"
@sink = internal addrspace(3) global float undef
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

; CASE implicit-bindings-fill-the-gaps triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %second = call %Words @llvm.spv.resource.handlefromimplicitbinding(i32 7, i32 0, i32 1, i32 0, ptr null)
  %unused = call %Words @llvm.spv.resource.handlefromimplicitbinding(i32 1, i32 0, i32 1, i32 0, ptr null)
  %first = call %Words @llvm.spv.resource.handlefromimplicitbinding(i32 2, i32 0, i32 1, i32 0, ptr @name)
  %fixed = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %counter = call %Counter @llvm.spv.resource.counterhandlefromimplicitbinding(%Words %first, i32 9, i32 0)
  %n = call i32 @llvm.spv.resource.updatecounter(%Counter %counter, i8 -1)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %first, i32 %n)
  store i32 1, ptr addrspace(11) %p
  %q = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %second, i32 0)
  store i32 2, ptr addrspace(11) %q
  %r = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %fixed, i32 0)
  store i32 3, ptr addrspace(11) %r
  ret void
}
; HAS: OpName %counter "data.counter"
; HAS: OpDecorate %counter Binding 3
; HAS: OpName %first "data"
; HAS: OpDecorate %first Binding 0
; HAS: OpDecorate _ Binding 2
; NOT: OpDecorate _ Binding 4
; CHECK: %old = OpAtomicIAdd i32 _ i32:1 i32:0 i32:4294967295
; CHECK: OpIAdd i32 %old i32:4294967295

; CASE vulkan-1.0-has-buffer-blocks triple=spirv-unknown-vulkan1.0
define void @main() #0 {
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 2, i32 5, i32 1, i32 0, ptr null)
  %n = call i32 @llvm.spv.resource.getdimensions.x(%Words %h)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 0)
  store i32 %n, ptr addrspace(11) %p
  ret void
}
; HAS: OpDecorate _ BufferBlock
; HAS: OpDecorate _ DescriptorSet 2
; HAS: OpArrayLength i32 _ 0

; CASE non-uniform-survives-a-select triple=spirv-unknown-vulkan1.2
define void @main() #0 {
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %i = call i32 @llvm.spv.resource.nonuniformindex(i32 %id)
  %next = add i32 %i, 1
  %a = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 0, i32 %next, ptr null)
  %b = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 0, i32 3, ptr null)
  %c = trunc i32 %id to i1
  %h = select i1 %c, %Words %a, %Words %b
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}
; HAS: OpCapability RuntimeDescriptorArray
; HAS: OpCapability StorageBufferArrayNonUniformIndexing
; CHECK: OpDecorate %p NonUniform
; CHECK: %slot = OpSelect i32 _ _ i32:3
; CHECK: %p = OpAccessChain _ _ %slot i32:0 i32:0
; NOT: OpSwitch ...

; CASE an-unbounded-array-needs-its-extension triple=spirv-unknown-vulkan1.1
define void @main() #0 {
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 0, i32 1, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 0)
  store i32 1, ptr addrspace(11) %p ; ERROR: SPV_EXT_descriptor_indexing
  ret void
}

; CASE cbuffer-keeps-its-members triple=spirv-unknown-vulkan1.3
%pad = type target("spirv.Padding", 12)
%C = type <{ float, %pad, <{ [2 x <{ float, %pad }>], float }>, %pad, <4 x float> }>
%Constants = type target("spirv.VulkanBuffer", %C, 2, 0)
@C.cb = internal global %Constants poison
@array = external addrspace(12) global <{ [2 x <{ float, %pad }>], float }>
!hlsl.cbs = !{!0}
!0 = !{ptr @C.cb, null, ptr addrspace(12) @array, null}
define void @main() #0 {
  %h = call %Constants @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %Constants %h, ptr @C.cb
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %wide = zext i32 %id to i64
  %p = getelementptr [16 x i8], ptr addrspace(12) getelementptr (i8, ptr addrspace(12) @array, i64 -16), i64 %wide
  %x = load float, ptr addrspace(12) %p
  store float %x, ptr addrspace(3) @sink
  ret void
}
; HAS: OpMemberDecorate _ 1 Offset 16
; HAS: OpMemberDecorate _ 2 Offset 64
; HAS: OpDecorate _ ArrayStride 16
; CHECK: %i = OpIAdd i32 _ i32:4294967295
; CHECK: OpAccessChain Uniform*f32 _ i32:1 %i
; NOT: OpCapability Int64

; CASE explicit-offsets triple=spirv-unknown-vulkan1.3
%Constants = type target("spirv.VulkanBuffer", target("spirv.Layout", { float, <2 x float> }, 24, 4, 16), 2, 0)
define void @main() #0 {
  %h = call %Constants @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(12) @llvm.spv.resource.getpointer(%Constants %h, i32 1)
  %q = getelementptr float, ptr addrspace(12) %p, i32 1
  %x = load float, ptr addrspace(12) %q
  store float %x, ptr addrspace(3) @sink
  ret void
}
; HAS: OpMemberDecorate _ 0 Offset 4
; HAS: OpMemberDecorate _ 1 Offset 16
; HAS: OpAccessChain Uniform*f32 _ i32:1 i32:1

; CASE a-structured-gep-keeps-the-struct triple=spirv-unknown-vulkan1.3
%S = type { float, [3 x float] }
%Items = type target("spirv.VulkanBuffer", [0 x %S], 12, 0)
define void @main() #0 {
  %h = call %Items @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.spv.thread.id.i32(i32 0)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Items %h, i32 2)
  %q = call ptr addrspace(11) (ptr addrspace(11), ...) @llvm.structured.gep.p11(ptr addrspace(11) elementtype(%S) %p, i32 1, i32 %i)
  %x = load float, ptr addrspace(11) %q
  store float %x, ptr addrspace(3) @sink
  ret void
}
; HAS: OpMemberDecorate _ 0 NonWritable
; HAS: OpAccessChain StorageBuffer*f32 _ i32:0 i32:2 i32:1 _

; CASE a-byte-of-a-buffer-is-stored-atomically triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 0)
  %q = getelementptr i8, ptr addrspace(11) %p, i32 6
  store i8 1, ptr addrspace(11) %q
  ret void
}
; CHECK: OpAtomicAnd ...
; CHECK: OpAtomicOr ...
; NOT: OpStore ...

; CASE sampling-one-of-two-images-stays-converged triple=spirv-unknown-vulkan1.3
@uv = external addrspace(7) global <2 x float>, !spirv.Decorations !{!{i32 30, i32 0}}
@which = external addrspace(7) global i32, !spirv.Decorations !{!{i32 30, i32 1}}
@colour = external addrspace(8) global <4 x float>, !spirv.Decorations !{!{i32 30, i32 0}}
define void @main() "hlsl.shader"="pixel" {
  %a = call %Image @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call %Image @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %s = call target("spirv.Sampler") @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %n = load i32, ptr addrspace(7) @which
  %c = trunc i32 %n to i1
  %h = select i1 %c, %Image %a, %Image %b
  %at = load <2 x float>, ptr addrspace(7) @uv
  %x = call <4 x float> @llvm.spv.resource.sample(%Image %h, target("spirv.Sampler") %s, <2 x float> %at, <2 x i32> zeroinitializer)
  store <4 x float> %x, ptr addrspace(8) @colour
  ret void
}
; HAS: OpDecorate _ Flat
; CHECK: OpImageSampleImplicitLod ...
; CHECK: OpImageSampleImplicitLod ...
; NOT: OpSelectionMerge ...

; CASE atomics-on-a-signed-image triple=spirv-unknown-vulkan1.3
%Counts = type target("spirv.SignedImage", i32, 1, 2, 0, 0, 2, 24)
define void @main() #0 {
  %h = call %Counts @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Counts %h, <2 x i32> <i32 1, i32 2>)
  %old = atomicrmw max ptr addrspace(11) %p, i32 -3 seq_cst
  %pair = cmpxchg ptr addrspace(11) %p, i32 %old, i32 1 seq_cst seq_cst
  ret void
}
; CHECK: OpImageTexelPointer ...
; CHECK: OpAtomicSMax ...
; CHECK: OpAtomicCompareExchange ...

; CASE a-read-only-buffer triple=spirv-unknown-vulkan1.3
%Input = type target("spirv.VulkanBuffer", [0 x i32], 12, 0)
define void @main() #0 {
  %h = call %Input @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Input %h, i32 0)
  store i32 1, ptr addrspace(11) %p ; ERROR: can only read
  ret void
}

; CASE a-binding-that-is-not-constant triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %i = call i32 @llvm.spv.thread.id.i32(i32 0)
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 %i, i32 1, i32 0, ptr null) ; ERROR: must be constants
  %n = call i32 @llvm.spv.resource.getdimensions.x(%Words %h)
  store i32 %n, ptr addrspace(3) @sink
  ret void
}

; CASE an-opencl-image triple=spirv-unknown-vulkan1.3
%Kernel = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
define void @main() #0 {
  %h = call %Kernel @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; ERROR: no resource of type
  %n = call i32 @llvm.spv.resource.getdimensions.x(%Kernel %h)
  ret void
}

; CASE an-array-of-counters triple=spirv-unknown-vulkan1.3
define void @main() #0 {
  %i = call i32 @llvm.spv.group.id.i32(i32 0)
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 %i, ptr null)
  %counter = call %Counter @llvm.spv.resource.counterhandlefrombinding(%Words %h, i32 6, i32 1)
  %p = call ptr addrspace(11) @llvm.spv.resource.getbasepointer(%Counter %counter)
  store i32 0, ptr addrspace(11) %p
  ret void
}
; HAS: OpDecorate %counters Binding 6
; HAS: OpDecorate %counters DescriptorSet 1
; HAS: OpCapability StorageBufferArrayDynamicIndexing
; HAS: OpAccessChain _ %counters _ i32:0
