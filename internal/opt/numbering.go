package opt

// Value numbering: an instruction is replaced by an equal one that dominates it. Loads take part
// too, as long as nothing at all has been written in between on a path without joins.
//
// The table needs no scopes. The walk goes down the dominator tree, so an entry that does not
// dominate the current block will dominate no later one, and is overwritten. Most values have one
// user, so the first place to look belongs to the newest operand, and is still in the cache.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type valueTable struct {
	nearby []nearby // by Value
	slots  []slot   // open addressing, for what has no room nearby
	spare  []slot
	used   int

	memory, lastMemory uint32 // Each write starts a new state of memory.
}

type nearby struct {
	user   slot     // a computation whose newest operand this is
	access ir.Value // the latest load or store through this pointer
	memory uint32   // the state that this load reads or this store leaves
}

type slot struct {
	v    ir.Value
	hash uint32
}

func (t *valueTable) reset(values int) {
	const firstSize = 64
	scratch.Zero(&t.nearby, values)
	scratch.Zero(&t.slots, firstSize)
	t.used, t.lastMemory = 0, 0
}

// makeRoom keeps the slots at most half full when one more is taken.
func (t *valueTable) makeRoom() {
	if t.used++; 2*t.used <= len(t.slots) {
		return
	}
	t.slots, t.spare = t.spare, t.slots
	mask := uint32(len(scratch.Zero(&t.slots, 4*len(t.spare))) - 1)
	for _, s := range t.spare {
		if i := s.hash; s.v != ir.None {
			for t.slots[i&mask].v != ir.None {
				i++
			}
			t.slots[i&mask] = s
		}
	}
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
	switch {
	case len(call.Bundles) > 0 || t == ir.Void:
		return false
	case isArithmetic(call.Intrinsic):
		return true
	case w.CallAttrs(v)&(ir.ReadNone|ir.Convergent) != ir.ReadNone:
		return false
	case w.Kind(t) == ir.KindTarget || w.Kind(t) == ir.KindPointer && call.Intrinsic == ir.NotIntrinsic:
		return false
	}
	return call.Attrs == nil || len(call.Attrs.Func.Strings) == 0 &&
		!slices.ContainsFunc(call.Attrs.Params, func(a ir.Attrs) bool { return a.Has(ir.TypedAttrs) })
}

func (w *worker) numberComputation(v ir.Value, in *ir.Inst, detail uint32) ir.Value {
	args, newest := w.Args(v), ir.None
	hash := mix(uint64(in.Op)|uint64(in.Sub)<<8|uint64(in.Type)<<16, detail)
	if isCommutative(in.Op) && args[0] < args[1] {
		args = []ir.Value{args[1], args[0]}
	}
	for _, arg := range args {
		if hash = mix(hash, uint32(arg)); arg.IsLocal() {
			newest = max(newest, arg)
		}
	}
	entry := slot{v, uint32(hash >> 32)}
	s := &w.table.nearby[newest].user
	if s.v != ir.None && (s.hash != entry.hash || !w.isSameComputation(s.v, v)) {
		s = w.findSlot(entry, (*worker).isSameComputation)
	}
	if earlier := s.v; earlier != ir.None && w.dominates(earlier) && slices.Equal(w.Metadata[earlier], w.Metadata[v]) {
		w.Insts[earlier].Flags &= in.Flags // It now stands for both, so it may promise only what both do.
		return earlier
	}
	*s = entry
	return v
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
	t, pointer := &w.table, w.Args(v)[0]
	var latest *ir.Value
	if pointer.IsLocal() {
		latest = &t.nearby[pointer].access
	} else {
		hash := uint32(mix(0, uint32(pointer)) >> 32)
		s := w.findSlot(slot{v, hash}, (*worker).hasSamePointer)
		s.hash, latest = hash, &s.v
	}
	if in.Op == ir.OpStore {
		t.forgetMemory()
	} else if earlier := *latest; earlier != ir.None && t.nearby[earlier].memory == t.memory && w.repeats(v, earlier) {
		return w.content(earlier)
	}
	*latest, t.nearby[v].memory = v, t.memory
	return v
}

// repeats reports whether a load gives the content of an earlier access to the same memory. After a
// store that needs memory of a known kind, since a texel holds only what its format can.
func (w *worker) repeats(load, earlier ir.Value) bool {
	if w.Insts[earlier].Op == ir.OpStore {
		if base := w.baseOf(w.Args(load)[0]); base.IsLocal() && w.OpOf(base) != ir.OpAlloca && w.OpOf(base) != ir.OpParam {
			return false
		}
	}
	return w.dominates(earlier) && w.TypeOf(w.content(earlier)) == w.Insts[load].Type && !isPinned(w.Func, earlier) && !isPinned(w.Func, load)
}

func (w *worker) hasSamePointer(x, y ir.Value) bool {
	op := w.Insts[x].Op
	return (op == ir.OpLoad || op == ir.OpStore) && w.Args(x)[0] == w.Args(y)[0]
}

// dominates reports whether an instruction that the walk has passed dominates the current one.
func (w *worker) dominates(v ir.Value) bool {
	return w.graph.Dominates(w.walk.homes[v].Block(), w.walk.block)
}

// findSlot returns the slot whose value is the same as the entry's, or an empty one to be filled.
func (w *worker) findSlot(entry slot, isSame func(w *worker, earlier, v ir.Value) bool) *slot {
	t := &w.table
	t.makeRoom()
	for i := entry.hash; ; i++ {
		s := &t.slots[i&uint32(len(t.slots)-1)]
		if s.v == ir.None {
			return s
		}
		if s.hash == entry.hash && isSame(w, s.v, entry.v) {
			t.used--
			return s
		}
	}
}
