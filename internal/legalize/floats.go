package legalize

// This file expands the intrinsics that look at the sign, exponent and fraction of a float.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A format is the layout of an IEEE 754 binary float.
type format struct {
	width, fraction uint32 // bits
	bias            uint64
}

func (f format) sign() uint64     { return 1 << (f.width - 1) }
func (f format) infinity() uint64 { return (2*f.bias + 1) << f.fraction }

// formatOf returns the format of a float or of its lanes. It refuses those that no GPU has.
func (l *legalizer) formatOf(t ir.Type) format {
	switch l.Scalar(t) {
	case ir.Half:
		return format{16, 10, 15}
	case ir.BFloat:
		return format{16, 7, 127}
	case ir.Float:
		return format{32, 23, 127}
	case ir.Double:
		return format{64, 52, 1023}
	}
	diag.Errorf(l.Pos, "the target has no type %s", l.TypeString(l.Scalar(t))).WithRemedy("use double").Raise()
	return format{}
}

// real returns the constant of type t that is nearest to x.
func (l *legalizer) real(t ir.Type, x float64) ir.Value {
	l.checkFormats(t)
	return l.Const(t, fold.FloatBits(l.Scalar(t), x))
}

// floatBits returns the bits of a float, or of each lane.
func (l *legalizer) floatBits(x ir.Value) ir.Value {
	t := l.TypeOf(x)
	return l.Cast(ir.OpBitCast, x, l.withWidth(t, l.formatOf(t).width))
}

// exponentOf returns the exponent in the bits of a float, less the bias.
func (l *legalizer) exponentOf(bits ir.Value, f format) ir.Value {
	return l.BinaryConst(ir.OpSub, l.BinaryConst(ir.OpAnd, l.lshr(bits, f.fraction), 2*f.bias+1), f.bias)
}

// powerOfTwo returns 2^n for a normal exponent n, and infinity for the next.
func (l *legalizer) powerOfTwo(n ir.Value, t ir.Type) ir.Value {
	f := l.formatOf(t)
	return l.Cast(ir.OpBitCast, l.shl(l.BinaryConst(ir.OpAdd, l.sext(n, l.withWidth(t, f.width)), f.bias), f.fraction), t)
}

func (l *legalizer) expandFAbs(c call) ir.Value {
	return l.Cast(ir.OpBitCast, l.BinaryConst(ir.OpAnd, l.floatBits(c.args[0]), l.formatOf(c.t).sign()-1), c.t)
}

func (l *legalizer) expandCopySign(c call) ir.Value {
	sign := l.formatOf(c.t).sign()
	magnitude := l.BinaryConst(ir.OpAnd, l.floatBits(c.args[0]), sign-1)
	return l.Cast(ir.OpBitCast, l.or(magnitude, l.BinaryConst(ir.OpAnd, l.floatBits(c.args[1]), sign)), c.t)
}

func (l *legalizer) expandCanonicalize(c call) ir.Value {
	return l.Binary(ir.OpFMul, c.args[0], l.real(c.t, 1))
}

// expandFloatMinMax takes -0 as less than +0. minimum and maximum give a NaN if either operand is
// one, and the others only if both are.
func (l *legalizer) expandFloatMinMax(c call) ir.Value {
	x, y, flags := c.args[0], c.args[1], l.Insts[c.v].Flags
	least := c.id == ir.MinNum || c.id == ir.Minimum || c.id == ir.MinimumNum
	result := l.Select(l.Compare(choose(least, ir.FOLT, ir.FOGT), x, y), x, y)
	if flags&ir.NoSignedZeros == 0 {
		merged := l.Binary(choose(least, ir.OpOr, ir.OpAnd), l.floatBits(x), l.floatBits(y))
		result = l.Select(l.Compare(ir.FOEQ, x, y), l.Cast(ir.OpBitCast, merged, c.t), result)
	}
	switch {
	case flags&ir.NoNaNs != 0:
		return result
	case c.id == ir.Minimum || c.id == ir.Maximum:
		return l.Select(l.Compare(ir.FUNO, x, y), l.Binary(ir.OpFAdd, x, y), result)
	}
	return l.Select(l.Compare(ir.FUNO, y, y), x, result)
}

// expandIsFPClass tests ranges of bits. The classes of one sign lie in order of magnitude, so
// neighbours share a test, and those wanted in both signs are tested without the sign.
func (l *legalizer) expandIsFPClass(c call) ir.Value {
	f, wanted := l.formatOf(l.TypeOf(c.args[0])), l.Bits(c.args[1])
	classes := [...]struct {
		start              uint64
		positive, negative uint // bits of the test
	}{
		{0, 6, 5}, {1, 7, 4}, {1 << f.fraction, 8, 3}, {f.infinity(), 9, 2}, // zero, subnormal, normal, infinity
		{f.infinity() + 1, 0, 0}, {f.infinity() | 1<<(f.fraction-1), 1, 1}, // signalling and quiet NaN
		{start: f.sign()},
	}
	bits, result := l.floatBits(c.args[0]), l.Zero(c.t)
	for _, signs := range [...]struct{ positive, negative uint64 }{{1, 1}, {1, 0}, {0, 1}} {
		matches := func(i int) bool {
			return i < len(classes)-1 && wanted>>classes[i].positive&1 == signs.positive && wanted>>classes[i].negative&1 == signs.negative
		}
		for i := 0; i < len(classes); i++ {
			start := classes[i].start
			for matches(i) {
				i++
			}
			if length := classes[i].start - start; length != 0 {
				tested := bits
				if signs.positive == signs.negative {
					tested = l.BinaryConst(ir.OpAnd, bits, f.sign()-1)
				} else if signs.negative != 0 {
					start |= f.sign()
				}
				result = l.or(result, l.CompareConst(ir.ULT, l.BinaryConst(ir.OpSub, tested, start), length))
			}
		}
	}
	return result
}

// expandLdexp scales in three steps, of which only the last can round: a step down stops a whole
// significand short of the subnormals, unless the result is zero anyway.
func (l *legalizer) expandLdexp(c call) ir.Value {
	x, n := c.args[0], c.args[1]
	counts := l.WithScalar(c.t, ir.I32)
	if l.TypeOf(n) != counts {
		if l.width(l.TypeOf(n)) > 32 {
			n = l.clamp(n, 32, true)
		}
		return l.apply(ir.Ldexp, x, l.sext(l.Broadcast(n, c.t), counts))
	}
	f := l.formatOf(c.t)
	if f.width < 32 {
		return l.Cast(ir.OpFPTrunc, l.apply(ir.Ldexp, l.Cast(ir.OpFPExt, x, l.WithScalar(c.t, ir.Float)), n), c.t)
	}
	greatest, least := l.Const(counts, f.bias), l.SignedConst(counts, 1-int64(f.bias))
	down := l.BinaryConst(ir.OpAdd, least, uint64(f.fraction)+1)
	for range 2 {
		step := l.Select(l.Compare(ir.SGT, n, greatest), greatest, l.Select(l.Compare(ir.SLT, n, least), down, l.Zero(counts)))
		x, n = l.Binary(ir.OpFMul, x, l.powerOfTwo(step, c.t)), l.sub(n, step)
	}
	return l.Binary(ir.OpFMul, x, l.powerOfTwo(l.apply(ir.SMax, l.apply(ir.SMin, n, greatest), least), c.t))
}

func (l *legalizer) expandFrexp(c call) ir.Value {
	x := c.args[0]
	t, wanted := l.TypeOf(x), l.Info(c.t).Members[1]
	if counts := l.WithScalar(t, ir.I32); wanted != counts {
		parts := l.Intrinsic(ir.Frexp, l.Struct(t, counts), x)
		return l.Compose(c.t, l.Extract(parts, 0), l.sext(l.Extract(parts, 1), wanted))
	}
	f := l.formatOf(t)
	magnitude := l.BinaryConst(ir.OpAnd, l.floatBits(x), f.sign()-1)
	subnormal := l.CompareConst(ir.ULT, magnitude, 1<<f.fraction)
	bits := l.floatBits(l.Select(subnormal, l.Binary(ir.OpFMul, x, l.real(t, float64(uint64(1)<<f.fraction))), x))
	adjustment := l.Select(subnormal, l.SignedConst(wanted, 1-int64(f.fraction)), l.Const(wanted, 1))
	exponent := l.add(l.sext(l.exponentOf(bits, f), wanted), adjustment)
	fraction := l.BinaryConst(ir.OpOr, l.BinaryConst(ir.OpAnd, bits, ^f.infinity()), (f.bias-1)<<f.fraction)
	ordinary := l.CompareConst(ir.ULT, l.BinaryConst(ir.OpSub, magnitude, 1), f.infinity()-1) // not zero, infinity or NaN
	return l.Compose(c.t, l.Select(ordinary, l.Cast(ir.OpBitCast, fraction, t), x), l.Select(ordinary, exponent, l.Zero(wanted)))
}
