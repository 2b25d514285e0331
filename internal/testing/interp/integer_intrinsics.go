// The intrinsics on integers, each by its definition.

package interp

import (
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

var integerIntrinsics = [...]rule{
	ir.Abs:  absolute,
	ir.SMin: extreme(asSigned, -1),
	ir.SMax: extreme(asSigned, 1),
	ir.UMin: extreme(asUnsigned, -1),
	ir.UMax: extreme(asUnsigned, 1),
	ir.SCmp: threeWay(asSigned),
	ir.UCmp: threeWay(asUnsigned),

	ir.Ctpop:      countOnes,
	ir.Ctlz:       countZeros(func(n *big.Int, width uint) uint { return width - uint(n.BitLen()) }),
	ir.Cttz:       countZeros(func(n *big.Int, _ uint) uint { return n.TrailingZeroBits() }),
	ir.BitReverse: reverseGroups(1),
	ir.BSwap:      reverseGroups(8),
	ir.FShl:       funnel(func(amount, width uint) uint { return width - amount }),
	ir.FShr:       funnel(func(amount, _ uint) uint { return amount }),
	ir.CLMul:      carrylessMultiply,

	ir.SAddSat: saturating(asSigned, ir.OpAdd),
	ir.UAddSat: saturating(asUnsigned, ir.OpAdd),
	ir.SSubSat: saturating(asSigned, ir.OpSub),
	ir.USubSat: saturating(asUnsigned, ir.OpSub),
	ir.SShlSat: saturating(asSigned, ir.OpShl),
	ir.UShlSat: saturating(asUnsigned, ir.OpShl),

	ir.SAddOverflow: withOverflow(asSigned, ir.OpAdd),
	ir.UAddOverflow: withOverflow(asUnsigned, ir.OpAdd),
	ir.SSubOverflow: withOverflow(asSigned, ir.OpSub),
	ir.USubOverflow: withOverflow(asUnsigned, ir.OpSub),
	ir.SMulOverflow: withOverflow(asSigned, ir.OpMul),
	ir.UMulOverflow: withOverflow(asUnsigned, ir.OpMul),

	ir.SMulFix:    fixedPoint{s: asSigned}.compute,
	ir.UMulFix:    fixedPoint{s: asUnsigned}.compute,
	ir.SMulFixSat: fixedPoint{s: asSigned, saturates: true}.compute,
	ir.UMulFixSat: fixedPoint{s: asUnsigned, saturates: true}.compute,
	ir.SDivFix:    fixedPoint{s: asSigned, divides: true}.compute,
	ir.UDivFix:    fixedPoint{s: asUnsigned, divides: true}.compute,
	ir.SDivFixSat: fixedPoint{s: asSigned, divides: true, saturates: true}.compute,
	ir.UDivFixSat: fixedPoint{s: asUnsigned, divides: true, saturates: true}.compute,

	ir.BitwiseFunction: lookUpBits,

	ir.PtrMask: func(_ *element, x []Value) Value { return Value{bits: x[0].bits & x[1].bits, object: x[0].object} },
}

func absolute(e *element, x []Value) Value {
	n := signed(x[0], e.bits)
	if n.Abs(n); x[1].bits != 0 {
		return orPoison(asSigned, n, e.bits)
	}
	return Big(n)
}

// extreme gives the operand that is on one side of the other.
func extreme(s signedness, side int) rule {
	return func(e *element, x []Value) Value {
		if s.compare(x[0], x[1], e.bits) == side {
			return x[0]
		}
		return x[1]
	}
}

func threeWay(s signedness) rule {
	return func(e *element, x []Value) Value {
		return wrap(big.NewInt(int64(s.compare(x[0], x[1], e.bits))), e.width(e.to))
	}
}

func countOnes(_ *element, x []Value) Value {
	n, count := x[0].Big(), uint(0)
	for i := range n.BitLen() {
		count += n.Bit(i)
	}
	return Uint(uint64(count))
}

func countZeros(count func(n *big.Int, width uint) uint) rule {
	return func(e *element, x []Value) Value {
		switch {
		case !x[0].isZero():
			return Uint(uint64(count(x[0].Big(), e.bits)))
		case x[1].bits != 0:
			return Poison()
		}
		return Uint(uint64(e.bits))
	}
}

// reverseGroups reverses the order of groups of so many bits.
func reverseGroups(size int) rule {
	return func(e *element, x []Value) Value {
		n, reversed := x[0].Big(), new(big.Int)
		for i := range int(e.bits) {
			reversed.SetBit(reversed, int(e.bits)-size-i/size*size+i%size, n.Bit(i))
		}
		return Big(reversed)
	}
}

// funnel joins two operands, and takes one's width of bits from where start says.
func funnel(start func(amount, width uint) uint) rule {
	return func(e *element, x []Value) Value {
		joined, amount := x[0].Big(), x[2].Big()
		joined.Or(joined.Lsh(joined, e.bits), x[1].Big())
		amount.Mod(amount, big.NewInt(int64(e.bits)))
		return wrap(joined.Rsh(joined, start(uint(amount.Uint64()), e.bits)), e.bits)
	}
}

// lookUpBits takes each bit of the result from a table, at the index whose bits are those of the operands.
func lookUpBits(e *element, x []Value) Value {
	a, b, c, result := x[0].Big(), x[1].Big(), x[2].Big(), new(big.Int)
	for i := range int(e.bits) {
		result.SetBit(result, i, uint(x[3].bits>>(a.Bit(i)|b.Bit(i)<<1|c.Bit(i)<<2)&1))
	}
	return Big(result)
}

func carrylessMultiply(e *element, x []Value) Value {
	shifted, multiplier, product := x[0].Big(), x[1].Big(), new(big.Int)
	for i := range multiplier.BitLen() {
		if multiplier.Bit(i) != 0 {
			product.Xor(product, shifted)
		}
		shifted.Lsh(shifted, 1)
	}
	return wrap(product, e.bits)
}

func saturating(s signedness, op ir.Op) rule {
	return func(e *element, x []Value) Value {
		if op == ir.OpShl && x[1].index() >= uint64(e.bits) {
			return Poison()
		}
		return s.saturate(s.exact(op, x[0], x[1], e.bits), e.bits)
	}
}

func withOverflow(s signedness, op ir.Op) rule {
	return func(e *element, x []Value) Value {
		n := s.exact(op, x[0], x[1], e.bits)
		return Compose(wrap(n, e.bits), Bool(!s.fits(n, e.bits)))
	}
}

// A fixedPoint is a product or a quotient of scaled integers. LLVM leaves the direction of rounding open; this rounds
// down, as its own expansion does.
type fixedPoint struct {
	s                  signedness
	divides, saturates bool
}

func (p fixedPoint) compute(e *element, operands []Value) Value {
	x, y, scale := p.s.read(operands[0], e.bits), p.s.read(operands[1], e.bits), uint(operands[2].bits)
	if p.divides {
		e.checkDivisor(e.from, operands[1])
		if y.Sign() < 0 {
			x.Neg(x)
		}
		x.Div(x.Lsh(x, scale), y.Abs(y)) // Div rounds down if the divisor is positive.
	} else {
		x.Rsh(x.Mul(x, y), scale)
	}
	if !p.saturates && !p.s.fits(x, e.bits) {
		e.undefined("the result overflows")
	}
	return p.s.saturate(x, e.bits)
}
