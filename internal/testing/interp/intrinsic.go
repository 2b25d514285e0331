// Calls of the general intrinsics: finding the meaning of each, and those that work on whole vectors or are hints.

package interp

import (
	"math/big"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (m *Machine) intrinsic(fr *frame, v ir.Value, id ir.Intrinsic, s site) Value {
	in, x := &fr.f.Insts[v], s.args
	if o := (operator{id: id}); o.rule() != nil {
		return m.withModes(o, *in, s)
	}
	if o := lookup(constrained[:], id); o != (operator{}) {
		return m.withModes(o, *in, s)
	}
	if o := lookup(reductions[:], id); o != (operator{}) {
		return m.reduce(o, in, s)
	}
	if access := lookup(memoryIntrinsics[:], id); access != nil {
		return access(m, memoryCall{s, in, fr.f.Call(v).Attrs})
	}
	switch id {
	case ir.VectorReverse:
		return compose(m.Lanes(in.Type), func(i int) Value { return x[0].at(m.Lanes(in.Type) - 1 - i) })
	case ir.VectorExtract:
		return Compose(x[0].Parts()[x[1].bits:][:m.Lanes(in.Type)]...)
	case ir.VectorInsert:
		parts := slices.Clone(x[0].Parts())
		copy(parts[x[2].bits:], x[1].Parts())
		return Compose(parts...)
	case ir.StepVector:
		return m.conform(in.Type, compose(m.Lanes(in.Type), func(i int) Value { return Uint(uint64(i)) }))

	case ir.ConvergenceEntry:
		return Uint(fr.instance)
	case ir.ConvergenceLoop, ir.ConvergenceAnchor:
		return m.newToken(fr, v)
	case ir.Trap, ir.DebugTrap, ir.UBSanTrap:
		m.fail(ErrTrap, "it was reached")

	case ir.Assume:
		if x[0].poison || x[0].bits == 0 {
			m.undefined("the condition is %v", x[0])
		}
	case ir.IsConstant:
		return Bool(s.operands[0].IsConst() && m.GlobalOf(s.operands[0]) == nil)
	case ir.ObjectSize: // Unknown is always a right answer: 0 for a lower bound, -1 for an upper.
		return wrap(big.NewInt(int64(x[1].bits)-1), m.width(in.Type))
	case ir.Expect, ir.ExpectWithProbability, ir.SSACopy, ir.ArithmeticFence, ir.LaunderInvariantGroup,
		ir.StripInvariantGroup, ir.ThreadLocalAddress, ir.Annotation, ir.PtrAnnotation:
		return x[0]
	case ir.InvariantStart, ir.InvariantEnd, ir.NoAliasScopeDecl, ir.Prefetch, ir.VarAnnotation, ir.DoNothing,
		ir.SideEffect, ir.FakeUse, ir.PseudoProbe, ir.InstrProfIncrement, ir.InstrProfIncrementStep, ir.InstrProfValueProfile:
	default:
		m.fail(ErrUnsupported, "Options.Intrinsics has no row for it")
	}
	return Value{}
}

// withModes applies an operator under the rounding and the predicate that the metadata after its operands name.
func (m *Machine) withModes(o operator, in ir.Inst, s site) Value {
	rounding := big.ToNearestEven
	for n := len(s.args) - 1; s.operands[n].IsMD(); n-- {
		text := m.Node(s.operands[n].MD()).Text
		if name, ok := strings.CutPrefix(text, "round."); ok {
			rounding = roundingModes[name]
		} else if predicate := slices.Index(ir.PredicateNames[:ir.FTrue+1], text); predicate >= 0 {
			in.Sub = uint8(predicate)
		}
		s.args = s.args[:n]
	}
	return m.elementwise(o, &in, rounding, s)
}

var roundingModes = map[string]big.RoundingMode{
	"dynamic": big.ToNearestEven, "tonearest": big.ToNearestEven, "tonearestaway": big.ToNearestAway,
	"towardzero": big.ToZero, "upward": big.ToPositiveInf, "downward": big.ToNegativeInf,
}

// constrained holds the plain form of each constrained intrinsic.
var constrained = [...]operator{
	ir.StrictFAdd: {op: ir.OpFAdd}, ir.StrictFSub: {op: ir.OpFSub}, ir.StrictFMul: {op: ir.OpFMul},
	ir.StrictFDiv: {op: ir.OpFDiv}, ir.StrictFRem: {op: ir.OpFRem},
	ir.StrictFCmp: {op: ir.OpFCmp}, ir.StrictFCmpS: {op: ir.OpFCmp},
	ir.StrictFPToSI: {op: ir.OpFPToSI}, ir.StrictFPToUI: {op: ir.OpFPToUI},
	ir.StrictSIToFP: {op: ir.OpSIToFP}, ir.StrictUIToFP: {op: ir.OpUIToFP},
	ir.StrictFPTrunc: {op: ir.OpFPTrunc}, ir.StrictFPExt: {op: ir.OpFPExt},

	ir.StrictFMA: {id: ir.FMA}, ir.StrictFMulAdd: {id: ir.FMulAdd}, ir.StrictSqrt: {id: ir.Sqrt},
	ir.StrictPow: {id: ir.Pow}, ir.StrictPowI: {id: ir.PowI}, ir.StrictLdexp: {id: ir.Ldexp},
	ir.StrictSin: {id: ir.Sin}, ir.StrictCos: {id: ir.Cos}, ir.StrictTan: {id: ir.Tan},
	ir.StrictAsin: {id: ir.Asin}, ir.StrictAcos: {id: ir.Acos}, ir.StrictAtan: {id: ir.Atan}, ir.StrictAtan2: {id: ir.Atan2},
	ir.StrictSinh: {id: ir.Sinh}, ir.StrictCosh: {id: ir.Cosh}, ir.StrictTanh: {id: ir.Tanh},
	ir.StrictExp: {id: ir.Exp}, ir.StrictExp2: {id: ir.Exp2},
	ir.StrictLog: {id: ir.Log}, ir.StrictLog2: {id: ir.Log2}, ir.StrictLog10: {id: ir.Log10},
	ir.StrictFloor: {id: ir.Floor}, ir.StrictCeil: {id: ir.Ceil}, ir.StrictTrunc: {id: ir.Trunc},
	ir.StrictRound: {id: ir.Round}, ir.StrictRoundEven: {id: ir.RoundEven},
	ir.StrictRint: {id: ir.Rint}, ir.StrictNearbyInt: {id: ir.NearbyInt},
	ir.StrictLRound: {id: ir.LRound}, ir.StrictLLRound: {id: ir.LLRound},
	ir.StrictLRint: {id: ir.LRint}, ir.StrictLLRint: {id: ir.LLRint},
	ir.StrictMinNum: {id: ir.MinNum}, ir.StrictMaxNum: {id: ir.MaxNum},
	ir.StrictMinimum: {id: ir.Minimum}, ir.StrictMaximum: {id: ir.Maximum},
}

// reductions holds the step of each reduction.
var reductions = [...]operator{
	ir.ReduceAdd: {op: ir.OpAdd}, ir.ReduceMul: {op: ir.OpMul},
	ir.ReduceAnd: {op: ir.OpAnd}, ir.ReduceOr: {op: ir.OpOr}, ir.ReduceXor: {op: ir.OpXor},
	ir.ReduceSMin: {id: ir.SMin}, ir.ReduceSMax: {id: ir.SMax}, ir.ReduceUMin: {id: ir.UMin}, ir.ReduceUMax: {id: ir.UMax},
	ir.ReduceFAdd: {op: ir.OpFAdd}, ir.ReduceFMul: {op: ir.OpFMul},
	ir.ReduceFMin: {id: ir.MinNum}, ir.ReduceFMax: {id: ir.MaxNum},
	ir.ReduceFMinimum: {id: ir.Minimum}, ir.ReduceFMaximum: {id: ir.Maximum},
}

// reduce folds a vector from the left, after the start value if there is one.
func (m *Machine) reduce(o operator, in *ir.Inst, s site) Value {
	last := len(s.args) - 1
	elements := slices.Concat(s.args[:last], m.screen(s.typeOf(last), in.Flags, s.args[last]).Parts())
	result := elements[0]
	for _, next := range elements[1:] {
		result = m.combine(o, in.Type, result, next)
	}
	return m.screen(in.Type, in.Flags, result)
}

// combine applies an operator without flags to two values of type t.
func (m *Machine) combine(o operator, t ir.Type, x, y Value) Value {
	e, args := m.prepare(o, t, 0), []Value{x, y}
	if m.Kind(t) == ir.KindVector {
		return compose(m.Lanes(t), func(i int) Value { return e.apply(o.rule(), i, args) })
	}
	return e.apply(o.rule(), 0, args)
}
