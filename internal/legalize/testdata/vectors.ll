; CASE parts
define void @f(ptr addrspace(1) %p) {
  %x = load volatile <37 x i32>, ptr addrspace(1) %p, align 256
  %y = add <37 x i32> %x, %x
  store <37 x i32> %y, ptr addrspace(1) %p, align 4
  ret void
}
; CHECK: %a = OpLoad 16xi32 _ Volatile|Aligned 256
; CHECK: OpLoad 16xi32 _ Volatile|Aligned 64
; CHECK: OpLoad 4xi32 _ Volatile|Aligned 128
; CHECK: OpLoad i32 _ Volatile|Aligned 16
; CHECK: OpIAdd 16xi32 %a %a
; NOT: OpVectorShuffle ...

; CASE pointers
@table = internal addrspace(1) constant [3 x i32] [i32 5, i32 6, i32 7]
define i32 @value() {
  %all = getelementptr [3 x i32], ptr addrspace(1) @table, i32 0, <2 x i3> <i3 2, i3 1>
  %null = icmp eq <2 x ptr addrspace(1)> %all, zeroinitializer
  %kept = select <2 x i1> %null, <2 x ptr addrspace(1)> zeroinitializer, <2 x ptr addrspace(1)> %all
  %slot = alloca <2 x ptr addrspace(1)>
  store <2 x ptr addrspace(1)> %kept, ptr %slot
  %p = load ptr addrspace(1), ptr %slot
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}
; NOT: OpExtension ...

; CASE poison-stays-in-its-lane
define i16 @value() {
  %x = insertelement <5 x i32> poison, i32 305419896, i32 1
  %y = bitcast <5 x i32> %x to <10 x i16>
  %z = extractelement <10 x i16> %y, i32 3
  ret i16 %z
}
; HAS: OpReturnValue _

; CASE subvectors
define <4 x i32> @value() {
  %steps = call <12 x i32> @llvm.stepvector.v12i32()
  %patched = call <12 x i32> @llvm.vector.insert.v12i32.v2i32(<12 x i32> %steps, <2 x i32> <i32 70, i32 80>, i64 6)
  %middle = call <4 x i32> @llvm.vector.extract.v4i32.v12i32(<12 x i32> %patched, i64 4)
  ret <4 x i32> %middle
}
; HAS: OpReturnValue 4xi32:{4,5,70,80}

; CASE length-limit
define void @f(ptr %p) {
  store <60000 x i32> zeroinitializer, ptr %p ; ERROR: exceeds the limit of 4096 lanes
  ret void
}

; CASE masked-lanes-are-packed
@bytes = addrspace(1) constant [8 x i8] c"abcdefgh"
define i32 @value() {
  %x = call <2 x i24> @llvm.masked.load.v2i24.p1(ptr addrspace(1) align 1 @bytes, <2 x i1> <i1 false, i1 true>, <2 x i24> zeroinitializer)
  %y = extractelement <2 x i24> %x, i32 1
  %z = zext i24 %y to i32
  ret i32 %z
}
; NOT: OpBranchConditional ...

; CASE masked-bits
define void @f(ptr %p, <8 x i1> %x) {
  call void @llvm.masked.store.v8i1.p0(<8 x i1> %x, ptr %p, <8 x i1> %x) ; ERROR: the target has no llvm.masked.store
  ret void
}
