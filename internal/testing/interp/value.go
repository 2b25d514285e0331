// Values at run time. A value does not know its type: the instruction that uses it does.

package interp

import (
	"fmt"
	"math"
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Value is the bits of a scalar, or poison, or the parts of a vector, array or struct. It never changes.
type Value struct {
	bits   uint64 // the low 64, zero-extended
	object uint32 // the index of the object that a pointer is based on; 0 if it may be any
	poison bool   // only a scalar is ever poison
	more   *more
}

type more struct {
	wide  *big.Int // all the bits of a scalar that is at least 2^64
	parts []Value
}

// Uint returns the integer, float or address with these bits. A machine cuts what it is given to the width that it needs.
func Uint(bits uint64) Value { return Value{bits: bits} }

// Big is Uint for any width. The number must not be negative, and must not change afterwards.
func Big(n *big.Int) Value {
	if n.IsUint64() {
		return Uint(n.Uint64())
	}
	return Value{bits: new(big.Int).And(n, ones(64)).Uint64(), more: &more{wide: n}}
}

// Bool returns an i1.
func Bool(b bool) Value {
	if b {
		return Uint(1)
	}
	return Value{}
}

// Float32 returns a float.
func Float32(x float32) Value { return Uint(uint64(math.Float32bits(x))) }

// Float64 returns a double.
func Float64(x float64) Value { return Uint(math.Float64bits(x)) }

// Poison returns a poison scalar.
func Poison() Value { return Value{poison: true} }

// Compose returns a vector, array or struct.
func Compose(parts ...Value) Value { return Value{more: &more{parts: parts}} }

// Uint returns the low 64 bits of a scalar.
func (v Value) Uint() uint64 { return v.bits }

// Big returns all the bits of a scalar, as a number of the caller's own that is not negative.
func (v Value) Big() *big.Int {
	if v.isWide() {
		return new(big.Int).Set(v.more.wide)
	}
	return new(big.Int).SetUint64(v.bits)
}

// IsPoison reports whether v, or any part of it, is poison.
func (v Value) IsPoison() bool {
	for _, part := range v.Parts() {
		if part.IsPoison() {
			return true
		}
	}
	return v.poison
}

// Parts returns the parts of a vector, array or struct. The caller must not change them.
func (v Value) Parts() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.parts
}

// String shows scalars in hexadecimal.
func (v Value) String() string {
	switch {
	case v.poison:
		return "poison"
	case v.isCompound():
		return fmt.Sprint(v.Parts())
	}
	return fmt.Sprintf("%#x", v.Big())
}

func (v Value) isWide() bool     { return v.more != nil && v.more.wide != nil }
func (v Value) isCompound() bool { return v.more != nil && v.more.wide == nil }
func (v Value) isZero() bool     { return v.bits == 0 && v.more == nil }

// index returns a scalar as an index or a count: one past 64 bits is as good as the largest that fits.
func (v Value) index() uint64 {
	if v.isWide() {
		return math.MaxUint64
	}
	return v.bits
}

// at returns element i of a vector, and a scalar itself, as it stands for every element.
func (v Value) at(i int) Value {
	if v.isCompound() {
		return v.more.parts[i]
	}
	return v
}

// compose returns the value whose part i is part(i).
func compose(n int, part func(i int) Value) Value {
	parts := make([]Value, n)
	for i := range parts {
		parts[i] = part(i)
	}
	return Compose(parts...)
}

// Refines reports whether a program that gave before may be changed into one that gives after. Both have type t in c.
// Anything refines poison, and one NaN is as good as another.
func Refines(c *ir.Context, t ir.Type, before, after Value) bool {
	switch {
	case before.isCompound():
		for i, part := range before.Parts() {
			if !Refines(c, c.Info(t).Part(uint64(i)), part, after.at(i)) {
				return false
			}
		}
		return true
	case before.poison || after.poison:
		return before.poison
	}
	if f, ok := formatOf(t); ok && math.IsNaN(f.decode(before)) {
		return math.IsNaN(f.decode(after))
	}
	return compareUnsigned(before, after) == 0
}

// mapScalars returns v, which has type t, with each scalar replaced. A scalar v stands for all the scalars of t.
func (m *Machine) mapScalars(t ir.Type, v Value, replace func(ir.Type, Value) Value) Value {
	info := m.Info(t)
	if info.Kind != ir.KindVector && !info.IsAggregate() {
		return replace(t, v)
	}
	return compose(int(info.NumParts()), func(i int) Value { return m.mapScalars(info.Part(uint64(i)), v.at(i), replace) })
}

// conform returns a value from outside in the shape and the widths of t.
func (m *Machine) conform(t ir.Type, v Value) Value {
	return m.mapScalars(t, v, func(t ir.Type, v Value) Value {
		if v.poison || v.object != 0 {
			return v
		}
		return truncate(v, m.width(t))
	})
}

// freeze replaces the poison in v by garbage.
func (m *Machine) freeze(t ir.Type, v Value) Value {
	return m.mapScalars(t, v, func(t ir.Type, v Value) Value {
		if v.poison {
			return m.garbage(m.width(t))
		}
		return v
	})
}

func (m *Machine) garbage(width uint) Value {
	if width <= 64 {
		return truncate(Uint(uint64(m.options.Garbage)*0x0101010101010101), width)
	}
	return newRegion((uint64(width)+7)/8, m.options.Garbage).get(0, width)
}

func (m *Machine) width(t ir.Type) uint { return uint(m.layout.Bits(t)) }
