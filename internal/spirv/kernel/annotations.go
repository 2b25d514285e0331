package kernel

// Clang's annotate attribute becomes the UserSemantic decoration.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func underlyingGlobal(c *ir.Context, f *ir.Func, v ir.Value) *ir.Global {
	return c.GlobalOf(opencl.Underlying(c, f, v))
}

// textAt returns the string that a constant pointer points to, or "".
func (w *worker) textAt(pointer ir.Value) string {
	g := underlyingGlobal(w.Context, w.F, pointer)
	if g == nil {
		return ""
	}
	text, _ := w.CString(g.Init)
	return text
}

// collectAnnotations gives each global its texts from llvm.global.annotations.
func (w *worker) collectAnnotations() {
	list := w.source.Lookup("llvm.global.annotations")
	if list == nil {
		return
	}
	for _, entry := range w.Operands(list.Init) {
		if g := underlyingGlobal(w.Context, w.F, w.Part(entry, 0)); g != nil {
			s := w.symbolOf(g)
			s.annotations = append(s.annotations, w.textAt(w.Part(entry, 1)))
		}
	}
}

func (w *worker) annotationNotes(notes []module.Inst, id Word, text string) []module.Inst {
	if text == "" || w.Ceiling < spec.V14 {
		return notes
	}
	return append(notes, module.Decoration(id, spec.DecorationUserSemantic, module.AppendString(nil, text)...))
}

// annotation emits llvm.var.annotation or llvm.ptr.annotation, which gives its operand back.
func (w *worker) annotation(v ir.Value, args []ir.Value) {
	if target := opencl.Underlying(w.Context, w.F, args[0]); target.IsLocal() {
		w.noteAll(w.annotationNotes(nil, w.ID(target), w.textAt(args[1])))
	}
	if t := w.F.Insts[v].Type; t != ir.Void {
		w.Bind(v, w.As(args[0], t), t)
	}
}
