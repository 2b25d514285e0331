; CASE address-space-casts
; CHECK: %generic = OpPtrCastToGeneric Generic*i32 _
; CHECK: OpGenericCastToPtr Workgroup*i32 %generic
define spir_kernel void @k(ptr addrspace(3) %p) {
  %generic = addrspacecast ptr addrspace(3) %p to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(4) %generic to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %local
  ret void
}

; CASE constant-is-not-generic
define spir_func void @f(ptr addrspace(2) %p) {
  %generic = addrspacecast ptr addrspace(2) %p to ptr addrspace(4) ; ERROR: only private, local and global pointers can be generic
  ret void
}

; CASE unknown-address-space
define spir_func void @f(ptr addrspace(42) %p) { ; ERROR: address space 42 has no meaning
  ret void
}

; CASE comparison triple=spirv32
; HAS: OpMemoryModel Physical32 OpenCL
; CHECK: %bits = OpConvertPtrToU i32 _
; CHECK: OpINotEqual bool %bits i32:0
define spir_func i1 @f(ptr addrspace(1) %p) {
  %some = icmp ne ptr addrspace(1) %p, null
  ret i1 %some
}

; CASE initializers
; HAS: %table = OpVariable CrossWorkgroup*[2]i32 CrossWorkgroup [2]i32:{4294967295,7}
; HAS: %bytes = OpSpecConstantOp CrossWorkgroup*i8 Bitcast %table
; HAS: %second = OpSpecConstantOp CrossWorkgroup*i8 PtrAccessChain %bytes i64:4
; HAS: OpSpecConstantComposite [2]CrossWorkgroup*i8 %bytes %second
@pointers = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @table, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 4)]
@table = addrspace(1) global [2 x i32] [i32 -1, i32 7]

; CASE initializer-holds-its-own-address
@self = addrspace(1) global ptr addrspace(1) @self ; ERROR: holds its own address

; CASE function-address
@pointer = addrspace(1) global ptr @f ; ERROR: SPV_INTEL_function_pointers
define spir_func void @f() {
  ret void
}
