package dxil

// Accesses to raw, structured and constant buffers. Package logical gives each a row and an offset
// in it, or in a raw buffer only an offset.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A spot is where an access to a buffer starts.
type spot struct {
	*resource
	handle      ir.Value
	row, offset ir.Value
}

// at returns the two coordinates of what is some bytes further on.
func (l *lowerer) at(s spot, bytes uint64) (ir.Value, ir.Value) {
	offset := l.BinaryConst(ir.OpAdd, s.offset, bytes)
	if s.kind == rawBuffer {
		return offset, l.Undef(ir.I32)
	}
	return s.row, offset
}

func (l *lowerer) accessResource(a *access) []ir.Value {
	args := l.old.Args(a.root)
	var s spot
	if s.resource, s.handle = l.handle(args[0]); s.kind.isTyped() {
		return l.resourceAtomic(a, s, l.coordinates(nil, s.resource, args[1], 3))
	}
	s.row, s.offset = l.scalar(a.path[0]), l.scalar(a.path[len(a.path)-1])
	switch {
	case s.kind == constantBuffer, s.kind == textureBuffer:
		return l.each(len(a.leaves), func(i int) ir.Value { return l.loadConstant(s, a.leaves[i]) })
	case a.isAtomic():
		first, second := l.at(s, 0)
		return l.resourceAtomic(a, s, []ir.Value{first, second, l.Undef(ir.I32)})
	}
	loaded := l.newList(len(a.leaves))[:0]
	for start, end := 0, 0; start < len(a.leaves); start = end {
		first := a.leaves[start]
		unit := l.unitOf(first.t)
		size, each := uint64(l.Info(first.t).Bits/8), int(l.Info(first.t).Bits/l.Info(unit).Bits)
		for end < len(a.leaves) && (end-start)*each < 4 && a.leaves[end] == (leaf{first.t, first.offset + uint64(end-start)*size}) {
			end++
		}
		if a.Op == ir.OpStore {
			l.storeUnits(s, first.offset, l.reinterpret(a.operands[0][start:end], unit))
		} else {
			loaded = append(loaded, l.reinterpret(l.loadUnits(s, first.offset, unit, (end-start)*each), first.t)...)
		}
	}
	return loaded
}

// unitOf returns the type as which a scalar moves to and from a buffer.
func (l *lowerer) unitOf(t ir.Type) ir.Type {
	const wideFrom = 3 // the shader model
	switch bits := l.Info(t).Bits; {
	case bits < 16:
		diag.Errorf(l.Pos, "Direct3D cannot access %s in a buffer", l.TypeString(t)).WithRemedy("use 16 bits or more").Raise()
	case bits == 64 && l.Model < wideFrom:
		return ir.I32
	}
	return t
}

func (l *lowerer) hasRawAccess() bool { return l.Model >= int(operations[opRawLoad].model) }

func (l *lowerer) loadUnits(s spot, bytes uint64, t ir.Type, n int) []ir.Value {
	first, second := l.at(s, bytes)
	if !l.hasRawAccess() {
		return l.members(l.op(opBufferLoad, t, s.handle, first, second), n)
	}
	return l.members(l.op(opRawLoad, t, s.handle, first, second, l.octet(1<<n-1), l.word(l.alignOf(t).Bytes())), n)
}

func (l *lowerer) storeUnits(s spot, bytes uint64, units []ir.Value) {
	t := l.TypeOf(units[0])
	first, second := l.at(s, bytes)
	args := append(l.padded([]ir.Value{s.handle, first, second}, units, t, 4), l.octet(1<<len(units)-1))
	if l.hasRawAccess() {
		l.op(opRawStore, t, append(args, l.word(l.alignOf(t).Bytes()))...)
	} else {
		l.op(opBufferStore, t, args...)
	}
}

// padded appends some values, and then undef of type t until there are n.
func (l *lowerer) padded(args, values []ir.Value, t ir.Type, n int) []ir.Value {
	args = append(slices.Grow(args, n), values...)
	for range n - len(values) {
		args = append(args, l.Undef(t))
	}
	return args
}

func (l *lowerer) loadConstant(s spot, scalar leaf) ir.Value {
	l.unitOf(scalar.t)
	offset, size := l.BinaryConst(ir.OpAdd, s.offset, scalar.offset), l.alignOf(scalar.t).Bytes()
	if n, ok := l.Uint(offset); ok && n%size != 0 {
		diag.Fail(l.Pos, "a %s in a constant buffer must be at a multiple of %d bytes", l.TypeString(scalar.t), size)
	}
	row := l.Binary(ir.OpAdd, s.row, l.BinaryConst(ir.OpUDiv, offset, rowBytes))
	lane := l.BinaryConst(ir.OpUDiv, l.BinaryConst(ir.OpAnd, offset, rowBytes-1), size)
	if s.kind == textureBuffer {
		return l.choose(lane, l.reinterpret(l.members(l.op(opBufferLoad, ir.I32, s.handle, row, l.Undef(ir.I32)), 4), scalar.t))
	}
	loaded := l.op(opCbufferLoad, scalar.t, s.handle, row)
	if lane.IsConst() {
		return l.Extract(loaded, int(l.Bits(lane)))
	}
	return l.choose(lane, l.members(loaded, int(rowBytes/size)))
}

func (l *lowerer) resourceAtomic(a *access, s spot, at []ir.Value) []ir.Value {
	t := l.Int(l.Info(a.leaves[0].t).Bits)
	if s.class != writable || s.kind.isTyped() && l.Kind(s.content) != ir.KindInt && (s.content != ir.Float || a.Atomic().Op != ir.RMWXchg) {
		diag.Fail(l.Pos, "an atomic needs groupshared memory, a writable buffer, or a writable texture of one integer")
	}
	if t == ir.I64 {
		if s.atomics64 = true; s.kind.isTyped() {
			l.flags |= typedAtomics64
		}
	}
	return l.atomic(a, t, func(op ir.RMWOp, v ir.Value) ir.Value {
		code, _ := atomicCode(op)
		if op == ir.RMWSub {
			v = l.Binary(ir.OpSub, l.Zero(t), v)
		}
		return l.op(opAtomicUpdate, t, s.handle, l.word(code), at[0], at[1], at[2], v)
	}, func(expected, v ir.Value) ir.Value {
		return l.op(opAtomicCompare, t, s.handle, at[0], at[1], at[2], expected, v)
	})
}

func (l *lowerer) updateCounter(c *call) []ir.Value {
	r, handle := l.handle(c.old[0])
	step, _ := l.Sint(c.old[1])
	switch {
	case r.kind != structuredBuffer || r.class != writable || step != 1 && step != -1:
		diag.Fail(l.Pos, "only a writable structured buffer has a counter, which moves by 1 or -1")
	case r.step == -step:
		diag.Fail(l.Pos, "Direct3D lets a shader increment or decrement the counter of %s, but not both", r.name)
	}
	r.step = step
	return l.list(l.op(opUpdateCounter, ir.NoType, handle, l.SignedConst(ir.I8, step)))
}
