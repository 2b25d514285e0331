// The intrinsics that use memory or the stack.

package interp

import "github.com/spirea-gpu/spirea/internal/ir"

// A memoryCall is a call of such an intrinsic.
type memoryCall struct {
	site
	in    *ir.Inst
	attrs *ir.AttrList
}

// align returns the alignment that the call states for an argument.
func (c memoryCall) align(i int) ir.Align { return c.attrs.OfParam(i).Align }

var memoryIntrinsics = [...]func(m *Machine, c memoryCall) Value{
	ir.MemCpy:       memCopy,
	ir.MemCpyInline: memCopy,
	ir.MemMove:      memMove,
	ir.MemSet:       memSet,
	ir.MemSetInline: memSet,

	ir.MaskedLoad:          maskedLoad(inPlace),
	ir.MaskedGather:        maskedLoad(inPlace),
	ir.MaskedExpandLoad:    maskedLoad(packed),
	ir.MaskedStore:         maskedStore(inPlace),
	ir.MaskedScatter:       maskedStore(inPlace),
	ir.MaskedCompressStore: maskedStore(packed),

	ir.LifetimeStart: setLifetime(true),
	ir.LifetimeEnd:   setLifetime(false),
	ir.StackSave:     func(m *Machine, _ memoryCall) Value { return Uint(uint64(len(m.lane.top().slots))) },
	ir.StackRestore:  restoreStack,

	ir.StructuredGEP:    func(m *Machine, c memoryCall) Value { return m.gep(c.in, c.attrs.OfParam(0).Type, true, c.site) },
	ir.StructuredAlloca: func(m *Machine, c memoryCall) Value { return m.alloca(c.attrs.OfResult().Type, Uint(1), 0) },
}

// length returns the number of bytes that a call copies or sets.
func (m *Machine) length(c memoryCall) uint64 {
	if c.args[2].poison {
		m.undefined("the length is poison")
	}
	return c.args[2].index()
}

func memCopy(m *Machine, c memoryCall) Value {
	to, from := c.args[0], c.args[1]
	if distance := max(to.bits, from.bits) - min(to.bits, from.bits); distance != 0 && distance < m.length(c) {
		m.undefined("the source and the destination overlap")
	}
	return memMove(m, c)
}

func memMove(m *Machine, c memoryCall) Value {
	if n := m.length(c); n > 0 {
		m.writable(c.args[0], n, c.align(0)).copyFrom(m.readable(c.args[1], n, c.align(1)))
	}
	return Value{}
}

func memSet(m *Machine, c memoryCall) Value {
	if n := m.length(c); n > 0 {
		m.writable(c.args[0], n, c.align(0)).fill(c.args[1])
	}
	return Value{}
}

// A spacing says whether the elements that a mask leaves out take up room in memory.
type spacing bool

const (
	inPlace spacing = false
	packed  spacing = true
)

// eachEnabled visits the elements that a mask enables, with the bytes that hold each and its first bit in them.
func (m *Machine) eachEnabled(c memoryCall, pointerArg int, t ir.Type, s spacing,
	access func(Value, uint64, ir.Align) region, visit func(i int, r region, start, width uint)) {
	pointers, mask, width := c.args[pointerArg], c.args[pointerArg+1], m.width(m.Scalar(t))
	var offset uint // in bits; it stays 0 if each element has its own pointer
	for i, enabled := range mask.Parts() {
		if enabled.poison {
			m.undefined("the mask is poison")
		}
		if enabled.bits != 0 {
			bytes, align := uint64(offset/8), c.align(pointerArg)
			if align != 0 {
				align = align.At(bytes)
			}
			visit(i, access(pointers.at(i).Offset(bytes), uint64(offset%8+width+7)/8, align), offset%8, width)
		}
		if !pointers.isCompound() && (enabled.bits != 0 || s == inPlace) {
			offset += width
		}
	}
}

func maskedLoad(s spacing) func(*Machine, memoryCall) Value {
	return func(m *Machine, c memoryCall) Value {
		result := compose(m.Lanes(c.in.Type), c.args[2].at)
		m.eachEnabled(c, 0, c.in.Type, s, m.readable, func(i int, r region, start, width uint) {
			result.Parts()[i] = r.get(start, width)
		})
		return result
	}
}

func maskedStore(s spacing) func(*Machine, memoryCall) Value {
	return func(m *Machine, c memoryCall) Value {
		m.eachEnabled(c, 1, c.typeOf(0), s, m.writable, func(i int, r region, start, width uint) {
			r.put(start, width, c.args[0].at(i))
		})
		return Value{}
	}
}

// setLifetime makes a slot fresh, or dormant: then it reads as poison and must not be written.
func setLifetime(alive bool) func(*Machine, memoryCall) Value {
	return func(m *Machine, c memoryCall) Value {
		if !c.args[0].poison {
			o := m.objectOf(c.args[0])
			o.dormant = !alive
			o.fill(Value{bits: uint64(m.options.Garbage), poison: !alive})
		}
		return Value{}
	}
}

func restoreStack(m *Machine, c memoryCall) Value {
	fr := m.lane.top()
	if c.args[0].poison || c.args[0].bits > uint64(len(fr.slots)) {
		m.undefined("the state was not saved in this call")
	}
	fr.free(int(c.args[0].bits))
	return Value{}
}
