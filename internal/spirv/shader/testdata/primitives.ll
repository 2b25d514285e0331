; Geometry, hull and domain shaders.

; CASE geometry triple=spirv-unknown-vulkan1.3
@given = external addrspace(7) global [3 x <4 x float>], !spirv.Decorations !{!{i32 11, i32 0}}
@position = external addrspace(8) global <4 x float>, !spirv.Decorations !{!{i32 11, i32 0}}
define void @main() "hlsl.shader"="geometry" "hlsl.inputprimitive"="triangle" "hlsl.outputtopology"="point" "hlsl.maxvertexcount"="1" {
  %p = load <4 x float>, ptr addrspace(7) @given
  store <4 x float> %p, ptr addrspace(8) @position
  call void @llvm.spv.emit.vertex()
  call void @llvm.spv.end.primitive()
  ret void
}
; HAS: OpExecutionMode _ Triangles
; HAS: OpExecutionMode _ Invocations 1
; CHECK: OpEmitVertex
; CHECK: OpEndPrimitive

; CASE hull triple=spirv-unknown-vulkan1.3
define void @main() "hlsl.shader"="hull" "hlsl.outputcontrolpoints"="3" {
  call void @llvm.spv.patch.barrier()
  ret void
}
; HAS: OpExecutionMode _ OutputVertices 3
; HAS: OpControlBarrier ...
; NOT: OpCapability Geometry

; CASE no-domain triple=spirv-unknown-vulkan1.3
define void @main() "hlsl.shader"="domain" { ; ERROR: needs the attribute domain, as one of tri, quad, isoline
  ret void
}

; CASE input-of-one-vertex triple=spirv-unknown-vulkan1.3
@given = external addrspace(7) global float, !spirv.Decorations !{!{i32 30, i32 0}} ; ERROR: with an element for each vertex
define void @main() "hlsl.shader"="domain" "hlsl.domain"="tri" {
  %p = load volatile float, ptr addrspace(7) @given
  ret void
}
