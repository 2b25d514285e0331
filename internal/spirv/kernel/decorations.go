package kernel

// Front ends state decorations as metadata, each a list of its number and its operands.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (w *worker) noteAll(notes []module.Inst) {
	for _, note := range notes {
		w.Note(note)
	}
}

// decorateResult gives the value of v the decorations of its flags and its metadata.
func (w *worker) decorateResult(v ir.Value, in *ir.Inst) {
	id := w.ID(v)
	calls := w.callee(w.F, v) != nil && w.builtinCalled(w.F, v) == ""
	if _, isLocal := id.LocalIndex(); !isLocal || in.Type == ir.Void && !calls {
		return
	}
	if calls && id == module.Local(uint32(v)) && !w.isPointer(in.Type) || in.Op == ir.OpAtomicRMW {
		w.decorateAliasing(v, id)
	}
	listed := w.Attached(v).Get("spirv.Decorations")
	decorate := func(decoration spec.Decoration, parameters ...Word) {
		if !w.lists(listed, decoration) {
			w.Decorate(id, decoration, parameters...)
		}
	}
	if w.keepsWrapFlags(in) {
		if in.Flags&ir.NoSignedWrap != 0 {
			decorate(spec.DecorationNoSignedWrap)
		}
		if in.Flags&ir.NoUnsignedWrap != 0 {
			decorate(spec.DecorationNoUnsignedWrap)
		}
	}
	if mode := w.fastMathMode(v, in); mode != 0 && w.IsOwn(v) {
		decorate(spec.DecorationFPFastMathMode, Word(mode))
	}
	if w.ScalarInfo(in.Type).Kind == ir.KindFloat && in.Op != ir.OpLoad {
		w.BoundError(v, id)
	}
	w.noteAll(w.listedNotes(nil, id, listed))
}

// keepsWrapFlags reports whether nsw and nuw become decorations, which takes asking for them. In LLVM an
// overflow gives poison, which is harmless until it is used, and in SPIR-V it is undefined behaviour. A
// function that freezes surely depends on the difference.
func (w *worker) keepsWrapFlags(in *ir.Inst) bool {
	wraps := in.Op == ir.OpAdd || in.Op == ir.OpSub || in.Op == ir.OpMul || in.Op == ir.OpShl
	return wraps && !w.survey.freezes && w.Enabled(spec.KHRNoIntegerWrapDecoration)
}

func (w *worker) lists(list ir.MD, decoration spec.Decoration) bool {
	return list != ir.NoMD && slices.ContainsFunc(w.Node(list).Items, func(item ir.MD) bool {
		n, ok := w.UintItem(item, 0)
		return ok && n == uint64(decoration)
	})
}

// listedNotes appends the decorations in list. Each replaces one of its kind that the compiler gave.
func (w *worker) listedNotes(notes []module.Inst, id Word, list ir.MD) []module.Inst {
	derived := len(notes)
	for _, item := range w.Node(list).Items {
		n, ok := w.UintItem(item, 0)
		row := spec.KindDecoration.Valued(uint32(n))
		if !ok || row == nil {
			w.Fail("a decoration in !spirv.Decorations must start with a number that SPIR-V gives one")
		}
		if slices.Equal(row.Capabilities, []spec.Capability{spec.CapabilityShader}) && row.Since == spec.V10 {
			w.BorrowFromShaders(spec.KindDecoration, row)
		} else if !w.Allows(&row.Requirement) && isHint(spec.Decoration(n)) {
			continue
		}
		operands := w.Node(item).Items[1:]
		if on, isFlag := w.UintItem(item, 1); isFlag && len(operands) == 1 && len(row.Parameters) == 0 { // As SYCL's properties are.
			if operands = nil; on == 0 {
				continue
			}
		}
		note := module.Inst{Op: spec.OpDecorate, Operands: w.AppendParameters([]Word{id, Word(n)}, row, operands)}
		if emit.TakesIDs(row) {
			note.Op = spec.OpDecorateId
		}
		switch i := slices.IndexFunc(notes[:derived], func(old module.Inst) bool { return replaces(note, old) }); {
		case i >= 0:
			notes[i] = note
		case !slices.ContainsFunc(notes, func(old module.Inst) bool { return slices.Equal(old.Operands, note.Operands) }):
			notes = append(notes, note)
		}
	}
	return notes
}

func replaces(note, old module.Inst) bool {
	decoration := spec.Decoration(note.Operands[1])
	return old.Op == spec.OpDecorate && old.Operands[1] == note.Operands[1] && !mayRepeat(decoration) &&
		(!holdsPerLevel(decoration) || old.Operands[2] == note.Operands[2])
}

func mayRepeat(decoration spec.Decoration) bool {
	return decoration == spec.DecorationFuncParamAttr || decoration == spec.DecorationUserSemantic
}

// offer appends a decoration, unless it is a hint that the target does not allow.
func (w *worker) offer(notes []module.Inst, id Word, decoration spec.Decoration, parameters ...Word) []module.Inst {
	if isHint(decoration) && !w.Allows(&spec.KindDecoration.Valued(uint32(decoration)).Requirement) {
		return notes
	}
	return append(notes, module.Decoration(id, decoration, parameters...))
}

// isHint reports whether a program means the same without a decoration. One that the target does not
// allow is then left out, and any other is an error.
func isHint(decoration spec.Decoration) bool {
	switch decoration {
	case spec.DecorationHostAccessINTEL, spec.DecorationInitModeALTERA, spec.DecorationIOPipeStorageALTERA,
		spec.DecorationHostAccessV1INTEL, spec.DecorationInitModeV1INTEL,
		spec.DecorationFunctionRoundingModeINTEL, spec.DecorationFunctionDenormModeINTEL,
		spec.DecorationFunctionFloatingPointModeINTEL, spec.DecorationSaturatedToLargestFloat8NormalConversionEXT:
		return false
	}
	return true
}
