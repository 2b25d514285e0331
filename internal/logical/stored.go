package logical

// Handles in local variables that cannot become values, such as an array of resources that a
// variable indexes. The memory holds the number of the root and the slot, and each load is a merge
// of all the handles of its type that the function stores.

import "github.com/spirea-gpu/spirea/internal/ir"

func (fn *function) isHandle(t ir.Type) bool { return t > ir.Ptr && fn.Kind(t) == ir.KindTarget }

// inMemory returns the type that stands for t in memory.
func (fn *function) inMemory(t ir.Type) ir.Type {
	if fn.isHandle(t) {
		return fn.Vector(ir.I32, 2)
	}
	return t
}

// movesHandle reports whether v loads or stores a handle.
func (fn *function) movesHandle(v ir.Value) bool {
	in := &fn.Insts[v]
	return in.Op == ir.OpLoad && fn.isHandle(in.Type) || in.Op == ir.OpStore && fn.isHandle(fn.TypeOf(fn.Args(v)[1]))
}

// eachStored visits the inputs of a load. Only the first load of a type has the stores, and the others have that load.
func (fn *function) eachStored(m *merge, firsts map[ir.Type]*merge, visit func(m *merge, input *place)) {
	t := fn.TypeOf(m.value)
	if first := firsts[t]; first != nil {
		visit(m, fn.places[first.value])
		return
	}
	firsts[t] = m
	for _, handle := range fn.stored {
		if fn.TypeOf(handle) == t {
			visit(m, fn.placeOf(handle))
		}
	}
}

func (r *rewriter) moveHandle(v ir.Value) {
	in, pointer := r.Insts[v], r.Args(v)[0]
	siteAt := func(at place) site { return site{at, in, max(in.Align(), ir.AlignOf(1))} }
	if in.Op == ir.OpStore {
		handle := r.Args(v)[1]
		c := r.choiceOf(r.placeOf(handle))
		pair := r.b.Compose(r.inMemory(r.TypeOf(handle)), r.rootNumber(c), r.slotOf(c.place))
		r.eachRoot(pointer, ir.Void, func(at place) ir.Value {
			r.store(siteAt(at), pair)
			return ir.None
		})
		return
	}
	t := r.inMemory(in.Type)
	pair := r.eachRoot(pointer, t, func(at place) ir.Value { return r.load(siteAt(at), t) })
	for lane, which := range [...]int{whichRoot, whichSlot} {
		if number := r.number(r.places[v].merge, which); number != ir.None {
			r.Replace(number, r.b.Extract(pair, lane))
		}
	}
}
