package kernel

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// pipeStorageType is the struct by which OpenCL C++ describes a pipe's storage: packet size, alignment and capacity.
const pipeStorageType = "spirv.ConstantPipeStorage"

func (w *worker) resolveVariable(s *symbol) {
	space := w.SpaceOf(s.Global)
	if inputOf(s.Global) != nil {
		w.inputVariables, space = true, opencl.Input
	}
	s.refined = w.pointees.pointerTo(w.contentOf(s), space)
}

func (w *worker) contentOf(s *symbol) ir.Type {
	if w.Info(s.Type).Name == pipeStorageType {
		return opencl.PipeStorage(w.Context)
	}
	return s.Type
}

// isForCompiler reports whether a variable only speaks to the compiler, like llvm.used or an annotation's text.
func isForCompiler(g *ir.Global) bool {
	return strings.HasPrefix(g.Name, "llvm.") || g.Section == "llvm.metadata"
}

// declareVariables gives each variable its id, before workers need it.
func (w *worker) declareVariables() {
	count := 0
	for _, g := range w.source.Globals {
		if s := w.symbolOf(g); g.Kind == ir.Variable && !isForCompiler(g) {
			w.declareOnce(s)
			if count++; count > spec.MaxGlobalVariables {
				diag.Fail(g.Pos, "the module has more variables than SPIR-V's limit of %d", spec.MaxGlobalVariables)
			}
		}
	}
}

// keepVariables makes the module hold the variables that no function uses.
func (w *worker) keepVariables() {
	for _, g := range w.source.Globals {
		if s := w.symbolOf(g); g.Kind == ir.Variable && s.id != 0 {
			w.Keep(s.id)
		}
	}
}

func (w *worker) declareOnce(s *symbol) Word {
	if s.declaring {
		diag.Errorf(s.Pos, "the initializer of %s holds its own address, directly or not, and SPIR-V cannot refer ahead", s).
			WithRemedy("store that address from a kernel").Raise()
	}
	if s.id == 0 {
		s.declaring = true
		s.id = w.declareVariable(s)
		s.declaring = false
	}
	return s.id
}

func (w *worker) declareVariable(s *symbol) Word {
	defer func(pos diag.Pos) { w.Pos = pos }(w.Pos)
	w.Pos = s.Pos
	content, space := w.contentOf(s), w.Info(s.refined).Space
	if input := inputOf(s.Global); input != nil {
		return w.Variable(spec.BuiltIn(input.Value), content)
	}
	switch {
	case s.ThreadLocal:
		w.Fail("%s is thread-local, and OpenCL has no such variables", s)
	case space == opencl.Private && !isVectorVariable(s.Global):
		w.Fail("%s is in address space 0, and a variable must be global (1), constant (2) or local (3)", s)
	case w.Layout.Size(content) > 1<<(w.options.PointerBits-1):
		w.Fail("%s is too large: it exceeds the limit of the address space", s)
	}
	notes := []module.Inst{module.Identity(s.number)}
	if s.Constant && !s.ExternallyInitialized {
		notes = append(notes, module.Decoration(module.Self, spec.DecorationConstant))
	}
	if s.Align > w.Layout.Align(content) {
		notes = append(notes, module.Decoration(module.Self, spec.DecorationAlignment, alignment(s.Align)))
	}
	initializer, notes := w.initializer(s, content), w.globalNotes(notes, s, module.Self)
	if space == opencl.Private {
		return w.declarePerThread(s, initializer, notes)
	}
	if space == opencl.Generic { // Nothing lives there, but it includes the global space.
		return w.SpecOp(spec.OpPtrCastToGeneric, s.refined, w.DeclareVariable(content, opencl.Global, initializer, notes...))
	}
	return w.DeclareVariable(content, space, initializer, notes...)
}

func (w *worker) initializer(s *symbol, content ir.Type) Word {
	switch {
	case s.Init == ir.None, w.isUndefined(s.Init):
		return 0
	case content != s.Type:
		operands := []Word{w.Type(content), module.Self}
		for i := range uint64(3) {
			n, _ := w.Uint(w.Part(s.Init, i))
			operands = append(operands, Word(uint32(n)))
		}
		return w.Declare(spec.OpConstantPipeStorage, operands...)
	}
	return w.ConstantAs(s.Init, content)
}

func (w *worker) isUndefined(v ir.Value) bool {
	return w.IsUndef(v) || w.ConstKind(v) == ir.ConstAggregate &&
		!slices.ContainsFunc(w.Operands(v), func(part ir.Value) bool { return !w.IsUndef(part) })
}

// globalNotes appends the name or the linkage of a global, and its other decorations.
func (w *worker) globalNotes(notes []module.Inst, s *symbol, id Word) []module.Inst {
	if linkage, linked := w.linkage(s); linked {
		parameters := append(w.ExactString(nil, s.Name), Word(linkage))
		notes = append(notes, module.Decoration(id, spec.DecorationLinkageAttributes, parameters...))
	} else if s.Name != "" && len(s.Name) < maxNameBytes {
		notes = append(notes, module.Name(id, s.Name))
	}
	notes = w.vectorComputeNotes(w.metadataNotes(notes, id, s), id, s)
	if s.annotations != nil {
		notes = w.annotationNotes(notes, id, s.annotations...)
	}
	return w.listedNotes(notes, id, s.Metadata.Get("spirv.Decorations"))
}

// maxNameBytes is the longest name that fits an instruction. A longer one that is only a label is left out.
const maxNameBytes = 4 * (spec.MaxInstructionWords - 3)

func (w *worker) linkage(s *symbol) (linkage spec.LinkageType, linked bool) {
	switch {
	case s.IsDeclaration():
		return spec.LinkageTypeImport, true
	case s.IsKernel(), s.Name == "", s.Linkage.IsLocal(), s.Linkage == ir.AvailableExternally:
		return 0, false
	case (s.Linkage == ir.LinkOnceODR || s.Linkage == ir.WeakODR) && w.Enabled(spec.KHRLinkonceOdr):
		return spec.LinkageTypeLinkOnceODR, true
	case ir.LinkOnce <= s.Linkage && s.Linkage <= ir.Common && w.Can(spec.CapabilityWeakLinkageAMD):
		return spec.LinkageTypeWeakAMD, true
	}
	return spec.LinkageTypeExport, true
}
