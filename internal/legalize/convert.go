package legalize

// This file converts to and from the integers that are illegal, and those of one bit.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) lowerCast(op ir.Op, x ir.Value, to ir.Type) ir.Value {
	from := l.TypeOf(x)
	switch op {
	case ir.OpPtrToInt:
		return l.zext(l.Cast(op, x, l.address(from)), to)
	case ir.OpIntToPtr:
		return l.Cast(op, l.zext(x, l.address(to)), to)
	case ir.OpFPToUI, ir.OpFPToSI:
		if l.isWide(to) {
			return l.floatToWide(x, to, op == ir.OpFPToSI)
		}
		return l.Cast(ir.OpTrunc, l.Cast(op, x, l.wider(to)), to)
	case ir.OpUIToFP, ir.OpSIToFP:
		if l.isWide(from) {
			return l.roundToFloat(x, to, op == ir.OpSIToFP)
		}
		return l.Cast(op, l.Cast(extension(op == ir.OpSIToFP), x, l.wider(from)), to)
	}
	return l.lowerResize(op, x, to)
}

func (l *legalizer) lowerResize(op ir.Op, x ir.Value, to ir.Type) ir.Value {
	from, extend := l.TypeOf(x), extension(op == ir.OpSExt)
	switch {
	case l.isPromoted(from):
		held := l.parts(x)[0]
		if spare := l.width(l.wider(from)) - l.width(from); op == ir.OpSExt {
			held = l.ashr(l.shl(held, spare), spare)
		}
		return l.Resize(extend, held, to)
	case l.isPromoted(to):
		held := l.Resize(extend, x, l.wider(to))
		if op != ir.OpZExt {
			held = l.and(held, l.ones(l.wider(to), l.width(to)))
		}
		return l.join(to, held)
	case op == ir.OpTrunc:
		return l.fromChunks(to, l.chunks(x, limbBits))
	}
	if l.width(from) < limbBits {
		x = l.Cast(op, x, ir.I64)
	}
	limbs, fill := slices.Clone(l.chunks(x, limbBits)), l.Zero(ir.I64)
	if top := len(limbs) - 1; op == ir.OpSExt {
		spare := -l.width(l.TypeOf(x)) % limbBits
		limbs[top] = l.ashr(l.shl(limbs[top], spare), spare)
		fill = l.signMask(limbs[top])
	}
	l.checkSize(to)
	for uint32(len(limbs))*limbBits < l.width(to) {
		limbs = append(limbs, fill)
	}
	return l.fromChunks(to, limbs)
}

// floatToWide converts what fits a limb directly. A greater number is its significand, shifted.
func (l *legalizer) floatToWide(x ir.Value, to ir.Type, signed bool) ir.Value {
	t := l.TypeOf(x)
	format, bits := l.formatOf(t), l.floatBits(x)
	small := l.sext(l.Cast(ir.OpFPToSI, x, ir.I64), to)
	if format.bias < limbBits {
		return small
	}
	exponent := l.exponentOf(bits, format)
	significand := l.BinaryConst(ir.OpOr, l.and(bits, l.ones(l.TypeOf(bits), format.fraction)), 1<<format.fraction)
	large := l.Binary(ir.OpShl, l.zext(significand, to), l.zext(l.BinaryConst(ir.OpSub, exponent, uint64(format.fraction)), to))
	if signed {
		large = l.negateIf(large, l.sext(l.isNegative(bits), to))
	}
	return l.Select(l.CompareConst(ir.SLT, exponent, limbBits-1), small, large)
}

// roundToFloat converts an integer with a single rounding. It keeps the leading bits, at least two
// more than the result has, and sets the last of them if it dropped any that was set.
func (l *legalizer) roundToFloat(x ir.Value, to ir.Type, signed bool) ir.Value {
	from := l.TypeOf(x)
	if signed {
		magnitude := l.roundToFloat(l.negateIf(x, l.signMask(x)), to, false)
		return l.Select(l.isNegative(x), l.FNeg(magnitude), magnitude)
	}
	kept, work := uint32(limbBits-1), to
	if l.width(to) < 32 {
		kept, work = l.formatOf(ir.Float).fraction+1, l.WithScalar(to, ir.Float) // A float holds these exactly.
	}
	format, count := l.formatOf(work), l.withWidth(to, l.width(work))
	zeros := l.zext(l.apply(ir.Ctlz, x, l.Bool(false)), count)
	dropped := l.apply(ir.SMax, l.sub(l.SignedConst(count, int64(l.width(from))-int64(kept)), zeros), l.Zero(count))
	leading := l.Binary(ir.OpLShr, x, l.zext(dropped, from))
	inexact := l.Compare(ir.NE, l.Binary(ir.OpShl, leading, l.zext(dropped, from)), x)
	limb := l.withWidth(to, standardWidth(kept))
	rounded := l.Cast(ir.OpSIToFP, l.or(l.zext(leading, limb), l.zext(inexact, limb)), work)
	scale := l.powerOfTwo(l.apply(ir.SMin, dropped, l.Const(count, format.bias+1)), work)
	return l.Cast(ir.OpFPTrunc, l.Binary(ir.OpFMul, rounded, scale), to)
}
