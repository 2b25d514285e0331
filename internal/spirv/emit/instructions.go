package emit

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Opcodes holds the instruction that each operation on numbers, or on a pointer's bits, becomes.
var Opcodes = [ir.NumOps]spec.Op{
	ir.OpFNeg: spec.OpFNegate,
	ir.OpAdd:  spec.OpIAdd, ir.OpSub: spec.OpISub, ir.OpMul: spec.OpIMul,
	ir.OpUDiv: spec.OpUDiv, ir.OpSDiv: spec.OpSDiv, ir.OpURem: spec.OpUMod, ir.OpSRem: spec.OpSRem,
	ir.OpShl: spec.OpShiftLeftLogical, ir.OpLShr: spec.OpShiftRightLogical, ir.OpAShr: spec.OpShiftRightArithmetic,
	ir.OpAnd: spec.OpBitwiseAnd, ir.OpOr: spec.OpBitwiseOr, ir.OpXor: spec.OpBitwiseXor,
	ir.OpFAdd: spec.OpFAdd, ir.OpFSub: spec.OpFSub, ir.OpFMul: spec.OpFMul, ir.OpFDiv: spec.OpFDiv, ir.OpFRem: spec.OpFRem,
	ir.OpTrunc: spec.OpUConvert, ir.OpZExt: spec.OpUConvert, ir.OpSExt: spec.OpSConvert,
	ir.OpFPToUI: spec.OpConvertFToU, ir.OpFPToSI: spec.OpConvertFToS,
	ir.OpUIToFP: spec.OpConvertUToF, ir.OpSIToFP: spec.OpConvertSToF,
	ir.OpFPTrunc: spec.OpFConvert, ir.OpFPExt: spec.OpFConvert,
	ir.OpPtrToInt: spec.OpConvertPtrToU, ir.OpIntToPtr: spec.OpConvertUToPtr, ir.OpBitCast: spec.OpBitcast,
}

// Comparisons holds the instruction of each predicate, but for ord and uno, which only kernels have.
var Comparisons = [...]spec.Op{
	ir.FOEQ: spec.OpFOrdEqual, ir.FOGT: spec.OpFOrdGreaterThan, ir.FOGE: spec.OpFOrdGreaterThanEqual,
	ir.FOLT: spec.OpFOrdLessThan, ir.FOLE: spec.OpFOrdLessThanEqual, ir.FONE: spec.OpFOrdNotEqual,
	ir.FUEQ: spec.OpFUnordEqual, ir.FUGT: spec.OpFUnordGreaterThan, ir.FUGE: spec.OpFUnordGreaterThanEqual,
	ir.FULT: spec.OpFUnordLessThan, ir.FULE: spec.OpFUnordLessThanEqual, ir.FUNE: spec.OpFUnordNotEqual,
	ir.EQ: spec.OpIEqual, ir.NE: spec.OpINotEqual,
	ir.UGT: spec.OpUGreaterThan, ir.UGE: spec.OpUGreaterThanEqual, ir.ULT: spec.OpULessThan, ir.ULE: spec.OpULessThanEqual,
	ir.SGT: spec.OpSGreaterThan, ir.SGE: spec.OpSGreaterThanEqual, ir.SLT: spec.OpSLessThan, ir.SLE: spec.OpSLessThanEqual,
}

// Common emits an instruction that neither touches memory, nor calls, nor converts or compares pointers.
func (e *Emitter) Common(v ir.Value) {
	in, args := &e.F.Insts[v], e.F.Args(v)
	switch op := in.Op; op {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		e.bitwise(v, in, args)
	case ir.OpFNeg:
		e.Set(v, spec.OpFNegate, e.ID(args[0]))
	case ir.OpICmp, ir.OpFCmp:
		e.compare(v, in.Predicate(), args)
	case ir.OpSelect:
		e.choose(v, in.Type, args)
	case ir.OpPhi:
		e.phi(v, args)
	case ir.OpFreeze:
		e.freeze(v, in.Type, args[0])
	case ir.OpExtractElement, ir.OpInsertElement:
		e.element(v, in, args)
	case ir.OpExtractValue, ir.OpInsertValue:
		e.member(v, in, args)
	case ir.OpShuffleVector:
		e.shuffle(v, in.Type, args)
	case ir.OpBr:
		e.Known(spec.OpBranch, e.Label(args[0].Block()))
	case ir.OpCondBr:
		e.conditionalBranch(args)
	case ir.OpSwitch:
		e.multiwayBranch(args)
	case ir.OpRet:
		e.Return(args, e.Info(e.F.Global.Type).Elem)
	case ir.OpUnreachable:
		e.Op(spec.OpUnreachable)
	default:
		switch {
		case op.IsBinary():
			e.Set(v, Opcodes[op], e.ID(args[0]), e.ID(args[1]))
		case op.IsCast():
			e.convert(v, in, args[0])
		default:
			e.Fail("SPIR-V cannot express %s", op)
		}
	}
}

// Return emits a ret in a function whose result has type t.
func (e *Emitter) Return(args []ir.Value, t ir.Type) {
	if len(args) == 0 {
		e.Op(spec.OpReturn)
	} else {
		e.Op(spec.OpReturnValue, e.As(args[0], t))
	}
}

func (e *Emitter) isBool(t ir.Type) bool {
	return t == ir.I1 || t > ir.Ptr && e.Scalar(t) == ir.I1 // Only predeclared scalars precede Ptr.
}

func (e *Emitter) bitwise(v ir.Value, in *ir.Inst, args []ir.Value) {
	op, not := Opcodes[in.Op], spec.OpNot
	if e.isBool(in.Type) {
		op = [...]spec.Op{spec.OpLogicalAnd, spec.OpLogicalOr, spec.OpLogicalNotEqual}[in.Op-ir.OpAnd]
		not = spec.OpLogicalNot
	}
	if in.Op == ir.OpXor && args[1].IsConst() && args[1] == e.SignedConst(in.Type, -1) {
		e.Set(v, not, e.ID(args[0]))
	} else {
		e.Set(v, op, e.ID(args[0]), e.ID(args[1]))
	}
}

func (e *Emitter) compare(v ir.Value, p ir.Predicate, args []ir.Value) {
	t := e.F.Insts[v].Type
	if p == ir.FFalse || p == ir.FTrue {
		e.Bind(v, e.Number(t, uint64(p&1)), t)
		return
	}
	x, y := e.ID(args[0]), e.ID(args[1])
	switch {
	case p == ir.FUNO:
		e.Set(v, spec.OpLogicalOr, e.Do(spec.OpIsNan, t, x), e.Do(spec.OpIsNan, t, y))
	case p == ir.FORD:
		e.Set(v, spec.OpLogicalNot, e.Do(spec.OpLogicalOr, t, e.Do(spec.OpIsNan, t, x), e.Do(spec.OpIsNan, t, y)))
	case p == ir.EQ && e.isBool(e.TypeOf(args[0])):
		e.Set(v, spec.OpLogicalEqual, x, y)
	case p == ir.NE && e.isBool(e.TypeOf(args[0])):
		e.Set(v, spec.OpLogicalNotEqual, x, y)
	default:
		e.Set(v, Comparisons[p], x, y)
	}
}

func (e *Emitter) convert(v ir.Value, in *ir.Inst, x ir.Value) {
	from, to := e.TypeOf(x), in.Type
	switch {
	case from == to:
		e.Bind(v, e.ID(x), to)
	case e.isBool(from):
		e.Set(v, spec.OpSelect, e.ID(x), e.Constant(e.trueAs(in.Op, to)), e.Number(to, 0))
	case in.Op == ir.OpTrunc && e.isBool(to):
		e.Set(v, spec.OpINotEqual, e.Do(spec.OpBitwiseAnd, from, e.ID(x), e.Number(from, 1)), e.Number(from, 0))
	default:
		e.Set(v, Opcodes[in.Op], e.ID(x))
	}
}

// trueAs returns what a conversion makes of true: 1, or -1 if it is signed.
func (e *Emitter) trueAs(op ir.Op, t ir.Type) ir.Value {
	switch op {
	case ir.OpZExt:
		return e.Const(t, 1)
	case ir.OpSExt:
		return e.SignedConst(t, -1)
	}
	one := [...]uint64{ir.Half: 0x3C00, ir.BFloat: 0x3F80, ir.Float: 0x3F800000, ir.Double: 0x3FF0000000000000}
	e.Type(t) // Refuses the other formats.
	bits := one[e.Scalar(t)]
	if op == ir.OpSIToFP {
		bits |= 1 << (e.ScalarInfo(t).Bits - 1)
	}
	return e.Const(t, bits)
}

// freeze needs no instruction for a computed value, which SPIR-V never calls poison without
// SPV_KHR_poison_freeze. An OpUndef, though, may differ at each use.
func (e *Emitter) freeze(v ir.Value, t ir.Type, x ir.Value) {
	switch {
	case e.Can(spec.CapabilityPoisonFreezeKHR):
		e.Set(v, spec.OpFreezeKHR, e.As(x, t))
	case x.IsConst():
		e.Bind(v, e.As(e.defined(x), t), t)
	default:
		e.Bind(v, e.As(x, t), t)
	}
}

// defined returns a constant with zeros for its undefined parts.
func (e *Emitter) defined(v ir.Value) ir.Value {
	switch {
	case e.IsUndef(v):
		return e.Zero(e.ConstType(v))
	case e.ConstKind(v) != ir.ConstAggregate:
		return v
	}
	var parts []ir.Value
	for _, part := range e.Operands(v) {
		parts = append(parts, e.defined(part))
	}
	return e.WithOperands(v, parts)
}
