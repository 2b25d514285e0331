// Memory: objects at distinct addresses, and the checks on every access.

package interp

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// An object is a variable, a stack slot, a buffer or a function.
type object struct {
	region
	address, size uint64
	global        *ir.Global // if it is one
	dormant       bool       // between llvm.lifetime.end and llvm.lifetime.start
	freed         bool
}

const (
	gap           = 64      // between objects, so that an address just outside one is in no other
	addressLimit  = 1 << 31 // keeps every address within a 32-bit pointer
	maxObjectSize = 1 << 28
	bufferAlign   = 256
)

// Alloc returns a pointer to a new buffer that starts as a copy of content.
func (m *Machine) Alloc(content []byte) Value {
	pointer := m.allocate(uint64(len(content)), ir.AlignOf(bufferAlign))
	copy(m.objects[pointer.object].data, content)
	return pointer
}

// Bytes returns a copy of the whole object that a pointer points into. A bit that is poison is 0 in data and 1 in poison.
func (m *Machine) Bytes(pointer Value) (data, poison []byte) {
	o := m.objectOf(pointer)
	return slices.Clone(o.data), slices.Clone(o.poison)
}

// Load returns the value of type t at an offset from a pointer.
func (m *Machine) Load(t ir.Type, pointer Value, offset uint64) (v Value, err error) {
	defer m.catch(&err)
	return m.load(t, pointer.Offset(offset), 0), nil
}

// Store writes a value of type t at an offset from a pointer.
func (m *Machine) Store(t ir.Type, pointer Value, offset uint64, v Value) (err error) {
	defer m.catch(&err)
	m.store(t, pointer.Offset(offset), 0, m.conform(t, v))
	return nil
}

// Offset returns the pointer so many bytes past v.
func (v Value) Offset(bytes uint64) Value {
	v.bits += bytes
	return v
}

// allocate returns a pointer to a new object full of garbage. It has the alignment asked for and no more, so that
// an access which claims more is caught.
func (m *Machine) allocate(size uint64, align ir.Align) Value {
	last := m.objects[len(m.objects)-1]
	address := layout.RoundUp(last.address+last.size+gap, align) | align.Bytes()
	if size > maxObjectSize || address+size > addressLimit {
		m.fail(ErrUnsupported, "no memory is left for %d bytes", size)
	}
	m.objects = append(m.objects, &object{region: newRegion(size, m.options.Garbage), address: address, size: size})
	return Value{bits: address, object: uint32(len(m.objects) - 1)}
}

// objectOf returns the object that a pointer is based on. For one that came from memory or from an integer, that is
// the nearest at or below its address.
func (m *Machine) objectOf(pointer Value) *object {
	if pointer.object != 0 {
		return m.objects[pointer.object]
	}
	return m.objects[sort.Search(len(m.objects), func(i int) bool { return m.objects[i].address > pointer.bits })-1]
}

// holds reports whether size bytes at an address lie within o.
func (o *object) holds(address, size uint64) bool {
	offset := address - o.address
	return o.address != 0 && offset <= o.size && size <= o.size-offset
}

// access returns the bytes that a pointer points to, if they may be used.
func (m *Machine) access(pointer Value, size uint64, align ir.Align) (*object, region) {
	o := m.objectOf(pointer)
	offset := pointer.bits - o.address
	switch {
	case pointer.poison:
		m.undefined("the address is poison")
	case size == 0:
		return &object{}, region{}
	case !o.holds(pointer.bits, size):
		m.undefined("%d bytes at offset %d are outside an object of %d bytes", size, int64(offset), o.size)
	case o.freed:
		m.undefined("the stack slot has been freed")
	case align != 0 && pointer.bits%align.Bytes() != 0:
		m.undefined("the address is aligned to %d bytes, not %d", ir.AlignOf(pointer.bits).Bytes(), align.Bytes())
	}
	return o, o.slice(offset, size)
}

func (m *Machine) readable(pointer Value, size uint64, align ir.Align) region {
	_, r := m.access(pointer, size, align)
	return r
}

func (m *Machine) writable(pointer Value, size uint64, align ir.Align) region {
	o, r := m.access(pointer, size, align)
	switch {
	case o.dormant:
		m.undefined("the stack slot is outside its lifetime")
	case o.global != nil && o.global.Constant:
		m.undefined("%v is constant", o.global)
	}
	return r
}

func (m *Machine) load(t ir.Type, pointer Value, align ir.Align) Value {
	return m.decode(m.readable(pointer, m.layout.StoreSize(t), align), t)
}

func (m *Machine) store(t ir.Type, pointer Value, align ir.Align, v Value) {
	m.encode(m.writable(pointer, m.layout.StoreSize(t), align), t, v)
}

// alloca returns a slot for count values of type t that lasts until the running function returns.
func (m *Machine) alloca(t ir.Type, count Value, align ir.Align) Value {
	if count.poison {
		m.undefined("the count is poison")
	}
	const limit = maxObjectSize + 1 // keeps the product from wrapping
	slot := m.allocate(min(m.layout.Size(t), limit)*min(count.index(), limit), cmp.Or(align, m.layout.Align(t)))
	fr := m.lane.top()
	fr.slots = append(fr.slots, m.objects[slot.object])
	return slot
}

// free ends the slots of a frame from one on.
func (fr *frame) free(first int) {
	for _, o := range fr.slots[first:] {
		o.region, o.freed = region{}, true
	}
	fr.slots = fr.slots[:first]
}
