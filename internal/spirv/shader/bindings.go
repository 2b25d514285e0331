package shader

// Giving every resource a set and a binding.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/prepare"
)

// bind turns every call that makes a handle into a HandleFromBinding. As in LLVM, implicit
// bindings take the lowest numbers that are free in their set, in the order of the source.
func (p *Program) bind(handles []prepare.Handle) {
	taken, chosen, next := map[prepare.Slot]bool{}, map[prepare.Slot]uint64{}, map[uint64]uint64{}
	var implicit []prepare.Slot
	for _, h := range handles {
		if h.IsImplicit() {
			implicit = append(implicit, h.Slot())
		} else {
			taken[h.Slot()] = true
		}
	}
	slices.SortFunc(implicit, func(a, b prepare.Slot) int { return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Number, b.Number)) })
	for _, s := range slices.Compact(implicit) {
		for taken[prepare.Slot{Set: s.Set, Number: next[s.Set]}] {
			next[s.Set]++
		}
		chosen[s] = next[s.Set]
		next[s.Set]++
	}
	counterNames := map[ir.Value]ir.Value{}
	for _, h := range handles {
		s := h.Slot()
		if h.IsImplicit() {
			s.Number = chosen[s]
		}
		p.bindTo(h, s, counterNames)
	}
}

func (p *Program) bindTo(h prepare.Handle, s prepare.Slot, counterNames map[ir.Value]ir.Value) {
	f, pos, from := h.Func, h.Func.Insts[h.Call].Pos, h.Call
	if t := f.Insts[h.Call].Type; descriptorOf(f.Context, t) == noDescriptor {
		diag.Fail(pos, "Vulkan has no resource of type %s", f.TypeString(t))
	}
	if h.IsCounter() {
		if from = f.Args(h.Call)[0]; f.IntrinsicOf(from) != ir.HandleFromBinding {
			diag.Fail(pos, "a counter must be made from the handle of one binding")
		}
	}
	count, index, name := f.Args(from)[2], f.Args(from)[3], f.Args(from)[4]
	if f.GlobalOf(name) == nil {
		name = f.Zero(ir.Ptr)
	} else if h.IsCounter() {
		if counterNames[name] == ir.None {
			text, _ := f.CString(f.GlobalOf(name).Init)
			init := f.Bytes(text + ".counter\x00")
			counterNames[name] = p.source.Add(&ir.Global{Type: f.ConstType(init), Init: init, Linkage: ir.Private, Constant: true}, 0).Addr
		}
		name = counterNames[name]
	}
	f.SetArgs(h.Call, f.Const(ir.I32, s.Set), f.Const(ir.I32, s.Number), count, index, name)
	*f.Call(h.Call) = ir.Call{Intrinsic: ir.HandleFromBinding}
}
