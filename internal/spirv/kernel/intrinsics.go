package kernel

// The intrinsics that become instructions. The legalizer expands all others.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// stdRows holds the intrinsics that are one instruction of OpenCL.std on their operands of the result's type.
var stdRows = [...]struct {
	intrinsic ir.Intrinsic
	op        spec.ExtOp
}{
	{ir.FAbs, spec.CLFabs},
	{ir.Sqrt, spec.CLSqrt},
	{ir.Floor, spec.CLFloor},
	{ir.Ceil, spec.CLCeil},
	{ir.Trunc, spec.CLTrunc},
	{ir.Rint, spec.CLRint},
	{ir.NearbyInt, spec.CLRint},
	{ir.RoundEven, spec.CLRint},
	{ir.Round, spec.CLRound},
	{ir.Sin, spec.CLSin},
	{ir.Cos, spec.CLCos},
	{ir.Tan, spec.CLTan},
	{ir.Asin, spec.CLAsin},
	{ir.Acos, spec.CLAcos},
	{ir.Atan, spec.CLAtan},
	{ir.Sinh, spec.CLSinh},
	{ir.Cosh, spec.CLCosh},
	{ir.Tanh, spec.CLTanh},
	{ir.Exp, spec.CLExp},
	{ir.Exp2, spec.CLExp2},
	{ir.Exp10, spec.CLExp10},
	{ir.Log, spec.CLLog},
	{ir.Log2, spec.CLLog2},
	{ir.Log10, spec.CLLog10},
	{ir.Atan2, spec.CLAtan2},
	{ir.Pow, spec.CLPow},
	{ir.CopySign, spec.CLCopysign},
	{ir.MinNum, spec.CLFmin},
	{ir.MaxNum, spec.CLFmax},
	{ir.FMA, spec.CLFma},
	{ir.FMulAdd, spec.CLMad},

	{ir.Abs, spec.CLSAbs},
	{ir.SMin, spec.CLSMin},
	{ir.SMax, spec.CLSMax},
	{ir.UMin, spec.CLUMin},
	{ir.UMax, spec.CLUMax},
	{ir.Ctpop, spec.CLPopcount},
	{ir.Ctlz, spec.CLClz},
	{ir.Cttz, spec.CLCtz},
	{ir.SAddSat, spec.CLSAddSat},
	{ir.UAddSat, spec.CLUAddSat},
	{ir.SSubSat, spec.CLSSubSat},
	{ir.USubSat, spec.CLUSubSat},
}

func stdOp(id ir.Intrinsic) (spec.ExtOp, bool) {
	for _, row := range stdRows {
		if row.intrinsic == id {
			return row.op, true
		}
	}
	return 0, false
}

// An intrinsicRow says when an intrinsic is native, and how it is emitted then.
type intrinsicRow struct {
	when func(o *Options, f *ir.Func, v ir.Value) bool
	emit func(w *worker, v ir.Value, args []ir.Value)
}

// intrinsicRows is indexed by ir.Intrinsic.
var intrinsicRows = [...]intrinsicRow{
	ir.FShl:  {isSimpleFunnel, (*worker).funnelLeft},
	ir.FShr:  {isRotation, (*worker).rotateRight},
	ir.PowI:  {givesPlainNumber, func(w *worker, v ir.Value, args []ir.Value) { w.withExponent(spec.CLPown, v, args) }},
	ir.Ldexp: {givesPlainNumber, func(w *worker, v ir.Value, args []ir.Value) { w.withExponent(spec.CLLdexp, v, args) }},

	ir.FPToSISat:     {convertsPlainNumbers, func(w *worker, v ir.Value, args []ir.Value) { w.saturated(spec.OpConvertFToS, v, args) }},
	ir.FPToUISat:     {convertsPlainNumbers, func(w *worker, v ir.Value, args []ir.Value) { w.saturated(spec.OpConvertFToU, v, args) }},
	ir.FPTruncRound:  {hasFixedRounding, func(w *worker, v ir.Value, args []ir.Value) { w.rounded(spec.OpFConvert, v, args) }},
	ir.StrictFPTrunc: {hasFixedRounding, func(w *worker, v ir.Value, args []ir.Value) { w.rounded(spec.OpFConvert, v, args) }},
	ir.StrictSIToFP:  {hasFixedRounding, func(w *worker, v ir.Value, args []ir.Value) { w.rounded(spec.OpConvertSToF, v, args) }},
	ir.StrictUIToFP:  {hasFixedRounding, func(w *worker, v ir.Value, args []ir.Value) { w.rounded(spec.OpConvertUToF, v, args) }},

	ir.StrictFDiv: {roundsQuotients, (*worker).roundedQuotient},
	ir.StrictSqrt: {roundsQuotients, (*worker).roundedQuotient},

	ir.ArithmeticFence: {always, (*worker).arithmeticFence},

	ir.Trap:      {canAbort, (*worker).trap},
	ir.UBSanTrap: {canAbort, (*worker).trap},

	ir.MaskedGather:  {canGather, (*worker).gather},
	ir.MaskedScatter: {canGather, (*worker).scatter},
	ir.MemCpy:        {always, (*worker).memcpy},
	ir.MemCpyInline:  {always, (*worker).memcpy},
	ir.LifetimeStart: {always, func(w *worker, _ ir.Value, args []ir.Value) { w.lifetime(spec.OpLifetimeStart, args[0]) }},
	ir.LifetimeEnd:   {always, func(w *worker, _ ir.Value, args []ir.Value) { w.lifetime(spec.OpLifetimeStop, args[0]) }},
	ir.VarAnnotation: {always, (*worker).annotateVariable},
	ir.PtrAnnotation: {always, (*worker).annotatePointer},
	ir.Annotation:    {hasRegisters, (*worker).annotateValue},
}

// extensionRows holds the intrinsics that are one instruction on their operands, if the target has it.
var extensionRows = [...]struct {
	intrinsic ir.Intrinsic
	op        spec.Op
}{
	{ir.BitReverse, spec.OpBitReverse},
	{ir.BitwiseFunction, spec.OpBitwiseFunctionINTEL},
	{ir.Assume, spec.OpAssumeTrueKHR},
	{ir.Expect, spec.OpExpectKHR},
	{ir.StackSave, spec.OpSaveMemoryINTEL},
	{ir.StackRestore, spec.OpRestoreMemoryINTEL},
}

func extensionOp(id ir.Intrinsic) (spec.Op, bool) {
	for _, row := range extensionRows {
		if row.intrinsic == id {
			return row.op, true
		}
	}
	return 0, false
}

func (o *Options) nativeIntrinsic(f *ir.Func, v ir.Value) bool {
	id := f.Call(v).Intrinsic
	if int(id) < len(intrinsicRows) && intrinsicRows[id].emit != nil {
		return intrinsicRows[id].when(o, f, v)
	}
	if op, ok := extensionOp(id); ok {
		return o.Offers(&op.Info().Requirement)
	}
	_, ok := stdOp(id)
	bfloat := f.Scalar(f.TypeOf(v)) == ir.BFloat && o.Can(spec.CapabilityBFloat16ArithmeticINTEL)
	return ok && (bfloat || givesPlainNumber(o, f, v)) && (id != ir.FMulAdd || o.Contraction != ContractOff)
}

func (w *worker) intrinsic(v ir.Value) {
	id, args, t := w.F.Call(v).Intrinsic, w.F.CallArgs(v), w.F.Insts[v].Type
	if int(id) < len(intrinsicRows) && intrinsicRows[id].emit != nil {
		intrinsicRows[id].emit(w, v, args)
	} else if op, ok := stdOp(id); ok {
		if w.TypeOf(args[len(args)-1]) != t { // A flag that only allows poison.
			args = args[:len(args)-1]
		}
		w.std(v, op, args)
	} else if op, ok := extensionOp(id); ok {
		w.direct(op, v, args)
	} else {
		w.Fail("the intrinsic %s has no meaning in SPIR-V for OpenCL", id)
	}
}

// direct emits op on args.
func (w *worker) direct(op spec.Op, v ir.Value, args []ir.Value) {
	operands := make([]Word, len(args))
	for i, arg := range args {
		operands[i] = w.ID(arg)
	}
	if op.Info().HasResult() {
		w.Set(v, op, operands...)
	} else {
		w.Op(op, operands...)
	}
}

func always(*Options, *ir.Func, ir.Value) bool { return true }

// isPlainNumber reports whether t is a scalar or a vector that OpenCL C has, and so OpenCL.std takes.
func isPlainNumber(f *ir.Func, t ir.Type) bool {
	scalar := f.Scalar(t)
	return ir.I8 <= scalar && scalar <= ir.Double && scalar != ir.BFloat && (scalar == t || opencl.IsVectorLength(f.Lanes(t)))
}

func givesPlainNumber(_ *Options, f *ir.Func, v ir.Value) bool { return isPlainNumber(f, f.TypeOf(v)) }

func convertsPlainNumbers(_ *Options, f *ir.Func, v ir.Value) bool {
	return isPlainNumber(f, f.TypeOf(v)) && isPlainNumber(f, f.TypeOf(f.Args(v)[0]))
}

func isRotation(_ *Options, f *ir.Func, v ir.Value) bool {
	return f.Args(v)[0] == f.Args(v)[1] && isPlainNumber(f, f.TypeOf(v))
}

// isSimpleFunnel also takes a shift by a constant. Hash functions have those by the ten thousand,
// and expanding them in the IR would copy each function that has one.
func isSimpleFunnel(o *Options, f *ir.Func, v ir.Value) bool {
	n, known := f.Uint(f.Args(v)[2])
	return known && n-1 < uint64(f.Info(f.TypeOf(v)).Bits)-1 || isRotation(o, f, v)
}

func (w *worker) funnelLeft(v ir.Value, args []ir.Value) {
	if isRotation(nil, w.F, v) {
		w.std(v, spec.CLRotate, args[1:])
		return
	}
	t := w.TypeOf(v)
	high := w.Do(spec.OpShiftLeftLogical, t, w.ID(args[0]), w.ID(args[2]))
	low := w.Do(spec.OpShiftRightLogical, t, w.ID(args[1]), w.Number(t, uint64(w.Info(t).Bits)-w.Bits(args[2])))
	w.Set(v, spec.OpBitwiseOr, high, low)
}

func (w *worker) rotateRight(v ir.Value, args []ir.Value) {
	t := w.TypeOf(v)
	w.Set(v, spec.OpExtInst, w.Import(&spec.OpenCLStd), Word(spec.CLRotate), w.ID(args[0]), w.Do(spec.OpSNegate, t, w.ID(args[2])))
}

// withExponent emits op on a float and an exponent, which OpenCL.std wants as an int in each lane.
func (w *worker) withExponent(op spec.ExtOp, v ir.Value, args []ir.Value) {
	exponent, from := w.ID(args[1]), w.TypeOf(args[1])
	if w.ScalarInfo(from).Bits > 32 {
		least, most := w.Constant(w.SignedConst(from, math.MinInt32)), w.Number(from, math.MaxInt32)
		exponent = w.Ext(&spec.OpenCLStd, spec.CLSClamp, from, exponent, least, most)
	}
	exponent = w.Resize(exponent, from, w.WithScalar(from, ir.I32), true)
	if w.Kind(from) != ir.KindVector {
		exponent = w.Splat(exponent, w.WithScalar(w.TypeOf(v), ir.I32))
	}
	w.Set(v, spec.OpExtInst, w.Import(&spec.OpenCLStd), Word(op), w.ID(args[0]), exponent)
}

func (w *worker) saturated(op spec.Op, v ir.Value, args []ir.Value) {
	w.Set(v, op, w.ID(args[0]))
	w.Decorate(w.ID(v), spec.DecorationSaturatedConversion)
}

// arithmeticFence needs no instruction without the extension: its function then allows no reassociation.
func (w *worker) arithmeticFence(v ir.Value, args []ir.Value) {
	if w.Can(spec.CapabilityArithmeticFenceEXT) {
		w.direct(spec.OpArithmeticFenceEXT, v, args)
	} else {
		w.Bind(v, w.ID(args[0]), w.TypeOf(v))
	}
}
