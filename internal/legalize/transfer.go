package legalize

// This file expands memcpy, memmove and memset.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxBlockBytes is the most that one access of an array moves. More takes a loop, since drivers
// unroll such an access.
const maxBlockBytes = 256

// A place is memory, and how it may be accessed.
type place struct {
	pointer ir.Value
	align   ir.Align
	flags   ir.Flags
}

// placeOf returns the memory that argument i of an intrinsic points to.
func placeOf(f *ir.Func, v ir.Value, i int) place {
	p := place{pointer: f.Args(v)[i], align: max(f.Call(v).Attrs.OfParam(i).Align, ir.AlignOf(1))}
	if isTransfer(f.IntrinsicOf(v)) && !f.IsZero(f.Args(v)[3]) {
		p.flags = ir.Volatile
	}
	return p
}

func isTransfer(id ir.Intrinsic) bool { return ir.MemCpy <= id && id <= ir.MemSetInline }

func (l *legalizer) load(t ir.Type, from place) ir.Value {
	return l.Emit(ir.Inst{Op: ir.OpLoad, Type: t, Sub: uint8(from.align), Flags: from.flags}, from.pointer)
}

func (l *legalizer) store(to place, x ir.Value) ir.Value {
	l.Emit(ir.Inst{Op: ir.OpStore, Type: ir.Void, Sub: uint8(to.align), Flags: to.flags}, to.pointer, x)
	return ir.None
}

// element returns element i of an array that starts at p.
func (l *legalizer) element(p place, elem ir.Type, i ir.Value) place {
	if !l.IsZero(i) {
		p.pointer, p.align = l.GEP(elem, p.pointer, i), p.align.At(l.layout.Size(elem))
	}
	return p
}

// unitsOf returns the widest integer in which a length can be moved, and how many of them it is.
// If one access can move them all, block is its type.
func (l *legalizer) unitsOf(length ir.Value, align ir.Align) (unit ir.Type, count ir.Value, block ir.Type) {
	bytes, known := l.Uint(length)
	if !known {
		return ir.I8, length, ir.NoType
	}
	align = min(align.At(bytes), ir.AlignOf(wordBytes)) // A wider unit would need a capability.
	if bytes <= maxBlockBytes {
		block = l.filler(bytes, align)
	}
	return l.Int(uint32(8 * align.Bytes())), l.Const(l.ConstType(length), bytes/align.Bytes()), block
}

// eachIndex builds a loop over the indices below count, which may be zero.
func (l *legalizer) eachIndex(count ir.Value, body func(i ir.Value)) ir.Value {
	return l.when(l.CompareConst(ir.NE, count, 0), ir.None, func() ir.Value {
		l.repeat(count, nil, func(i ir.Value, _ []ir.Value) []ir.Value {
			body(i)
			return nil
		})
		return ir.None
	})
}

// expandTransfer first tries the plain intrinsic, with a length as wide as an address.
func (l *legalizer) expandTransfer(c call) ir.Value {
	length := l.zext(c.args[2], l.address(l.TypeOf(c.args[0])))
	plain := choose(c.id == ir.MemCpyInline, ir.MemCpy, choose(c.id == ir.MemSetInline, ir.MemSet, c.id))
	switch {
	case l.IsZero(length):
		return ir.None
	case plain != c.id || length != c.args[2]:
		again := l.derive(c.v, l.Insts[c.v], c.args[0], c.args[1], length, c.args[3])
		l.Call(again).Intrinsic, l.Call(again).Bundles = plain, nil
		return l.Intercept(again)
	case c.id == ir.MemSet:
		return l.fill(placeOf(l.Func, c.v, 0), c.args[1], length)
	}
	return l.move(placeOf(l.Func, c.v, 0), placeOf(l.Func, c.v, 1), length, c.id == ir.MemMove)
}

// everyByte repeats a byte throughout a word, as a factor.
const everyByte = 0x01010101

// fill sets length bytes to one value.
func (l *legalizer) fill(to place, value, length ir.Value) ir.Value {
	if filled := l.filledBlock(to.align, value, length); filled != ir.None {
		return l.store(to, filled)
	}
	unit, count, block := l.unitsOf(length, to.align)
	pattern := l.BinaryConst(ir.OpMul, l.zext(value, unit), everyByte)
	if block == unit {
		return l.store(to, pattern)
	}
	return l.eachIndex(count, func(i ir.Value) { l.store(l.element(to, unit, i), pattern) })
}

// filledBlock returns the constant that one store can write in place of a memset, or None.
func (l *legalizer) filledBlock(align ir.Align, value, length ir.Value) ir.Value {
	b, known := l.Uint(value)
	switch unit, _, block := l.unitsOf(length, align); {
	case !known || block == ir.NoType:
		return ir.None
	case b == 0:
		return l.Zero(block)
	case block == unit:
		return l.Const(unit, b*everyByte)
	default:
		return l.Aggregate(block, slices.Repeat([]ir.Value{l.Const(unit, b*everyByte)}, int(l.Info(block).Len)))
	}
}

// patchMemSet turns a small memset into a store where it stands, and reports whether it could.
// That spares many large functions from being lowered at all.
func (l *legalizer) patchMemSet(f *ir.Func, v ir.Value) bool {
	if f.IntrinsicOf(v) != ir.MemSet || l.IsZero(f.Args(v)[2]) {
		return false
	}
	to, args := placeOf(f, v, 0), f.Args(v)
	filled := l.filledBlock(to.align, args[1], args[2])
	if filled != ir.None {
		in := &f.Insts[v]
		in.Op, in.Sub, in.Flags, in.Aux = ir.OpStore, uint8(to.align), to.flags, 0
		f.SetArgs(v, to.pointer, filled)
		l.catchUp()
	}
	return filled != ir.None
}

// move copies length bytes: from the end, if they may overlap and move up.
func (l *legalizer) move(to, from place, length ir.Value, overlap bool) ir.Value {
	unit, count, block := l.unitsOf(length, min(to.align, from.align))
	if block != ir.NoType {
		return l.store(to, l.load(block, from))
	}
	backwards := l.Bool(false)
	if overlap {
		backwards = l.isAbove(to.pointer, from.pointer)
	}
	return l.eachIndex(count, func(i ir.Value) {
		if overlap {
			i = l.Select(backwards, l.add(count, l.Not(i)), i)
		}
		l.store(l.element(to, unit, i), l.load(unit, l.element(from, unit, i)))
	})
}

// isAbove compares two addresses. The answer may be any if they point into different memories.
func (l *legalizer) isAbove(x, y ir.Value) ir.Value {
	generic := l.Pointer(l.target.GenericSpace)
	if l.TypeOf(x) == generic && l.canCast(l.TypeOf(y), generic) || l.TypeOf(y) == generic && l.canCast(l.TypeOf(x), generic) {
		x, y = l.Cast(ir.OpAddrSpaceCast, x, generic), l.Cast(ir.OpAddrSpaceCast, y, generic)
	}
	x = l.toBits(x)
	return l.Compare(ir.UGT, x, l.zext(l.toBits(y), l.TypeOf(x)))
}
