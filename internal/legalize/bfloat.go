package legalize

// This file computes on bfloat in float. A bfloat is the upper half of a float, which has so many
// more digits that rounding a sum, product, quotient or root twice gives what rounding once would.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// bfloatShift is the number of bits that a float has below those of a bfloat.
const bfloatShift = 16

// widened returns float in place of bfloat, and any other type as it is.
func (l *legalizer) widened(t ir.Type) ir.Type {
	if l.is(t, brainFloat) {
		return l.WithScalar(t, ir.Float)
	}
	return t
}

func (l *legalizer) widen(x ir.Value) ir.Value { return l.Cast(ir.OpFPExt, x, l.widened(l.TypeOf(x))) }

// lowerBFloat lowers an instruction that takes or gives bfloat.
func (l *legalizer) lowerBFloat(v ir.Value) ir.Value {
	in, x := l.Insts[v], l.Args(v)[0]
	switch in.Op {
	case ir.OpFNeg:
		return l.Cast(ir.OpBitCast, l.BinaryConst(ir.OpXor, l.floatBits(x), l.formatOf(in.Type).sign()), in.Type)
	case ir.OpFPExt:
		bits := l.shl(l.zext(l.floatBits(x), l.WithScalar(in.Type, ir.I32)), bfloatShift)
		return l.Cast(ir.OpFPExt, l.Cast(ir.OpBitCast, bits, l.WithScalar(in.Type, ir.Float)), in.Type)
	case ir.OpFPTrunc:
		return l.roundToBFloat(x, in.Type)
	case ir.OpUIToFP, ir.OpSIToFP:
		if l.width(l.TypeOf(x)) > l.formatOf(ir.Float).fraction {
			return l.roundToFloat(x, in.Type, in.Op == ir.OpSIToFP)
		}
	}
	return l.Cast(ir.OpFPTrunc, l.like(v, l.widened(in.Type), mapped(l.Args(v), l.widen)...), in.Type)
}

// roundToBFloat rounds to nearest, and to even in a tie. A double first becomes a float that is odd
// if it is inexact, so that it cannot pass for a tie.
func (l *legalizer) roundToBFloat(x ir.Value, to ir.Type) ir.Value {
	var bits ir.Value
	if float := l.widened(to); l.TypeOf(x) == float {
		bits = l.floatBits(x)
	} else {
		cut, inexact := l.narrowTowardZero(x, float)
		bits = l.or(cut, l.zext(inexact, l.TypeOf(cut)))
	}
	odd := l.BinaryConst(ir.OpAnd, l.lshr(bits, bfloatShift), 1)
	rounded := l.add(l.BinaryConst(ir.OpAdd, bits, 1<<(bfloatShift-1)-1), odd)
	quiet := l.BinaryConst(ir.OpOr, bits, 1<<(l.formatOf(ir.Float).fraction-1))
	bits = l.lshr(l.Select(l.Compare(ir.FUNO, x, x), quiet, rounded), bfloatShift)
	return l.Cast(ir.OpBitCast, l.zext(bits, l.WithScalar(to, ir.I16)), to)
}

// computesInBFloat reports whether an intrinsic must be done in float. Those that only look at
// bits must not be, and the constrained ones become plain first.
func (l *legalizer) computesInBFloat(c call) bool {
	onBits := []ir.Intrinsic{ir.FAbs, ir.CopySign, ir.IsFPClass, ir.ArithmeticFence}
	return l.is(l.TypeOf(c.args[0]), brainFloat) && !isStrict(c.id) && !slices.Contains(onBits, c.id)
}

func (l *legalizer) widenIntrinsic(c call) ir.Value {
	args := mapped(c.args, l.widen)
	if c.id == ir.FMA {
		return l.Cast(ir.OpFPTrunc, l.fusedToOdd(args), c.t)
	}
	members := l.Info(c.t).Members
	if members == nil {
		return l.Cast(ir.OpFPTrunc, l.like(c.v, l.widened(c.t), args...), c.t)
	}
	result := l.like(c.v, l.Struct(mapped(members, l.widened)...), args...)
	return l.Compose(c.t, l.Cast(ir.OpFPTrunc, l.Extract(result, 0), members[0]), l.Cast(ir.OpFPTrunc, l.Extract(result, 1), members[1]))
}

// fusedToOdd returns x*y + z as a double that is odd if it is inexact. The product is exact, and
// Knuth's two-sum gives the error of the addition.
func (l *legalizer) fusedToOdd(args []ir.Value) ir.Value {
	t := l.WithScalar(l.TypeOf(args[0]), ir.Double)
	args = mapped(args, func(x ir.Value) ir.Value { return l.Cast(ir.OpFPExt, x, t) })
	minus := func(x, y ir.Value) ir.Value { return l.Binary(ir.OpFSub, x, y) }
	product, addend := l.Binary(ir.OpFMul, args[0], args[1]), args[2]
	sum := l.Binary(ir.OpFAdd, product, addend)
	taken := minus(sum, product)
	lost := l.Binary(ir.OpFAdd, minus(product, minus(sum, taken)), minus(addend, taken))
	bits := l.floatBits(sum)
	towardZero := l.add(bits, l.signMask(l.xor(bits, l.floatBits(lost))))
	return l.Select(l.Compare(ir.FONE, lost, l.Zero(t)), l.Cast(ir.OpBitCast, l.BinaryConst(ir.OpOr, towardZero, 1), t), sum)
}
