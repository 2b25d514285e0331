@cell = addrspace(1) global [2 x i32] [i32 1065353216, i32 1006648320], align 8

; CASE float
define float @value() {
  %old = atomicrmw fadd ptr addrspace(1) @cell, float 2.0 syncscope("workgroup") acquire
  %then = atomicrmw fminimum ptr addrspace(1) @cell, float 2.5 monotonic
  %new = load atomic float, ptr addrspace(1) @cell monotonic, align 4
  %sum = fadd float %old, %new
  ret float %sum
}
; HAS: OpAtomicCompareExchange i32 _ i32:2 ...
; NOT: OpExtension ...

; CASE half
define i32 @value() {
  %word = getelementptr i8, ptr addrspace(1) @cell, i64 4
  %upper = getelementptr i8, ptr addrspace(1) @cell, i64 6
  %old = atomicrmw fadd ptr addrspace(1) %upper, half 2.0 seq_cst
  %both = atomicrmw fmax ptr addrspace(1) %word, <2 x half> <half 2.0, half 2.0> seq_cst
  %x = load i32, ptr addrspace(1) %word
  ret i32 %x
}
; NOT: OpAtomicCompareExchange i16 ...

; CASE pointer
define i1 @value() {
  %old = atomicrmw xchg ptr addrspace(1) @cell, ptr addrspace(1) null monotonic
  %both = cmpxchg ptr addrspace(1) @cell, ptr addrspace(1) null, ptr addrspace(1) @cell monotonic monotonic
  %swapped = extractvalue { ptr addrspace(1), i1 } %both, 1
  ret i1 %swapped
}
; HAS: OpAtomicExchange i64 ...

; CASE too-wide
define void @f(ptr addrspace(1) %p) {
  %x = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic ; ERROR: no atomic access of type i128
  ret void
}
