package legalize

// This file expands memcpy, memmove and memset, and the accesses that a mask controls.

import "github.com/spirea-gpu/spirea/internal/ir"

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
func (l *legalizer) placeOf(c call, i int) place {
	p := place{pointer: c.args[i], align: max(l.Call(c.v).Attrs.OfParam(i).Align, ir.AlignOf(1))}
	if isTransfer(c.id) && !l.IsZero(c.args[3]) {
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
	return l.Int(uint32(8 * align.Bytes())), l.Const(l.TypeOf(length), bytes/align.Bytes()), block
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
		return l.fill(l.placeOf(c, 0), c.args[1], length)
	}
	return l.move(l.placeOf(c, 0), l.placeOf(c, 1), length, c.id == ir.MemMove)
}

// fill sets length bytes to one value.
func (l *legalizer) fill(to place, value, length ir.Value) ir.Value {
	const everyByte = 0x01010101
	unit, count, block := l.unitsOf(length, to.align)
	pattern := l.BinaryConst(ir.OpMul, l.zext(value, unit), everyByte)
	switch {
	case block == unit:
		return l.store(to, pattern)
	case block != ir.NoType && l.IsZero(pattern):
		return l.store(to, l.Zero(block))
	case block != ir.NoType && pattern.IsConst():
		return l.store(to, l.Aggregate(block, mapped(make([]ir.Value, l.Info(block).Len), func(ir.Value) ir.Value { return pattern })))
	}
	return l.eachIndex(count, func(i ir.Value) { l.store(l.element(to, unit, i), pattern) })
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

// eachActiveLane calls access with the place of each lane of a masked access of type t, whose
// pointer is argument i and whose mask follows that.
func (l *legalizer) eachActiveLane(c call, t ir.Type, i int, access func(lane int, active ir.Value, at place)) {
	l.carrier(t) // Refuses a huge length.
	start, elem := l.placeOf(c, i), l.Scalar(t)
	taken := l.Zero(ir.I32)
	for lane := range l.Lanes(t) {
		active, at := l.Extract(c.args[i+1], lane), start
		switch c.id {
		case ir.MaskedGather, ir.MaskedScatter:
			at.pointer, at.align = l.Extract(start.pointer, lane), l.alignOf(l.Call(c.v).Attrs.OfParam(i).Align, elem)
		case ir.MaskedLoad, ir.MaskedStore:
			at = l.element(start, elem, l.Const(ir.I32, uint64(lane)))
		default:
			at, taken = l.element(start, elem, taken), l.add(taken, l.zext(active, ir.I32))
		}
		access(lane, active, at)
	}
}

func (l *legalizer) expandMaskedLoad(c call) ir.Value {
	var lanes []ir.Value
	l.eachActiveLane(c, c.t, 0, func(lane int, active ir.Value, at place) {
		lanes = append(lanes, l.when(active, l.Extract(c.args[2], lane), func() ir.Value { return l.load(l.Scalar(c.t), at) }))
	})
	return l.vectorOf(c.t, lanes)
}

func (l *legalizer) expandMaskedStore(c call) ir.Value {
	l.eachActiveLane(c, l.TypeOf(c.args[0]), 1, func(lane int, active ir.Value, at place) {
		l.when(active, ir.None, func() ir.Value { return l.store(at, l.Extract(c.args[0], lane)) })
	})
	return ir.None
}

// expandPtrMask steps from the pointer, so that the result keeps its origin.
func (l *legalizer) expandPtrMask(c call) ir.Value {
	address := l.Cast(ir.OpPtrToInt, c.args[0], l.TypeOf(c.args[1]))
	return l.GEP(ir.I8, c.args[0], l.sub(l.and(address, c.args[1]), address))
}

func (l *legalizer) expandStructuredGEP(c call) ir.Value {
	return l.GEP(l.Call(c.v).Attrs.OfParam(0).Type, c.args[0], append([]ir.Value{l.Zero(ir.I32)}, c.args[1:]...)...)
}

func (l *legalizer) expandStructuredAlloca(c call) ir.Value {
	t := l.Call(c.v).Attrs.OfResult().Type
	return l.Emit(ir.Inst{Op: ir.OpAlloca, Type: c.t, Sub: uint8(l.layout.Align(t)), Aux: uint32(t)}, l.Const(ir.I32, 1))
}
