; CASE minimum
define <4 x float> @value() {
  %x = call <4 x float> @llvm.minimum.v4f32(<4 x float> <float 0.0, float -0.0, float 0x7FF8000000000000, float 1.0>, <4 x float> <float -0.0, float 0.0, float 1.0, float 2.0>)
  ret <4 x float> %x
}
; NOT: OpExtInst _ _ fmin ...

; CASE powi
define double @value() {
  %x = call double @llvm.powi.f64.i16(double 2.0, i16 -11)
  ret double %x
}
define float @value.ldexp() {
  %x = call float @llvm.ldexp.f32.i64(float 3.0, i64 -4294967295)
  ret float %x
}
; HAS: OpExtInst f64 _ pown ...

; CASE directed-narrowing
define <4 x half> @value.up() {
  %x = call <4 x half> @llvm.fptrunc.round.v4f16.v4f32(<4 x float> <float 2049.0, float -2049.0, float -1.0e9, float 0x3900000000000000>, metadata !"round.upward")
  ret <4 x half> %x
}
define bfloat @narrow(double %x) {
  %y = call bfloat @llvm.fptrunc.round.bf16.f64(double %x, metadata !"round.downward")
  ret bfloat %y
}
define float @value.bfloat() {
  %x = call bfloat @narrow(double -256.5)
  %y = fpext bfloat %x to float
  ret float %y
}
; HAS: OpDecorate _ FPRoundingMode RTP

; CASE bfloat-fma-rounds-once
define float @value() {
  ; The product is a tie, which the tiny addend breaks.
  %x = call bfloat @llvm.fma.bf16(bfloat 17.0, bfloat 17.0, bfloat 0xR0080)
  %y = fpext bfloat %x to float
  ret float %y
}
; NOT: OpExtension ...

; CASE constrained
define i32 @value() strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float 1.5, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %up = call float @llvm.experimental.constrained.ceil.f32(float %sum, metadata !"fpexcept.ignore")
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %sum, float %up, metadata !"olt", metadata !"fpexcept.ignore")
  %near = call i32 @llvm.lround.i32.f32(float %sum)
  %result = select i1 %less, i32 %near, i32 0
  ret i32 %result
}
; HAS: OpFOrdLessThan ...

; CASE lost-rounding
define float @f(float %x) strictfp {
  %y = call float @llvm.experimental.constrained.sin.f32(float %x, metadata !"round.upward", metadata !"fpexcept.ignore") ; ERROR: rounding mode "round.upward"
  ret float %y
}

; CASE sincospi
define float @value() {
  %both = call { float, float } @llvm.sincospi.f32(float 1000001.5)
  %sine = extractvalue { float, float } %both, 0
  ret float %sine
}
; HAS: OpExtInst f32 _ sin _

; CASE no-quadruple-precision
define i1 @f(fp128 %x) {
  %y = call i1 @llvm.is.fpclass.f128(fp128 %x, i32 3) ; ERROR: fp128
  ret i1 %y
}

; CASE composed-functions
define float @value() {
  %a = call float @llvm.exp10.f32(float 2.0)
  %b = call float @llvm.log10.f32(float 1.0)
  %both = call { float, float } @llvm.sincos.f32(float %b)
  %c = extractvalue { float, float } %both, 1
  %d = call float @llvm.fmuladd.f32(float %a, float %a, float %c)
  %e = call float @llvm.canonicalize.f32(float %d)
  ret float %e
}
define i16 @value.half() {
  %x = call float @llvm.convert.from.fp16.f32(i16 15361)
  %twice = fadd float %x, %x
  %y = call i16 @llvm.convert.to.fp16.f32(float %twice)
  ret i16 %y
}
; HAS: OpFConvert f16 _

; CASE directed-rounding-that-can-be-kept
define i32 @whole(float %x) strictfp {
  %y = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.downward", metadata !"fpexcept.ignore")
  ret i32 %y
}
define float @exact(i9 %x) strictfp {
  %y = call float @llvm.experimental.constrained.sitofp.f32.i9(i9 %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %y
}
; CHECK: %down = OpExtInst f32 _ floor _
; CHECK: OpConvertFToS i32 %down
; CHECK: OpConvertSToF f32 _
