// Values as bits in memory, for loads, stores and bitcasts.

package interp

import (
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A region is some bytes, with a mask of their bits that are poison.
type region struct{ data, poison []byte }

func newRegion(size uint64, content byte) region {
	both := make([]byte, 2*size)
	r := region{both[:size], both[size:]}
	r.fill(Uint(uint64(content)))
	return r
}

func (r region) slice(offset, size uint64) region {
	return region{r.data[offset : offset+size], r.poison[offset : offset+size]}
}

// fill writes an i8 to every byte.
func (r region) fill(v Value) {
	for i := range r.data {
		r.putByte(uint(i), v)
	}
}

func (r region) putByte(i uint, v Value) {
	r.data[i], r.poison[i] = byte(v.bits), 0
	if v.poison {
		r.data[i], r.poison[i] = 0, 0xff
	}
}

func (r region) copyFrom(source region) {
	copy(r.data, source.data)
	copy(r.poison, source.poison)
}

// isPlain reports whether a scalar is whole bytes that fit a word, as most are.
func isPlain(start, width uint) bool { return (start|width)%8 == 0 && width <= 64 }

// put writes a scalar from bit start on.
func (r region) put(start, width uint, v Value) {
	if isPlain(start, width) {
		for i := range width / 8 {
			r.putByte(start/8+i, v)
			v.bits >>= 8
		}
		return
	}
	n := v.Big()
	for i := range width {
		at, bit := (start+i)/8, byte(1)<<((start+i)%8)
		r.data[at] &^= bit
		r.poison[at] &^= bit
		if v.poison {
			r.poison[at] |= bit
		} else if n.Bit(int(i)) != 0 {
			r.data[at] |= bit
		}
	}
}

// get reads a scalar from bit start on. It is poison if any of its bits is.
func (r region) get(start, width uint) Value {
	if isPlain(start, width) {
		var bits uint64
		for i := range width / 8 {
			if r.poison[start/8+i] != 0 {
				return Poison()
			}
			bits |= uint64(r.data[start/8+i]) << (8 * i)
		}
		return Uint(bits)
	}
	n := new(big.Int)
	for i := range width {
		at, shift := (start+i)/8, (start+i)%8
		if r.poison[at]>>shift&1 != 0 {
			return Poison()
		}
		n.SetBit(n, int(i), uint(r.data[at]>>shift&1))
	}
	return Big(n)
}

// encode writes a value at the start of r. It leaves padding as it is, and extends a last partial byte with zeros.
func (m *Machine) encode(r region, t ir.Type, v Value) {
	info := m.Info(t)
	if info.IsAggregate() {
		for i, part := range v.Parts() {
			m.encode(m.partOf(r, t, i), info.Part(uint64(i)), part)
		}
		return
	}
	if total := m.width(t); total%8 != 0 {
		r.putByte(total/8, Value{})
	}
	width := m.width(m.Scalar(t))
	for i := range m.Lanes(t) {
		r.put(uint(i)*width, width, v.at(i))
	}
}

// decode reads a value at the start of r.
func (m *Machine) decode(r region, t ir.Type) Value {
	switch info := m.Info(t); info.Kind {
	case ir.KindArray, ir.KindStruct:
		return compose(int(info.NumParts()), func(i int) Value { return m.decode(m.partOf(r, t, i), info.Part(uint64(i))) })
	case ir.KindVector:
		width := m.width(info.Elem)
		return compose(int(info.Len), func(i int) Value { return r.get(uint(i)*width, width) })
	}
	return r.get(0, m.width(t))
}

func (m *Machine) partOf(r region, t ir.Type, i int) region {
	return r.slice(m.layout.Offset(t, i), m.layout.StoreSize(m.Info(t).Part(uint64(i))))
}

// bitcast is a store followed by a load.
func (m *Machine) bitcast(from, to ir.Type, v Value) Value {
	if m.Kind(from) == m.Kind(to) && m.Lanes(from) == m.Lanes(to) || m.Kind(from) != ir.KindVector && m.Kind(to) != ir.KindVector {
		return v
	}
	r := newRegion(m.layout.StoreSize(from), 0)
	m.encode(r, from, v)
	return m.decode(r, to)
}
