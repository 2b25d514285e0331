package kernel

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A variable is an alloca that still has to be cast to its value's type.
type variable struct {
	value ir.Value
	id    Word
	t     ir.Type
}

// variables emits the allocas of constant size, which SPIR-V wants at the start of the function.
func (w *worker) variables() (uncast []variable) {
	f := w.F
	if len(w.survey.allocas) > spec.MaxLocalVariables {
		w.Fail("a function has %d variables, and SPIR-V's limit is %d", len(w.survey.allocas), spec.MaxLocalVariables)
	}
	for _, v := range w.survey.allocas {
		in := &f.Insts[v]
		if count, isConstant := w.Uint(f.Args(v)[0]); isConstant {
			w.Pos = in.Pos
			t := w.variableType(in, count)
			id := w.ID(v)
			if t != in.Type {
				id = w.Temp()
				uncast = append(uncast, variable{v, id, t})
			}
			w.localVariable(id, t, in.Align())
		}
	}
	return uncast
}

// variableType returns the type of the pointer to count of what an alloca holds.
func (w *worker) variableType(in *ir.Inst, count uint64) ir.Type {
	if w.Info(in.Type).Space != opencl.Private {
		w.Fail("an alloca must be in address space 0, the private one, and this is %s", w.TypeString(in.Type))
	}
	held, inferred := in.ElemType(), w.Info(in.Type).Elem
	switch {
	case count > 1:
		held = w.Array(held, count)
	case held == inferred:
		return in.Type
	case w.Kind(held) == ir.KindPointer && (w.Kind(inferred) == ir.KindPointer || w.Kind(inferred) == ir.KindTarget):
		return in.Type // All pointers have one size.
	}
	return w.pointees.pointerTo(held, opencl.Private)
}

func (w *worker) localVariable(id Word, t ir.Type, align ir.Align) {
	w.Known(spec.OpVariable, w.Type(t), id, Word(spec.StorageClassFunction))
	if align > w.Layout.Align(opencl.Pointee(w.Context, t)) {
		w.Decorate(id, spec.DecorationAlignment, alignment(align))
	}
}

// alloca emits what variables has not: an alloca whose size is no plain constant.
func (w *worker) alloca(v ir.Value, in *ir.Inst) {
	count := w.F.Args(v)[0]
	if _, isConstant := w.Uint(count); isConstant {
		if w.Block != ir.Entry && w.outlivesIteration(v) {
			w.Fail("this alloca is in a loop and its address may outlive an iteration, which needs a stack that grows")
		}
		return
	}
	w.Require("an alloca of variable size", spec.CapabilityVariableLengthArrayINTEL)
	t := opencl.PointerTo(w.Context, in.ElemType(), opencl.Private)
	id := w.Do(spec.OpVariableLengthArrayINTEL, t, w.ID(count))
	w.Note(module.Decoration(id, spec.DecorationAlignment, alignment(max(in.Align(), w.Layout.Align(in.ElemType())))))
	w.Bind(v, id, t)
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
	if count, isConstant := w.Uint(f.Args(v)[0]); isConstant {
		w.Op(op, w.As(v, w.variableType(&f.Insts[v], count)), 0)
	}
}
