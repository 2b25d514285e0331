package kernel

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Inst implements emit.Dialect.
func (w *worker) Inst(v ir.Value) {
	in := &w.F.Insts[v]
	w.computeWith(in.Type)
	switch in.Op {
	case ir.OpLoad:
		w.load(v, in)
	case ir.OpStore:
		w.store(v, in)
	case ir.OpGEP:
		w.gep(v, in)
	case ir.OpAlloca:
		w.alloca(v, in)
	case ir.OpCall:
		w.call(v)
	case ir.OpIntrinsic:
		w.intrinsic(v)
	case ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpFence:
		w.atomic(v, in)
	case ir.OpICmp:
		w.compare(v, in)
	case ir.OpFCmp:
		w.compareFloats(v, in)
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv:
		w.requireArithmetic(in.Type)
		w.Common(v)
	case ir.OpFRem: // OpFRem is not exact, and fmod is.
		w.std(v, spec.CLFmod, w.F.Args(v))
	case ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPtrToInt, ir.OpIntToPtr:
		w.pointerCast(v, in)
	case ir.OpBr, ir.OpCondBr:
		if w.survey.loops != nil && w.survey.loops[w.Block] != nil {
			w.declareLoop(w.survey.loops[w.Block])
		}
		w.Common(v)
	case ir.OpRet:
		w.Return(w.F.Args(v), w.signature.Elem)
	case ir.OpUnreachable:
		if !w.followsAbort() {
			w.Common(v)
		}
	case ir.OpVAArg:
		diag.Errorf(w.Pos, "SPIR-V has no variadic functions, so va_arg cannot be translated").
			WithRemedy("give the function a fixed list of parameters").Raise()
	case ir.OpDebug:
	default:
		w.Common(v)
	}
	if in.Flags&^(ir.InBounds|ir.Volatile) != 0 || w.Attached(v) != nil || in.Op == ir.OpCall && in.Type != ir.Void {
		w.decorateResult(v, in)
	}
}

// computeWith notes that a value has type t. A pointer to half needs less of a device than a half does.
func (w *worker) computeWith(t ir.Type) {
	if t == ir.Half || t > ir.Ptr && w.Info(t).Elem == ir.Half && w.Kind(t) == ir.KindVector {
		w.Require("half", spec.CapabilityFloat16)
	}
}

func (w *worker) requireArithmetic(t ir.Type) {
	if t != ir.Float && w.Scalar(t) == ir.BFloat {
		w.Require("arithmetic on bfloat", spec.CapabilityBFloat16ArithmeticINTEL)
	}
}

// std gives v the result of an instruction of OpenCL.std.
func (w *worker) std(v ir.Value, op spec.ExtOp, args []ir.Value) {
	if op == spec.CLFma && w.Can(spec.CapabilityFMAKHR) {
		w.direct(spec.OpFmaKHR, v, args)
		return
	}
	w.requireArithmetic(w.TypeOf(v))
	var buffer [6]Word
	operands := append(buffer[:0], w.Import(&spec.OpenCLStd), Word(op))
	for _, arg := range args {
		operands = append(operands, w.ID(arg))
	}
	w.Set(v, spec.OpExtInst, operands...)
}

func (w *worker) compareFloats(v ir.Value, in *ir.Inst) {
	args := w.F.Args(v)
	w.computeWith(w.TypeOf(args[0]))
	w.requireArithmetic(w.TypeOf(args[0]))
	switch in.Predicate() {
	case ir.FORD:
		w.Set(v, spec.OpOrdered, w.ID(args[0]), w.ID(args[1]))
	case ir.FUNO:
		w.Set(v, spec.OpUnordered, w.ID(args[0]), w.ID(args[1]))
	default:
		w.Common(v)
	}
}
