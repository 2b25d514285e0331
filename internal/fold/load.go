package fold

// Reading from a constant as if it lay in memory.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// Load returns what a load of type t finds at an offset into the bytes of v, or None.
func (f Folder) Load(l *layout.Layout, v ir.Value, offset uint64, t ir.Type) ir.Value {
	size := l.StoreSize(t)
	if total := l.StoreSize(f.ConstType(v)); offset > total || size > total-offset {
		return ir.None
	}
	for f.ConstType(v) != t {
		i, start, ok := l.PartAt(f.ConstType(v), offset)
		part := f.Part(v, i)
		if !ok || part == ir.None || offset-start+size > l.StoreSize(f.ConstType(part)) {
			return f.reinterpret(l, v, offset, t)
		}
		v, offset = part, offset-start
	}
	return v
}

// reinterpret assembles a number, or a vector of them, from other numbers.
func (f Folder) reinterpret(l *layout.Layout, v ir.Value, offset uint64, t ir.Type) ir.Value {
	width := uint64(f.ScalarInfo(t).Bits)
	switch {
	case width == 0 || width%8 != 0 || width > 64 || l.BigEndian():
		return ir.None
	case f.Kind(t) == ir.KindVector:
		return f.compose(t, func(i uint64) ir.Value { return f.Load(l, v, offset+i*width/8, f.Scalar(t)) })
	case f.Info(f.ConstType(v)).NumParts() == 0:
		if n, ok := f.lane(v, 0); ok && n.width%8 == 0 {
			return f.Const(t, n.bits>>(8*offset))
		}
		return ir.None
	case width == 8: // padding
		return ir.None
	}
	var bits uint64
	for i := range width / 8 {
		b, ok := f.Uint(f.Load(l, v, offset+i, ir.I8))
		if !ok {
			return ir.None
		}
		bits |= b << (8 * i)
	}
	return f.Const(t, bits)
}
