package kernel

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A mode is an execution mode with its operands, which are metadata.
type mode struct {
	mode     spec.ExecutionMode
	operands []ir.MD
}

// modeRows holds the metadata of a kernel whose items are the operands of an execution mode.
var modeRows = [...]struct {
	metadata string
	mode     spec.ExecutionMode
}{
	{"reqd_work_group_size", spec.ExecutionModeLocalSize},
	{"work_group_size_hint", spec.ExecutionModeLocalSizeHint},
	{"intel_reqd_sub_group_size", spec.ExecutionModeSubgroupSize},

	// SPV_INTEL_kernel_attributes.
	{"max_work_group_size", spec.ExecutionModeMaxWorkgroupSizeINTEL},
	{"max_global_work_dim", spec.ExecutionModeMaxWorkDimINTEL},
	{"no_global_work_offset", spec.ExecutionModeNoGlobalOffsetINTEL},
	{"num_simd_work_items", spec.ExecutionModeNumSIMDWorkitemsINTEL},
	{"scheduler_target_fmax_mhz", spec.ExecutionModeSchedulerTargetFmaxMhzINTEL},
	{"ip_interface", spec.ExecutionModeStreamingInterfaceINTEL},

	{"MaximumRegisters", spec.ExecutionModeMaximumRegistersINTEL},
}

// entryPoints emits the kernels' entry points, and returns their number.
func (w *worker) entryPoints(imports bool) (count int) {
	listed := w.listedModes()
	for _, g := range w.source.Globals {
		if !g.IsKernel() || g.Body == nil {
			continue
		}
		count++
		s := w.symbolOf(g)
		if w.Pos = g.Pos; g.Name == "" {
			w.Fail("a kernel needs a name")
		}
		w.Note(module.Inst{Op: spec.OpEntryPoint, Operands: w.ExactString([]Word{Word(spec.ExecutionModelKernel), s.id}, g.Name)})
		w.executionModes(s, listed[g], imports)
		w.argumentTypes(s)
	}
	return count
}

// listedModes returns the modes that the module gives its functions: in !spirv.ExecutionMode, and
// by listing them as constructors or destructors.
func (w *worker) listedModes() map[*ir.Global][]mode {
	listed := w.constructors
	for _, md := range w.source.NamedNodes("spirv.ExecutionMode") {
		node := w.Node(md)
		n, ok := w.UintItem(md, 1)
		if g := w.GlobalOf(w.Node(node.Item(0)).Value); g != nil && ok {
			listed[g] = append(listed[g], mode{spec.ExecutionMode(n), node.Items[2:]})
		}
	}
	return listed
}

func (w *worker) executionModes(s *symbol, modes []mode, imports bool) {
	for _, row := range modeRows {
		if md := s.Metadata.Get(row.metadata); md != ir.NoMD {
			modes = append(modes, w.variantOf(row.mode, md))
		}
	}
	modes = w.appendVectorComputeModes(modes, s)
	if w.forbidsContraction(imports) {
		modes = append(modes, mode{mode: spec.ExecutionModeContractionOff})
	}
	if w.Declares(spec.CapabilityPoisonFreezeKHR) {
		modes = append(modes, mode{mode: spec.ExecutionModeArithmeticPoisonKHR})
	}
	var notes []module.Inst
	for _, m := range modes {
		notes = w.appendMode(notes, s.id, m)
	}
	if hint := s.Metadata.Get("vec_type_hint"); hint != ir.NoMD {
		notes = w.appendVectorHint(notes, s.id, w.Node(w.Node(hint).Item(0)).Value)
	}
	w.noteAll(w.withFastMathDefaults(notes, s.id))
}

// appendMode appends a mode unless it is there already. Modes that differ in their first operand may
// both hold only if that is a width or a type.
func (w *worker) appendMode(notes []module.Inst, function Word, m mode) []module.Inst {
	row := spec.KindExecutionMode.Valued(uint32(m.mode))
	if row == nil {
		w.Fail("%d is not a SPIR-V execution mode", m.mode)
	}
	if isHintMode(row) && !w.Allows(&row.Requirement) {
		return notes
	}
	if m.mode == spec.ExecutionModeFloatingPointModeALTINTEL || m.mode == spec.ExecutionModeFloatingPointModeIEEEINTEL {
		w.Require(row.Name, spec.CapabilityFloatingPointModeINTEL) // The grammar lists only that of the rounding modes.
	}
	note := module.Inst{Op: spec.OpExecutionMode, Operands: []Word{function, Word(m.mode)}}
	if emit.TakesIDs(row) {
		note.Op = spec.OpExecutionModeId
	}
	if len(row.Parameters) == 3 && len(m.operands) > 0 && !emit.TakesIDs(row) { // A size may leave out dimensions.
		one := w.AddNode(&ir.Node{Kind: ir.MDValue, Value: w.Const(ir.I32, 1)})
		m.operands = append(slices.Clip(m.operands), one, one)[:3]
	}
	if m.mode == spec.ExecutionModeFPFastMathDefault && len(m.operands) == 2 {
		example, flags := w.Node(m.operands[0]).Value, w.Node(m.operands[1]).Value // Metadata holds no types, but values of them.
		if !example.IsConst() || w.ConstKind(flags) != ir.ConstInt {
			w.Fail("FPFastMathDefault takes a constant of a type, and a mask")
		}
		note.Operands = append(note.Operands, w.Type(w.ConstType(example)), w.U32(uint32(w.Bits(flags))))
	} else {
		note.Operands = w.AppendParameters(note.Operands, row, m.operands)
	}
	if slices.ContainsFunc(notes, func(old module.Inst) bool { return slices.Equal(old.Operands, note.Operands) }) {
		return notes
	}
	return append(notes, note)
}

// appendVectorHint appends VecTypeHint, whose operand holds the lanes above the code of their type.
func (w *worker) appendVectorHint(notes []module.Inst, function Word, example ir.Value) []module.Inst {
	if !example.IsConst() {
		return notes
	}
	t := w.ConstType(example)
	code := slices.Index([]ir.Type{ir.I8, ir.I16, ir.I32, ir.I64, ir.Half, ir.Float, ir.Double}, w.Scalar(t))
	if code < 0 || slices.ContainsFunc(notes, func(old module.Inst) bool { return old.Operands[1] == Word(spec.ExecutionModeVecTypeHint) }) {
		return notes
	}
	hint := Word(w.Info(t).Len<<16) | Word(code)
	return append(notes, module.Inst{Op: spec.OpExecutionMode, Operands: []Word{function, Word(spec.ExecutionModeVecTypeHint), hint}})
}

// sourceLanguage emits OpSource, from which drivers tell OpenCL C's version.
func (w *worker) sourceLanguage() {
	source := func(language spec.SourceLanguage, version uint64) {
		w.Note(module.Inst{Op: spec.OpSource, Operands: []Word{Word(language), Word(uint32(version))}})
	}
	first := func(name string) (a, b uint64, ok bool) {
		for _, md := range w.source.NamedNodes(name) {
			a, ok = w.UintItem(md, 0)
			b, _ = w.UintItem(md, 1)
			break
		}
		return a, b, ok
	}
	if language, version, ok := first("spirv.Source"); ok && spec.KindSourceLanguage.Valued(uint32(language)) != nil {
		source(spec.SourceLanguage(language), version)
	} else if major, minor, ok := first("opencl.ocl.version"); ok {
		source(spec.SourceLanguageOpenCL_C, major*100000+minor*1000)
	}
}

// argumentNotes appends the name and the qualifiers of a kernel's parameter, for clGetKernelArgInfo.
func (w *worker) argumentNotes(notes []module.Inst, id Word, s *symbol, i int) []module.Inst {
	if !s.IsKernel() {
		return notes
	}
	if name := w.TextItem(s.Metadata.Get("kernel_arg_name"), i); name != "" {
		notes = append(notes, module.Name(id, name))
	}
	if strings.Contains(w.TextItem(s.Metadata.Get("kernel_arg_type_qual"), i), "volatile") && w.isPointer(w.Info(s.refined).Members[i]) {
		notes = append(notes, module.Decoration(id, spec.DecorationVolatile))
	}
	return notes
}

// argumentTypes keeps the spelling of a kernel's parameter types, in the strings where drivers look
// for it. OpenCL promises this only to a program built with -cl-kernel-arg-info, which gives the names.
func (w *worker) argumentTypes(s *symbol) {
	if s.Metadata.Get("kernel_arg_name") == ir.NoMD {
		return
	}
	for _, kind := range [...]string{"kernel_arg_type", "kernel_arg_type_qual"} {
		items := w.Node(s.Metadata.Get(kind)).Items
		var text strings.Builder
		text.WriteString(kind + "." + s.Name + ".")
		for _, item := range items {
			text.WriteString(w.Node(item).Text + ",")
		}
		if len(items) > 0 {
			w.Keep(w.Declare(spec.OpString, module.AppendString([]Word{module.Self}, text.String())...))
		}
	}
}
