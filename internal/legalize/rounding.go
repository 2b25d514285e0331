package legalize

// This file expands the intrinsics that round a float: to a whole number, an integer or a narrower float.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// expandTrunc clears the bits of the fraction that lie behind the point.
func (l *legalizer) expandTrunc(c call) ir.Value {
	f, bits := l.formatOf(c.t), l.floatBits(c.args[0])
	t, exponent := l.TypeOf(bits), l.exponentOf(bits, f)
	behind := l.Binary(ir.OpLShr, l.ones(t, f.fraction), l.apply(ir.UMin, exponent, l.Const(t, uint64(f.fraction))))
	kept := l.Select(l.isNegative(exponent), l.Const(t, f.sign()), l.Not(behind))
	return l.Cast(ir.OpBitCast, l.and(bits, kept), c.t)
}

// expandRound truncates, and then decides whether to take one step away from zero.
func (l *legalizer) expandRound(c call) ir.Value {
	x, half := c.args[0], l.real(c.t, 0.5)
	whole := l.apply(ir.Trunc, x)
	var away ir.Value
	if c.id == ir.Floor || c.id == ir.Ceil {
		away = l.Compare(choose(c.id == ir.Floor, ir.FOLT, ir.FOGT), x, whole)
	} else {
		rest := l.apply(ir.FAbs, l.Binary(ir.OpFSub, x, whole))
		away = l.Compare(ir.FOGE, rest, half)
		if c.id == ir.RoundEven {
			halved := l.Binary(ir.OpFMul, whole, half)
			away = l.and(away, l.or(l.Compare(ir.FOGT, rest, half), l.Compare(ir.FONE, l.apply(ir.Trunc, halved), halved)))
		}
	}
	return l.Select(away, l.Binary(ir.OpFAdd, whole, l.apply(ir.CopySign, l.real(c.t, 1), x)), whole)
}

// expandRint relies on the rounding mode, which a GPU cannot change.
func (l *legalizer) expandRint(c call) ir.Value { return l.apply(ir.RoundEven, c.args[0]) }

func (l *legalizer) expandModf(c call) ir.Value {
	x := c.args[0]
	whole := l.apply(ir.Trunc, x)
	rest := l.Select(l.Compare(ir.FOEQ, x, whole), l.Zero(l.TypeOf(x)), l.Binary(ir.OpFSub, x, whole))
	return l.Compose(c.t, l.apply(ir.CopySign, rest, x), whole)
}

// expandRoundToInteger freezes, since a result that does not fit is some number and not poison.
func (l *legalizer) expandRoundToInteger(c call) ir.Value {
	round := choose(c.id == ir.LRound || c.id == ir.LLRound, ir.Round, ir.Rint)
	return l.Freeze(l.Cast(ir.OpFPToSI, l.apply(round, c.args[0]), c.t))
}

func (l *legalizer) expandSaturatingConversion(c call) ir.Value {
	x, width, signed := c.args[0], l.width(c.t), c.id == ir.FPToSISat
	if width < limbBits && !isStandard(width) {
		return l.zext(l.clamp(l.Intrinsic(c.id, l.withWidth(c.t, standardWidth(width)), x), width, signed), c.t)
	}
	t := l.TypeOf(x)
	least, greatest := l.bounds(c.t, width, signed)
	limit := math.Ldexp(1, int(choose(signed, width-1, width))) // If the format ends below it, only infinity reaches it.
	result := l.Cast(choose(signed, ir.OpFPToSI, ir.OpFPToUI), x, c.t)
	result = l.Select(l.Compare(ir.FOGE, x, l.real(t, limit)), greatest, result)
	result = l.Select(l.Compare(ir.FOLE, x, l.real(t, choose(signed, -limit, 0))), least, result)
	return l.Select(l.Compare(ir.FUNO, x, x), l.Zero(c.t), result)
}

// The rounding modes, as metadata spells them.
const (
	roundDynamic    = "round.dynamic"
	roundToNearest  = "round.tonearest"
	roundAway       = "round.tonearestaway"
	roundTowardZero = "round.towardzero"
	roundUpward     = "round.upward"
	roundDownward   = "round.downward"
)

func (l *legalizer) expandFPTruncRound(c call) ir.Value {
	x, mode := c.args[0], l.Node(c.args[1].MD()).Text
	if mode == roundToNearest || mode == roundDynamic {
		return l.Cast(ir.OpFPTrunc, x, c.t)
	}
	bits, inexact := l.narrowTowardZero(x, c.t)
	switch mode {
	case roundUpward, roundDownward:
		outward := l.Compare(choose(mode == roundUpward, ir.FOGT, ir.FOLT), x, l.Zero(l.TypeOf(x)))
		bits = l.add(bits, l.zext(l.and(inexact, outward), l.TypeOf(bits)))
	case roundTowardZero:
	default:
		l.refuseRounding(c, mode)
	}
	return l.Cast(ir.OpBitCast, bits, c.t)
}

// narrowTowardZero returns the bits of x cut to a narrower float, and whether that lost anything.
func (l *legalizer) narrowTowardZero(x ir.Value, to ir.Type) (bits, inexact ir.Value) {
	nearest := l.Cast(ir.OpFPTrunc, x, to)
	back := l.Cast(ir.OpFPExt, nearest, l.TypeOf(x))
	beyond := l.Compare(ir.FOGT, l.apply(ir.FAbs, back), l.apply(ir.FAbs, x))
	bits = l.floatBits(nearest)
	return l.sub(bits, l.zext(beyond, l.TypeOf(bits))), l.Compare(ir.FONE, back, x)
}

func (l *legalizer) expandToFP16(c call) ir.Value {
	return l.floatBits(l.Cast(ir.OpFPTrunc, c.args[0], l.WithScalar(c.t, ir.Half)))
}

func (l *legalizer) expandFromFP16(c call) ir.Value {
	return l.Cast(ir.OpFPExt, l.Cast(ir.OpBitCast, c.args[0], l.WithScalar(c.t, ir.Half)), c.t)
}
