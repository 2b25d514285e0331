package kernel

// The items of !llvm.loop become a mask of loop controls and its parameters. All are hints.

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// loopRows holds the hints by their names after "llvm.loop.".
var loopRows = [...]struct {
	name    string
	control spec.LoopControl
}{
	{"unroll.enable", spec.LoopControlUnroll},
	{"unroll.full", spec.LoopControlUnroll},
	{"unroll.disable", spec.LoopControlDontUnroll},
	{"unroll.count", spec.LoopControlPartialCount},
	{"ivdep.enable", spec.LoopControlDependencyInfinite},
	{"ivdep.safelen", spec.LoopControlDependencyLength},

	// SPV_INTEL_fpga_loop_controls.
	{"ii.count", spec.LoopControlInitiationIntervalALTERA},
	{"max_concurrency.count", spec.LoopControlMaxConcurrencyALTERA},
	{"parallel_access_indices", spec.LoopControlDependencyArrayALTERA},
	{"intel.pipelining.enable", spec.LoopControlPipelineEnableALTERA},
	{"coalesce.enable", spec.LoopControlLoopCoalesceALTERA}, // It has no count, and 0 means all levels.
	{"coalesce.count", spec.LoopControlLoopCoalesceALTERA},
	{"max_interleaving.count", spec.LoopControlMaxInterleavingALTERA},
	{"intel.speculated.iterations.count", spec.LoopControlSpeculatedIterationsALTERA},
	{"fusion.disable", spec.LoopControlNoFusionALTERA},
	{"intel.loopcount_min", spec.LoopControlLoopCountALTERA},
	{"intel.loopcount_max", spec.LoopControlLoopCountALTERA},
	{"intel.loopcount_avg", spec.LoopControlLoopCountALTERA},
	{"intel.max_reinvocation_delay.count", spec.LoopControlMaxReinvocationDelayALTERA},
}

// loopControlOf returns the control that a hint becomes for this target, or 0.
func (w *worker) loopControlOf(hint ir.MD) spec.LoopControl {
	name, ok := strings.CutPrefix(w.TextItem(hint, 0), "llvm.loop.")
	for i := 0; ok && i < len(loopRows); i++ {
		control := loopRows[i].control
		if loopRows[i].name != name {
			continue
		}
		// On an FPGA the hints decide the circuit, so there they are worth a higher version.
		requirement := &spec.KindLoopControl.Valued(uint32(control)).Requirement
		offered := w.Offers(requirement) || w.Can(spec.CapabilityFPGALoopControlsALTERA) && w.Allows(requirement)
		switch count, _ := w.UintItem(hint, 1); {
		case control == spec.LoopControlPartialCount && count == 1:
			return spec.LoopControlDontUnroll
		case control == spec.LoopControlPartialCount && !offered:
			return spec.LoopControlUnroll
		case offered:
			return control
		}
	}
	return 0
}

// loopControls returns the mask, and then the parameters in the order of their bits.
func (w *worker) loopControls(hints ir.MD) []Word {
	var mask spec.LoopControl
	var byBit [32][]ir.MD
	for _, hint := range w.Node(hints).Items {
		if control := w.loopControlOf(hint); control != 0 {
			bit := bits.TrailingZeros32(uint32(control))
			mask, byBit[bit] = mask|control, append(byBit[bit], hint)
		}
	}
	if mask&spec.LoopControlDontUnroll != 0 { // It wins in LLVM, and SPIR-V forbids the others beside it.
		mask &^= spec.LoopControlUnroll | spec.LoopControlPartialCount
	}
	operands := []Word{Word(mask)}
	for left := uint32(mask); left != 0; left &= left - 1 {
		row, given := spec.KindLoopControl.Valued(left&-left), byBit[bits.TrailingZeros32(left)]
		w.Need("the loop control "+row.Name, &row.Requirement)
		switch control := spec.LoopControl(row.Value); {
		case control == spec.LoopControlDependencyArrayALTERA:
			operands = w.appendIndependentArrays(operands, given)
		case control == spec.LoopControlLoopCountALTERA:
			operands = w.appendTripCounts(operands, given)
		case len(row.Parameters) > 0:
			n, _ := w.UintItem(given[0], 1)
			operands = append(operands, Word(min(n, math.MaxUint32)))
		}
	}
	return operands
}

// appendTripCounts appends the least, the greatest and the expected count. A negative one is unknown.
func (w *worker) appendTripCounts(operands []Word, hints []ir.MD) []Word {
	for _, suffix := range [...]string{"_min", "_max", "_avg"} {
		count := int64(-1)
		for _, hint := range hints {
			if n, ok := w.Sint(w.Node(w.Node(hint).Item(1)).Value); ok && strings.HasSuffix(w.TextItem(hint, 0), suffix) {
				count = n
			}
		}
		operands = module.AppendNumber(operands, uint64(count), 64)
	}
	return operands
}

// appendIndependentArrays appends a count, and so many arrays, each with the number of iterations in
// which it has no dependency. A hint lists index groups, and then that number unless it is infinite.
func (w *worker) appendIndependentArrays(operands []Word, hints []ir.MD) []Word {
	at, seen := len(operands), map[ir.Value]bool{}
	operands = append(operands, 0)
	for _, hint := range hints {
		items := w.Node(hint).Items
		iterations, _ := w.UintItem(hint, len(items)-1)
		for _, group := range items[1:] {
			for _, array := range w.indexGroups()[group] {
				if !seen[array] {
					seen[array], operands = true, append(operands, w.Ahead(array), Word(min(iterations, math.MaxUint32)))
				}
			}
		}
	}
	operands[at] = Word(len(seen))
	return operands
}

// indexGroups returns the pointers that the GEPs of each group start from. The metadata of a GEP is a
// group, which is an empty node, or a list of them.
func (w *worker) indexGroups() map[ir.MD][]ir.Value {
	if w.survey.indexGroups != nil {
		return w.survey.indexGroups
	}
	groups := map[ir.MD][]ir.Value{}
	for v := range w.F.All() {
		if md := w.F.Metadata[v].Get("llvm.index.group"); md != ir.NoMD && w.F.OpOf(v) == ir.OpGEP {
			for _, group := range append(slices.Clip(w.Node(md).Items), md) {
				groups[group] = append(groups[group], w.F.Args(v)[0])
			}
		}
	}
	w.survey.indexGroups = groups
	return groups
}
