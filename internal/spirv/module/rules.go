package module

// The grammar does not say what a type needs, nor which of an instruction's capabilities a use of
// it needs. These rules do.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A number is what rules ask of a scalar type, or of the elements of a composite.
type number struct {
	float    bool
	bits     uint32
	encoding int // a float's FPEncoding, or ieee
}

const ieee = -1

var (
	i4        = number{false, 4, 0}
	i8        = number{false, 8, 0}
	i16       = number{false, 16, 0}
	i64       = number{false, 64, 0}
	f16       = number{true, 16, ieee}
	f32       = number{true, 32, ieee}
	f64       = number{true, 64, ieee}
	e4m3      = number{true, 8, int(spec.FPEncodingFloat8E4M3EXT)}
	e5m2      = number{true, 8, int(spec.FPEncodingFloat8E5M2EXT)}
	e2m1      = number{true, 4, int(spec.FPEncodingFloat4E2M1EXT)}
	e2m1Intel = number{true, 4, int(spec.FPEncodingFloat4E2M1INTEL)}
	bf16      = number{true, 16, int(spec.FPEncodingBFloat16KHR)}
)

// A typeRule says that one of some instructions needs a capability when its type is made of some
// number. That type is the one that it declares, or else that of its result.
type typeRule struct {
	ops        []spec.Op
	number     number
	capability spec.Capability
}

var (
	typeInt     = []spec.Op{spec.OpTypeInt}
	typeFloat   = []spec.Op{spec.OpTypeFloat}
	typeMatrix  = []spec.Op{spec.OpTypeCooperativeMatrixKHR}
	floatAdd    = []spec.Op{spec.OpAtomicFAddEXT}
	floatMinMax = []spec.Op{spec.OpAtomicFMinEXT, spec.OpAtomicFMaxEXT}
	exchanges   = []spec.Op{spec.OpAtomicLoad, spec.OpAtomicExchange, spec.OpAtomicCompareExchange}
	updates     = []spec.Op{
		spec.OpAtomicIIncrement, spec.OpAtomicIDecrement, spec.OpAtomicIAdd, spec.OpAtomicISub, spec.OpAtomicSMin,
		spec.OpAtomicUMin, spec.OpAtomicSMax, spec.OpAtomicUMax, spec.OpAtomicAnd, spec.OpAtomicOr, spec.OpAtomicXor,
	}
)

var typeRules = [...]typeRule{
	{typeInt, i8, spec.CapabilityInt8},
	{typeInt, i16, spec.CapabilityInt16},
	{typeInt, i64, spec.CapabilityInt64},
	{typeFloat, f64, spec.CapabilityFloat64},
	{typeMatrix, i4, spec.CapabilityInt4CooperativeMatrixINTEL},
	{typeMatrix, bf16, spec.CapabilityBFloat16CooperativeMatrixKHR},
	{typeMatrix, e4m3, spec.CapabilityFloat8CooperativeMatrixEXT},
	{typeMatrix, e5m2, spec.CapabilityFloat8CooperativeMatrixEXT},
	{typeMatrix, e2m1, spec.CapabilityFloat4E2M1CooperativeMatrixINTEL},
	{typeMatrix, e2m1Intel, spec.CapabilityFloat4E2M1CooperativeMatrixINTEL},
	{[]spec.Op{spec.OpDot}, bf16, spec.CapabilityBFloat16DotProductKHR},
	{exchanges, i64, spec.CapabilityInt64Atomics},
	{updates, i64, spec.CapabilityInt64Atomics},
	{exchanges, i16, spec.CapabilityAtomicInt16CompareExchangeINTEL},
	{updates, i16, spec.CapabilityInt16AtomicsINTEL},
	{exchanges, bf16, spec.CapabilityAtomicBFloat16LoadStoreINTEL},
	{floatAdd, bf16, spec.CapabilityAtomicBFloat16AddINTEL},
	{floatMinMax, bf16, spec.CapabilityAtomicBFloat16MinMaxINTEL},
	{floatAdd, f16, spec.CapabilityAtomicFloat16AddEXT},
	{floatAdd, f32, spec.CapabilityAtomicFloat32AddEXT},
	{floatAdd, f64, spec.CapabilityAtomicFloat64AddEXT},
	{floatMinMax, f16, spec.CapabilityAtomicFloat16MinMaxEXT},
	{floatMinMax, f32, spec.CapabilityAtomicFloat32MinMaxEXT},
	{floatMinMax, f64, spec.CapabilityAtomicFloat64MinMaxEXT},
}

func hasRule(op spec.Op) bool {
	return op == spec.OpTypeVector || isGroupArithmetic(op) ||
		slices.ContainsFunc(typeRules[:], func(rule typeRule) bool { return slices.Contains(rule.ops, op) })
}

func isGroupArithmetic(op spec.Op) bool {
	return spec.OpGroupNonUniformIAdd <= op && op <= spec.OpGroupNonUniformLogicalXor
}

// exemptEnumerant reports whether an enumerant's capabilities are only those of the instructions
// that may take it. Their own rules choose among them.
func exemptEnumerant(kind spec.Kind, value uint32) bool {
	return kind == spec.KindGroupOperation && spec.GroupOperation(value) <= spec.GroupOperationExclusiveScan
}

func (w *Writer) applyRule(op spec.Op, row *spec.Instruction, operands []Word) {
	switch {
	case op == spec.OpTypeVector:
		w.vectorRule(operands[2])
	case isGroupArithmetic(op):
		if exemptEnumerant(spec.KindGroupOperation, uint32(operands[3])) {
			w.Require(row.Name+" instruction", spec.CapabilityGroupNonUniformArithmetic)
		}
	case op == spec.OpTypeInt, op == spec.OpTypeFloat:
		n := w.numberOf(op, operands)
		w.widthRule(n)
		w.applyTypeRules(op, row, n)
	case op == spec.OpTypeCooperativeMatrixKHR:
		w.applyTypeRules(op, row, w.numberOf(op, operands))
	case op == spec.OpDot || slices.Contains(exchanges, op) || slices.Contains(updates, op):
		w.applyTypeRules(op, row, w.numberIn(operands[0]))
	case !slices.Contains(floatAdd, op) && !slices.Contains(floatMinMax, op):
	case w.DeclaringOp(operands[0]) == spec.OpTypeVector:
		w.Require(row.Name+" on a vector", spec.CapabilityAtomicFloat16VectorNV)
		w.needDefinition(row)
	default:
		w.applyTypeRules(op, row, w.numberIn(operands[0]))
	}
}

// NeedAs records what op would need for a result of this type.
func (w *Writer) NeedAs(op spec.Op, resultType Word) {
	w.applyTypeRules(op, op.Info(), w.numberIn(resultType))
}

func (w *Writer) applyTypeRules(op spec.Op, row *spec.Instruction, n number) {
	ruled := len(row.Capabilities) <= 1
	for _, rule := range typeRules {
		if rule.number == n && slices.Contains(rule.ops, op) {
			w.Require(row.Name+" instruction", rule.capability)
			ruled = true
		}
	}
	if !ruled {
		w.Fail("%s does not take operands of this type", row.Name)
	}
	w.needDefinition(row)
}

// needDefinition records the extension that defines an instruction whose capability a rule chose.
func (w *Writer) needDefinition(row *spec.Instruction) {
	if row.Extensions != nil {
		w.Need(row.Name+" instruction", &spec.Requirement{Since: row.Since, Extensions: row.Extensions})
	}
}

func (w *Writer) widthRule(n number) {
	switch {
	case n == f16 && w.Base == spec.CapabilityKernel:
		w.Require("half", spec.CapabilityFloat16Buffer) // The back end asks for Float16 where it computes.
	case n == f16:
		w.Require("half", spec.CapabilityFloat16)
	case n == i4 && w.Can(spec.CapabilityInt4TypeINTEL):
		w.Require("i4", spec.CapabilityInt4TypeINTEL)
	case !n.float && n.bits != 8 && n.bits != 16 && n.bits != 32 && n.bits != 64:
		w.Require("an integer of this width", spec.CapabilityArbitraryPrecisionIntegersALTERA)
	}
}

func (w *Writer) vectorRule(lanes Word) {
	switch {
	case 2 <= lanes && lanes <= 4:
	case (lanes == 8 || lanes == 16) && w.Base == spec.CapabilityKernel:
		w.Require("a vector of 8 or 16", spec.CapabilityVector16)
	case !w.Can(spec.CapabilityLongVectorEXT) && w.Can(spec.CapabilityVectorAnyINTEL):
		w.Require("a vector of this length", spec.CapabilityVectorAnyINTEL)
	default:
		w.Require("a vector of this length", spec.CapabilityLongVectorEXT)
	}
}

// numberIn returns what a declared type is made of.
func (w *Writer) numberIn(id Word) number {
	var buffer [8]Word
	declaration := w.Declared(id, buffer[:0])
	return w.numberOf(declaration.Op, declaration.Operands)
}

func (w *Writer) numberOf(op spec.Op, operands []Word) number {
	switch op {
	case spec.OpTypeInt:
		return number{bits: uint32(operands[1])}
	case spec.OpTypeFloat:
		if len(operands) > 2 {
			return number{true, uint32(operands[1]), int(operands[2])}
		}
		return number{true, uint32(operands[1]), ieee}
	case spec.OpTypeVector, spec.OpTypeCooperativeMatrixKHR:
		return w.numberIn(operands[1])
	}
	return number{}
}
