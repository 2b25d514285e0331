package randprog

// This file makes values with the intrinsics whose result is certain.

import "github.com/spirea-gpu/spirea/internal/ir"

func (g *generator) between(first, last ir.Intrinsic) ir.Intrinsic {
	return first + ir.Intrinsic(g.random.IntN(int(last-first)+1))
}

func (g *generator) integerIntrinsic(t ir.Type) ir.Value {
	id, x, width := g.between(ir.Abs, ir.UDivFixSat), g.operand(t), int(g.width(t))
	switch id {
	case ir.Abs, ir.Ctlz, ir.Cttz:
		return g.Intrinsic(id, t, x, g.Bool(false))
	case ir.Ctpop, ir.BitReverse, ir.BSwap:
		if id == ir.BSwap && width%16 != 0 {
			return ir.None
		}
		return g.Intrinsic(id, t, x)
	case ir.SCmp, ir.UCmp:
		if from := g.intIn(t); width > 1 {
			return g.Intrinsic(id, t, g.operand(from), g.operand(from))
		}
		return ir.None
	case ir.FShl, ir.FShr:
		return g.Intrinsic(id, t, x, pick(g, x, g.operand(t)), g.operand(t))
	case ir.SShlSat, ir.UShlSat:
		return g.Intrinsic(id, t, x, g.below(t, width))
	case ir.SAddOverflow, ir.UAddOverflow, ir.SSubOverflow, ir.USubOverflow, ir.SMulOverflow, ir.UMulOverflow:
		both := g.Intrinsic(id, g.Struct(t, g.WithScalar(t, ir.I1)), x, g.operand(t))
		return g.Binary(ir.OpXor, g.Extract(both, 0), g.Cast(ir.OpZExt, g.Extract(both, 1), t))
	case ir.SMulFix, ir.UMulFix, ir.SDivFix, ir.UDivFix: // Their overflow is undefined.
		return ir.None
	case ir.SMulFixSat, ir.UMulFixSat, ir.SDivFixSat, ir.UDivFixSat:
		return g.fixedPoint(id, x)
	}
	return g.Intrinsic(id, t, x, g.operand(t))
}

// fixedPoint multiplies by a whole number, or divides by the inverse of one, so that nothing is rounded.
func (g *generator) fixedPoint(id ir.Intrinsic, x ir.Value) ir.Value {
	t := g.TypeOf(x)
	if !g.divides(t) {
		return ir.None
	}
	scale := g.random.Uint64N(uint64(g.width(t)))
	y := g.BinaryConst(ir.OpShl, g.operand(t), scale)
	if id == ir.SDivFixSat || id == ir.UDivFixSat {
		y = g.BinaryConst(ir.OpShl, g.SignedConst(t, choose(id == ir.SDivFixSat, pick[int64](g, 1, -1), 1)), g.random.Uint64N(scale+1))
	}
	return g.Intrinsic(id, t, x, y, g.Const(ir.I32, scale))
}

func (g *generator) floatIntrinsic(t ir.Type) ir.Value {
	x := g.operand(t)
	switch id := pick(g, g.between(ir.Floor, ir.RoundEven), g.between(ir.CopySign, ir.FMA), pick(g, ir.FAbs, ir.Ldexp, ir.Frexp, ir.Modf)); id {
	case ir.CopySign:
		return g.Intrinsic(id, t, x, g.operand(t))
	case ir.MinNum, ir.MaxNum, ir.Minimum, ir.Maximum, ir.MinimumNum, ir.MaximumNum:
		return g.settled(id, g.Intrinsic(id, t, x, g.operand(t)))
	case ir.FMA:
		return g.quieted(g.Intrinsic(id, t, x, g.operand(t), g.operand(t)))
	case ir.Ldexp:
		counts, reach := g.WithScalar(t, ir.I32), pick(g, 8, 40, 300, 2200)
		return g.quieted(g.Intrinsic(id, t, x, g.BinaryConst(ir.OpSub, g.below(counts, 2*reach), uint64(reach))))
	case ir.Modf:
		return g.quieted(g.Extract(g.Intrinsic(id, g.Struct(t, t), x), g.random.IntN(2)))
	case ir.Frexp:
		both := g.Intrinsic(id, g.Struct(t, g.WithScalar(t, ir.I32)), x)
		if g.chance(2) {
			return g.quieted(g.Extract(both, 0))
		}
		finite := g.Compare(ir.FOLT, g.Intrinsic(ir.FAbs, t, x), g.Const(t, g.infinity(t)))
		return g.Select(finite, g.Cast(ir.OpSIToFP, g.Extract(both, 1), t), g.Zero(t))
	default:
		return g.quieted(g.Intrinsic(id, t, x))
	}
}

// settled hides what an intrinsic leaves open: the bits of a NaN, and for some the sign of a zero.
func (g *generator) settled(id ir.Intrinsic, result ir.Value) ir.Value {
	if id == ir.MinNum || id == ir.MaxNum || id == ir.ReduceFMin || id == ir.ReduceFMax {
		result = g.Binary(ir.OpFAdd, result, g.Zero(g.TypeOf(result)))
	}
	return g.quieted(result)
}

func (g *generator) reduced(t ir.Type) ir.Value {
	if g.Kind(t) == ir.KindVector {
		return ir.None
	}
	id, vector := g.between(ir.ReduceAdd, ir.ReduceUMax), g.operand(g.vectorOf(t))
	if g.Kind(t) == ir.KindFloat {
		id = g.between(ir.ReduceFAdd, ir.ReduceFMaximum)
	}
	if id == ir.ReduceFAdd || id == ir.ReduceFMul {
		return g.quieted(g.Intrinsic(id, t, g.operand(t), vector))
	}
	return g.settled(id, g.Intrinsic(id, t, vector))
}
