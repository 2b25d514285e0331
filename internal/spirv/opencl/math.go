package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A mathRow is a builtin that is one instruction of OpenCL.std, chosen by the type of its operands.
type mathRow struct {
	name                    string
	signature               signature
	float, signed, unsigned spec.ExtOp
}

func (r mathRow) key() string { return r.name }

func mathNamed(name string) form {
	if row := named(mathRows[:], name); row != nil {
		return form{row.signature, row.lower}
	}
	return form{}
}

func (r *mathRow) lower(c *call) Word {
	return c.math(bySign(c, c.Builtin.generic, 0, r.float, r.signed, r.unsigned))
}

// math emits op on the arguments. OpenCL C lets one scalar stand for a vector, and OpenCL.std does not.
func (c *call) math(op spec.ExtOp) Word {
	var buffer [4]Word
	operands := c.appendArgs(buffer[:0], 0)
	for i := range operands {
		if t := c.typeOf(i); c.Kind(t) == ir.KindInt || c.Kind(t) == ir.KindFloat {
			operands[i] = c.Splat(operands[i], c.WithScalar(c.Builtin.generic, t))
		}
	}
	switch {
	case op == spec.CLFma && c.Can(spec.CapabilityFMAKHR):
		return c.do(spec.OpFmaKHR, operands...)
	case c.Scalar(c.Builtin.generic) != ir.BFloat:
	case op == spec.CLNan && !c.Can(spec.CapabilityBFloat16ArithmeticINTEL):
		const quietNaN = 0x7FC0
		return c.Number(c.result, quietNaN)
	default:
		c.Require(c.Builtin.Base+" on bfloat", spec.CapabilityBFloat16ArithmeticINTEL)
	}
	return c.std(op, operands...)
}

// mathTaking returns the row that may give op.
func mathTaking(op spec.ExtOp) *mathRow {
	for i := range mathRows {
		row := &mathRows[i]
		if row.float == op && (op != 0 || row.signed == 0) || op != 0 && (row.signed == op || row.unsigned == op) {
			return row
		}
	}
	return nil
}

var mathRows = [...]mathRow{
	// Math.
	{"acos", "F:F", spec.CLAcos, 0, 0},
	{"acosh", "F:F", spec.CLAcosh, 0, 0},
	{"acospi", "F:F", spec.CLAcospi, 0, 0},
	{"asin", "F:F", spec.CLAsin, 0, 0},
	{"asinh", "F:F", spec.CLAsinh, 0, 0},
	{"asinpi", "F:F", spec.CLAsinpi, 0, 0},
	{"atan", "F:F", spec.CLAtan, 0, 0},
	{"atanh", "F:F", spec.CLAtanh, 0, 0},
	{"atanpi", "F:F", spec.CLAtanpi, 0, 0},
	{"cbrt", "F:F", spec.CLCbrt, 0, 0},
	{"ceil", "F:F", spec.CLCeil, 0, 0},
	{"cos", "F:F", spec.CLCos, 0, 0},
	{"cosh", "F:F", spec.CLCosh, 0, 0},
	{"cospi", "F:F", spec.CLCospi, 0, 0},
	{"erf", "F:F", spec.CLErf, 0, 0},
	{"erfc", "F:F", spec.CLErfc, 0, 0},
	{"exp", "F:F", spec.CLExp, 0, 0},
	{"exp2", "F:F", spec.CLExp2, 0, 0},
	{"exp10", "F:F", spec.CLExp10, 0, 0},
	{"expm1", "F:F", spec.CLExpm1, 0, 0},
	{"fabs", "F:F", spec.CLFabs, 0, 0},
	{"floor", "F:F", spec.CLFloor, 0, 0},
	{"lgamma", "F:F", spec.CLLgamma, 0, 0},
	{"log", "F:F", spec.CLLog, 0, 0},
	{"log2", "F:F", spec.CLLog2, 0, 0},
	{"log10", "F:F", spec.CLLog10, 0, 0},
	{"log1p", "F:F", spec.CLLog1p, 0, 0},
	{"logb", "F:F", spec.CLLogb, 0, 0},
	{"rint", "F:F", spec.CLRint, 0, 0},
	{"round", "F:F", spec.CLRound, 0, 0},
	{"rsqrt", "F:F", spec.CLRsqrt, 0, 0},
	{"sin", "F:F", spec.CLSin, 0, 0},
	{"sinh", "F:F", spec.CLSinh, 0, 0},
	{"sinpi", "F:F", spec.CLSinpi, 0, 0},
	{"sqrt", "F:F", spec.CLSqrt, 0, 0},
	{"tan", "F:F", spec.CLTan, 0, 0},
	{"tanh", "F:F", spec.CLTanh, 0, 0},
	{"tanpi", "F:F", spec.CLTanpi, 0, 0},
	{"tgamma", "F:F", spec.CLTgamma, 0, 0},
	{"trunc", "F:F", spec.CLTrunc, 0, 0},
	{"atan2", "F:FF", spec.CLAtan2, 0, 0},
	{"atan2pi", "F:FF", spec.CLAtan2pi, 0, 0},
	{"copysign", "F:FF", spec.CLCopysign, 0, 0},
	{"fdim", "F:FF", spec.CLFdim, 0, 0},
	{"fmod", "F:FF", spec.CLFmod, 0, 0},
	{"hypot", "F:FF", spec.CLHypot, 0, 0},
	{"maxmag", "F:FF", spec.CLMaxmag, 0, 0},
	{"minmag", "F:FF", spec.CLMinmag, 0, 0},
	{"nextafter", "F:FF", spec.CLNextafter, 0, 0},
	{"pow", "F:FF", spec.CLPow, 0, 0},
	{"powr", "F:FF", spec.CLPowr, 0, 0},
	{"remainder", "F:FF", spec.CLRemainder, 0, 0},
	{"fmax", "F:Ft", spec.CLFmax, 0, 0},
	{"fmin", "F:Ft", spec.CLFmin, 0, 0},
	{"fma", "F:FFF", spec.CLFma, 0, 0},
	{"mad", "F:FFF", spec.CLMad, 0, 0},
	{"ldexp", "F:FJ", spec.CLLdexp, 0, 0},
	{"pown", "F:FJ", spec.CLPown, 0, 0},
	{"rootn", "F:FJ", spec.CLRootn, 0, 0},
	{"fract", "F:Fp", spec.CLFract, 0, 0},
	{"modf", "F:Fp", spec.CLModf, 0, 0},
	{"sincos", "F:Fp", spec.CLSincos, 0, 0},
	{"frexp", "F:FP", spec.CLFrexp, 0, 0},
	{"lgamma_r", "F:FP", spec.CLLgammaR, 0, 0},
	{"remquo", "F:FFP", spec.CLRemquo, 0, 0},
	{"ilogb", "J:F", spec.CLIlogb, 0, 0},
	{"nan", "F:n", spec.CLNan, 0, 0},
	{"half_cos", "F:F", spec.CLHalfCos, 0, 0},
	{"half_exp", "F:F", spec.CLHalfExp, 0, 0},
	{"half_exp2", "F:F", spec.CLHalfExp2, 0, 0},
	{"half_exp10", "F:F", spec.CLHalfExp10, 0, 0},
	{"half_log", "F:F", spec.CLHalfLog, 0, 0},
	{"half_log2", "F:F", spec.CLHalfLog2, 0, 0},
	{"half_log10", "F:F", spec.CLHalfLog10, 0, 0},
	{"half_recip", "F:F", spec.CLHalfRecip, 0, 0},
	{"half_rsqrt", "F:F", spec.CLHalfRsqrt, 0, 0},
	{"half_sin", "F:F", spec.CLHalfSin, 0, 0},
	{"half_sqrt", "F:F", spec.CLHalfSqrt, 0, 0},
	{"half_tan", "F:F", spec.CLHalfTan, 0, 0},
	{"half_divide", "F:FF", spec.CLHalfDivide, 0, 0},
	{"half_powr", "F:FF", spec.CLHalfPowr, 0, 0},
	{"native_cos", "F:F", spec.CLNativeCos, 0, 0},
	{"native_exp", "F:F", spec.CLNativeExp, 0, 0},
	{"native_exp2", "F:F", spec.CLNativeExp2, 0, 0},
	{"native_exp10", "F:F", spec.CLNativeExp10, 0, 0},
	{"native_log", "F:F", spec.CLNativeLog, 0, 0},
	{"native_log2", "F:F", spec.CLNativeLog2, 0, 0},
	{"native_log10", "F:F", spec.CLNativeLog10, 0, 0},
	{"native_recip", "F:F", spec.CLNativeRecip, 0, 0},
	{"native_rsqrt", "F:F", spec.CLNativeRsqrt, 0, 0},
	{"native_sin", "F:F", spec.CLNativeSin, 0, 0},
	{"native_sqrt", "F:F", spec.CLNativeSqrt, 0, 0},
	{"native_tan", "F:F", spec.CLNativeTan, 0, 0},
	{"native_divide", "F:FF", spec.CLNativeDivide, 0, 0},
	{"native_powr", "F:FF", spec.CLNativePowr, 0, 0},

	// Common and geometric functions.
	{"degrees", "F:F", spec.CLDegrees, 0, 0},
	{"radians", "F:F", spec.CLRadians, 0, 0},
	{"sign", "F:F", spec.CLSign, 0, 0},
	{"normalize", "F:F", spec.CLNormalize, 0, 0},
	{"fast_normalize", "F:F", spec.CLFastNormalize, 0, 0},
	{"mix", "F:FFt", spec.CLMix, 0, 0},
	{"step", "F:tF", spec.CLStep, 0, 0},
	{"smoothstep", "F:ttF", spec.CLSmoothstep, 0, 0},
	{"cross", "F:FF", spec.CLCross, 0, 0},
	{"length", "s:F", spec.CLLength, 0, 0},
	{"fast_length", "s:F", spec.CLFastLength, 0, 0},
	{"distance", "s:FF", spec.CLDistance, 0, 0},
	{"fast_distance", "s:FF", spec.CLFastDistance, 0, 0},
	{"clamp", "T:Ttt", spec.CLFclamp, spec.CLSClamp, spec.CLUClamp},
	{"max", "T:Tt", spec.CLFmaxCommon, spec.CLSMax, spec.CLUMax},
	{"min", "T:Tt", spec.CLFminCommon, spec.CLSMin, spec.CLUMin},

	// Integers.
	{"abs", "Z:Z", 0, spec.CLSAbs, spec.CLUAbs},
	{"abs_diff", "Z:ZZ", 0, spec.CLSAbsDiff, spec.CLUAbsDiff},
	{"add_sat", "Z:ZZ", 0, spec.CLSAddSat, spec.CLUAddSat},
	{"sub_sat", "Z:ZZ", 0, spec.CLSSubSat, spec.CLUSubSat},
	{"hadd", "Z:ZZ", 0, spec.CLSHadd, spec.CLUHadd},
	{"rhadd", "Z:ZZ", 0, spec.CLSRhadd, spec.CLURhadd},
	{"mul_hi", "Z:ZZ", 0, spec.CLSMulHi, spec.CLUMulHi},
	{"mul24", "Z:ZZ", 0, spec.CLSMul24, spec.CLUMul24},
	{"mad_hi", "Z:ZZZ", 0, spec.CLSMadHi, spec.CLUMadHi},
	{"mad_sat", "Z:ZZZ", 0, spec.CLSMadSat, spec.CLUMadSat},
	{"mad24", "Z:ZZZ", 0, spec.CLSMad24, spec.CLUMad24},
	{"upsample", "I:ZZ", 0, spec.CLSUpsample, spec.CLUUpsample},
	{"clz", "Z:Z", 0, spec.CLClz, spec.CLClz},
	{"ctz", "Z:Z", 0, spec.CLCtz, spec.CLCtz},
	{"popcount", "Z:Z", 0, spec.CLPopcount, spec.CLPopcount},
	{"rotate", "Z:ZZ", 0, spec.CLRotate, spec.CLRotate},

	// Selection.
	{"bitselect", "T:TTT", spec.CLBitselect, spec.CLBitselect, spec.CLBitselect},
	{"select", "T:TTI", spec.CLSelect, spec.CLSelect, spec.CLSelect},
	{"shuffle", "T:nI", spec.CLShuffle, spec.CLShuffle, spec.CLShuffle},
	{"shuffle2", "T:nnI", spec.CLShuffle2, spec.CLShuffle2, spec.CLShuffle2},
}
