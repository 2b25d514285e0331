// Integers of any width. An operation is defined on unbounded numbers; the common ones also have a form in one word.

package interp

import (
	"cmp"
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A signedness is a way to read bits as a number.
type signedness bool

const (
	asUnsigned signedness = false
	asSigned   signedness = true
)

func (s signedness) read(v Value, width uint) *big.Int {
	if s == asSigned {
		return signed(v, width)
	}
	return v.Big()
}

func (s signedness) fits(n *big.Int, width uint) bool {
	if s == asSigned {
		return fitsSigned(n, width)
	}
	return fitsUnsigned(n, width)
}

// saturate returns the integer of a width that is nearest to n.
func (s signedness) saturate(n *big.Int, width uint) Value {
	switch {
	case s.fits(n, width):
		return wrap(n, width)
	case s == asSigned && n.Sign() < 0:
		return Big(powerOfTwo(width - 1))
	case s == asSigned:
		return Big(ones(width - 1))
	case n.Sign() < 0:
		return Value{}
	}
	return Big(ones(width))
}

// orPoison returns n if it fits a width.
func orPoison(s signedness, n *big.Int, width uint) Value {
	if !s.fits(n, width) {
		return Poison()
	}
	return wrap(n, width)
}

func powerOfTwo(exponent uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), exponent) }

func ones(width uint) *big.Int {
	n := powerOfTwo(width)
	return n.Sub(n, big.NewInt(1))
}

func signExtend(bits uint64, width uint) int64 { return int64(bits<<(64-width)) >> (64 - width) }

func signed(v Value, width uint) *big.Int {
	if width <= 64 {
		return big.NewInt(signExtend(v.bits, width))
	}
	n := v.Big()
	if n.Bit(int(width-1)) != 0 {
		n.Sub(n, powerOfTwo(width))
	}
	return n
}

func fitsUnsigned(n *big.Int, width uint) bool { return n.Sign() >= 0 && uint(n.BitLen()) <= width }

func fitsSigned(n *big.Int, width uint) bool {
	if n.Sign() < 0 {
		n = new(big.Int).Not(n)
	}
	return uint(n.BitLen()) < width
}

// wrap returns the low bits of n in two's complement.
func wrap(n *big.Int, width uint) Value {
	if width <= 64 && n.IsInt64() {
		return truncate(Uint(uint64(n.Int64())), width)
	}
	mask := ones(width)
	return Big(mask.And(mask, n))
}

func truncate(v Value, width uint) Value {
	switch {
	case width <= 64:
		return Uint(v.bits & (1<<width - 1))
	case v.isWide():
		return wrap(v.more.wide, width)
	}
	return Uint(v.bits)
}

func compareUnsigned(x, y Value) int {
	if x.isWide() || y.isWide() {
		return x.Big().Cmp(y.Big())
	}
	return cmp.Compare(x.bits, y.bits)
}

func (s signedness) compare(x, y Value, width uint) int {
	switch {
	case s == asUnsigned:
		return compareUnsigned(x, y)
	case width <= 64:
		return cmp.Compare(signExtend(x.bits, width), signExtend(y.bits, width))
	}
	return signed(x, width).Cmp(signed(y, width))
}

// The bits of the predicates of fcmp, which also serve for icmp.
const (
	whenEqual     = ir.FOEQ
	whenGreater   = ir.FOGT
	whenLess      = ir.FOLT
	whenUnordered = ir.FUNO
)

var integerPredicates = [...]ir.Predicate{
	ir.EQ: whenEqual, ir.NE: whenLess | whenGreater,
	ir.UGT: whenGreater, ir.UGE: whenGreater | whenEqual, ir.ULT: whenLess, ir.ULE: whenLess | whenEqual,
	ir.SGT: whenGreater, ir.SGE: whenGreater | whenEqual, ir.SLT: whenLess, ir.SLE: whenLess | whenEqual,
}

// outcome returns the bit of a predicate for an order of -1, 0 or 1.
func outcome(order int) ir.Predicate {
	return [...]ir.Predicate{whenLess, whenEqual, whenGreater}[order+1]
}

func integerCompare(e *element, x []Value) Value {
	order := signedness(e.predicate.IsSigned()).compare(x[0], x[1], e.bits)
	return Bool(integerPredicates[e.predicate]&outcome(order) != 0)
}

func resize(e *element, x []Value) Value { return truncate(x[0], e.width(e.to)) }

func integerSignExtend(e *element, x []Value) Value { return wrap(signed(x[0], e.bits), e.width(e.to)) }

func integerTruncate(e *element, x []Value) Value {
	width := e.width(e.to)
	if e.flags&ir.NoUnsignedWrap != 0 && !fitsUnsigned(x[0].Big(), width) ||
		e.flags&ir.NoSignedWrap != 0 && !fitsSigned(signed(x[0], e.bits), width) {
		return Poison()
	}
	return truncate(x[0], width)
}

// checkDivisor comes before the elements are looked at, since a poison dividend does not excuse a bad divisor.
func (m *Machine) checkDivisor(t ir.Type, divisor Value) {
	for i := range m.Lanes(t) {
		if y := divisor.at(i); y.poison || y.isZero() {
			m.undefined("the divisor is %v", y)
		}
	}
}

func signednessOf(op ir.Op) signedness { return op == ir.OpSDiv || op == ir.OpSRem || op == ir.OpAShr }

func integerBinary(e *element, operands []Value) Value {
	x, y, op, width := operands[0], operands[1], e.op, e.bits
	switch op {
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if y.index() >= uint64(width) {
			return Poison()
		}
	case ir.OpSDiv, ir.OpSRem:
		if asSigned.overflows(ir.OpSDiv, x, y, width) {
			e.undefined("the quotient overflows")
		}
	}
	if e.flags&ir.NoUnsignedWrap != 0 && asUnsigned.overflows(op, x, y, width) ||
		e.flags&ir.NoSignedWrap != 0 && asSigned.overflows(op, x, y, width) ||
		e.flags&ir.Exact != 0 && isInexact(op, x, y, width) {
		return Poison()
	}
	if width > 64 {
		return wrap(signednessOf(op).exact(op, x, y, width), width)
	}
	return truncate(Uint(signednessOf(op).inWord(op, x, y, width)), width)
}

func (s signedness) overflows(op ir.Op, x, y Value, width uint) bool {
	if width > 32 {
		return !s.fits(s.exact(op, x, y, width), width)
	}
	result := s.inWord(op, x, y, width)
	if s == asSigned {
		return signExtend(result, width) != int64(result)
	}
	return result>>width != 0
}

func isInexact(op ir.Op, x, y Value, width uint) bool {
	if op == ir.OpLShr || op == ir.OpAShr {
		return !truncate(x, uint(y.bits)).isZero()
	}
	return signednessOf(op).exact(ir.OpSRem, x, y, width).Sign() != 0
}

// exact returns the unbounded result of an operation.
func (s signedness) exact(op ir.Op, first, second Value, width uint) *big.Int {
	x, y := s.read(first, width), s.read(second, width)
	switch op {
	case ir.OpAdd:
		return x.Add(x, y)
	case ir.OpSub:
		return x.Sub(x, y)
	case ir.OpMul:
		return x.Mul(x, y)
	case ir.OpUDiv, ir.OpSDiv:
		return x.Quo(x, y)
	case ir.OpURem, ir.OpSRem:
		return x.Rem(x, y)
	case ir.OpShl:
		return x.Lsh(x, uint(second.bits))
	case ir.OpLShr, ir.OpAShr:
		return x.Rsh(x, uint(second.bits))
	case ir.OpAnd:
		return x.And(x, y)
	case ir.OpOr:
		return x.Or(x, y)
	}
	return x.Xor(x, y)
}

// inWord returns the low 64 bits of exact, for a width of at most 64.
func (s signedness) inWord(op ir.Op, first, second Value, width uint) uint64 {
	x, y := first.bits, second.bits
	if s == asSigned {
		x, y = uint64(signExtend(x, width)), uint64(signExtend(y, width))
	}
	switch op {
	case ir.OpAdd:
		return x + y
	case ir.OpSub:
		return x - y
	case ir.OpMul:
		return x * y
	case ir.OpUDiv:
		return x / y
	case ir.OpSDiv:
		return uint64(int64(x) / int64(y))
	case ir.OpURem:
		return x % y
	case ir.OpSRem:
		return uint64(int64(x) % int64(y))
	case ir.OpShl:
		return x << y
	case ir.OpLShr:
		return x >> y
	case ir.OpAShr:
		return uint64(int64(x) >> y)
	case ir.OpAnd:
		return x & y
	case ir.OpOr:
		return x | y
	}
	return x ^ y
}
