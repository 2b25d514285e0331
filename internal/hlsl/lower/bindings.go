// The sets and bindings of resources, by dxc's rules (its "HLSL to SPIR-V Feature Mapping Manual",
// HLSL register and Vulkan binding). Every declared resource takes its binding, used or not.
//
// For Direct3D, a resource has its register and space, and the back end numbers those that have none.

package lower

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A resource is a variable that the application binds.
type resource struct {
	*check.Var
	Slot
	bound   bool
	counter *Slot
	order   int // among the bindings of all resources, for Direct3D

	leaves map[int]*leaf // by the offset of their binding
}

// A leaf is one descriptor, or one array of them, in a resource.
type leaf struct {
	name, counterName ir.Value
	count             int
	registerOffset    int

	// The function that last made the handle, and that handle.
	in     *ir.Global
	handle ir.Value
}

type binder struct {
	sets map[uint32]*set

	// With a struct of resources in the shader, dxc lets every array take as many bindings as it has elements.
	countsElements bool

	heaps     [numHeaps][]heapUse
	heapNames [numHeaps]ir.Value
}

// A set holds the ranges of bindings that are taken, in order.
type set struct{ taken [][2]uint64 }

func (l *lowerer) set(number uint32) *set {
	if l.sets[number] == nil {
		l.sets[number] = new(set)
	}
	return l.sets[number]
}

func (s *set) take(first, n uint64) {
	end := first + n
	i, _ := slices.BinarySearchFunc(s.taken, first, func(r [2]uint64, first uint64) int { return int(int64(r[1] - first)) })
	j := i
	for ; j < len(s.taken) && s.taken[j][0] <= end; j++ {
		first, end = min(first, s.taken[j][0]), max(end, s.taken[j][1])
	}
	s.taken = slices.Replace(s.taken, i, j, [2]uint64{first, end})
}

// takeNext takes the first n free bindings in a row, from least on.
func (s *set) takeNext(least, n uint64) uint64 {
	for _, r := range s.taken {
		if r[0] >= least+n {
			break
		}
		least = max(least, r[1])
	}
	s.take(least, n)
	return least
}

// bindings counts those that a type takes.
func (l *lowerer) bindings(t *types.Type) int {
	switch {
	case t.Kind == types.KindArray && l.countsElements:
		return max(t.Len, 1) * l.bindings(t.Elem)
	case t.Kind != types.KindStruct:
		return 1
	}
	return t.Components
}

func (l *lowerer) bindResources() {
	var all []*resource
	l.sets, l.countsElements = map[uint32]*set{}, l.Bindings.FlattenArrays || !l.Vulkan
	for _, v := range l.program.Globals {
		if v.Storage == check.Resource {
			r := &resource{Var: v, order: len(all)}
			all, l.vars[v.ID] = append(all, r), place{kind: inResource, t: v.Type, resource: r}
			l.countsElements = l.countsElements || v.Type.Innermost().Kind == types.KindStruct
		}
	}
	order := 0
	for _, r := range all {
		l.at(r.At)
		r.order, order = order, order+l.bindings(r.Type)
		l.bindStated(r)
	}
	if l.Vulkan {
		l.bindImplicit(all)
	}
}

func (l *lowerer) bindTo(r *resource, set, binding int64) {
	if binding+int64(l.bindings(r.Type)) > math.MaxUint32 {
		l.fail("the binding of '%s' does not fit 32 bits", r.Name)
	}
	r.Slot, r.bound = Slot{uint32(set), uint32(binding)}, true
	l.set(r.Set).take(uint64(binding), uint64(l.bindings(r.Type)))
}

func (l *lowerer) bindStated(r *resource) {
	b := &l.Bindings
	binding, register := r.Attrs.Get(types.Binding), r.Attrs.Get(types.Register)
	space, number := register.Int(1, int64(b.DefaultSet)), register.Int(0, -1)
	if o := r.Type.FirstObject(); number >= 0 && r.Type.Innermost().Kind == types.KindObject && register.Text[0] != o.Register() && !l.Vulkan {
		l.source.Fail(register.At, "a %s takes a register that starts with '%c'", o.Name, o.Register())
	}
	switch r.Set = uint32(space); {
	case r.Name == "$Globals" && b.Globals != nil:
		l.bindTo(r, int64(b.Globals.Set), int64(b.Globals.Binding))
	case len(b.Registers) > 0:
		l.bindMapped(r, register)
	case binding != nil:
		l.bindTo(r, binding.Int(1, int64(b.DefaultSet)), binding.Ints[0])
	case number >= 0:
		l.bindTo(r, space, number+l.shift(register.Text[0], r.Set))
	}
	if counter := r.Attrs.Get(types.CounterBinding); counter != nil {
		r.counter = &Slot{r.Set, uint32(counter.Ints[0])}
		l.set(r.Set).take(uint64(counter.Ints[0]), uint64(l.bindings(r.Type)))
	}
}

func (l *lowerer) bindMapped(r *resource, register *types.Attr) {
	for _, m := range l.Bindings.Registers {
		if register.Int(0, -1) == int64(m.Number) && register.Text[0] == m.Letter && register.Int(1, 0) == int64(m.Space) {
			l.bindTo(r, int64(m.Set), int64(m.Binding))
			return
		}
	}
	l.errorf("'%s' has no register that -fvk-bind-register maps", r.Name).WithRemedy("map every register, or none").Raise()
}

func (l *lowerer) shift(letter byte, space uint32) int64 {
	for _, s := range slices.Backward(l.Bindings.Shifts) {
		if s.Letter == letter && (s.AllSpaces || s.Space == space) {
			return int64(s.By)
		}
	}
	return 0
}

func (l *lowerer) bindImplicit(all []*resource) {
	for _, r := range all {
		o := r.Type.FirstObject()
		if !r.bound {
			least := int64(0)
			if l.Bindings.ShiftImplicit {
				least = l.shift(o.Register(), r.Set)
			}
			l.at(r.At)
			l.bindTo(r, int64(r.Set), int64(l.set(r.Set).takeNext(uint64(least), uint64(l.bindings(r.Type)))))
		}
		if o.Has(types.Appends | types.Consumes) {
			l.counterSlot(r)
		}
	}
}

// counterSlot returns the binding of a buffer's counter. A RWStructuredBuffer gets one on first use.
func (l *lowerer) counterSlot(r *resource) Slot {
	if r.counter == nil {
		r.counter = &Slot{r.Set, uint32(l.set(r.Set).takeNext(0, uint64(l.bindings(r.Type))))}
	}
	return *r.counter
}
