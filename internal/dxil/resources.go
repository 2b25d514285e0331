package dxil

// Resources: what each type of handle stands for, and the registers that each resource gets.

import (
	"cmp"
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/prepare"
)

// A class is a sort of register.
type class uint8

const (
	readable class = iota
	writable
	constants
	samplers
	numClasses
)

func (c class) letter() byte { return "tubs"[c] }

// A kind is the form of a resource, by DXIL's number.
type kind uint8

const (
	noKind kind = iota
	texture1D
	texture2D
	texture2DMS
	texture3D
	textureCube
	texture1DArray
	texture2DArray
	texture2DMSArray
	textureCubeArray
	typedBuffer
	rawBuffer
	structuredBuffer
	constantBuffer
	sampler
	textureBuffer
)

// textures gives each kind of texture its coordinates with the layer, those without, and its offsets.
var textures = [...]struct{ coordinates, dimensions, offsets int }{
	texture1D: {1, 1, 1}, texture2D: {2, 2, 2}, texture2DMS: {2, 2, 2}, texture3D: {3, 3, 3}, textureCube: {3, 3, 0},
	texture1DArray: {2, 1, 1}, texture2DArray: {3, 2, 2}, texture2DMSArray: {3, 2, 2}, textureCubeArray: {4, 3, 0}, typedBuffer: {1, 1, 0},
}

func (k kind) isTyped() bool        { return k <= typedBuffer }
func (k kind) isMultisampled() bool { return k == texture2DMS || k == texture2DMSArray }

// A shape is what the type of a handle says.
type shape struct {
	class           class
	kind            kind
	content         ir.Type // a texel, an element, or all the constants
	ordered, signed bool
	compares        bool
	samples         uint32
}

// shapeOf gives noKind for a type that is no handle of Direct3D's, or is malformed.
func (p *Program) shapeOf(handle ir.Type) (s shape) {
	info := p.Info(handle)
	var n [4]uint32
	copy(n[:], info.Ints)
	if info.Name == "dx.Sampler" {
		return shape{class: samplers, kind: sampler, compares: n[0] == 1}
	}
	if len(info.Members) != 1 {
		return s
	}
	s = shape{class: class(n[0] & 1), content: info.Members[0], ordered: n[1] != 0, signed: n[2] != 0}
	switch info.Name {
	case "dx.CBuffer":
		s.class, s.kind = constants, constantBuffer
	case "dx.TBuffer":
		s.kind = textureBuffer
	case "dx.RawBuffer":
		if s.kind = structuredBuffer; s.content == ir.I8 {
			s.kind = rawBuffer
		}
	case "dx.TypedBuffer":
		s.kind = typedBuffer
	case "dx.Texture", "dx.MSTexture":
		if s.kind = kind(min(n[3], uint32(typedBuffer))) % typedBuffer; s.kind.isMultisampled() {
			s.samples, s.ordered = n[1], false
		}
	}
	if s.kind.isTyped() && (!isAmong(p.Scalar(s.content), "hfdwil") || p.wordsOfTexel(&s) > 4) {
		return shape{}
	}
	return s
}

// wordsOfTexel counts the channels of a texel, where a number of 64 bits takes two.
func (p *Program) wordsOfTexel(s *shape) int {
	return p.Lanes(s.content) * int(max(p.ScalarInfo(s.content).Bits/32, 1))
}

func (p *Program) contentOf(handle ir.Type) ir.Type { return p.shapeOf(handle).content }

const (
	rowBytes  = 16 // of a constant buffer
	unbounded = math.MaxUint32
)

func (p *Program) resourceMemory(l *layout.Layout, handle ir.Type) logical.Memory {
	s := p.shapeOf(handle)
	memory := logical.Memory{Shared: true, Host: true, ReadOnly: s.class != writable, Step: 1}
	switch s.kind {
	case sampler:
		return logical.Memory{Type: p.Struct(), Fixed: true}
	case rawBuffer:
	case structuredBuffer:
		memory.Type, memory.Step = p.Array(s.content, 0), max(l.Size(s.content), 1)
		memory.Row = memory.Step
	case constantBuffer, textureBuffer:
		memory.Type, memory.Row = s.content, rowBytes
	default:
		return logical.Memory{Type: p.Scalar(s.content), Texel: true, Channels: p.Lanes(s.content), ReadOnly: memory.ReadOnly}
	}
	return memory
}

// A declaration is what tells resources apart.
type declaration struct {
	handle           ir.Type
	space, count     uint32
	first            uint32 // until it is allocated, the place of an implicit binding in the source
	implicit, inHeap bool
	notes            *ir.Global // its name, with the metadata for what its type leaves out
}

// A resource is a range of registers.
type resource struct {
	declaration
	shape
	name string
	pos  diag.Pos
	size uint64 // of an element of a structured buffer, or of a constant buffer
	id   uint32 // in its class

	coherent, used, atomics64 bool
	step                      int64 // of its counter, if it has one
}

func (r *resource) last() uint32 {
	if r.count == unbounded {
		return unbounded
	}
	return r.first + r.count - 1
}

// bind turns every call that makes a handle into a HandleFromBinding whose number is an index into
// p.resources. Registers are allocated at the end, since dxc gives none to what is optimized away.
func (p *Program) bind(handles []prepare.Handle) {
	numbers := map[declaration]int{}
	bind := func(f *ir.Func, v ir.Value, d declaration, index ir.Value) {
		if _, ok := numbers[d]; !ok {
			numbers[d], p.resources = len(p.resources), append(p.resources, p.newResource(d, f.Insts[v].Pos))
		}
		f.SetArgs(v, p.word(uint64(d.space)), p.word(uint64(numbers[d])), p.word(uint64(d.count)), index, p.Zero(ir.Ptr))
		*f.Call(v) = ir.Call{Intrinsic: ir.HandleFromBinding}
	}
	for _, h := range handles {
		f, args, slot := h.Func, h.Func.Args(h.Call), h.Slot()
		if h.IsCounter() {
			diag.Fail(f.Insts[h.Call].Pos, "in Direct3D a counter has no handle of its own")
		}
		bind(f, h.Call, declaration{
			handle: f.TypeOf(h.Call), space: uint32(slot.Set), first: uint32(slot.Number), count: cmp.Or(uint32(p.Bits(args[2])), unbounded),
			implicit: h.IsImplicit(), notes: p.GlobalOf(args[4]),
		}, args[3])
	}
	for _, f := range p.module.Funcs() {
		for v := range f.All() {
			if f.IntrinsicOf(v) == ir.HandleFromHeap && f.TypeOf(f.Args(v)[0]) == ir.I32 {
				bind(f, v, declaration{handle: f.TypeOf(v), count: unbounded, inHeap: true}, f.Args(v)[0])
			}
		}
	}
}

func (p *Program) newResource(d declaration, pos diag.Pos) *resource {
	r := &resource{declaration: d, shape: p.shapeOf(d.handle), pos: pos, name: "resource"}
	if d.notes != nil {
		r.name, _ = p.CString(d.notes.Init)
	}
	switch r.coherent = r.class == writable && r.note(ir.ResourceCoherent) != ir.NoMD; {
	case r.kind == noKind:
		diag.Fail(pos, "a resource of type %s is not supported for Direct3D", p.TypeString(d.handle))
	case !r.kind.isTyped() && r.kind != sampler:
		r.size = p.layout.Size(r.content)
	}
	return r
}

func (r *resource) note(kind string) ir.MD {
	if r.notes == nil {
		return ir.NoMD
	}
	return r.notes.Metadata.Get(kind)
}

// handle returns the resource that an old handle names, and a value that stands for it until makeHandles.
func (l *lowerer) handle(old ir.Value) (*resource, ir.Value) {
	args := l.old.Args(old)
	r, index := l.resources[l.Bits(args[1])], l.scalar(args[3])
	if n, ok := l.Uint(index); ok && n >= uint64(r.count) {
		diag.Fail(l.Pos, "index %d is outside the %d resources of %s", n, r.count, r.name)
	}
	key := [2]ir.Value{args[1], index}
	if v, ok := l.handles[key]; ok {
		return r, v
	}
	varies := l.Bool(index.IsLocal() && l.old.IntrinsicOf(args[3]) == ir.NonUniformIndex)
	in := ir.Inst{Op: ir.OpIntrinsic, Type: l.resultType('H', 0), Aux: l.AddCall(ir.Call{Intrinsic: ir.HandleFromBinding}), Pos: l.Pos}
	v := l.NewInst(in, args[1], index, varies)
	if index.IsLocal() {
		return r, l.Place(v)
	}
	l.handles[key], l.prologue = v, append(l.prologue, v)
	return r, v
}

// resourceOf returns what a value that stands for a handle names.
func (p *Program) resourceOf(f *ir.Func, handle ir.Value) *resource {
	return p.resources[p.Bits(f.Args(handle)[0])]
}

// inClass returns the resources of a class that are in use.
func (p *Program) inClass(c class) []*resource {
	return slices.DeleteFunc(slices.Clone(p.resources), func(r *resource) bool { return !r.used || r.inHeap || r.class != c })
}

// allocate gives each resource without a register the first that are free, in the order of the source.
func (p *Program) allocate() {
	for _, r := range p.resources {
		if r.used {
			p.checkResource(r)
		}
	}
	for c := range numClasses {
		all := p.inClass(c)
		for i, r := range all {
			r.id = uint32(i)
		}
		slices.SortStableFunc(all, func(a, b *resource) int {
			return cmp.Or(cmp.Compare(a.space, b.space), cmp.Compare(boolIndex(a.implicit), boolIndex(b.implicit)), cmp.Compare(a.first, b.first))
		})
		var gaps [][2]uint64 // of the current space, each from its first register to past its last
		for i, r := range all {
			if i == 0 || all[i-1].space != r.space {
				gaps = [][2]uint64{{0, 1 << 32}}
			}
			if r.implicit {
				gaps = r.takeGap(gaps)
				continue
			}
			top := &gaps[len(gaps)-1]
			if uint64(r.first) < top[0] {
				diag.Errorf(r.pos, "%s shares register %c%d of space %d with %s", r.name, c.letter(), r.first, r.space, all[i-1].name).
					WithNote(all[i-1].pos, "the other resource").Raise()
			}
			top[1] = uint64(r.first)
			gaps = append(gaps, [2]uint64{uint64(r.last()) + 1, 1 << 32})
		}
	}
}

func (r *resource) takeGap(gaps [][2]uint64) [][2]uint64 {
	for len(gaps) > 1 && gaps[0][0] == gaps[0][1] {
		gaps = gaps[1:]
	}
	i := slices.IndexFunc(gaps, func(gap [2]uint64) bool {
		return gap[1]-gap[0] >= uint64(r.count) && r.count != unbounded || r.count == unbounded && gap[1] == 1<<32 && gap[0] < gap[1]
	})
	if i < 0 {
		diag.Errorf(r.pos, "space %d has no registers left for %s", r.space, r.name).WithRemedy("give each unbounded array its own space").Raise()
	}
	r.first = uint32(gaps[i][0])
	gaps[i][0] = uint64(r.last()) + 1
	return gaps
}

func (p *Program) checkResource(r *resource) {
	const widestElement, largestConstants = 2048, 1 << 16
	switch {
	case !r.implicit && r.last() < r.first:
		diag.Fail(r.pos, "the registers of %s run past the last one", r.name)
	case r.kind == structuredBuffer && (r.size == 0 || r.size > widestElement):
		diag.Fail(r.pos, "an element of %s has %d bytes, and Direct3D takes from 1 to %d", r.name, r.size, widestElement)
	case r.kind == constantBuffer && r.size > largestConstants:
		diag.Fail(r.pos, "%s has %d bytes, which is past Direct3D's limit of %d", r.name, r.size, largestConstants)
	case r.class == writable && r.kind.isMultisampled():
		p.needModel(r.pos, 7, "a writable multisampled texture")
	case r.class == writable && (r.kind == textureCube || r.kind == textureCubeArray):
		diag.Fail(r.pos, "a cube texture cannot be writable")
	case r.coherent && r.step != 0:
		diag.Fail(r.pos, "%s has a counter, so it cannot be globallycoherent", r.name)
	case r.ordered:
		p.onlyIn(r.pos, pixel, "a rasterizer-ordered resource")
	}
}

// makeHandles replaces the values that stood for handles.
func (p *Program) makeHandles(f *ir.Func) {
	if len(p.resources) == 0 {
		return
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if f.Insts[v].Op != ir.OpIntrinsic {
			return v
		}
		r, index, varies := p.resourceOf(f, v), f.Args(v)[1], f.Args(v)[2]
		if r.inHeap {
			p.needModel(b.Pos, int(operations[opHeapHandle].model), operations[opHeapHandle].what)
			return p.call(b, opAnnotateHandle, ir.NoType, p.call(b, opHeapHandle, ir.NoType, index, p.Bool(r.class == samplers), varies), p.properties(r))
		}
		if n, ok := p.Uint(index); ok {
			index = p.word(uint64(r.first) + n)
		} else if r.first != 0 {
			index = b.BinaryConst(ir.OpAdd, index, uint64(r.first))
		}
		if p.Model < int(operations[opBindHandle].model) {
			return p.call(b, opCreateHandle, ir.NoType, p.octet(uint64(r.class)), p.word(uint64(r.id)), index, varies)
		}
		binding := p.Aggregate(p.namedStruct("dx.types.ResBind", ir.I32, ir.I32, ir.I32, ir.I8),
			[]ir.Value{p.word(uint64(r.first)), p.word(uint64(r.last())), p.word(uint64(r.space)), p.octet(uint64(r.class))})
		return p.call(b, opAnnotateHandle, ir.NoType, p.call(b, opBindHandle, ir.NoType, binding, index, varies), p.properties(r))
	})
}

// properties returns what annotateHandle says of a resource.
func (p *Program) properties(r *resource) ir.Value {
	first := uint64(r.kind) | boolIndex(r.class == writable)<<12 | boolIndex(r.ordered)<<13 |
		boolIndex(r.coherent)<<14 | boolIndex(r.compares || r.step != 0)<<15
	second := r.size
	switch {
	case r.kind.isTyped():
		second = uint64(p.componentOf(r)) | uint64(p.Lanes(r.content))<<8 | uint64(r.samples)<<16
	case r.kind == rawBuffer:
		second = 0
	}
	return p.Aggregate(p.namedStruct("dx.types.ResourceProperties", ir.I32, ir.I32), []ir.Value{p.word(first), p.word(second)})
}

// A component is a type of number, as the metadata names it.
type component uint8

const (
	int16s component = iota + 2
	uint16s
	int32s
	uint32s
	int64s
	uint64s
	halves
	floats
	doubles
	snormFloats component = 13
	unormFloats component = 14
)

func componentOf(t ir.Type, signed bool) component {
	c := [...]component{ir.I1: uint32s, ir.I16: uint16s, ir.I32: uint32s, ir.I64: uint64s, ir.Half: halves, ir.Float: floats, ir.Double: doubles}[t]
	if signed && c < halves {
		return c - 1
	}
	return c
}

func (p *Program) componentOf(r *resource) component {
	t := p.Scalar(r.content)
	switch c := componentOf(t, r.signed); {
	case p.Info(t).Bits == 64:
		return uint32s
	case c >= halves && r.note(ir.ResourceNormalized) != ir.NoMD:
		isSigned, _ := p.UintItem(r.note(ir.ResourceNormalized), 0)
		return [...]component{unormFloats, snormFloats}[isSigned&1]
	default:
		return c
	}
}
