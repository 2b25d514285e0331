package legalize

// This file has the shorthands in which the rules are written, and the control flow that they build.

import (
	"math/big"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) add(x, y ir.Value) ir.Value { return l.Binary(ir.OpAdd, x, y) }
func (l *legalizer) sub(x, y ir.Value) ir.Value { return l.Binary(ir.OpSub, x, y) }
func (l *legalizer) mul(x, y ir.Value) ir.Value { return l.Binary(ir.OpMul, x, y) }
func (l *legalizer) and(x, y ir.Value) ir.Value { return l.Binary(ir.OpAnd, x, y) }
func (l *legalizer) or(x, y ir.Value) ir.Value  { return l.Binary(ir.OpOr, x, y) }
func (l *legalizer) xor(x, y ir.Value) ir.Value { return l.Binary(ir.OpXor, x, y) }

func (l *legalizer) shl(x ir.Value, n uint32) ir.Value { return l.BinaryConst(ir.OpShl, x, uint64(n)) }
func (l *legalizer) lshr(x ir.Value, n uint32) ir.Value {
	return l.BinaryConst(ir.OpLShr, x, uint64(n))
}
func (l *legalizer) ashr(x ir.Value, n uint32) ir.Value {
	return l.BinaryConst(ir.OpAShr, x, uint64(n))
}

func (l *legalizer) negate(x ir.Value) ir.Value     { return l.sub(l.Zero(l.TypeOf(x)), x) }
func (l *legalizer) isNegative(x ir.Value) ir.Value { return l.CompareConst(ir.SLT, x, 0) }

// signMask returns all ones where x is negative, and else zero.
func (l *legalizer) signMask(x ir.Value) ir.Value { return l.ashr(x, l.width(l.TypeOf(x))-1) }

// negateIf negates x where mask is all ones.
func (l *legalizer) negateIf(x, mask ir.Value) ir.Value { return l.sub(l.xor(x, mask), mask) }

// zext and sext give x another width, wider or narrower.
func (l *legalizer) zext(x ir.Value, to ir.Type) ir.Value { return l.Resize(ir.OpZExt, x, to) }
func (l *legalizer) sext(x ir.Value, to ir.Type) ir.Value { return l.Resize(ir.OpSExt, x, to) }

func extension(signed bool) ir.Op { return choose(signed, ir.OpSExt, ir.OpZExt) }

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// ones returns the constant whose lowest n bits are set.
func (l *legalizer) ones(t ir.Type, n uint32) ir.Value {
	if n <= 64 {
		return l.Const(t, 1<<n-1)
	}
	return l.BigConst(t, new(big.Int).Not(new(big.Int).Lsh(big.NewInt(-1), uint(n))))
}

// bounds returns the least and the greatest integer of a width, as constants of type t.
func (l *legalizer) bounds(t ir.Type, width uint32, signed bool) (least, greatest ir.Value) {
	if signed {
		return l.BigConst(t, new(big.Int).Lsh(big.NewInt(-1), uint(width-1))), l.ones(t, width-1)
	}
	return l.Zero(t), l.ones(t, width)
}

// clamp brings x within the integers of a smaller width.
func (l *legalizer) clamp(x ir.Value, width uint32, signed bool) ir.Value {
	least, greatest := l.bounds(l.TypeOf(x), width, signed)
	if signed {
		return l.apply(ir.SMax, l.apply(ir.SMin, x, greatest), least)
	}
	return l.apply(ir.UMin, x, greatest)
}

// apply calls an intrinsic that gives the type of its first argument.
func (l *legalizer) apply(id ir.Intrinsic, args ...ir.Value) ir.Value {
	return l.Intrinsic(id, l.TypeOf(args[0]), args...)
}

// An operation is an instruction or an intrinsic, for tables that hold both.
type operation struct {
	op ir.Op
	id ir.Intrinsic
}

// perform builds o with a result of type t.
func (l *legalizer) perform(o operation, t ir.Type, args ...ir.Value) ir.Value {
	switch {
	case o.id != ir.NotIntrinsic:
		return l.Intrinsic(o.id, t, args...)
	case o.op.IsCast():
		return l.Cast(o.op, args[0], t)
	}
	return l.Binary(o.op, args[0], args[1])
}

// address returns the integer type that is as wide as a pointer.
func (l *legalizer) address(pointer ir.Type) ir.Type {
	return l.withWidth(pointer, uint32(l.layout.PointerBits(l.ScalarInfo(pointer).Space)))
}

// toBits returns the bits of a number, a vector or a pointer as one integer.
func (l *legalizer) toBits(x ir.Value) ir.Value {
	t := l.TypeOf(x)
	if l.ScalarInfo(t).Kind == ir.KindPointer {
		x = l.Cast(ir.OpPtrToInt, x, l.address(t))
	}
	return l.Cast(ir.OpBitCast, x, l.Int(uint32(l.layout.Bits(t))))
}

// fromBits undoes toBits.
func (l *legalizer) fromBits(bits ir.Value, t ir.Type) ir.Value {
	if l.ScalarInfo(t).Kind == ir.KindPointer {
		return l.Cast(ir.OpIntToPtr, l.Cast(ir.OpBitCast, bits, l.address(t)), t)
	}
	return l.Cast(ir.OpBitCast, bits, t)
}

// loop builds a loop that runs at least once. body takes the state, and gives the next state and
// whether to go round again. What it computes may be used after the loop.
func (l *legalizer) loop(state []ir.Value, body func(state []ir.Value) (next []ir.Value, again ir.Value)) []ir.Value {
	before, head := l.Block, l.NewBlock()
	l.Br(head)
	l.Block = head
	carried := mapped(state, func(first ir.Value) ir.Value { return l.placeholder(l.TypeOf(first)) })
	phis := slices.Clone(state)
	for i, first := range state {
		phis[i] = l.Phi(l.TypeOf(first), first, before.Value(), carried[i], head.Value())
	}
	next, again := body(phis)
	for i := range next {
		l.replace(carried[i], next[i])
	}
	for _, phi := range l.Phis(head) {
		l.Args(phi)[3] = l.Block.Value() // The body may have ended in another block.
	}
	after := l.NewBlock()
	l.CondBr(again, head, after)
	l.Block = after
	return next
}

// repeat is loop for a count that is not zero. body also takes the number of the round.
func (l *legalizer) repeat(count ir.Value, state []ir.Value, body func(i ir.Value, state []ir.Value) []ir.Value) []ir.Value {
	return l.loop(append([]ir.Value{l.Zero(l.TypeOf(count))}, state...), func(state []ir.Value) ([]ir.Value, ir.Value) {
		next := body(state[0], state[1:])
		i := l.BinaryConst(ir.OpAdd, state[0], 1)
		return append([]ir.Value{i}, next...), l.Compare(ir.NE, i, count)
	})[1:]
}

// when builds what then does under a condition. It returns then's value or otherwise, unless that is None.
func (l *legalizer) when(condition, otherwise ir.Value, then func() ir.Value) ir.Value {
	if holds, known := l.Uint(condition); known && holds != 0 {
		return then()
	} else if known {
		return otherwise
	}
	before, taken, after := l.Block, l.NewBlock(), l.NewBlock()
	l.CondBr(condition, taken, after)
	l.Block = taken
	result := then()
	l.Br(after)
	taken, l.Block = l.Block, after
	if otherwise == ir.None {
		return ir.None
	}
	return l.Phi(l.TypeOf(otherwise), result, taken.Value(), otherwise, before.Value())
}
