package kernel

// What may change a float's value: contraction, fast-math flags and rounding modes.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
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
	if in.Flags&ir.FastMath == ir.FastMath && !w.survey.fences && w.options.Contraction != ContractOff {
		mode |= spec.FPFastMathModeFast
	}
	return mode
}

// takesFastMath follows the description of FPFastMathMode, which version 1.6 widened.
func (w *worker) takesFastMath(v ir.Value, in *ir.Inst) bool {
	switch in.Op {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv:
		return true
	case ir.OpFNeg, ir.OpFRem:
		return w.Floor >= spec.V16
	case ir.OpFCmp:
		return w.Floor >= spec.V16 && in.Predicate() != ir.FFalse && in.Predicate() != ir.FTrue
	case ir.OpIntrinsic:
		_, isStd := stdOp(w.F.Call(v).Intrinsic)
		return w.Floor >= spec.V16 && isStd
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
