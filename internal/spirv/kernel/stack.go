package kernel

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A variable is an alloca whose OpVariable does not have the type of its value.
type variable struct {
	value ir.Value
	id    Word
	t     ir.Type // NoType for an array whose length is a specialization constant
}

// variables emits the allocas of fixed size, which SPIR-V wants at the start of the function.
func (w *worker) variables() (uncast []variable) {
	if len(w.survey.allocas) > spec.MaxLocalVariables {
		w.Fail("a function has %d variables, and SPIR-V's limit is %d", len(w.survey.allocas), spec.MaxLocalVariables)
	}
	for _, v := range w.survey.allocas {
		in, length := &w.F.Insts[v], w.F.Args(v)[0]
		w.Pos = in.Pos
		made := variable{value: v, id: w.ID(v)}
		var typeID Word
		count, isConstant := w.Uint(length)
		if isConstant {
			made.t = w.variableType(in, count)
			typeID = w.Type(made.t)
		} else if w.isSpecConstant(length) {
			w.call(length) // It only declares.
			array := w.Declare(spec.OpTypeArray, module.Self, w.Type(in.ElemType()), w.ID(length))
			typeID = w.Declare(spec.OpTypePointer, module.Self, Word(spec.StorageClassFunction), array)
		} else {
			continue
		}
		if made.t != in.Type {
			made.id = w.Temp()
			uncast = append(uncast, made)
		}
		if w.untyped && isConstant {
			w.Op(spec.OpUntypedVariableKHR, typeID, made.id, Word(spec.StorageClassFunction), w.Type(w.heldBy(in, count)))
		} else {
			w.Known(spec.OpVariable, typeID, made.id, Word(spec.StorageClassFunction))
			w.debug.Variable(v, made.id)
		}
		w.alignVariable(made.id, in)
	}
	return uncast
}

func (w *worker) alignVariable(id Word, alloca *ir.Inst) {
	if alloca.Align() > w.Layout.Align(alloca.ElemType()) {
		w.Decorate(id, spec.DecorationAlignment, alignment(alloca.Align()))
	}
}

func (w *worker) isSpecConstant(v ir.Value) bool {
	return w.builtinCalled(w.F, v) == "__spirv_SpecConstant"
}

// variableType returns the type of the pointer to count of what an alloca holds.
func (w *worker) variableType(in *ir.Inst, count uint64) ir.Type {
	return w.pointees.pointerTo(w.heldBy(in, count), opencl.Private)
}

func (w *worker) heldBy(in *ir.Inst, count uint64) ir.Type {
	held, inferred := in.ElemType(), w.Info(in.Type).Elem
	switch {
	case count > 1:
		held = w.Array(held, count)
	case held >= ir.Ptr && w.Kind(held) == ir.KindPointer && (w.isPointer(inferred) || w.Kind(inferred) == ir.KindTarget):
		held = inferred // All pointers have one size.
	}
	return held
}

// bindVariable gives an alloca its value. One in the generic space is a cast of a private variable.
func (w *worker) bindVariable(made variable) {
	t := w.F.Insts[made.value].Type
	private := w.inSpace(t, opencl.Private)
	if made.t == ir.NoType || t != private && made.t != private {
		made.id, made.t = w.Do(spec.OpBitcast, private, made.id), private
	}
	if t != private {
		w.Pos = w.F.Insts[made.value].Pos
		made.id, made.t = w.castSpace(made.id, private, t, w.Do), t
	}
	w.Bind(made.value, made.id, made.t)
}

// alloca emits what variables has not: an alloca whose size is known only at run time.
func (w *worker) alloca(v ir.Value, in *ir.Inst) {
	count := w.F.Args(v)[0]
	if _, isConstant := w.Uint(count); isConstant || w.isSpecConstant(count) {
		if w.Block != ir.Entry && w.outlivesIteration(v) {
			w.Fail("this alloca is in a loop and its address may outlive an iteration, which needs a stack that grows")
		}
		return
	}
	w.Require("an alloca of variable size", spec.CapabilityVariableLengthArrayINTEL)
	t := w.Typed(in.ElemType(), opencl.Private)
	id := w.Do(spec.OpVariableLengthArrayINTEL, t, w.ID(count))
	w.alignVariable(id, in)
	w.bindVariable(variable{v, id, t})
}

// outlivesIteration reports whether a phi at the head of a loop takes the address of an alloca in that
// loop. One variable then cannot stand for the memory that each iteration gets.
func (w *worker) outlivesIteration(alloca ir.Value) bool {
	if w.survey.graphOf != w.F {
		w.graph.Reset(w.F)
		w.survey.graphOf = w.F
	}
	for loop := w.graph.LoopOf(w.Block); loop != nil; loop = loop.Parent {
		for _, phi := range w.F.Phis(loop.Header) {
			if slices.ContainsFunc(w.F.Args(phi), func(arg ir.Value) bool {
				return arg.IsLocal() && opencl.Underlying(w.Context, w.F, arg) == alloca
			}) {
				return true
			}
		}
	}
	return false
}

// lifetime marks a whole variable. The marker of anything else is only a hint, and is left out.
func (w *worker) lifetime(op spec.Op, pointer ir.Value) {
	f := w.F
	v := opencl.Underlying(w.Context, f, pointer)
	if f.OpOf(v) != ir.OpAlloca {
		return
	}
	if count, isConstant := w.Uint(f.Args(v)[0]); isConstant && w.Info(f.Insts[v].Type).Space == opencl.Private {
		w.Op(op, w.Pointer(v, w.heldBy(&f.Insts[v], count)), 0)
	}
}
