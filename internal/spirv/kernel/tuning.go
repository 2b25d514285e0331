package kernel

// The metadata by which Intel's front ends tune a function, a parameter or a variable for an FPGA or a GPU.

import (
	"math"
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// tuningRows holds the metadata whose items are the operands of a decoration. Missing ones are 0.
var tuningRows = [...]struct {
	metadata   string
	decoration spec.Decoration
	zeroIsOff  bool
}{
	{"stall_enable", spec.DecorationStallEnableALTERA, true},
	{"stall_free", spec.DecorationStallFreeALTERA, true},
	{"loop_fuse", spec.DecorationFuseLoopsInFunctionALTERA, false},
	{"prefer_dsp", spec.DecorationMathOpDSPModeALTERA, false},
	{"initiation_interval", spec.DecorationInitiationIntervalALTERA, true},
	{"max_concurrency", spec.DecorationMaxConcurrencyALTERA, false},
	{"pipeline_kernel", spec.DecorationPipelineEnableALTERA, false},
	{"io_pipe_id", spec.DecorationIOPipeStorageALTERA, false},
}

// threadsPerUnit is indexed by !RegisterAllocMode: automatic, a small register file, or a large one.
var threadsPerUnit = [...]int{0, 8, 4}

func (w *worker) wordItem(md ir.MD, i int) Word {
	n, _ := w.UintItem(md, i)
	return Word(uint32(n))
}

// metadataNotes appends the decorations that the metadata of a global stands for.
func (w *worker) metadataNotes(notes []module.Inst, id Word, s *symbol) []module.Inst {
	if len(s.Metadata) == 0 {
		return notes
	}
	for _, row := range tuningRows {
		md := s.Metadata.Get(row.metadata)
		if md == ir.NoMD || row.zeroIsOff && w.wordItem(md, 0) == 0 {
			continue
		}
		operands := []Word{w.wordItem(md, 0), w.wordItem(md, 1)}
		if row.decoration == spec.DecorationMathOpDSPModeALTERA {
			operands[1] = w.wordItem(s.Metadata.Get("propagate_dsp_preference"), 0)
		}
		notes = w.offer(notes, id, row.decoration, operands[:len(spec.KindDecoration.Valued(uint32(row.decoration)).Parameters)]...)
	}
	if n, ok := w.UintItem(s.Metadata.Get("RegisterAllocMode"), 0); ok && n < uint64(len(threadsPerUnit)) {
		notes = w.appendUserText(notes, id, "num-thread-per-eu "+strconv.Itoa(threadsPerUnit[n]))
	}
	return notes
}

// placementNotes appends what is known of the memory that parameter i points to.
func (w *worker) placementNotes(notes []module.Inst, id Word, s *symbol, i int) []module.Inst {
	if !w.isPointer(w.Info(s.refined).Members[i]) {
		return notes
	}
	if n, ok := w.UintItem(s.Metadata.Get("kernel_arg_buffer_location"), i); ok && n <= math.MaxInt32 { // -1 is anywhere.
		notes = w.offer(notes, id, spec.DecorationBufferLocationALTERA, Word(n))
	}
	if w.wordItem(s.Metadata.Get("kernel_arg_runtime_aligned"), i) != 0 && w.Can(spec.CapabilityRuntimeAlignedAttributeALTERA) {
		notes = append(notes, module.Decoration(id, spec.DecorationFuncParamAttr, Word(spec.FunctionParameterAttributeRuntimeAlignedALTERA)))
	}
	return notes
}

// modeOf returns a mode with literal operands.
func (w *worker) modeOf(kind spec.ExecutionMode, literals ...uint32) mode {
	m := mode{mode: kind}
	for _, n := range literals {
		m.operands = append(m.operands, w.AddNode(&ir.Node{Kind: ir.MDValue, Value: w.Const(ir.I32, uint64(n))}))
	}
	return m
}

// variantOf returns the mode that a kernel's metadata stands for. That is usual, with the items as its
// operands, unless they choose another.
func (w *worker) variantOf(usual spec.ExecutionMode, md ir.MD) mode {
	first := w.Node(w.Node(md).Item(0))
	option := func(text string) uint32 { return uint32(emit.Index(w.TextItem(md, 1) == text)) }
	switch {
	case usual == spec.ExecutionModeSubgroupSize && w.wordItem(md, 0) == math.MaxUint32:
		const primary = 0
		return w.modeOf(spec.ExecutionModeNamedSubgroupSizeINTEL, primary)
	case usual == spec.ExecutionModeNoGlobalOffsetINTEL:
		return w.modeOf(usual)
	case usual == spec.ExecutionModeStreamingInterfaceINTEL && first.Text == "streaming":
		return w.modeOf(usual, option("stall_free_return"))
	case usual == spec.ExecutionModeStreamingInterfaceINTEL && first.Text == "csr":
		return w.modeOf(spec.ExecutionModeRegisterMapInterfaceINTEL, option("wait_for_done_write"))
	case usual == spec.ExecutionModeMaximumRegistersINTEL && first.Kind == ir.MDTuple:
		return mode{spec.ExecutionModeMaximumRegistersIdINTEL, first.Items}
	case usual == spec.ExecutionModeMaximumRegistersINTEL:
		if named := spec.KindNamedMaximumNumberOfRegisters.Named(first.Text); named != nil {
			return w.modeOf(spec.ExecutionModeNamedMaximumRegistersINTEL, named.Value)
		}
	}
	return mode{usual, w.Node(md).Items}
}

// isHintMode reports whether a kernel computes the same without a mode, which is then left out where
// the target does not allow it.
func isHintMode(row *spec.Enumerant) bool {
	return slices.ContainsFunc(row.Capabilities, func(c spec.Capability) bool {
		return c == spec.CapabilityKernelAttributesINTEL || c == spec.CapabilityRegisterLimitsINTEL ||
			c.Implies(spec.CapabilityFPGAKernelAttributesINTEL)
	})
}
