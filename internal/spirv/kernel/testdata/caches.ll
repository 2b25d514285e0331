; CASE each-access-has-its-pointer ext=SPV_INTEL_cache_controls
; CHECK: %x = OpLoad i32 %from ...
; CHECK: OpStore %to %x ...
; CHECK: OpFunctionCall void _ i32:1 %passed
; HAS: OpDecorate %from CacheControlLoadINTEL 0 CachedINTEL
; HAS: OpDecorate %to CacheControlStoreINTEL 1 WriteBackINTEL
; HAS: OpDecorate %passed CacheControlLoadINTEL 0 UncachedINTEL
; NOT: OpDecorate %from CacheControlStoreINTEL ...
declare spir_func void @g(i32, ptr addrspace(1))
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 0, i32 1, i32 0}}
  store i32 %x, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6443, i32 1, i32 2, i32 1}}
  call spir_func void @g(i32 1, ptr addrspace(1) %p), !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 0, i32 0, i32 1}}
  ret void
}

; CASE without
; NOT: OpExtension ...
; NOT: OpPtrAccessChain ...
define spir_func i8 @f(ptr addrspace(1) %p) {
  %x = load i8, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 0, i32 1, i32 0}}
  ret i8 %x
}

; CASE not-a-pointer ext=SPV_INTEL_cache_controls
define spir_func void @f(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6443, i32 0, i32 1, i32 0}} ; ERROR: the place of a pointer
  ret void
}
