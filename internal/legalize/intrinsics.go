package legalize

// This file holds the table of what replaces each intrinsic that a target does not have. An
// expansion takes scalars and vectors of any element, and may use simpler intrinsics.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A call is an intrinsic that is being expanded.
type call struct {
	v    ir.Value
	id   ir.Intrinsic
	t    ir.Type
	args []ir.Value
}

// isElementwise reports whether an intrinsic computes each lane on its own.
func isElementwise(id ir.Intrinsic) bool {
	return id <= ir.ConvertFromFP16 || isStrict(id) || id == ir.PtrMask
}

// isNative reports whether an intrinsic of legal types may stay. operands are the traits of its operands.
func (l *legalizer) isNative(f *ir.Func, v ir.Value, operands trait) bool {
	id := f.Call(v).Intrinsic
	switch {
	case isTransfer(id) && l.IsZero(f.Args(v)[2]): // SPIR-V forbids a copy of a constant size of zero.
		return false
	case (operands|l.traitsOf(f.Insts[v].Type))&boolean != 0 && countsWithBooleans(f, v, id):
		return false
	}
	return l.target.Native(f, v)
}

// countsWithBooleans reports whether an intrinsic takes or gives i1 as a number.
func countsWithBooleans(f *ir.Func, v ir.Value, id ir.Intrinsic) bool {
	switch id {
	case ir.IsFPClass, ir.StrictFCmp, ir.StrictFCmpS:
		return false
	case ir.PowI, ir.Ldexp:
		return true
	}
	return isElementwise(id) && (f.Scalar(f.Insts[v].Type) == ir.I1 || f.Scalar(f.TypeOf(f.Args(v)[0])) == ir.I1)
}

func (l *legalizer) lowerIntrinsic(v ir.Value) ir.Value {
	c := call{v, l.Call(v).Intrinsic, l.Insts[v].Type, l.CallArgs(v)}
	if isElementwise(c.id) || c.id.IsShaderElementwise() {
		if vector := l.splitVectorOf(v); vector != ir.NoType {
			return l.byLanes(v, vector)
		}
		if l.computesInBFloat(c) {
			return l.widenIntrinsic(c)
		}
	}
	switch {
	case isStrict(c.id):
		return l.expandStrict(c)
	case int(c.id) < len(expansions) && expansions[c.id] != nil:
		return expansions[c.id](l, c)
	case isElementwise(c.id) && l.Kind(c.t) == ir.KindVector: // An extension allows the vector, and not the operation on it.
		starts := make([]int, l.Lanes(c.t)+1)
		for i := range starts {
			starts[i] = i
		}
		return l.byRuns(v, starts)
	}
	return l.refuseIntrinsic(c)
}

func (l *legalizer) refuseIntrinsic(c call) ir.Value {
	t := c.t
	if i := slices.IndexFunc(c.args, func(arg ir.Value) bool { return l.is(l.TypeOf(arg), illegal) }); i >= 0 {
		t = l.TypeOf(c.args[i])
	}
	if t == ir.Void {
		diag.Fail(l.Pos, "the target has no %s", c.id)
	}
	diag.Fail(l.Pos, "the target has no %s for type %s", c.id, l.TypeString(t))
	return ir.None
}

var expansions = [...]func(*legalizer, call) ir.Value{
	// integers.go
	ir.Abs:          (*legalizer).expandAbs,
	ir.SMin:         (*legalizer).expandMinMax,
	ir.SMax:         (*legalizer).expandMinMax,
	ir.UMin:         (*legalizer).expandMinMax,
	ir.UMax:         (*legalizer).expandMinMax,
	ir.SCmp:         (*legalizer).expandThreeWay,
	ir.UCmp:         (*legalizer).expandThreeWay,
	ir.SAddSat:      (*legalizer).expandSaturating,
	ir.UAddSat:      (*legalizer).expandSaturating,
	ir.SSubSat:      (*legalizer).expandSaturating,
	ir.USubSat:      (*legalizer).expandSaturating,
	ir.SShlSat:      (*legalizer).expandSaturating,
	ir.UShlSat:      (*legalizer).expandSaturating,
	ir.SAddOverflow: (*legalizer).expandOverflow,
	ir.UAddOverflow: (*legalizer).expandOverflow,
	ir.SSubOverflow: (*legalizer).expandOverflow,
	ir.USubOverflow: (*legalizer).expandOverflow,
	ir.SMulOverflow: (*legalizer).expandOverflow,
	ir.UMulOverflow: (*legalizer).expandOverflow,
	ir.SMulFix:      (*legalizer).expandFixedPoint,
	ir.UMulFix:      (*legalizer).expandFixedPoint,
	ir.SMulFixSat:   (*legalizer).expandFixedPoint,
	ir.UMulFixSat:   (*legalizer).expandFixedPoint,
	ir.SDivFix:      (*legalizer).expandFixedPoint,
	ir.UDivFix:      (*legalizer).expandFixedPoint,
	ir.SDivFixSat:   (*legalizer).expandFixedPoint,
	ir.UDivFixSat:   (*legalizer).expandFixedPoint,

	// bits.go
	ir.Ctpop:      (*legalizer).expandCtpop,
	ir.Ctlz:       (*legalizer).expandCountZeros,
	ir.Cttz:       (*legalizer).expandCountZeros,
	ir.BitReverse: (*legalizer).expandReverse,
	ir.BSwap:      (*legalizer).expandReverse,
	ir.FShl:       (*legalizer).expandFunnelShift,
	ir.FShr:       (*legalizer).expandFunnelShift,
	ir.CLMul:      (*legalizer).expandCarrylessProduct,

	// floats.go
	ir.FAbs:         (*legalizer).expandFAbs,
	ir.CopySign:     (*legalizer).expandCopySign,
	ir.Canonicalize: (*legalizer).expandCanonicalize,
	ir.MinNum:       (*legalizer).expandFloatMinMax,
	ir.MaxNum:       (*legalizer).expandFloatMinMax,
	ir.Minimum:      (*legalizer).expandFloatMinMax,
	ir.Maximum:      (*legalizer).expandFloatMinMax,
	ir.MinimumNum:   (*legalizer).expandFloatMinMax,
	ir.MaximumNum:   (*legalizer).expandFloatMinMax,
	ir.IsFPClass:    (*legalizer).expandIsFPClass,
	ir.Ldexp:        (*legalizer).expandLdexp,
	ir.Frexp:        (*legalizer).expandFrexp,

	// rounding.go
	ir.Trunc:           (*legalizer).expandTrunc,
	ir.Floor:           (*legalizer).expandRound,
	ir.Ceil:            (*legalizer).expandRound,
	ir.Round:           (*legalizer).expandRound,
	ir.RoundEven:       (*legalizer).expandRound,
	ir.Rint:            (*legalizer).expandRint,
	ir.NearbyInt:       (*legalizer).expandRint,
	ir.Modf:            (*legalizer).expandModf,
	ir.LRound:          (*legalizer).expandRoundToInteger,
	ir.LLRound:         (*legalizer).expandRoundToInteger,
	ir.LRint:           (*legalizer).expandRoundToInteger,
	ir.LLRint:          (*legalizer).expandRoundToInteger,
	ir.FPToSISat:       (*legalizer).expandSaturatingConversion,
	ir.FPToUISat:       (*legalizer).expandSaturatingConversion,
	ir.FPTruncRound:    (*legalizer).expandFPTruncRound,
	ir.ConvertToFP16:   (*legalizer).expandToFP16,
	ir.ConvertFromFP16: (*legalizer).expandFromFP16,

	// math.go
	ir.FMulAdd:  (*legalizer).expandFMulAdd,
	ir.PowI:     (*legalizer).expandPowI,
	ir.Exp10:    (*legalizer).expandExp10,
	ir.Log10:    (*legalizer).expandLog10,
	ir.SinCos:   (*legalizer).expandSinCos,
	ir.SinCosPi: (*legalizer).expandSinCosPi,

	// reduce.go
	ir.ReduceAdd:      (*legalizer).expandReduction,
	ir.ReduceMul:      (*legalizer).expandReduction,
	ir.ReduceAnd:      (*legalizer).expandReduction,
	ir.ReduceOr:       (*legalizer).expandReduction,
	ir.ReduceXor:      (*legalizer).expandReduction,
	ir.ReduceSMin:     (*legalizer).expandReduction,
	ir.ReduceSMax:     (*legalizer).expandReduction,
	ir.ReduceUMin:     (*legalizer).expandReduction,
	ir.ReduceUMax:     (*legalizer).expandReduction,
	ir.ReduceFAdd:     (*legalizer).expandReduction,
	ir.ReduceFMul:     (*legalizer).expandReduction,
	ir.ReduceFMin:     (*legalizer).expandReduction,
	ir.ReduceFMax:     (*legalizer).expandReduction,
	ir.ReduceFMinimum: (*legalizer).expandReduction,
	ir.ReduceFMaximum: (*legalizer).expandReduction,
	ir.VectorReverse:  (*legalizer).expandRearrangement,
	ir.VectorExtract:  (*legalizer).expandRearrangement,
	ir.VectorInsert:   (*legalizer).expandRearrangement,
	ir.StepVector:     (*legalizer).expandRearrangement,

	// transfer.go
	ir.MemCpy:       (*legalizer).expandTransfer,
	ir.MemCpyInline: (*legalizer).expandTransfer,
	ir.MemMove:      (*legalizer).expandTransfer,
	ir.MemSet:       (*legalizer).expandTransfer,
	ir.MemSetInline: (*legalizer).expandTransfer,

	// masked.go
	ir.MaskedLoad:          (*legalizer).expandMaskedLoad,
	ir.MaskedGather:        (*legalizer).expandMaskedLoad,
	ir.MaskedExpandLoad:    (*legalizer).expandMaskedLoad,
	ir.MaskedStore:         (*legalizer).expandMaskedStore,
	ir.MaskedScatter:       (*legalizer).expandMaskedStore,
	ir.MaskedCompressStore: (*legalizer).expandMaskedStore,

	// memory.go
	ir.PtrMask:          (*legalizer).expandPtrMask,
	ir.StructuredGEP:    (*legalizer).expandStructuredGEP,
	ir.StructuredAlloca: (*legalizer).expandStructuredAlloca,

	// hints.go
	ir.ArithmeticFence:        (*legalizer).firstArgument,
	ir.Expect:                 (*legalizer).firstArgument,
	ir.ExpectWithProbability:  (*legalizer).expandExpectWithProbability,
	ir.SSACopy:                (*legalizer).firstArgument,
	ir.LaunderInvariantGroup:  (*legalizer).firstArgument,
	ir.StripInvariantGroup:    (*legalizer).firstArgument,
	ir.ThreadLocalAddress:     (*legalizer).firstArgument,
	ir.Annotation:             (*legalizer).firstArgument,
	ir.PtrAnnotation:          (*legalizer).firstArgument,
	ir.IsConstant:             (*legalizer).expandIsConstant,
	ir.ObjectSize:             (*legalizer).expandObjectSize,
	ir.StackSave:              (*legalizer).vanish,
	ir.StackRestore:           (*legalizer).vanish,
	ir.LifetimeStart:          (*legalizer).vanish,
	ir.LifetimeEnd:            (*legalizer).vanish,
	ir.Assume:                 (*legalizer).vanish,
	ir.InvariantStart:         (*legalizer).vanish,
	ir.InvariantEnd:           (*legalizer).vanish,
	ir.NoAliasScopeDecl:       (*legalizer).vanish,
	ir.Prefetch:               (*legalizer).vanish,
	ir.VarAnnotation:          (*legalizer).vanish,
	ir.DoNothing:              (*legalizer).vanish,
	ir.SideEffect:             (*legalizer).vanish,
	ir.FakeUse:                (*legalizer).vanish,
	ir.PseudoProbe:            (*legalizer).vanish,
	ir.InstrProfIncrement:     (*legalizer).vanish,
	ir.InstrProfIncrementStep: (*legalizer).vanish,
	ir.InstrProfValueProfile:  (*legalizer).vanish,
	ir.DebugTrap:              (*legalizer).vanish,
	ir.ConvergenceEntry:       (*legalizer).dropToken,
	ir.ConvergenceLoop:        (*legalizer).dropToken,
	ir.ConvergenceAnchor:      (*legalizer).dropToken,

	// traps.go
	ir.UBSanTrap: (*legalizer).expandUBSanTrap,
	ir.Trap:      (*legalizer).deferTrap,
}
