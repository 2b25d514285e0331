package kernel

// SPV_INTEL_vector_compute carries the attributes of Intel's explicit SIMD languages, which start with "VC".

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// vectorRows holds the attributes that become a decoration, with their value if it takes one.
var vectorRows = [...]struct {
	attribute  string
	decoration spec.Decoration
}{
	{"VCFunction", spec.DecorationVectorComputeFunctionINTEL},
	{"VCStackCall", spec.DecorationStackCallINTEL},
	{"VCSIMTCall", spec.DecorationSIMTCallINTEL},
	{"VCCallable", spec.DecorationVectorComputeCallableFunctionINTEL},
	{"VCArgumentIOKind", spec.DecorationFuncParamIOKindINTEL},
	{"VCMediaBlockIO", spec.DecorationMediaBlockIOINTEL},
	{"VCSingleElementVector", spec.DecorationSingleElementVectorINTEL},
	{"VCGlobalVariable", spec.DecorationVectorComputeVariableINTEL},
	{"VCByteOffset", spec.DecorationGlobalVariableOffsetINTEL},
	{"VCVolatile", spec.DecorationVolatile},
}

var vectorModeRows = [...]struct {
	attribute string
	mode      spec.ExecutionMode
}{
	{"VCSLMSize", spec.ExecutionModeSharedLocalMemorySizeINTEL},
	{"VCNamedBarrierCount", spec.ExecutionModeNamedBarrierCountINTEL},
}

// "VCFloatControl" is the hardware's control register. Bit 0 chooses the alternative mode over IEEE's,
// two bits from roundingShift on choose the rounding, and one bit for each width keeps denormals.
const roundingShift = 4

var (
	denormalBits = [...]struct{ width, bit uint32 }{{16, 10}, {32, 7}, {64, 6}}

	controlRoundings = [...]struct {
		ofFunction spec.FPRoundingMode
		ofKernel   spec.ExecutionMode
	}{
		{spec.FPRoundingModeRTE, spec.ExecutionModeRoundingModeRTE},
		{spec.FPRoundingModeRTP, spec.ExecutionModeRoundingModeRTPINTEL},
		{spec.FPRoundingModeRTN, spec.ExecutionModeRoundingModeRTNINTEL},
		{spec.FPRoundingModeRTZ, spec.ExecutionModeRoundingModeRTZ},
	}
)

// targetFor prefers this extension's long vectors to those of SPV_EXT_long_vector in a module that
// uses it anyway.
func targetFor(m *ir.Module, target module.Target) module.Target {
	if target.Enabled(spec.INTELVectorCompute) && slices.ContainsFunc(m.Globals, func(g *ir.Global) bool {
		return slices.ContainsFunc(g.Attrs.OfFunc().Strings, isVectorAttribute)
	}) {
		target.Extensions.Remove(spec.EXTLongVector)
	}
	return target
}

func isVectorAttribute(attr ir.StringAttr) bool { return strings.HasPrefix(attr.Key, "VC") }

func isVectorVariable(g *ir.Global) bool {
	_, ok := g.Attrs.OfFunc().Lookup("VCGlobalVariable")
	return ok
}

// declarePerThread declares a variable of address space 0. It has the Private class, which this
// extension allows in kernels, and its address is cast to the class of all other pointers in that space.
func (w *worker) declarePerThread(s *symbol, initializer Word, notes []module.Inst) Word {
	w.Require("a variable in address space 0", spec.CapabilityVectorComputeINTEL)
	class := Word(spec.StorageClassPrivate)
	pointer := w.Declare(spec.OpTypePointer, module.Self, class, w.Type(s.Type))
	variable := module.Inst{Op: spec.OpVariable, Operands: []Word{pointer, module.Self, class}}
	if initializer != 0 {
		variable.Operands = append(variable.Operands, initializer)
	}
	return w.SpecOp(spec.OpBitcast, s.refined, w.DeclareWith(variable, notes...))
}

func (w *worker) numberAttribute(attrs ir.Attrs, key string) (n uint32, ok bool) {
	text, ok := attrs.Lookup(key)
	if text == "" {
		return 0, ok
	}
	number, err := strconv.ParseUint(text, 0, 32)
	if err != nil {
		w.Fail("the attribute %q must be a number of 32 bits, not %q", key, text)
	}
	return uint32(number), ok
}

// vectorAttributeNotes appends the decorations for the attributes of something of type t.
func (w *worker) vectorAttributeNotes(notes []module.Inst, id Word, attrs ir.Attrs, t ir.Type) []module.Inst {
	if !slices.ContainsFunc(attrs.Strings, isVectorAttribute) {
		return notes
	}
	for _, row := range vectorRows {
		n, ok := w.numberAttribute(attrs, row.attribute)
		parameters := spec.KindDecoration.Valued(uint32(row.decoration)).Parameters
		switch {
		case !ok:
		case len(parameters) == 0, parameters[0].Quantifier == spec.Optional && !w.isPointer(t):
			notes = w.offer(notes, id, row.decoration)
		default:
			notes = w.offer(notes, id, row.decoration, Word(n))
		}
	}
	return notes
}

// vectorComputeNotes appends the decorations of a variable, or of a function and its result.
func (w *worker) vectorComputeNotes(notes []module.Inst, id Word, s *symbol) []module.Inst {
	notes = w.vectorAttributeNotes(notes, id, s.Attrs.OfFunc(), s.refined)
	notes = w.vectorAttributeNotes(notes, id, s.Attrs.OfResult(), w.Info(s.refined).Elem)
	control, ok := w.numberAttribute(s.Attrs.OfFunc(), "VCFloatControl")
	if !ok || s.IsKernel() || s.Kind != ir.Function {
		return notes
	}
	for _, row := range denormalBits {
		width, flushes := Word(row.width), emit.Index(control>>row.bit&1 == 0)
		denormals := [...]spec.FPDenormMode{spec.FPDenormModePreserve, spec.FPDenormModeFlushToZero}[flushes]
		operations := [...]spec.FPOperationMode{spec.FPOperationModeIEEE, spec.FPOperationModeALT}[control&1]
		notes = append(notes,
			module.Decoration(id, spec.DecorationFunctionRoundingModeINTEL, width, Word(controlRoundings[control>>roundingShift&3].ofFunction)),
			module.Decoration(id, spec.DecorationFunctionDenormModeINTEL, width, Word(denormals)),
			module.Decoration(id, spec.DecorationFunctionFloatingPointModeINTEL, width, Word(operations)))
	}
	return notes
}

func (w *worker) appendVectorComputeModes(modes []mode, s *symbol) []mode {
	for _, row := range vectorModeRows {
		if n, ok := w.numberAttribute(s.Attrs.OfFunc(), row.attribute); ok && (n != 0 || w.Enabled(spec.INTELVectorCompute)) {
			modes = append(modes, w.modeOf(row.mode, n))
		}
	}
	control, ok := w.numberAttribute(s.Attrs.OfFunc(), "VCFloatControl")
	if !ok {
		return modes
	}
	for _, row := range denormalBits {
		denormals := [...]spec.ExecutionMode{spec.ExecutionModeDenormFlushToZero, spec.ExecutionModeDenormPreserve}
		operations := [...]spec.ExecutionMode{spec.ExecutionModeFloatingPointModeIEEEINTEL, spec.ExecutionModeFloatingPointModeALTINTEL}
		modes = append(modes, w.modeOf(controlRoundings[control>>roundingShift&3].ofKernel, row.width),
			w.modeOf(denormals[control>>row.bit&1], row.width), w.modeOf(operations[control&1], row.width))
	}
	return modes
}
