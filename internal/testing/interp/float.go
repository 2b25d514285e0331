// The instructions on floats, and the other operations that round correctly in every mode.
//
// Rounding to nearest goes through float64. For one sum, product, quotient or square root that is the same as rounding
// once, since float64 has more than twice the digits of each narrower format (Figueroa, "When is double rounding
// innocuous?"). Everything else is rounded from a result that is exact, or too near to it to round differently.

package interp

import (
	"cmp"
	"math"
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	exactPrecision = 4400 // spans the product of two doubles plus a third
	nearPrecision  = 256  // for quotients and roots
)

// precise returns a zero to put a result in. The mode decides the sign of a sum that cancels.
func (e *element) precise(precision uint) *big.Float {
	return new(big.Float).SetPrec(precision).SetMode(e.rounding)
}

// add is z.Add, except that zeros of opposite signs also give -0 when rounding down (IEEE 754, 6.3).
func add(z, x, y *big.Float) *big.Float {
	if z.Add(x, y); x.Sign() == 0 && y.Sign() == 0 && x.Signbit() != y.Signbit() && z.Mode() == big.ToNegativeInf {
		z.Neg(z)
	}
	return z
}

func floatBinary(e *element, operands []Value) Value {
	f := e.format()
	x, y := f.decode(operands[0]), f.decode(operands[1])
	nearest, exactly, precision := x+y, add, uint(exactPrecision)
	switch e.op {
	case ir.OpFSub:
		nearest, exactly = x-y, func(z, x, y *big.Float) *big.Float { return add(z, x, y.Neg(y)) }
	case ir.OpFMul:
		nearest, exactly = x*y, (*big.Float).Mul
	case ir.OpFDiv:
		nearest, exactly, precision = x/y, (*big.Float).Quo, nearPrecision
	}
	if e.rounding == big.ToNearestEven || math.IsNaN(nearest) {
		return f.encode(nearest)
	}
	return f.round(exactly(e.precise(precision), big.NewFloat(x), big.NewFloat(y)), e.rounding)
}

func floatRemainder(e *element, x []Value) Value {
	f := e.format()
	return f.encode(math.Mod(f.decode(x[0]), f.decode(x[1])))
}

func squareRoot(e *element, operands []Value) Value {
	f := e.format()
	x := f.decode(operands[0])
	root := math.Sqrt(x)
	if e.rounding == big.ToNearestEven || !isFinite(root) || root == 0 {
		return f.encode(root)
	}
	// The true root is within half a unit of the float64. A nudge to its side is as good for rounding.
	near := big.NewFloat(root)
	side := big.NewFloat(x).Cmp(e.precise(nearPrecision).Mul(near, near))
	nudge := new(big.Float).SetMantExp(big.NewFloat(float64(side)*root), -100)
	return f.round(e.precise(nearPrecision).Add(near, nudge), e.rounding)
}

func fusedMultiplyAdd(e *element, operands []Value) Value {
	f := e.format()
	x, y, z := f.decode(operands[0]), f.decode(operands[1]), f.decode(operands[2])
	if !isFinite(x) || !isFinite(y) || !isFinite(z) {
		return f.encode(math.FMA(x, y, z))
	}
	product := e.precise(exactPrecision).Mul(big.NewFloat(x), big.NewFloat(y))
	return f.round(add(e.precise(exactPrecision), product, big.NewFloat(z)), e.rounding)
}

func floatCompare(e *element, operands []Value) Value {
	x, y := e.format().decode(operands[0]), e.format().decode(operands[1])
	if math.IsNaN(x) || math.IsNaN(y) {
		return Bool(e.predicate&whenUnordered != 0)
	}
	return Bool(e.predicate&outcome(cmp.Compare(x, y)) != 0)
}

func floatConvert(e *element, operands []Value) Value {
	x, to := e.format().decode(operands[0]), e.formatOf(e.to)
	if e.rounding == big.ToNearestEven || math.IsNaN(x) {
		return to.encode(x)
	}
	return to.round(big.NewFloat(x), e.rounding)
}

func integerToFloat(s signedness) rule {
	return func(e *element, x []Value) Value {
		return e.formatOf(e.to).round(new(big.Float).SetInt(s.read(x[0], e.bits)), e.rounding)
	}
}

// floatToInteger truncates, and lets fit decide about a result that is out of range.
func floatToInteger(s signedness, fit func(s signedness, n *big.Int, width uint) Value) rule {
	return func(e *element, operands []Value) Value {
		x, width := e.format().decode(operands[0]), e.width(e.to)
		if math.IsNaN(x) {
			return Poison()
		}
		return fit(s, integerNear(x, big.ToZero, width), width)
	}
}

// integerNear rounds x. For an infinity it gives a number of its sign that does not fit the width.
func integerNear(x float64, mode big.RoundingMode, width uint) *big.Int {
	if math.IsInf(x, 0) {
		return new(big.Int).Lsh(big.NewInt(int64(math.Copysign(1, x))), width)
	}
	return roundToInteger(big.NewFloat(x), mode)
}
