package kernel

// Calls that name no function: through a pointer, or of inline assembly.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (w *worker) indirectCall(v ir.Value) {
	call, callee := w.F.Call(v), w.F.Args(v)[0]
	signature := *w.Info(call.Type)
	signature.Members = slices.Clone(signature.Members)
	for i, t := range signature.Members {
		if attrs := call.Attrs.OfParam(i); attrs.Has(ir.TypedAttrs) && w.isPointer(t) {
			signature.Members[i] = opencl.PointerTo(w.Context, attrs.Type, w.Info(t).Space)
		}
	}
	t, op := w.Intern(signature), spec.OpFunctionPointerCallINTEL
	var target Word
	if w.ConstKind(callee) == ir.ConstAsm {
		op, target = spec.OpAsmCallINTEL, w.inlineAssembly(w.AsmOf(callee), t)
	} else {
		w.Require("an indirect call", spec.CapabilityFunctionPointersINTEL)
		target = w.Pointer(callee, t)
	}
	id := w.Do(op, signature.Elem, w.appendArguments([]Word{target}, v, &signature)...)
	w.Bind(v, id, signature.Elem)
	for i := range signature.Members {
		for _, row := range parameterAttributes {
			if call.Attrs.OfParam(i).Has(row.attr&(ir.ByVal|ir.StructRet)) && op != spec.OpAsmCallINTEL {
				w.Decorate(id, spec.DecorationArgumentAttributeINTEL, Word(i), Word(row.attribute))
			}
		}
	}
}

func (w *worker) inlineAssembly(asm ir.InlineAsm, t ir.Type) Word {
	w.Require("inline assembly", spec.CapabilityAsmINTEL)
	target := w.Declare(spec.OpAsmTargetINTEL, module.AppendString([]Word{module.Self}, w.source.Triple)...)
	operands := []Word{w.Type(w.Info(t).Elem), module.Self, w.Type(t), target}
	declaration := module.Inst{Op: spec.OpAsmINTEL, Operands: w.ExactString(w.ExactString(operands, asm.Text), asm.Constraints)}
	if asm.SideEffects {
		return w.DeclareWith(declaration, module.Decoration(module.Self, spec.DecorationSideEffectsINTEL))
	}
	return w.DeclareWith(declaration)
}
