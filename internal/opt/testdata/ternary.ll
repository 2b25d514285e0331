declare i32 @llvm.spv.bitwise.function.i32(i32, i32, i32, i32)
declare <2 x i8> @llvm.spv.bitwise.function.v2i8(<2 x i8>, <2 x i8>, <2 x i8>, i32)

; CASE the example of the specification, with B and C exchanged: ternary dce
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %not = xor i32 %c, -1
  %left = and i32 %a, %not
  %right = and i32 %b, %c
  %r = or i32 %left, %right
  ret i32 %r
}
; BECOMES
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.spv.bitwise.function.i32(i32 %a, i32 %c, i32 %b, i32 u0xE2)
  ret i32 %r
}

; CASE majority of vectors: ternary dce
define <2 x i8> @f(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c) {
  %ab = and <2 x i8> %a, %b
  %ac = and <2 x i8> %a, %c
  %bc = and <2 x i8> %b, %c
  %two = xor <2 x i8> %ab, %ac
  %r = xor <2 x i8> %two, %bc
  ret <2 x i8> %r
}
; BECOMES
define <2 x i8> @f(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c) {
  %r = call <2 x i8> @llvm.spv.bitwise.function.v2i8(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c, i32 u0xE8)
  ret <2 x i8> %r
}

; CASE nothing would be saved, and booleans are not integers: ternary dce
define i32 @f(i32 %a, i32 %b, i32 %c, i1 %p, i1 %q, i1 %r) {
  %shared = xor i32 %a, %b
  %more = and i32 %shared, %c
  %both = and i1 %p, %q
  %any = or i1 %both, %r
  %result = select i1 %any, i32 %more, i32 %shared
  ret i32 %result
}
