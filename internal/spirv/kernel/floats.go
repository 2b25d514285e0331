package kernel

// What may change a float's value: contraction, fast-math flags and rounding modes.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Contraction says when a driver may fuse a multiplication with an addition.
type Contraction uint8

// The choices of contraction.
const (
	ContractOn   Contraction = iota // where the IR allows it
	ContractOff                     // nowhere but in llvm.fma
	ContractFast                    // anywhere
)

// forbidsContraction reports whether kernels need ContractionOff. OpenCL fuses at will unless told
// not to, and LLVM only where told to. Imported code may hold products of its own.
func (w *worker) forbidsContraction(imports bool) bool {
	if w.options.Contraction != ContractOn {
		return w.options.Contraction == ContractOff
	}
	for _, named := range w.source.Named {
		if named.Name == "opencl.enable.FP_CONTRACT" {
			return false
		}
	}
	return imports || w.strictProducts.Load()
}

var fastMathRows = [...]struct {
	flag ir.Flags
	mode spec.FPFastMathMode
}{
	{ir.NoNaNs, spec.FPFastMathModeNotNaN}, {ir.NoInfs, spec.FPFastMathModeNotInf},
	{ir.NoSignedZeros, spec.FPFastMathModeNSZ}, {ir.AllowReciprocal, spec.FPFastMathModeAllowRecip},
}

// fastMathMode returns the mask that the flags of v give, if its instruction can take one.
func (w *worker) fastMathMode(v ir.Value, in *ir.Inst) spec.FPFastMathMode {
	if in.Flags&ir.FastMath == 0 || !w.takesFastMath(v, in) {
		return 0
	}
	var mode spec.FPFastMathMode
	for _, row := range fastMathRows {
		if in.Flags&row.flag != 0 {
			mode |= row.mode
		}
	}
	contracts := in.Flags&ir.Contract != 0 && w.options.Contraction != ContractOff
	reassociates := in.Flags&ir.Reassoc != 0 && (!w.survey.fences || w.Can(spec.CapabilityArithmeticFenceEXT))
	explicit := w.Can(spec.CapabilityFloatControls2)
	if explicit {
		w.Require("fast-math flags", spec.CapabilityFloatControls2)
	}
	if explicit || w.Can(spec.CapabilityFPFastMathModeINTEL) {
		mode |= spec.FPFastMathModeAllowContract*spec.FPFastMathMode(emit.Index(contracts)) |
			spec.FPFastMathModeAllowReassoc*spec.FPFastMathMode(emit.Index(reassociates))
	}
	switch {
	case in.Flags&ir.FastMath != ir.FastMath || !contracts || !reassociates:
		return mode
	case explicit:
		return mode | spec.FPFastMathModeAllowTransform
	}
	return mode | spec.FPFastMathModeFast
}

// withFastMathDefaults gives an entry point the modes of SPV_KHR_float_controls2, where that is on. Then
// nothing is allowed but what an instruction's flags say, which replaces two older modes.
func (w *worker) withFastMathDefaults(notes []module.Inst, function Word) []module.Inst {
	if !w.Can(spec.CapabilityFloatControls2) {
		return notes
	}
	older := func(note module.Inst) bool {
		mode := spec.ExecutionMode(note.Operands[1])
		return mode == spec.ExecutionModeContractionOff || mode == spec.ExecutionModeSignedZeroInfNanPreserve
	}
	if !slices.ContainsFunc(notes, older) && !w.Declares(spec.CapabilityFloatControls2) {
		return notes
	}
	notes = slices.DeleteFunc(notes, older)
	allowed := spec.FPFastMathModeAllowContract * spec.FPFastMathMode(emit.Index(w.options.Contraction == ContractFast))
	for _, row := range [...]struct {
		t    ir.Type
		used spec.Capability
	}{{ir.Half, spec.CapabilityFloat16}, {ir.Float, spec.CapabilityKernel}, {ir.Double, spec.CapabilityFloat64}} {
		if !w.Declares(row.used) {
			continue
		}
		operands := []Word{function, Word(spec.ExecutionModeFPFastMathDefault), w.Type(row.t)}
		if !slices.ContainsFunc(notes, func(note module.Inst) bool {
			return len(note.Operands) > 3 && slices.Equal(note.Operands[:3], operands)
		}) {
			notes = append(notes, module.Inst{Op: spec.OpExecutionModeId, Operands: append(operands, w.U32(uint32(allowed)))})
		}
	}
	return notes
}

// takesFastMath follows the description of FPFastMathMode, which version 1.6 and then
// SPV_KHR_float_controls2 widened.
func (w *worker) takesFastMath(v ir.Value, in *ir.Inst) bool {
	anywhere := w.Can(spec.CapabilityFloatControls2)
	switch in.Op {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv:
		return true
	case ir.OpFNeg, ir.OpFRem, ir.OpFCmp:
		return anywhere || w.Floor >= spec.V16
	case ir.OpIntrinsic:
		_, isStd := stdOp(w.F.Call(v).Intrinsic)
		return isStd && (anywhere || w.Floor >= spec.V16)
	case ir.OpCall:
		return anywhere && w.builtinCalled(w.F, v) != ""
	}
	return false
}

// roundingOf returns the mode that a constrained intrinsic's metadata names, if that is a fixed one.
func roundingOf(c *ir.Context, args []ir.Value) (mode spec.FPRoundingMode, fixed bool) {
	for _, arg := range args {
		if !arg.IsMD() {
			continue
		}
		switch c.Node(arg.MD()).Text {
		case "round.tonearest":
			return spec.FPRoundingModeRTE, true
		case "round.towardzero":
			return spec.FPRoundingModeRTZ, true
		case "round.upward":
			return spec.FPRoundingModeRTP, true
		case "round.downward":
			return spec.FPRoundingModeRTN, true
		}
	}
	return 0, false
}

func hasFixedRounding(o *Options, f *ir.Func, v ir.Value) bool {
	_, fixed := roundingOf(f.Context, f.CallArgs(v))
	return fixed && convertsPlainNumbers(o, f, v)
}

// rounded emits a conversion with the rounding mode of a constrained intrinsic.
func (w *worker) rounded(op spec.Op, v ir.Value, args []ir.Value) {
	mode, _ := roundingOf(w.Context, args)
	w.Set(v, op, w.ID(args[0]))
	w.Decorate(w.ID(v), spec.DecorationFPRoundingMode, Word(mode))
}

func roundsQuotients(o *Options, f *ir.Func, v ir.Value) bool {
	return o.Can(spec.CapabilityRoundedDivideSqrtINTEL) && hasFixedRounding(o, f, v)
}

// roundedQuotient emits a constrained division or square root.
func (w *worker) roundedQuotient(v ir.Value, args []ir.Value) {
	w.Require("a rounded division or square root", spec.CapabilityRoundedDivideSqrtINTEL)
	if w.F.Call(v).Intrinsic == ir.StrictSqrt {
		w.std(v, spec.CLSqrt, args[:1])
	} else {
		w.direct(spec.OpFDiv, v, args[:2])
	}
	mode, _ := roundingOf(w.Context, args)
	w.Decorate(w.ID(v), spec.DecorationFPRoundingMode, Word(mode))
}
