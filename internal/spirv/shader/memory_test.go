package shader_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// A memoryProgram is a random shader of loads, stores and copies, with a model of the bytes that they touch.
type memoryProgram struct {
	*rand.Rand
	*ir.Context
	layout        *layout.Layout
	globals, body strings.Builder
	names         int
	tame          bool // its accesses follow the declared types
	roots         []*memoryRoot
	want          []byte // what it loads, 8 bytes for each scalar
}

type memoryRoot struct {
	pointer  string
	t        ir.Type
	bytes    []byte
	readOnly bool
}

// A pointer is one to a value of a type.
type pointer struct {
	name   string
	root   *memoryRoot
	offset uint64
	t      ir.Type
}

func (p *memoryProgram) emit(format string, args ...any) string {
	p.names++
	fmt.Fprintf(&p.body, "  %%v%d = %s\n", p.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *memoryProgram) scalarOrVector() ir.Type {
	t := []ir.Type{ir.I32, ir.I32, ir.I32, ir.Float, ir.Float, ir.Float, ir.I8, ir.I16, ir.Half, ir.I64, ir.Double}[p.IntN(11)]
	if p.IntN(3) == 0 {
		return p.Vector(t, 2+p.IntN(3))
	}
	return t
}

func (p *memoryProgram) randomType(depth int) ir.Type {
	switch {
	case depth == 0:
		return p.scalarOrVector()
	case p.IntN(2) == 0:
		return p.Array(p.randomType(depth-1), uint64(1+p.IntN(4)))
	}
	members := make([]ir.Type, 1+p.IntN(3))
	for i := range members {
		members[i] = p.randomType(p.IntN(depth))
	}
	return p.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: p.IntN(5) == 0, Members: members})
}

// opaque returns n as a value that no compiler knows.
func (p *memoryProgram) opaque(n uint64) string { return p.emit("add i32 %%zero, %d", n) }

// initializer returns a constant with random integers, which it also writes to the model.
func (p *memoryProgram) initializer(t ir.Type, model []byte) string {
	info := p.Info(t)
	switch info.Kind {
	case ir.KindInt:
		model[0] = byte(p.IntN(100))
		return fmt.Sprint(model[0])
	case ir.KindFloat:
		return "zeroinitializer"
	}
	parts := make([]string, info.NumParts())
	for i := range parts {
		parts[i] = p.TypeString(info.Part(uint64(i))) + " " + p.initializer(info.Part(uint64(i)), model[p.layout.Offset(t, i):])
	}
	brackets := map[ir.TypeKind]string{ir.KindArray: "[%s]", ir.KindVector: "<%s>", ir.KindStruct: "{%s}"}[info.Kind]
	if info.Packed {
		brackets = "<{%s}>"
	}
	return fmt.Sprintf(brackets, strings.Join(parts, ", "))
}

// addRoots makes one root of each kind. The first two are buffers, at bindings 1 and 2.
func (p *memoryProgram) addRoots() {
	for kind := range 5 {
		t := p.randomType(1 + p.IntN(3))
		r := &memoryRoot{t: t, bytes: make([]byte, layout.RoundUp(p.layout.Size(t), ir.AlignOf(16))), readOnly: kind == 1}
		name := p.TypeString(t)
		switch kind {
		case 0, 1:
			for i := range r.bytes {
				r.bytes[i] = byte(p.Uint32())
			}
			handle := fmt.Sprintf(`target("spirv.VulkanBuffer", %s, %s)`, name, []string{"12, 1", "2, 0"}[kind])
			h := p.emit("call %s @llvm.spv.resource.handlefrombinding(i32 0, i32 %d, i32 1, i32 0, ptr null)", handle, 1+kind)
			r.pointer = p.emit("call ptr @llvm.spv.resource.getbasepointer(%s %s)", handle, h)
		case 2:
			fmt.Fprintf(&p.globals, "@shared = internal addrspace(3) global %s zeroinitializer\n", name)
			r.pointer = "addrspacecast (ptr addrspace(3) @shared to ptr)"
		case 3:
			fmt.Fprintf(&p.globals, "@private = internal global %s %s\n", name, p.initializer(t, r.bytes))
			r.pointer = "@private"
		default:
			r.pointer = p.emit("alloca %s", name)
			fmt.Fprintf(&p.body, "  call void @llvm.memset.p0.i32(ptr %s, i8 0, i32 %d, i1 false)\n", r.pointer, p.layout.Size(t))
		}
		p.roots = append(p.roots, r)
	}
}

// declared returns a pointer to a scalar or a vector of the root's type, by byte GEPs as an optimizer writes them.
func (p *memoryProgram) declared(r *memoryRoot) pointer {
	at := pointer{r.pointer, r, 0, r.t}
	for info := p.Info(at.t); info.IsAggregate() || info.Kind == ir.KindVector && p.IntN(3) == 0; info = p.Info(at.t) {
		i := p.IntN(int(info.NumParts()))
		if info.Kind != ir.KindStruct && p.IntN(3) == 0 {
			at.name = p.emit("getelementptr [%d x i8], ptr %s, i32 %s", p.layout.Offset(at.t, 1), at.name, p.opaque(uint64(i)))
		} else {
			at.name = p.emit("getelementptr i8, ptr %s, i32 %d", at.name, p.layout.Offset(at.t, i))
		}
		at.offset, at.t = at.offset+p.layout.Offset(at.t, i), info.Part(uint64(i))
	}
	return at
}

// anywhere returns a pointer to a value of type t at any offset, if the root has room.
func (p *memoryProgram) anywhere(r *memoryRoot, t ir.Type) (pointer, bool) {
	if p.layout.StoreSize(t) > p.layout.Size(r.t) {
		return pointer{}, false
	}
	offset := p.Uint64N(p.layout.Size(r.t)-p.layout.StoreSize(t)+1) &^ []uint64{0, 1, 3, 3}[p.IntN(4)]
	stride, index := []int{1, 2, 4, 12, 16}[p.IntN(5)], p.IntN(4)
	name := r.pointer
	if index > 0 {
		name = p.emit("getelementptr [%d x i8], ptr %s, i32 %s", stride, name, p.opaque(uint64(index)))
	}
	return pointer{p.emit("getelementptr i8, ptr %s, i32 %d", name, int(offset)-stride*index), r, offset, t}, true
}

func (p *memoryProgram) pointer(writes bool) pointer {
	r := p.roots[p.IntN(len(p.roots))]
	if writes && r.readOnly {
		r = p.roots[0]
	}
	if p.tame || p.IntN(3) > 0 {
		return p.declared(r)
	}
	at, ok := p.anywhere(r, p.scalarOrVector())
	if !ok {
		return p.declared(r)
	}
	if other, ok := p.anywhere(p.roots[p.IntN(len(p.roots))], at.t); ok && p.IntN(2) == 0 {
		at.name = p.emit("select i1 %%never, ptr %s, ptr %s", other.name, at.name)
	}
	return at
}

func (p *memoryProgram) step() {
	choice := p.IntN(7)
	at := p.pointer(choice < 3)
	size, lane := p.layout.StoreSize(at.t), p.layout.Size(p.Scalar(at.t))
	model, name := at.root.bytes[at.offset:][:size], p.TypeString(at.t)
	bits := p.TypeString(p.Vector(p.Context.Int(uint32(8*lane)), p.Lanes(at.t)))
	align := ir.AlignOf(at.offset | []uint64{1, 16}[p.IntN(2)]).Bytes()
	switch {
	case choice < 2:
		value := "poison"
		for i := range size / lane {
			n := p.Uint64() >> 2 &^ (1 << (8*lane - 2)) & (1<<(8*lane) - 1) // never a NaN
			copy(model[i*lane:], binary.LittleEndian.AppendUint64(nil, n)[:lane])
			value = p.emit("insertelement %s %s, i%d %d, i32 %d", bits, value, 8*lane, n, i)
		}
		fmt.Fprintf(&p.body, "  store %s %s, ptr %s, align %d\n", name, p.emit("bitcast %s %s to %s", bits, value, name), at.name, align)
	case choice == 2:
		if from, ok := p.anywhere(p.roots[p.IntN(len(p.roots))], at.t); ok && !p.tame {
			fmt.Fprintf(&p.body, "  call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %s, i32 %d, i1 false)\n", at.name, from.name, size)
			copy(model, from.root.bytes[from.offset:])
		}
	default:
		value := p.emit("bitcast %s %s to %s", name, p.emit("load %s, ptr %s, align %d", name, at.name, align), bits)
		for i := range size / lane {
			out := p.emit("call ptr @llvm.spv.resource.getpointer(%%Words %%out, i32 %d)", len(p.want)/4)
			fmt.Fprintf(&p.body, "  store i%d %s, ptr %s\n", 8*lane, p.emit("extractelement %s %s, i32 %d", bits, value, i), out)
			p.want = append(append(p.want, model[i*lane:][:lane]...), make([]byte, 8-lane)...)
		}
	}
}

// TestMemory runs random accesses of every type, at every offset, to every kind of memory.
func TestMemory(t *testing.T) {
	dataLayouts := [...]string{"e-ve-i64:64", "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256"} // clang 23's and 22's
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := ir.NewContext().NewModule()
			m.DataLayout = dataLayouts[seed/2%2]
			p := &memoryProgram{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), Context: m.Context, layout: layout.New(m, 0), tame: seed%2 == 0}
			p.addRoots()
			storage, uniform := bytes.Clone(p.roots[0].bytes), p.roots[1].bytes
			for range 16 {
				p.step()
			}
			source := fmt.Sprintf(`target datalayout = %q
%s%sdefine void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %%out = call %%Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %%zero = call i32 @llvm.spv.group.id.i32(i32 0)
  %%never = icmp ne i32 %%zero, 0
%s  ret void
}`, m.DataLayout, words, &p.globals, &p.body)
			got := make([]byte, len(p.want)+4)
			module := compile(t, source, spirea.Options{Level: spirea.O0 + spirea.Level(seed/4%2*2)})
			vulkan.Run(t, module, vulkan.Dispatch{Bindings: []vulkan.Binding{
				vulkan.Storage(0, 0, got), vulkan.Storage(0, 1, storage), vulkan.Uniform(0, 2, uniform)}})
			if !bytes.Equal(got[:len(p.want)], p.want) || !bytes.Equal(storage, p.roots[0].bytes) {
				t.Errorf("loaded %x\n  want %x\nstored %x\n  want %x\n%s", got, p.want, storage, p.roots[0].bytes, source)
			}
		})
	}
}
