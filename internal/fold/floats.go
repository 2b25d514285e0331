package fold

// Arithmetic on floats. It is done in double and then rounded to the type. Rounding twice does no
// harm to + - × ÷ and the square root, because double has over twice the precision of the others.

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A format is the widths of the fields of a float of IEEE 754.
type format struct{ exponent, fraction int }

var formats = [...]format{ir.Half: {5, 10}, ir.BFloat: {8, 7}, ir.Float: {8, 23}, ir.Double: {11, 52}}

func (f format) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }

// leastExponent returns the power of two of the smallest denormal.
func (f format) leastExponent() int { return 2 - 1<<(f.exponent-1) - f.fraction }

// real returns the value of a float.
func (n number) real() float64 {
	f, magnitude := formats[n.t], n.bits&^n.sign()
	x := math.Inf(1)
	switch steps := max(magnitude>>f.fraction, 1) - 1; {
	case magnitude > f.infinity():
		return math.NaN()
	case magnitude < f.infinity():
		x = math.Ldexp(float64(magnitude-steps<<f.fraction), f.leastExponent()+int(steps))
	}
	if magnitude != n.bits {
		return -x
	}
	return x
}

// FloatBits returns the bits of the half, bfloat, float or double that is nearest to x, with ties
// to even. x must not be a NaN.
func FloatBits(t ir.Type, x float64) uint64 {
	f := formats[t]
	magnitude := f.infinity()
	if _, exponent := math.Frexp(x); x == 0 {
		magnitude = 0
	} else if !math.IsInf(x, 0) {
		// A carry out of the significand raises the exponent by itself, at last to infinity.
		steps := max(exponent-1-f.fraction-f.leastExponent(), 0)
		significand := math.RoundToEven(math.Ldexp(math.Abs(x), -f.leastExponent()-steps))
		magnitude = min(uint64(steps)<<f.fraction+uint64(significand), magnitude)
	}
	return truth(math.Signbit(x))<<(f.exponent+f.fraction) | magnitude
}

func rounded(t ir.Type, x float64) (result uint64, ok bool) {
	if math.IsNaN(x) {
		return 0, false
	}
	return FloatBits(t, x), true
}

func (f Folder) floatInst(in *ir.Inst, args []ir.Value) ir.Value {
	if !f.Floats {
		return ir.None
	}
	t := f.Scalar(in.Type)
	return f.lanewise(in.Type, args, func(x operands) (uint64, bool) {
		switch in.Op {
		case ir.OpFCmp:
			return compareFloats(in.Predicate(), x[0].real(), x[1].real()), true
		case ir.OpFPToUI, ir.OpFPToSI:
			return toInteger(math.Trunc(x[0].real()), int(f.Info(t).Bits), in.Op == ir.OpFPToSI)
		case ir.OpUIToFP:
			return rounded(t, fromInteger(x[0].bits, t))
		case ir.OpSIToFP:
			n := x[0].signed()
			return rounded(t, math.Copysign(fromInteger(uint64(max(n, -n)), t), float64(n)))
		case ir.OpFPTrunc, ir.OpFPExt:
			return rounded(t, x[0].real())
		}
		return rounded(t, floatBinary(in.Op, x[0].real(), x[1].real()))
	})
}

func floatBinary(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.OpFAdd:
		return x + y
	case ir.OpFSub:
		return x - y
	case ir.OpFMul:
		return x * y
	case ir.OpFDiv:
		return x / y
	}
	return math.Copysign(math.Mod(x, y), x)
}

func compareFloats(p ir.Predicate, x, y float64) uint64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return truth(p&unordered != 0)
	}
	return truth(Holds(p, cmp.Compare(x, y)))
}

func toInteger(whole float64, width int, signed bool) (result uint64, ok bool) {
	if limit := math.Ldexp(1, width-1); signed {
		return uint64(int64(whole)), -limit <= whole && whole < limit
	}
	return uint64(math.Abs(whole)), 0 <= whole && whole < math.Ldexp(1, width)
}

// fromInteger returns a double that rounds to t as n does: the bits that it loses leave a mark in
// its last bit, which keeps a value just above a tie from becoming one.
func fromInteger(n uint64, t ir.Type) float64 {
	if lost := bits.Len64(n) - 53; lost > 0 && t != ir.Double {
		n = (n>>lost | truth(bits.TrailingZeros64(n) < lost)) << lost
	}
	return float64(n)
}

// floatIntrinsic evaluates the functions whose result IEEE 754 prescribes.
func floatIntrinsic(id ir.Intrinsic, x operands) (result uint64, ok bool) {
	t, a := x[0].t, x[0].real()
	switch id {
	case ir.Sqrt:
		return rounded(t, math.Sqrt(a))
	case ir.Floor:
		return rounded(t, math.Floor(a))
	case ir.Ceil:
		return rounded(t, math.Ceil(a))
	case ir.Trunc:
		return rounded(t, math.Trunc(a))
	case ir.Round:
		return rounded(t, math.Round(a))
	case ir.Rint, ir.NearbyInt, ir.RoundEven:
		return rounded(t, math.RoundToEven(a))
	case ir.MinNum, ir.Minimum, ir.MinimumNum: // They differ only for NaNs.
		return rounded(t, min(a, x[1].real()))
	case ir.MaxNum, ir.Maximum, ir.MaximumNum:
		return rounded(t, max(a, x[1].real()))
	case ir.FMA, ir.FMulAdd:
		b, c := x[1].real(), x[2].real()
		product, sum := float64(a*b), math.FMA(a, b, c)
		result, ok = rounded(t, sum)
		return result, ok && (t == ir.Double || sum-product == c && sum-c == product) // Else it is rounded twice.
	}
	return 0, false
}
