; CASE mask-count
; What clang makes of counting the lanes that compare equal.
define i32 @count(<4 x i32> %x) {
  %same = icmp eq <4 x i32> %x, zeroinitializer
  %bits = bitcast <4 x i1> %same to i4
  %n = call i4 @llvm.ctpop.i4(i4 %bits)
  %wide = zext i4 %n to i32
  ret i32 %wide
}
define i32 @value() {
  %n = call i32 @count(<4 x i32> <i32 0, i32 1, i32 0, i32 0>)
  ret i32 %n
}
; HAS: OpExtInst i32 OpenCL.std popcount _

; CASE high-product
define i64 @high(i64 %x, i64 %y) {
  %a = zext i64 %x to i128
  %b = zext i64 %y to i128
  %product = mul i128 %a, %b
  %top = lshr i128 %product, 64
  %result = trunc i128 %top to i64
  ret i64 %result
}
define i64 @value() {
  %x = call i64 @high(i64 -1, i64 -3)
  ret i64 %x
}
; NOT: OpUMulExtended ...
; NOT: OpSelect ...

; CASE conversions
define i64 @value.from.double() {
  %x = fptosi double -1.5e30 to i128
  %top = ashr i128 %x, 48
  %result = trunc i128 %top to i64
  ret i64 %result
}
define float @value.sticky() {
  ; 2^100 + 2^76 + 1 is just past a tie.
  %x = uitofp i128 1267650675786093127411026624513 to float
  ret float %x
}
define i32 @value.pointer() {
  %p = inttoptr i24 -2 to ptr addrspace(1)
  %x = ptrtoint ptr addrspace(1) %p to i100
  %result = trunc i100 %x to i32
  ret i32 %result
}
; HAS: OpConvertSToF f32 _

; CASE fixed-point
define <4 x i32> @value() {
  %a = call i32 @llvm.smul.fix.i32(i32 -96, i32 40, i32 4)
  %b = call i32 @llvm.umul.fix.i32(i32 96, i32 40, i32 4)
  %c = call i32 @llvm.sdiv.fix.i32(i32 -96, i32 24, i32 4)
  %d = call i32 @llvm.udiv.fix.i32(i32 96, i32 24, i32 4)
  %1 = insertelement <4 x i32> poison, i32 %a, i32 0
  %2 = insertelement <4 x i32> %1, i32 %b, i32 1
  %3 = insertelement <4 x i32> %2, i32 %c, i32 2
  %4 = insertelement <4 x i32> %3, i32 %d, i32 3
  ret <4 x i32> %4
}
; HAS: OpCompositeInsert 4xi32 i32:64 _ 3

; CASE undef-keeps-its-width
define i1 @value() {
  %x = freeze i3 poison
  %y = zext i3 %x to i8
  %small = icmp ult i8 %y, 8
  ret i1 %small
}
; HAS: OpBitwiseAnd i8 _ i8:7

; CASE cycle-in-dead-code
define i32 @value() {
  ret i32 1
dead:
  %x = add i128 %y, 0
  %y = shl i128 %x, 0
  %v = insertelement <5 x i32> %v, i32 %e, i32 4
  %e = extractelement <5 x i32> %v, i32 4
  %n = trunc i128 %y to i32
  %sum = add i32 %n, %e
  ret i32 %sum
}
; HAS: OpReturnValue i32:1

; CASE width-limit
define void @f(ptr %p) {
  %x = load i8388607, ptr %p ; ERROR: exceeds the limit of 4096 bits
  ret void
}
