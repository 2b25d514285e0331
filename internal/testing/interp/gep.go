// Address arithmetic.

package interp

import (
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// gep returns the addresses that a getelementptr gives. The first index steps over values of type elem, unless
// inside is set: then it selects a part of elem, as in llvm.structured.gep.
func (m *Machine) gep(in *ir.Inst, elem ir.Type, inside bool, s site) Value {
	width := m.width(m.Scalar(in.Type))
	one := func(lane int) Value {
		pointer, t := s.args[0].at(lane), elem
		for i := 1; i < len(s.args); i++ {
			index, indexWidth := s.args[i].at(lane), m.width(m.Scalar(s.typeOf(i)))
			if pointer.poison || index.poison {
				return Poison()
			}
			if i > 1 || inside {
				outer := t
				t = m.Info(outer).Part(index.bits)
				if m.Kind(outer) == ir.KindStruct {
					pointer = m.advance(pointer, width, in.Flags, Uint(1), width, m.layout.Offset(outer, int(index.bits)))
					continue
				}
			}
			pointer = m.advance(pointer, width, in.Flags, index, indexWidth, m.layout.Size(t))
		}
		return pointer
	}
	if m.Kind(in.Type) == ir.KindVector {
		return compose(m.Lanes(in.Type), one)
	}
	return one(0)
}

// advance adds index times stride to a pointer, or gives poison if that breaks what the flags promise.
func (m *Machine) advance(pointer Value, width uint, flags ir.Flags, index Value, indexWidth uint, stride uint64) Value {
	count := signExtend(index.bits, min(indexWidth, width))
	moved := pointer
	moved.bits = truncate(Uint(pointer.bits+uint64(count)*stride), width).bits
	if stride == 0 || index.isZero() {
		return moved
	}
	if flags&ir.InBounds != 0 {
		o := m.objectOf(pointer)
		wraps := count != int64(int32(count)) || stride > maxObjectSize || indexWidth > width && !fitsSigned(signed(index, indexWidth), width)
		if wraps || !o.holds(pointer.bits, 0) || !o.holds(moved.bits, 0) {
			return Poison()
		}
	}
	if flags&ir.NoUnsignedWrap != 0 {
		sum := wrap(signed(index, indexWidth), max(width, indexWidth)).Big()
		if sum.Mul(sum, new(big.Int).SetUint64(stride)); !fitsUnsigned(sum.Add(sum, pointer.Big()), width) {
			return Poison()
		}
	}
	return moved
}
