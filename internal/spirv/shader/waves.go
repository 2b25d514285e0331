package shader

// The forms of the operations across the lanes of a wave or a quad.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (w *worker) subgroup() Word { return w.U32(uint32(spec.ScopeSubgroup)) }

func wave(w *worker, c call) { w.Set(c.v, spec.Op(c.code), w.ids([]Word{w.subgroup()}, c.args)...) }

// allEqual answers for each lane of a vector, where SPIR-V's instruction would answer for the whole.
func allEqual(w *worker, c call) {
	t := w.TypeOf(c.args[0])
	if w.Kind(t) != ir.KindVector {
		wave(w, c)
		return
	}
	answers := make([]Word, w.Lanes(t))
	for i := range answers {
		lane := w.Do(spec.OpCompositeExtract, w.Scalar(t), w.ID(c.args[0]), Word(i))
		answers[i] = w.Do(spec.Op(c.code), ir.I1, w.subgroup(), lane)
	}
	w.Set(c.v, spec.OpCompositeConstruct, answers...)
}

func countBits(w *worker, c call) {
	ballot := w.Do(spec.OpGroupNonUniformBallot, w.Vector(ir.I32, 4), w.subgroup(), w.ID(c.args[0]))
	w.Set(c.v, spec.OpGroupNonUniformBallotBitCount, w.subgroup(), Word(c.code), ballot)
}

func (w *worker) groupOperation(c call, operation spec.GroupOperation) {
	op := w.byKind(c.t, spec.Op(c.code), c.onFloats)
	if w.Scalar(c.t) == ir.I1 {
		op = c.onBools
	}
	w.Set(c.v, op, w.subgroup(), Word(operation), w.ID(c.args[0]))
}

func reduce(w *worker, c call) { w.groupOperation(c, spec.GroupOperationReduce) }

func scan(w *worker, c call) { w.groupOperation(c, spec.GroupOperationExclusiveScan) }

func partitionedScan(w *worker, c call) {
	w.Set(c.v, w.byKind(c.t, spec.Op(c.code), c.onFloats), w.subgroup(), Word(spec.GroupOperationPartitionedExclusiveScanEXT), w.ID(c.args[0]), w.ID(c.args[1]))
}

// quadRead shuffles where the lane is not constant, since a broadcast needs one that is the same for all.
func quadRead(w *worker, c call) {
	if c.args[1].IsConst() {
		w.Set(c.v, spec.OpGroupNonUniformQuadBroadcast, w.subgroup(), w.ID(c.args[0]), w.ID(c.args[1]))
		return
	}
	first := w.Do(spec.OpBitwiseAnd, ir.I32, w.loadBuiltIn(spec.BuiltInSubgroupLocalInvocationId), w.U32(^uint32(3)))
	w.Set(c.v, spec.OpGroupNonUniformShuffle, w.subgroup(), w.ID(c.args[0]), w.Do(spec.OpBitwiseOr, ir.I32, first, w.ID(c.args[1])))
}

// isHelper reads the built-in variable only where no discard can change it.
func isHelper(w *worker, c call) {
	if w.onlyIn(pixel, c.id); w.demotes() {
		w.Set(c.v, spec.OpIsHelperInvocationEXT)
	} else {
		w.Bind(c.v, w.loadBuiltIn(spec.BuiltInHelperInvocation), c.t)
	}
}

func (w *worker) demotes() bool { return w.Can(spec.CapabilityDemoteToHelperInvocation) }

func quadSwap(w *worker, c call) {
	w.Set(c.v, spec.OpGroupNonUniformQuadSwap, w.subgroup(), w.ID(c.args[0]), w.U32(c.code))
}

// derivative computes in 32 bits, which is the only width that SPIR-V has for it.
func derivative(w *worker, c call) {
	w.derive(c.id)
	t := w.WithScalar(c.t, ir.Float)
	w.Bind(c.v, w.convert(w.Do(spec.Op(c.code), t, w.convert(w.ID(c.args[0]), c.t, t, false)), t, c.t, false), c.t)
}

// discard lets the lane go on as a helper, as HLSL says, if the target can. Otherwise it ends its block.
func discard(w *worker, c call) {
	w.onlyIn(pixel, c.id)
	if w.ended = w.entry != nil && !w.Can(spec.CapabilityDemoteToHelperInvocation); w.ended {
		w.Op(spec.OpKill)
	} else {
		w.Op(spec.OpDemoteToHelperInvocation)
	}
}
