package fold

// Arithmetic on integers, and the intrinsics that need no rounding.

import (
	"cmp"
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (n number) sign() uint64 { return 1 << (n.width - 1) }

func integerBinary(op ir.Op, x, y number) (result uint64, ok bool) {
	switch op {
	case ir.OpAdd:
		return x.bits + y.bits, true
	case ir.OpSub:
		return x.bits - y.bits, true
	case ir.OpMul:
		return x.bits * y.bits, true
	case ir.OpAnd:
		return x.bits & y.bits, true
	case ir.OpOr:
		return x.bits | y.bits, true
	case ir.OpXor:
		return x.bits ^ y.bits, true
	case ir.OpShl:
		return x.bits << y.bits, y.bits < uint64(x.width)
	case ir.OpLShr:
		return x.bits >> y.bits, y.bits < uint64(x.width)
	case ir.OpAShr:
		return uint64(x.signed() >> y.bits), y.bits < uint64(x.width)
	}
	return divide(op, x, y)
}

func divide(op ir.Op, x, y number) (result uint64, ok bool) {
	switch {
	case y.bits == 0:
		return 0, false
	case op == ir.OpUDiv:
		return x.bits / y.bits, true
	case op == ir.OpURem:
		return x.bits % y.bits, true
	case x.bits == x.sign() && y.signed() == -1:
		return 0, false
	case op == ir.OpSDiv:
		return uint64(x.signed() / y.signed()), true
	}
	return uint64(x.signed() % y.signed()), true
}

func compareIntegers(p ir.Predicate, x, y number) uint64 {
	if p.IsSigned() {
		return truth(Holds(p, cmp.Compare(x.signed(), y.signed())))
	}
	return truth(Holds(p, cmp.Compare(x.bits, y.bits)))
}

// The outcomes of a comparison, as the bits of a predicate of fcmp.
const (
	equal, greater, less, unordered ir.Predicate = 1, 2, 4, 8
)

var outcomesOf = [...]ir.Predicate{
	ir.EQ: equal, ir.NE: less | greater,
	ir.UGT: greater, ir.UGE: greater | equal, ir.ULT: less, ir.ULE: less | equal,
	ir.SGT: greater, ir.SGE: greater | equal, ir.SLT: less, ir.SLE: less | equal,
}

// Holds reports whether p is true of two values whose order is -1, 0 or 1.
func Holds(p ir.Predicate, order int) bool {
	if p > ir.FTrue {
		p = outcomesOf[p]
	}
	return p&[...]ir.Predicate{less, equal, greater}[order+1] != 0
}

// Intrinsic returns the constant of type t that an intrinsic gives for constant arguments, or None.
func (f Folder) Intrinsic(id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	switch {
	case ir.Abs <= id && id <= ir.USubSat, id == ir.FAbs, id == ir.CopySign:
		return f.lanewise(t, args, func(x operands) (uint64, bool) { return bitIntrinsic(id, x[0], x[1], x[2]) })
	case ir.Sqrt <= id && id <= ir.FMulAdd && f.Floats:
		return f.lanewise(t, args, func(x operands) (uint64, bool) { return floatIntrinsic(id, x) })
	}
	return ir.None
}

func bitIntrinsic(id ir.Intrinsic, x, y, z number) (result uint64, ok bool) {
	width, unused := uint64(x.width), 64-x.width
	switch id {
	case ir.Abs:
		return uint64(max(x.signed(), -x.signed())), true
	case ir.SMin:
		return uint64(min(x.signed(), y.signed())), true
	case ir.SMax:
		return uint64(max(x.signed(), y.signed())), true
	case ir.UMin:
		return min(x.bits, y.bits), true
	case ir.UMax:
		return max(x.bits, y.bits), true
	case ir.Ctpop:
		return uint64(bits.OnesCount64(x.bits)), true
	case ir.Ctlz:
		return width - uint64(bits.Len64(x.bits)), true
	case ir.Cttz:
		return min(uint64(bits.TrailingZeros64(x.bits)), width), true
	case ir.BitReverse:
		return bits.Reverse64(x.bits) >> unused, true
	case ir.BSwap:
		return bits.ReverseBytes64(x.bits) >> unused, true
	case ir.FShl:
		return x.bits<<(z.bits%width) | y.bits>>(width-z.bits%width), true
	case ir.FShr:
		return x.bits<<(width-z.bits%width) | y.bits>>(z.bits%width), true
	case ir.UAddSat:
		return x.bits + min(y.bits, ^x.bits<<unused>>unused), true
	case ir.USubSat:
		return x.bits - min(x.bits, y.bits), true
	case ir.FAbs:
		return x.bits &^ x.sign(), true
	case ir.CopySign:
		return x.bits&^x.sign() | y.bits&y.sign(), true
	}
	return 0, false
}
