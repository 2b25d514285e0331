package kernel

// Addresses and the expressions over them that initializers hold. In a function, the legalizer has
// turned such expressions into instructions.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

type address struct {
	id Word
	t  ir.Type
}

// Address implements emit.Dialect.
func (w *worker) Address(v ir.Value) (Word, ir.Type) {
	if s := w.symbolAt(v); s != nil && s.Kind == ir.Variable && (s.id != 0 || !isForCompiler(s.Global)) {
		return w.declareOnce(s), s.refined
	}
	a, ok := w.addresses[v]
	if !ok {
		a = w.newAddress(v, w.GlobalOf(v))
		if w.addresses == nil {
			w.addresses = map[ir.Value]address{}
		}
		w.addresses[v] = a
	}
	return a.id, a.t
}

func (w *worker) newAddress(v ir.Value, g *ir.Global) address {
	switch {
	case w.ConstKind(v) == ir.ConstAsm:
		w.Fail("inline assembly has no address")
	case g == nil:
		return w.expression(v)
	case g.Kind == ir.Variable:
		return address{w.declareVariable(w.symbolOf(g)), w.symbolOf(g).refined}
	case opencl.IsBlock(g) && (g.IsKernel() || !w.Can(spec.CapabilityFunctionPointersINTEL)):
		return address{w.Constant(w.Zero(w.ConstType(v))), w.ConstType(v)}
	}
	w.Require("the address of the function "+g.String(), spec.CapabilityFunctionPointersINTEL)
	t := opencl.PointerTo(w.Context, w.symbolOf(g).refined, w.SpaceOf(g))
	return address{w.Declare(spec.OpConstantFunctionPointerINTEL, w.Type(t), module.Self, w.functionID(g)), t}
}

func (w *worker) expression(v ir.Value) address {
	in, args := w.ExprInst(v), w.Operands(v)
	from := w.TypeOf(args[0])
	switch {
	case in.Op == ir.OpGEP:
		return w.constantGEP(&in, args)
	case in.Op == ir.OpBitCast && w.Kind(from) == ir.KindPointer:
		return address{w.Constant(args[0]), from}
	case in.Op == ir.OpAddrSpaceCast && w.DeclaringOp(w.Constant(args[0])) == spec.OpConstantNull:
		return address{w.Constant(w.Zero(in.Type)), in.Type}
	case in.Op == ir.OpAddrSpaceCast:
		t := w.inSpace(from, w.ScalarInfo(in.Type).Space)
		return address{w.castSpace(w.Constant(args[0]), from, t, w.SpecOp), t}
	case in.Op == ir.OpSelect:
		return address{w.SpecOp(spec.OpSelect, in.Type, w.Constant(args[0]), w.ConstantAs(args[1], in.Type), w.ConstantAs(args[2], in.Type)), in.Type}
	}
	op := emit.Opcodes[in.Op]
	if in.Op == ir.OpICmp && w.ScalarInfo(from).Kind == ir.KindInt {
		op = emit.Comparisons[in.Predicate()]
	}
	if op == 0 || w.Scalar(from) == ir.I1 || in.Op != ir.OpICmp && w.Scalar(in.Type) == ir.I1 {
		w.Fail("SPIR-V cannot compute this %s in an initializer", in.Op)
	}
	operands := make([]Word, len(args))
	for i, arg := range args {
		operands[i] = w.Constant(arg)
	}
	return address{w.SpecOp(op, in.Type, operands...), in.Type}
}

func (w *worker) constantGEP(in *ir.Inst, args []ir.Value) address {
	if len(args) == 1 {
		return address{w.Constant(args[0]), w.TypeOf(args[0])}
	}
	space := w.Info(in.Type).Space
	operands := append(w.chainStart(nil, in.ElemType()), w.ConstantAs(args[0], w.pointees.pointerTo(in.ElemType(), space)))
	for _, index := range args[1:] {
		operands = append(operands, w.Constant(index))
	}
	t := w.pointees.pointerTo(indexedType(w.Context, in.ElemType(), args[1:]), space)
	return address{w.SpecOp(w.chainOp(in.Flags, true), t, operands...), t}
}
