package opt

// Value numbering: an instruction is replaced by an equal one that dominates it. Loads take part
// too, as long as nothing at all has been written in between on a path without joins.
//
// The table needs no scopes. The walk goes down the dominator tree, so an entry that does not
// dominate the current block will dominate no later one, and is overwritten.

import (
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type valueTable struct {
	slots []slot // open addressing

	// Each write starts a new state of memory.
	memory, lastMemory uint32
	states             []uint32 // by Value: the state that a load reads or a store leaves
}

type slot struct {
	v    ir.Value
	hash uint32
}

func (t *valueTable) reset(values int) {
	scratch.Zero(&t.slots, 1<<bits.Len(uint(values+values/4)))
	scratch.Extend(&t.states, values)
	t.lastMemory = 0
}

func (t *valueTable) forgetMemory() {
	t.lastMemory++
	t.memory = t.lastMemory
}

func mix(hash uint64, word uint32) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return (hash>>32 ^ hash ^ uint64(word)) * goldenRatio
}

func isCommutative(op ir.Op) bool { return isAssociative(op) || op == ir.OpFAdd || op == ir.OpFMul }

// number returns an earlier value that equals v, or else v.
func (w *worker) number(v ir.Value) ir.Value {
	switch in := &w.Insts[v]; {
	case in.Op == ir.OpPhi:
	case in.Op.IsPure():
		return w.numberComputation(v, in, in.Aux)
	case in.Op.IsCall():
		if w.isComputation(v) {
			return w.numberComputation(v, in, uint32(w.Call(v).Intrinsic))
		}
		if id := w.Call(v).Intrinsic; w.mayWrite(v) && id != ir.Assume && id != ir.NoAliasScopeDecl {
			w.table.forgetMemory()
		}
	case (in.Op == ir.OpLoad || in.Op == ir.OpStore) && isPlainAccess(in):
		return w.numberAccess(v, in)
	case in.Op >= ir.OpLoad && in.Op <= ir.OpVAArg:
		w.table.forgetMemory()
	}
	return v
}

// isComputation reports whether the result of a call depends on its arguments alone. An opaque
// result does not count, because SPIR-V ties some of those, such as a sampled image, to their block.
func (w *worker) isComputation(v ir.Value) bool {
	call, t := w.Call(v), w.Insts[v].Type
	if w.CallAttrs(v)&(ir.ReadNone|ir.Convergent) != ir.ReadNone || len(call.Bundles) > 0 || t == ir.Void {
		return false
	}
	if kind := w.Kind(t); kind == ir.KindTarget || kind == ir.KindPointer && call.Intrinsic == ir.NotIntrinsic {
		return false
	}
	return call.Attrs == nil || len(call.Attrs.Func.Strings) == 0 &&
		!slices.ContainsFunc(call.Attrs.Params, func(a ir.Attrs) bool { return a.Has(ir.TypedAttrs) })
}

func (w *worker) numberComputation(v ir.Value, in *ir.Inst, detail uint32) ir.Value {
	args := w.Args(v)
	hash := mix(uint64(in.Op)|uint64(in.Sub)<<8|uint64(in.Type)<<16, detail)
	if isCommutative(in.Op) {
		hash = mix(mix(hash, uint32(min(args[0], args[1]))), uint32(max(args[0], args[1])))
	} else {
		for _, arg := range args {
			hash = mix(hash, uint32(arg))
		}
	}
	earlier := w.lookUp(v, hash, (*worker).isSameComputation)
	w.Insts[earlier].Flags &= in.Flags // It now stands for both, so it may promise only what both do.
	return earlier
}

func (w *worker) isSameComputation(x, y ir.Value) bool {
	a, b, xs, ys := &w.Insts[x], &w.Insts[y], w.Args(x), w.Args(y)
	switch {
	case a.Op != b.Op || a.Sub != b.Sub || a.Type != b.Type:
		return false
	case a.Op.IsCall() && w.Call(x).Intrinsic != w.Call(y).Intrinsic, !a.Op.IsCall() && a.Aux != b.Aux:
		return false
	}
	return slices.Equal(xs, ys) || isCommutative(a.Op) && xs[0] == ys[1] && xs[1] == ys[0]
}

// content returns the value that a load reads or a store writes.
func (w *worker) content(access ir.Value) ir.Value {
	if w.Insts[access].Op == ir.OpStore {
		return w.Args(access)[1]
	}
	return access
}

func (w *worker) numberAccess(v ir.Value, in *ir.Inst) ir.Value {
	t := &w.table
	if in.Op == ir.OpStore {
		t.forgetMemory()
	}
	t.states[v] = t.memory
	if earlier := w.lookUp(v, mix(mix(0, t.memory), uint32(w.Args(v)[0])), (*worker).isSameAccess); earlier != v {
		return w.content(earlier)
	}
	return v
}

func (w *worker) isSameAccess(x, y ir.Value) bool {
	op := w.Insts[x].Op
	return (op == ir.OpLoad || op == ir.OpStore) && w.table.states[x] == w.table.states[y] && w.Args(x)[0] == w.Args(y)[0] &&
		w.TypeOf(w.content(x)) == w.TypeOf(w.content(y))
}

// lookUp returns the entry that is the same as v and can stand for it. Otherwise v takes its place.
func (w *worker) lookUp(v ir.Value, longHash uint64, isSame func(w *worker, entry, v ir.Value) bool) ir.Value {
	slots, hash := w.table.slots, uint32(longHash>>32)
	for i := hash; ; i++ {
		s := &slots[i&uint32(len(slots)-1)]
		switch {
		case s.v == ir.None:
		case s.hash != hash || !isSame(w, s.v, v):
			continue
		case w.graph.Dominates(w.walk.homes[s.v].Block(), w.walk.block) && w.hasSameMeaning(s.v, v):
			return s.v
		}
		*s = slot{v, hash}
		return v
	}
}

// hasSameMeaning compares metadata. How exact a computation must be counts, and hints on accesses do not.
func (w *worker) hasSameMeaning(x, y ir.Value) bool {
	if w.Insts[y].Op == ir.OpLoad {
		return !isPinned(w.Func, x) && !isPinned(w.Func, y)
	}
	return slices.Equal(w.Metadata[x], w.Metadata[y])
}
