; CASE only-its-own-bytes
define void @f(ptr addrspace(1) %p, i24 %x) {
  store i24 %x, ptr addrspace(1) %p, align 4
  ret void
}
; CHECK: %low = OpUConvert i16 _
; CHECK: OpStore _ %low Aligned 4
; CHECK: %high = OpUConvert i8 _
; CHECK: OpStore _ %high Aligned 2

; CASE flexible-member
%list = type { i8, [0 x i64] }
@storage = internal addrspace(1) constant { i64, i64, i64 } { i64 2, i64 10, i64 20 }
@second = internal addrspace(1) constant ptr addrspace(1) getelementptr (%list, ptr addrspace(1) @storage, i64 0, i32 1, i64 1)
define i64 @item(ptr addrspace(1) %list, i32 %i) {
  %p = getelementptr %list, ptr addrspace(1) %list, i32 0, i32 1, i32 %i
  %x = load i64, ptr addrspace(1) %p
  ret i64 %x
}
define i64 @value() {
  %first = call i64 @item(ptr addrspace(1) @storage, i32 0)
  %p = load ptr addrspace(1), ptr addrspace(1) @second
  %second = load i64, ptr addrspace(1) %p
  %sum = add i64 %first, %second
  ret i64 %sum
}
; NOT: OpTypeArray i64 ...

; CASE foreign-layout
target datalayout = "e-i64:32"
@pair = addrspace(1) global { i32, i64 } { i32 1, i64 2 }
; HAS: OpDecorate {i32,i64} CPacked

; CASE big-endian
target datalayout = "E"
target triple = "spirv64" ; ERROR: big-endian

; CASE small-memset
define void @f(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 1, i64 8, i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 0, i1 false)
  ret void
}
; HAS: OpStore _ [2]i32:{16843009,16843009} Volatile|Aligned 4
; NOT: OpCopyMemorySized ...

; CASE move-between-spaces
define i32 @move(ptr %p, i33 %n) {
  %next = getelementptr i8, ptr %p, i64 1
  %to = addrspacecast ptr %next to ptr addrspace(4)
  call void @llvm.memmove.p4.p0.i33(ptr addrspace(4) %to, ptr %p, i33 %n, i1 false)
  %late = alloca i32
  %x = load i32, ptr %p
  store i32 %x, ptr %late
  ret i32 %x
}
define i32 @value() {
  %p = alloca i32
  store i32 67305985, ptr %p
  %x = call i32 @move(ptr %p, i33 3)
  ret i32 %x
}
; HAS: OpUGreaterThan ...

; CASE ptrmask
define i8 @value() {
  %p = alloca i64, align 8
  store i64 7, ptr %p
  %inner = getelementptr i8, ptr %p, i64 5
  %start = call ptr @llvm.ptrmask.p0.i64(ptr %inner, i64 -8)
  %x = load i8, ptr %start
  ret i8 %x
}
; NOT: OpConvertUToPtr ...

; CASE aggregate-limit
define void @f(ptr %p) {
  %x = load [100000000 x i1], ptr %p ; ERROR: exceeds the limit of 65536 bytes
  ret void
}

; CASE address-in-an-odd-integer
@target = addrspace(1) global i8 0
@address = addrspace(1) global i128 ptrtoint (ptr addrspace(1) @target to i128) ; ERROR: cannot compute with an address in type i128
