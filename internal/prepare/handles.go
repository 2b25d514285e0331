package prepare

// The calls that make handles, and the members of constant buffers.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
)

// A Handle is a call that makes a handle.
type Handle struct {
	Func *ir.Func
	Call ir.Value
}

func (h Handle) id() ir.Intrinsic { return h.Func.IntrinsicOf(h.Call) }

// IsCounter reports whether it is the handle of a buffer's counter.
func (h Handle) IsCounter() bool {
	return h.id() == ir.CounterFromBinding || h.id() == ir.CounterFromImplicitBinding
}

// IsImplicit reports whether the back end is to choose the binding.
func (h Handle) IsImplicit() bool {
	return h.id() == ir.HandleFromImplicitBinding || h.id() == ir.CounterFromImplicitBinding
}

// A Slot is a set and a binding, or a set and the place of an implicit binding in the source's order.
type Slot struct{ Set, Number uint64 }

// Slot returns where the handle asks to be.
func (h Handle) Slot() Slot {
	args := h.Func.Args(h.Call)
	set, number := args[0], args[1]
	switch {
	case h.IsCounter():
		set = args[2]
	case h.IsImplicit():
		set, number = number, set
	}
	if h.Func.ConstKind(set) != ir.ConstInt || h.Func.ConstKind(number) != ir.ConstInt || h.Func.ConstKind(args[2]) != ir.ConstInt {
		diag.Fail(h.Func.Insts[h.Call].Pos, "the set, the binding and the count of a resource must be constants")
	}
	return Slot{h.Func.Bits(set), h.Func.Bits(number)}
}

func makesHandle(id ir.Intrinsic) bool {
	return ir.HandleFromBinding <= id && id <= ir.CounterFromImplicitBinding
}

// liveHandles deletes the handles that nothing uses, as an optimizer would, so that the implicit
// bindings do not depend on whether one ran. It returns the others, each after those that it uses.
func liveHandles(f *ir.Func) (live []Handle) {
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
		if h := (Handle{f, v}); used[v] && h.IsCounter() && f.Args(v)[0].IsLocal() {
			used[f.Args(v)[0]] = true
		}
	}
	for _, counters := range [...]bool{false, true} {
		for _, v := range all {
			if h := (Handle{f, v}); used[v] && h.IsCounter() == counters {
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

// constantBuffers holds the members of each cbuffer, by the global that its handle is stored to.
type constantBuffers map[*ir.Global][]*ir.Global

// constantBuffers takes them from !hlsl.cbs, where clang writes null for a member that it has dropped.
func (p *preparer) constantBuffers() constantBuffers {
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
func (p *preparer) bindMembers(buffers constantBuffers) {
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

func (p *preparer) addMembers(l *layout.Layout, binding logical.Binding, members []*ir.Global, pos diag.Pos) {
	c := p.source.Context
	var offsets []uint64
	if content := p.Content(binding.Type); content != ir.NoType {
		if info := layout.Arranged(c, content); info.Kind == ir.KindStruct {
			for i, member := range info.Members {
				if !c.Info(member).IsPadding() {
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
