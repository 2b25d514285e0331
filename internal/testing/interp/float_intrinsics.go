// The intrinsics on floats. The transcendental ones are Go's, which is as exact as LLVM promises.

package interp

import (
	"math"
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

var floatIntrinsics = [...]rule{
	ir.FAbs: func(e *element, x []Value) Value { return Uint(x[0].bits &^ e.format().sign()) },
	ir.CopySign: func(e *element, x []Value) Value {
		return Uint(x[0].bits&^e.format().sign() | x[1].bits&e.format().sign())
	},
	ir.Canonicalize: floatConvert,
	ir.IsFPClass:    func(e *element, x []Value) Value { return Uint(x[1].bits >> e.format().class(x[0]) & 1) },

	ir.Sqrt:    squareRoot,
	ir.FMA:     fusedMultiplyAdd,
	ir.FMulAdd: fusedMultiplyAdd,
	ir.Ldexp:   scale,
	ir.Frexp:   splitExponent,
	ir.Modf:    splitFraction,

	ir.Floor:     unary(math.Floor),
	ir.Ceil:      unary(math.Ceil),
	ir.Trunc:     unary(math.Trunc),
	ir.Round:     unary(math.Round),
	ir.RoundEven: unary(math.RoundToEven),
	ir.Rint:      roundInMode,
	ir.NearbyInt: roundInMode,

	ir.MinNum:     binary(skipNaN(math.Min)),
	ir.MaxNum:     binary(skipNaN(math.Max)),
	ir.MinimumNum: binary(skipNaN(math.Min)),
	ir.MaximumNum: binary(skipNaN(math.Max)),
	ir.Minimum:    binary(func(x, y float64) float64 { return min(x, y) }), // math.Min prefers an infinity to a NaN.
	ir.Maximum:    binary(func(x, y float64) float64 { return max(x, y) }),

	ir.LRound:          roundAwayToLong,
	ir.LLRound:         roundAwayToLong,
	ir.LRint:           roundToLong,
	ir.LLRint:          roundToLong,
	ir.FPToSISat:       saturatingConversion(asSigned),
	ir.FPToUISat:       saturatingConversion(asUnsigned),
	ir.FPTruncRound:    floatConvert,
	ir.ConvertToFP16:   func(e *element, x []Value) Value { return half.encode(e.format().decode(x[0])) },
	ir.ConvertFromFP16: func(e *element, x []Value) Value { return e.formatOf(e.to).encode(half.decode(x[0])) },

	ir.Sin:      unary(math.Sin),
	ir.Cos:      unary(math.Cos),
	ir.Tan:      unary(math.Tan),
	ir.Asin:     unary(math.Asin),
	ir.Acos:     unary(math.Acos),
	ir.Atan:     unary(math.Atan),
	ir.Sinh:     unary(math.Sinh),
	ir.Cosh:     unary(math.Cosh),
	ir.Tanh:     unary(math.Tanh),
	ir.Exp:      unary(math.Exp),
	ir.Exp2:     unary(math.Exp2),
	ir.Exp10:    unary(func(x float64) float64 { return math.Pow(10, x) }),
	ir.Log:      unary(math.Log),
	ir.Log2:     unary(math.Log2),
	ir.Log10:    unary(math.Log10),
	ir.Atan2:    binary(math.Atan2),
	ir.Pow:      binary(math.Pow),
	ir.PowI:     integerPower,
	ir.SinCos:   sineAndCosine(func(x float64) float64 { return x }),
	ir.SinCosPi: sineAndCosine(func(x float64) float64 { return math.Mod(x, 2) * math.Pi }),
}

func unary(function func(float64) float64) rule {
	return func(e *element, x []Value) Value { return e.format().encode(function(e.format().decode(x[0]))) }
}

func binary(function func(x, y float64) float64) rule {
	return func(e *element, x []Value) Value {
		f := e.format()
		return f.encode(function(f.decode(x[0]), f.decode(x[1])))
	}
}

func skipNaN(choose func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return y
		case math.IsNaN(y):
			return x
		}
		return choose(x, y)
	}
}

// class returns the number of the bit of llvm.is.fpclass that holds for v.
func (f format) class(v Value) int {
	const signalingNaN, quietNaN, negativeZero, positiveZero = 0, 1, 5, 6
	magnitude, distance := v.bits&^f.sign(), 0 // from zero: subnormal, normal, infinite
	switch {
	case magnitude >= f.nan().bits:
		return quietNaN
	case magnitude > f.infinity():
		return signalingNaN
	case magnitude == f.infinity():
		distance = 3
	case magnitude>>f.fraction != 0:
		distance = 2
	case magnitude != 0:
		distance = 1
	}
	if v.bits&f.sign() != 0 {
		return negativeZero - distance
	}
	return positiveZero + distance
}

// exponentOf returns the last operand, an integer, as a float.
func exponentOf(e *element, x []Value) float64 {
	n, _ := new(big.Float).SetInt(signed(x[1], e.width(e.last))).Float64()
	return n
}

func scale(e *element, operands []Value) Value {
	const beyondAnyRange = 5000
	f := e.format()
	x, n := f.decode(operands[0]), max(-beyondAnyRange, min(exponentOf(e, operands), beyondAnyRange))
	if math.IsNaN(x) {
		return f.nan()
	}
	return f.round(new(big.Float).SetMantExp(big.NewFloat(x), int(n)), e.rounding)
}

func integerPower(e *element, x []Value) Value {
	return e.format().encode(math.Pow(e.format().decode(x[0]), exponentOf(e, x)))
}

func splitExponent(e *element, operands []Value) Value {
	x := e.format().decode(operands[0])
	fraction, exponent := math.Frexp(x)
	if !isFinite(x) {
		return Compose(e.format().encode(x), e.garbage(e.width(e.to)))
	}
	return Compose(e.format().encode(fraction), wrap(big.NewInt(int64(exponent)), e.width(e.to)))
}

func splitFraction(e *element, operands []Value) Value {
	f := e.format()
	x := f.decode(operands[0])
	fraction := x - math.Trunc(x)
	if math.IsInf(x, 0) {
		fraction = 0
	}
	return Compose(f.encode(math.Copysign(fraction, x)), f.encode(math.Trunc(x)))
}

func sineAndCosine(radians func(float64) float64) rule {
	return func(e *element, x []Value) Value {
		sine, cosine := math.Sincos(radians(e.format().decode(x[0])))
		return Compose(e.format().encode(sine), e.format().encode(cosine))
	}
}

func roundInMode(e *element, operands []Value) Value {
	x := e.format().decode(operands[0])
	if isFinite(x) {
		rounded, _ := roundToInteger(big.NewFloat(x), e.rounding).Float64()
		x = math.Copysign(rounded, x)
	}
	return e.format().encode(x)
}

// roundToLong gives an unspecified value, which is not poison, for a number that is out of range.
func roundToLong(e *element, operands []Value) Value {
	x, width := e.format().decode(operands[0]), e.width(e.to)
	if math.IsNaN(x) {
		return e.garbage(width)
	}
	return e.freeze(e.to, orPoison(asSigned, integerNear(x, e.rounding, width), width))
}

func roundAwayToLong(e *element, x []Value) Value {
	e.rounding = big.ToNearestAway
	return roundToLong(e, x)
}

func saturatingConversion(s signedness) rule {
	convert := floatToInteger(s, signedness.saturate)
	return func(e *element, x []Value) Value {
		if math.IsNaN(e.format().decode(x[0])) {
			return Value{}
		}
		return convert(e, x)
	}
}
