package shader

// Giving every resource a set and a binding.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
)

// A handleCall is a call that makes a handle.
type handleCall struct {
	f *ir.Func
	v ir.Value
}

func (h handleCall) id() ir.Intrinsic { return h.f.IntrinsicOf(h.v) }

func (h handleCall) isCounter() bool {
	return h.id() == ir.CounterFromBinding || h.id() == ir.CounterFromImplicitBinding
}

func (h handleCall) isImplicit() bool {
	return h.id() == ir.HandleFromImplicitBinding || h.id() == ir.CounterFromImplicitBinding
}

// A slot is a set and a binding, or a set and the place of an implicit binding in the source's order.
type slot struct{ set, number uint64 }

func (h handleCall) slot() slot {
	args := h.f.Args(h.v)
	set, number := args[0], args[1]
	switch {
	case h.isCounter():
		set = args[2]
	case h.isImplicit():
		set, number = number, set
	}
	if h.f.ConstKind(set) != ir.ConstInt || h.f.ConstKind(number) != ir.ConstInt || h.f.ConstKind(args[2]) != ir.ConstInt {
		diag.Fail(h.f.Insts[h.v].Pos, "the set, the binding and the count of a resource must be constants")
	}
	return slot{h.f.Bits(set), h.f.Bits(number)}
}

func makesHandle(id ir.Intrinsic) bool {
	return ir.HandleFromBinding <= id && id <= ir.CounterFromImplicitBinding
}

// liveHandles deletes the handles that nothing uses, as an optimizer would, so that the implicit
// bindings do not depend on whether one ran. It returns the others, each after those that it uses.
func liveHandles(f *ir.Func) (live []handleCall) {
	var all []ir.Value
	for v := range f.All() {
		if makesHandle(f.IntrinsicOf(v)) {
			all = append(all, v)
		}
	}
	if all == nil {
		return nil
	}
	used := make([]bool, len(f.Insts))
	for v := range f.All() {
		for _, arg := range f.Args(v) {
			if arg.IsLocal() && !makesHandle(f.IntrinsicOf(v)) && f.Insts[v].Op != ir.OpDebug {
				used[arg] = true
			}
		}
	}
	for _, v := range all {
		if h := (handleCall{f, v}); used[v] && h.isCounter() && f.Args(v)[0].IsLocal() {
			used[f.Args(v)[0]] = true
		}
	}
	for _, counters := range [...]bool{false, true} {
		for _, v := range all {
			if h := (handleCall{f, v}); used[v] && h.isCounter() == counters {
				live = append(live, h)
			}
		}
	}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		block.Insts = slices.DeleteFunc(block.Insts, func(v ir.Value) bool { return !used[v] && makesHandle(f.IntrinsicOf(v)) })
	}
	f.RepairDebugRecords()
	return live
}

// bind turns every call that makes a handle into a HandleFromBinding. As in LLVM, implicit
// bindings take the lowest numbers that are free in their set, in the order of the source.
func (p *Program) bind() {
	var handles []handleCall
	for _, f := range p.source.Funcs() {
		handles = append(handles, liveHandles(f)...)
	}
	taken, chosen, next := map[slot]bool{}, map[slot]uint64{}, map[uint64]uint64{}
	var implicit []slot
	for _, h := range handles {
		if h.isImplicit() {
			implicit = append(implicit, h.slot())
		} else {
			taken[h.slot()] = true
		}
	}
	slices.SortFunc(implicit, func(a, b slot) int { return cmp.Or(cmp.Compare(a.set, b.set), cmp.Compare(a.number, b.number)) })
	for _, s := range slices.Compact(implicit) {
		for taken[slot{s.set, next[s.set]}] {
			next[s.set]++
		}
		chosen[s] = next[s.set]
		next[s.set]++
	}
	counterNames := map[ir.Value]ir.Value{}
	for _, h := range handles {
		s := h.slot()
		if h.isImplicit() {
			s.number = chosen[s]
		}
		p.bindTo(h, s, counterNames)
	}
}

func (p *Program) bindTo(h handleCall, s slot, counterNames map[ir.Value]ir.Value) {
	f, pos, from := h.f, h.f.Insts[h.v].Pos, h.v
	if t := f.Insts[h.v].Type; descriptorOf(f.Context, t) == noDescriptor {
		diag.Fail(pos, "Vulkan has no resource of type %s", f.TypeString(t))
	}
	if h.isCounter() {
		if from = f.Args(h.v)[0]; f.IntrinsicOf(from) != ir.HandleFromBinding {
			diag.Fail(pos, "a counter must be made from the handle of one binding")
		}
	}
	count, index, name := f.Args(from)[2], f.Args(from)[3], f.Args(from)[4]
	if f.GlobalOf(name) == nil {
		name = f.Zero(ir.Ptr)
	} else if h.isCounter() {
		if counterNames[name] == ir.None {
			text, _ := f.CString(f.GlobalOf(name).Init)
			init := f.Bytes(text + ".counter\x00")
			counterNames[name] = p.source.Add(&ir.Global{Type: f.ConstType(init), Init: init, Linkage: ir.Private, Constant: true}, 0).Addr
		}
		name = counterNames[name]
	}
	f.SetArgs(h.v, f.Const(ir.I32, s.set), f.Const(ir.I32, s.number), count, index, name)
	*f.Call(h.v) = ir.Call{Intrinsic: ir.HandleFromBinding}
}

// constantBuffers holds the members of each cbuffer, by the global that its handle is stored to.
type constantBuffers map[*ir.Global][]*ir.Global

// constantBuffers takes them from !hlsl.cbs, where clang writes null for a member that it has dropped.
func (p *Program) constantBuffers() constantBuffers {
	m, buffers := p.source, constantBuffers{}
	for _, md := range m.NamedNodes("hlsl.cbs") {
		var globals []*ir.Global
		for _, item := range m.Node(md).Items {
			globals = append(globals, m.GlobalOf(m.Node(item).Value))
		}
		if len(globals) > 0 && globals[0] != nil {
			buffers[globals[0]] = globals[1:]
		}
	}
	m.Named = slices.DeleteFunc(m.Named, func(named ir.NamedMetadata) bool { return named.Name == "hlsl.cbs" })
	return buffers
}

// bindMembers finds the handle that is stored for each cbuffer, and deletes the store.
func (p *Program) bindMembers(buffers constantBuffers) {
	if len(buffers) == 0 {
		return
	}
	l := layout.New(p.source, 0)
	p.members = map[*ir.Global]logical.Member{}
	for _, f := range p.source.Funcs() {
		stored := map[*ir.Global]ir.Value{}
		f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
			args, op := f.Args(v), f.OpOf(v)
			if op != ir.OpStore && op != ir.OpLoad {
				return v
			}
			g := f.GlobalOf(args[0])
			switch members, ok := buffers[g]; {
			case ok && op == ir.OpStore && f.IntrinsicOf(args[1]) == ir.HandleFromBinding:
				p.addMembers(l, logical.BindingOf(f, args[1]), members, b.Pos)
				stored[g] = args[1]
				return ir.None
			case ok && op == ir.OpLoad && stored[g] != ir.None && f.TypeOf(v) == f.TypeOf(stored[g]):
				return b.Copy(f, stored[g], slices.Clone(f.Args(stored[g]))...)
			}
			return v
		})
	}
}

func (p *Program) addMembers(l *layout.Layout, binding logical.Binding, members []*ir.Global, pos diag.Pos) {
	c := p.source.Context
	var offsets []uint64
	if descriptorOf(c, binding.Type).isBuffer() {
		content := c.Info(binding.Type).Members[0]
		if info := layout.Arranged(c, content); info.Kind == ir.KindStruct {
			for i, member := range info.Members {
				if !layout.IsPadding(c.Info(member)) {
					offsets = append(offsets, l.Offset(content, i))
				}
			}
		}
	}
	if len(members) > len(offsets) {
		diag.Fail(pos, "!hlsl.cbs lists %d members for this buffer, which has %d", len(members), len(offsets))
	}
	for i, g := range members {
		if g != nil {
			p.members[g] = logical.Member{Binding: binding, Offset: offsets[i]}
		}
	}
}
