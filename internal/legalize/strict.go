package legalize

// This file turns constrained floating point into the plain operations. A GPU raises no exception
// and always rounds to nearest, so only a stated other mode can be lost.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func isStrict(id ir.Intrinsic) bool { return ir.StrictFAdd <= id && id <= ir.StrictFCmpS }

var unconstrained = [...]operation{
	ir.StrictFAdd: {op: ir.OpFAdd}, ir.StrictFSub: {op: ir.OpFSub}, ir.StrictFMul: {op: ir.OpFMul},
	ir.StrictFDiv: {op: ir.OpFDiv}, ir.StrictFRem: {op: ir.OpFRem},
	ir.StrictFMA: {id: ir.FMA}, ir.StrictFMulAdd: {id: ir.FMulAdd}, ir.StrictSqrt: {id: ir.Sqrt},
	ir.StrictPow: {id: ir.Pow}, ir.StrictPowI: {id: ir.PowI}, ir.StrictLdexp: {id: ir.Ldexp},
	ir.StrictSin: {id: ir.Sin}, ir.StrictCos: {id: ir.Cos}, ir.StrictTan: {id: ir.Tan},
	ir.StrictAsin: {id: ir.Asin}, ir.StrictAcos: {id: ir.Acos}, ir.StrictAtan: {id: ir.Atan}, ir.StrictAtan2: {id: ir.Atan2},
	ir.StrictSinh: {id: ir.Sinh}, ir.StrictCosh: {id: ir.Cosh}, ir.StrictTanh: {id: ir.Tanh},
	ir.StrictExp: {id: ir.Exp}, ir.StrictExp2: {id: ir.Exp2},
	ir.StrictLog: {id: ir.Log}, ir.StrictLog2: {id: ir.Log2}, ir.StrictLog10: {id: ir.Log10},
	ir.StrictRint: {id: ir.Rint}, ir.StrictNearbyInt: {id: ir.NearbyInt},
	ir.StrictFloor: {id: ir.Floor}, ir.StrictCeil: {id: ir.Ceil}, ir.StrictTrunc: {id: ir.Trunc},
	ir.StrictRound: {id: ir.Round}, ir.StrictRoundEven: {id: ir.RoundEven},
	ir.StrictMinNum: {id: ir.MinNum}, ir.StrictMaxNum: {id: ir.MaxNum},
	ir.StrictMinimum: {id: ir.Minimum}, ir.StrictMaximum: {id: ir.Maximum},
	ir.StrictLRound: {id: ir.LRound}, ir.StrictLLRound: {id: ir.LLRound},
	ir.StrictLRint: {id: ir.LRint}, ir.StrictLLRint: {id: ir.LLRint},
	ir.StrictFPToSI: {op: ir.OpFPToSI}, ir.StrictFPToUI: {op: ir.OpFPToUI},
	ir.StrictSIToFP: {op: ir.OpSIToFP}, ir.StrictUIToFP: {op: ir.OpUIToFP},
	ir.StrictFPTrunc: {op: ir.OpFPTrunc}, ir.StrictFPExt: {op: ir.OpFPExt},
}

func (l *legalizer) expandStrict(c call) ir.Value {
	n := slices.IndexFunc(c.args, ir.Value.IsMD)
	args, first := c.args[:n], l.Node(c.args[n].MD()).Text
	if c.id == ir.StrictFCmp || c.id == ir.StrictFCmpS {
		predicate := slices.Index(ir.PredicateNames[:ir.FTrue+1], first)
		if predicate < 0 {
			diag.Fail(l.Pos, "%s has the unknown predicate %q", c.id, first)
		}
		return l.Compare(ir.Predicate(predicate), args[0], args[1])
	}
	if strings.HasPrefix(first, "round.") && first != roundToNearest && first != roundDynamic && c.id != ir.StrictFRem {
		return l.expandDirected(c, first)
	}
	return l.perform(unconstrained[c.id], c.t, args...)
}

// expandDirected expands the operations that can keep another rounding mode.
func (l *legalizer) expandDirected(c call, mode string) ir.Value {
	x := c.args[0]
	t := l.TypeOf(x)
	switch c.id {
	case ir.StrictFPTrunc:
		return l.Intrinsic(ir.FPTruncRound, c.t, x, c.args[1])
	case ir.StrictSIToFP, ir.StrictUIToFP:
		if width := l.width(t); width <= l.formatOf(c.t).fraction {
			return l.perform(unconstrained[c.id], c.t, x)
		} else if width != standardWidth(width) {
			x = l.Cast(extension(c.id == ir.StrictSIToFP), x, l.withWidth(t, standardWidth(width)))
			return l.like(c.v, c.t, x, c.args[1], c.args[2])
		}
	case ir.StrictRint, ir.StrictNearbyInt, ir.StrictLRint, ir.StrictLLRint:
		if i := slices.Index([]string{roundAway, roundTowardZero, roundUpward, roundDownward}, mode); i >= 0 {
			whole := l.apply([...]ir.Intrinsic{ir.Round, ir.Trunc, ir.Ceil, ir.Floor}[i], x)
			return l.Freeze(l.Cast(ir.OpFPToSI, whole, c.t))
		}
	}
	l.refuseRounding(c, mode)
	return ir.None
}

func (l *legalizer) refuseRounding(c call, mode string) {
	diag.Errorf(l.Pos, "the target cannot do %s with the rounding mode %q", c.id, mode).
		WithRemedy("use %q", roundToNearest).Raise()
}
