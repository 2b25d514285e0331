// Handles of the resources that the application binds, and of those in the descriptor heaps.

package lower

import (
	"strconv"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// isDescriptorArray reports whether an array of resources is one binding. For Direct3D, dxc takes
// apart those in a struct.
func (l *lowerer) isDescriptorArray(r *resource, t *types.Type) bool {
	if !l.Vulkan {
		t = r.Type
	}
	return t.Innermost().Kind == types.KindObject && !l.Bindings.FlattenArrays
}

func (l *lowerer) resourceField(p place, f *types.Field) place {
	for _, before := range p.t.Record.Fields[:f.Slot] {
		p.offset += before.Type.Components
	}
	p.t = f.Type
	return p
}

func (l *lowerer) resourceElement(p place, i ir.Value) place {
	switch {
	case !l.isDescriptorArray(p.resource, p.t):
		n, _ := l.Uint(i)
		p.offset += int(n) * p.t.Elem.Components
	case p.index == ir.None:
		p.index = i
	default:
		p.index = l.Binary(ir.OpAdd, l.BinaryConst(ir.OpMul, p.index, uint64(p.t.Len)), i)
	}
	p.t = p.t.Elem
	return p
}

func (l *lowerer) loadResource(p place) ir.Value {
	switch {
	case p.t.Kind == types.KindArray && p.t.Len == 0:
		l.fail("an array of resources that has no length cannot be copied")
	case p.t.Kind == types.KindArray:
		l.limitParts(p.t)
		return l.build(p.t, func(i int) ir.Value { return l.loadResource(l.resourceElement(p, l.i32(i))) })
	case p.t.Kind == types.KindStruct:
		return l.build(p.t, func(i int) ir.Value { return l.loadResource(l.field(p, i)) })
	case l.hasCounter(p.t):
		return l.gather(l.typeOf(p.t), []ir.Value{l.handleAt(p), l.counterAt(p)})
	}
	return l.handleAt(p)
}

// leafAt describes the descriptor, or the array of them, that a place is in.
func (l *lowerer) leafAt(p place) *leaf {
	r := p.resource
	if known := r.leaves[p.offset]; known != nil {
		return known
	}
	t, name, offset := r.Type, r.Name, p.offset
	found := &leaf{count: 1}
	for t.Kind != types.KindObject && !l.isDescriptorArray(r, t) {
		if t.Kind == types.KindArray {
			i := offset / t.Elem.Components
			found.registerOffset += i * countRegisters(t.Elem, p.t.Object.Register())
			t, name, offset = t.Elem, name+"["+strconv.Itoa(i)+"]", offset%t.Elem.Components
			continue
		}
		fields := t.Record.Fields
		for ; offset >= fields[0].Type.Components; fields = fields[1:] {
			offset -= fields[0].Type.Components
			found.registerOffset += countRegisters(fields[0].Type, p.t.Object.Register())
		}
		t, name = fields[0].Type, name+"."+fields[0].Name
	}
	if found.count = t.Components; t.Kind == types.KindArray && t.Len == 0 {
		found.count = -1 // unbounded
	}
	if r.leaves == nil {
		r.leaves = map[int]*leaf{}
	}
	found.name, r.leaves[p.offset] = l.resourceName(name, l.resourceNotes(r, p.t)), found
	return found
}

func countRegisters(t *types.Type, letter byte) (n int) {
	switch t.Kind {
	case types.KindArray:
		return t.Len * countRegisters(t.Elem, letter)
	case types.KindStruct:
		for _, f := range t.Record.Fields {
			n += countRegisters(f.Type, letter)
		}
		return n
	}
	return int(bit(t.Object.Register() == letter))
}

// resourceName returns the string that names a resource. It also carries what the type does not say.
func (l *lowerer) resourceName(name string, notes ir.Attachments) ir.Value {
	text := l.Bytes(name + "\x00")
	return l.add(&ir.Global{Type: l.TypeOf(text), Init: text, Linkage: ir.Private, Constant: true, UnnamedAddr: notes == nil, Metadata: notes}, 0).Addr
}

func (l *lowerer) resourceNotes(r *resource, t *types.Type) (notes ir.Attachments) {
	note := func(kind string, numbers ...uint32) {
		notes = append(notes, ir.Attachment{Kind: kind, Node: l.numbers(numbers...)})
	}
	if r.Attrs.Has(types.Coherent) || l.Vulkan && t.Object.Has(types.Ordered) {
		note(ir.ResourceCoherent)
	}
	if t.Object.Has(types.Combined) || r.Attrs.Has(types.WithSampler) {
		note(ir.ResourceCombined)
	}
	if t.Object.Class == types.Subpass {
		if !r.Attrs.Has(types.Attachment) {
			l.source.Fail(r.At, "'%s' needs the attribute vk::input_attachment_index", r.Name)
		}
		note(ir.ResourceAttachment, uint32(r.Attrs.Get(types.Attachment).Ints[0]))
	}
	if a := r.Attrs.Get(types.ImageFormat); a != nil {
		format, known := formatNamed(a.Text)
		if !known {
			l.source.Fail(a.At, "there is no image format %q", a.Text)
		}
		note(ir.ResourceFormat, uint32(format))
	}
	if norm := t.Format & (types.UNorm | types.SNorm); norm != 0 && !l.Vulkan {
		note(ir.ResourceNormalized, flag(norm == types.SNorm))
	}
	return notes
}

func (l *lowerer) descriptorIndex(p place) ir.Value {
	if p.index == ir.None {
		return l.i32(0)
	}
	return p.index
}

func (l *lowerer) handleAt(p place) ir.Value {
	r, leaf, t := p.resource, l.leafAt(p), l.formOf(p.t).handle
	if leaf.in == l.Global && p.index == ir.None {
		return leaf.handle
	}
	id, first, second := ir.HandleFromBinding, int(r.Set), int(r.Binding)+p.offset
	switch {
	case l.Vulkan:
	case r.bound && r.Type.Innermost().Kind == types.KindObject:
	default:
		id, first, second = ir.HandleFromImplicitBinding, r.order+p.offset, int(r.Set)
		for _, a := range r.Attrs { // A struct may have a register of each letter.
			if a.Name == types.Register && a.Int(0, -1) >= 0 && a.Text[0] == p.t.Object.Register() {
				id, first, second = ir.HandleFromBinding, int(a.Int(1, 0)), int(a.Ints[0])+leaf.registerOffset
			}
		}
	}
	args := [...]ir.Value{l.i32(first), l.i32(second), l.i32(leaf.count), l.descriptorIndex(p), leaf.name}
	if p.index != ir.None {
		return l.Intrinsic(id, t, args[:]...)
	}
	leaf.in, leaf.handle = l.Global, l.atStart(id, t, args[:]...)
	return leaf.handle
}

// atStart calls an intrinsic at the start of the function, so that every block can use the result.
func (l *lowerer) atStart(id ir.Intrinsic, t ir.Type, args ...ir.Value) ir.Value {
	v := l.NewInst(ir.Inst{Op: ir.OpIntrinsic, Type: t, Aux: l.AddCall(ir.Call{Intrinsic: id}), Pos: l.Pos}, args...)
	l.prologue = append(l.prologue, v)
	return v
}

func (l *lowerer) counterAt(p place) ir.Value {
	leaf, slot := l.leafAt(p), l.counterSlot(p.resource)
	if leaf.counterName == ir.None {
		name, _ := l.CString(l.GlobalOf(leaf.name).Init)
		leaf.counterName = l.resourceName("counter.var."+name, nil)
	}
	return l.Intrinsic(ir.HandleFromBinding, l.counterType(), l.i32(int(slot.Set)), l.i32(int(slot.Binding)+p.offset),
		l.i32(leaf.count), l.descriptorIndex(p), leaf.counterName)
}

// handleOf returns the handle of an object at a place, without making that of its counter.
func (l *lowerer) handleOf(p place) ir.Value {
	switch {
	case p.kind == inResource:
		return l.handleAt(p)
	case l.hasCounter(p.t):
		return l.extract(l.load(p), 0)
	}
	return l.load(p)
}

func (l *lowerer) counterOf(p place) ir.Value {
	switch {
	case !l.hasCounter(p.t):
		return l.handleOf(p)
	case p.kind == inResource:
		return l.counterAt(p)
	}
	return l.extract(l.load(p), 1)
}

// element returns the place of resource[index].
func (l *lowerer) element(e *check.Expr) place {
	t := e.X.Type
	handle, index := l.handleOf(l.placeOf(e.X)), l.value(e.Y)
	if t.Is(types.Structured) {
		return l.contentOf(t, handle, index)
	}
	level := ir.None
	if e.Y.Next != nil {
		level = l.value(e.Y.Next)
	}
	return l.texelAt(t, handle, index, level)
}

// content returns the place of what a ConstantBuffer holds, or of what a pointer points to.
func (l *lowerer) content(x *check.Expr) place {
	switch {
	case x.Type.Is(types.Pointer):
		return l.atAddress(l.value(x), x.Type.Elem, x.Type.Format)
	case x.Op == check.Variable && l.program.Vars[x.N].Storage == check.PushConstant:
		return l.pushConstants(l.program.Vars[x.N])
	}
	return l.contentOf(x.Type, l.handleOf(l.placeOf(x)), ir.None)
}

// atAddress returns a place in the memory of the device.
func (l *lowerer) atAddress(address ir.Value, t *types.Type, format types.Format) place {
	return place{kind: inBuffer, t: t, v: address, rule: layouts[l.Layout].storage, format: format, shared: true}
}

// The heaps, in the order in which they take bindings.
const (
	resourceHeap = iota
	samplerHeap
	counterHeap
	numHeaps
)

var heapNames = [numHeaps]string{"ResourceDescriptorHeap", "SamplerDescriptorHeap", "counter.var.ResourceDescriptorHeap"}

// A heapUse is a handle whose binding is known only once all resources have theirs.
type heapUse struct {
	in *ir.Global
	v  ir.Value
}

func (l *lowerer) fromHeap(e *check.Expr) ir.Value {
	l.needsModel(6, heapNames[e.N])
	index, t := l.value(e.X), l.formOf(e.Type).handle
	if !l.Vulkan {
		return l.Intrinsic(ir.HandleFromHeap, t, index)
	}
	handle := func(heap int, t ir.Type) ir.Value {
		if l.heapNames[heap] == ir.None {
			l.heapNames[heap] = l.resourceName(heapNames[heap], nil)
		}
		v := l.Intrinsic(ir.HandleFromBinding, t, l.i32(0), l.i32(0), l.i32(-1), index, l.heapNames[heap])
		l.heaps[heap] = append(l.heaps[heap], heapUse{l.Global, v})
		return v
	}
	if l.hasCounter(e.Type) {
		return l.gather(l.typeOf(e.Type), []ir.Value{handle(resourceHeap, t), handle(counterHeap, l.counterType())})
	}
	return handle(int(e.N), t)
}

func (l *lowerer) bindHeaps() {
	b := &l.Bindings
	for heap, slot := range [numHeaps]*Slot{b.ResourceHeap, b.SamplerHeap, b.CounterHeap} {
		if slot == nil && l.heaps[heap] != nil {
			slot = &Slot{b.DefaultSet, uint32(l.set(b.DefaultSet).takeNext(0, 1))}
		}
		for _, use := range l.heaps[heap] {
			copy(use.in.Body.Args(use.v), []ir.Value{l.i32(int(slot.Set)), l.i32(int(slot.Binding))})
		}
	}
}

// keepBindings declares every resource in the module, used or not, if the options ask for that.
func (l *lowerer) keepBindings() {
	for _, v := range l.program.Globals {
		if l.KeepBindings && l.Vulkan && v.Storage == check.Resource {
			l.keep(l.vars[v.ID])
		}
	}
}

func (l *lowerer) keep(p place) {
	switch {
	case p.t.Kind == types.KindObject:
		l.op(ir.Keep, ir.Void, l.handleAt(p))
	case l.isDescriptorArray(p.resource, p.t):
		l.keep(l.resourceElement(p, l.i32(0)))
	case p.t.Kind == types.KindArray:
		l.limitParts(p.t)
		for i := range p.t.Len {
			l.keep(l.resourceElement(p, l.i32(i)))
		}
	default:
		for i := range p.t.Record.Fields {
			l.keep(l.field(p, i))
		}
	}
}
