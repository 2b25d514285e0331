package kernel

// Clang's annotate attribute becomes the decorations that its text states, and else UserSemantic.

import (
	"slices"
	"strconv"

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

// registerText is the annotation that stands for the builtin of SPV_INTEL_fpga_reg.
const registerText = "__builtin_intel_fpga_reg"

// annotationText returns the text of an annotation, then a colon and its integer arguments if it has
// any. operands are the target, the text, the file, the line and perhaps the arguments.
func (w *worker) annotationText(operands []ir.Value) string {
	text, separator := []byte(w.textAt(operands[1])), ": "
	if len(operands) < 5 {
		return string(text)
	}
	if g := underlyingGlobal(w.Context, w.F, operands[4]); g != nil && w.Kind(g.Type) == ir.KindStruct {
		for i, t := range w.Info(g.Type).Members {
			if n, ok := w.Sint(w.Part(g.Init, uint64(i))); ok {
				if t == ir.I1 {
					n = -n
				}
				text, separator = strconv.AppendInt(append(text, separator...), n, 10), ", "
			}
		}
	}
	return string(text)
}

// collectAnnotations gives each global its texts from llvm.global.annotations.
func (w *worker) collectAnnotations() {
	list := w.source.Lookup("llvm.global.annotations")
	if list == nil {
		return
	}
	for _, entry := range w.Operands(list.Init) {
		if g := underlyingGlobal(w.Context, w.F, w.Part(entry, 0)); g != nil && len(w.Operands(entry)) > 1 {
			s := w.symbolOf(g)
			s.annotations = append(s.annotations, w.annotationText(w.Operands(entry)))
		}
	}
}

// annotationNotes appends what texts say of id.
func (w *worker) annotationNotes(notes []module.Inst, id Word, texts ...string) []module.Inst {
	for _, text := range texts {
		stated, rest := w.readAnnotation(id, text)
		notes = w.appendUserText(append(notes, stated...), id, rest)
	}
	return withoutRepeats(notes)
}

func (w *worker) appendUserText(notes []module.Inst, id Word, text string) []module.Inst {
	if text == "" || len(text) >= maxNameBytes-4 || w.Ceiling < spec.V14 {
		return notes
	}
	return append(notes, module.Decoration(id, spec.DecorationUserSemantic, module.AppendString(nil, text)...))
}

// withoutRepeats keeps the last of the decorations of one kind that one id has, as SPIR-V allows no more.
func withoutRepeats(notes []module.Inst) []module.Inst {
	if len(notes) < 2 {
		return notes
	}
	seen := map[[3]Word]bool{}
	slices.Reverse(notes)
	notes = slices.DeleteFunc(notes, func(note module.Inst) bool {
		if note.Op != spec.OpDecorate || mayRepeat(spec.Decoration(note.Operands[1])) {
			return false
		}
		key := [3]Word{note.Operands[0], note.Operands[1]}
		if holdsPerLevel(spec.Decoration(key[1])) {
			key[2] = note.Operands[2]
		}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	slices.Reverse(notes)
	return notes
}

// holdsPerLevel reports whether a decoration may be given once for each value of its first operand,
// which is the level of a cache or the width of a float.
func holdsPerLevel(d spec.Decoration) bool {
	return isCacheControl(d) || d == spec.DecorationFunctionRoundingModeINTEL ||
		d == spec.DecorationFunctionDenormModeINTEL || d == spec.DecorationFunctionFloatingPointModeINTEL
}

// annotateVariable takes llvm.var.annotation. A variable may have several, so function writes them at its end.
func (w *worker) annotateVariable(_ ir.Value, args []ir.Value) {
	target := opencl.Underlying(w.Context, w.F, args[0])
	if !target.IsLocal() {
		return
	}
	listed := w.F.Metadata[target].Get("spirv.Decorations")
	for _, note := range w.annotationNotes(nil, w.ID(target), w.annotationText(args)) {
		if decoration := spec.Decoration(note.Operands[1]); mayRepeat(decoration) || !w.lists(listed, decoration) {
			w.survey.annotations = append(w.survey.annotations, note)
		}
	}
}

// annotatePointer emits llvm.ptr.annotation. What it states is of one member or one access, so it
// goes on a new pointer, with what an annotation right before it has stated.
func (w *worker) annotatePointer(v ir.Value, args []ir.Value) {
	t, text := w.F.Insts[v].Type, w.annotationText(args)
	if text == registerText {
		w.annotateValue(v, args)
		return
	}
	stated, rest := w.readAnnotation(w.ID(v), text)
	earlier := w.survey.annotated[opencl.Underlying(w.Context, w.F, args[0])]
	if stated = w.suitingCaches(slices.Concat(earlier, stated), t); len(stated) == 0 || !w.isPointer(t) {
		if target := w.annotatedObject(args[0]); target.IsLocal() {
			w.noteAll(w.appendUserText(nil, w.ID(target), text))
		}
		w.Bind(v, w.As(args[0], t), t)
		return
	}
	w.Set(v, w.chainOp(0, true), append(w.chainStart(nil, ir.I8), w.As(args[0], t), w.U32(0))...)
	for i, note := range stated {
		stated[i].Operands = append([]Word{w.ID(v)}, note.Operands[1:]...)
	}
	if w.survey.annotated == nil {
		w.survey.annotated = map[ir.Value][]module.Inst{}
	}
	w.survey.annotated[v] = withoutRepeats(stated)
	w.noteAll(w.appendUserText(slices.Clip(w.survey.annotated[v]), w.ID(v), rest))
}

// annotatedObject looks through casts, but not through a GEP: the first member is not the whole struct.
func (w *worker) annotatedObject(pointer ir.Value) ir.Value {
	for w.F.OpOf(pointer) == ir.OpBitCast || w.F.OpOf(pointer) == ir.OpAddrSpaceCast {
		pointer = w.F.Args(pointer)[0]
	}
	return pointer
}

func hasRegisters(o *Options, _ *ir.Func, _ ir.Value) bool {
	return o.Can(spec.CapabilityFPGARegALTERA)
}

// annotateValue emits an annotation that gives its operand back, through a register if it asks for one.
func (w *worker) annotateValue(v ir.Value, args []ir.Value) {
	t := w.F.Insts[v].Type
	if w.textAt(args[1]) == registerText && w.Can(spec.CapabilityFPGARegALTERA) {
		w.Set(v, spec.OpFPGARegALTERA, w.As(args[0], t))
	} else {
		w.Bind(v, w.As(args[0], t), t)
	}
}
