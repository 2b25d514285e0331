package legalize

// This file builds the atomic accesses that a target lacks from compare-exchange on 32 or 64 bits.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// wordBytes is the size of the smallest access that every target makes atomically.
const wordBytes = 4

func (l *legalizer) lowerAtomic(v ir.Value) ir.Value {
	in, args := l.Insts[v], l.Args(v)
	t := in.Type
	if in.Op != ir.OpLoad {
		t = l.TypeOf(args[1])
	}
	width := l.layout.Bits(t)
	isInteger := l.Kind(t) == ir.KindInt
	switch {
	case width > limbBits || !isStandard(uint32(width)):
	case in.Op == ir.OpAtomicRMW && (isInteger || in.Atomic().Op != ir.RMWXchg):
		return l.updateInLoop(v, t)
	case !isInteger:
		return l.atomicOnBits(v, t)
	case width >= 8*wordBytes:
	case in.Op == ir.OpLoad:
		word, shift := l.wordAround(v, t)
		return l.zext(l.Binary(ir.OpLShr, l.atomicLike(v, ir.OpLoad, in.Atomic(), ir.I32, word), shift), t)
	case in.Op == ir.OpStore:
		return l.atomicLike(v, ir.OpAtomicRMW, ir.Atomic{Ordering: max(in.Atomic().Ordering, ir.Monotonic)}, t, args...)
	default:
		return l.exchangeInWord(v, t)
	}
	diag.Errorf(in.Pos, "the target has no atomic access of type %s", l.TypeString(t)).
		WithRemedy("use atomics of 32 bits, or of 64 where the target has them").Raise()
	return ir.None
}

// atomicLike builds an access of a value of type t, with the scope, volatility and metadata of v.
func (l *legalizer) atomicLike(v ir.Value, op ir.Op, atomic ir.Atomic, t ir.Type, args ...ir.Value) ir.Value {
	in := l.Insts[v]
	atomic.Scope = in.Atomic().Scope
	in.Op, in.Type, in.Aux = op, t, atomic.Aux()
	in.Sub, in.Flags = max(in.Sub, uint8(ir.AlignOf(l.layout.StoreSize(t)))), in.Flags&ir.Volatile
	switch op {
	case ir.OpStore:
		in.Type = ir.Void
	case ir.OpCmpXchg:
		in.Type = l.Struct(t, ir.I1)
	}
	return l.Intercept(l.derive(v, in, args...))
}

// atomicOnBits repeats an access that only moves a value, on an integer with its bits.
func (l *legalizer) atomicOnBits(v ir.Value, t ir.Type) ir.Value {
	in, args := l.Insts[v], l.Args(v)
	args = append([]ir.Value{args[0]}, mapped(args[1:], l.toBits)...)
	result := l.atomicLike(v, in.Op, in.Atomic(), l.Int(uint32(l.layout.Bits(t))), args...)
	switch in.Op {
	case ir.OpStore:
		return ir.None
	case ir.OpCmpXchg:
		return l.Compose(in.Type, l.fromBits(l.Extract(result, 0), t), l.Extract(result, 1))
	}
	return l.fromBits(result, t)
}

// updateInLoop tries an atomicrmw until no other thread comes between. It compares bits, since a NaN equals nothing.
func (l *legalizer) updateInLoop(v ir.Value, t ir.Type) ir.Value {
	atomic, pointer, operand := l.Insts[v].Atomic(), l.Args(v)[0], l.Args(v)[1]
	bits := l.Int(uint32(l.layout.Bits(t)))
	first := l.atomicLike(v, ir.OpLoad, ir.Atomic{Ordering: ir.Monotonic}, bits, pointer)
	var old ir.Value
	l.loop([]ir.Value{first}, func(seen []ir.Value) ([]ir.Value, ir.Value) {
		old = l.fromBits(seen[0], t)
		updated := l.toBits(l.update(atomic.Op, old, operand))
		result := l.atomicLike(v, ir.OpCmpXchg, ir.Atomic{Ordering: atomic.Ordering, Failure: ir.Monotonic}, bits, pointer, seen[0], updated)
		return []ir.Value{l.Extract(result, 0)}, l.Not(l.Extract(result, 1))
	})
	return old
}

// updates holds the operations of atomicrmw that are one instruction or intrinsic.
var updates = [len(ir.RMWNames)]operation{
	ir.RMWAdd: {op: ir.OpAdd}, ir.RMWSub: {op: ir.OpSub}, ir.RMWUSubSat: {id: ir.USubSat},
	ir.RMWAnd: {op: ir.OpAnd}, ir.RMWOr: {op: ir.OpOr}, ir.RMWXor: {op: ir.OpXor},
	ir.RMWMax: {id: ir.SMax}, ir.RMWMin: {id: ir.SMin}, ir.RMWUMax: {id: ir.UMax}, ir.RMWUMin: {id: ir.UMin},
	ir.RMWFAdd: {op: ir.OpFAdd}, ir.RMWFSub: {op: ir.OpFSub},
	ir.RMWFMax: {id: ir.MaxNum}, ir.RMWFMin: {id: ir.MinNum},
	ir.RMWFMaximum: {id: ir.Maximum}, ir.RMWFMinimum: {id: ir.Minimum},
	ir.RMWFMaximumNum: {id: ir.MaximumNum}, ir.RMWFMinimumNum: {id: ir.MinimumNum},
}

// update returns what an atomicrmw stores when it finds old.
func (l *legalizer) update(op ir.RMWOp, old, operand ir.Value) ir.Value {
	t := l.TypeOf(old)
	switch op {
	case ir.RMWXchg:
		return operand
	case ir.RMWNand:
		return l.Not(l.and(old, operand))
	case ir.RMWUIncWrap:
		return l.Select(l.Compare(ir.UGE, old, operand), l.Zero(t), l.BinaryConst(ir.OpAdd, old, 1))
	case ir.RMWUDecWrap:
		return l.apply(ir.UMin, l.BinaryConst(ir.OpSub, old, 1), operand) // Zero wraps to the greatest number.
	case ir.RMWUSubCond:
		return l.Select(l.Compare(ir.UGE, old, operand), l.sub(old, operand), old)
	}
	return l.perform(updates[op], t, old, operand)
}

// wordAround returns the word that holds what a narrow access touches, and the bit where that starts.
func (l *legalizer) wordAround(v ir.Value, t ir.Type) (word, shift ir.Value) {
	pointer := l.Args(v)[0]
	if l.alignOf(l.Insts[v].Align(), t).Bytes() >= wordBytes {
		return pointer, l.Zero(ir.I32)
	}
	offset := l.BinaryConst(ir.OpAnd, l.toBits(pointer), wordBytes-1)
	return l.GEP(ir.I8, pointer, l.negate(offset)), l.shl(l.zext(offset, ir.I32), 3)
}

// exchangeInWord does a narrow cmpxchg on its word, again whenever the rest of the word has changed.
func (l *legalizer) exchangeInWord(v ir.Value, t ir.Type) ir.Value {
	in, args := l.Insts[v], l.Args(v)
	word, shift := l.wordAround(v, t)
	position := func(x ir.Value) ir.Value { return l.Binary(ir.OpShl, l.zext(x, ir.I32), shift) }
	expected, wanted, others := position(args[1]), position(args[2]), l.Not(position(l.SignedConst(t, -1)))
	first := l.atomicLike(v, ir.OpLoad, ir.Atomic{Ordering: ir.Monotonic}, ir.I32, word)
	var result, found ir.Value
	l.loop([]ir.Value{l.and(first, others)}, func(rest []ir.Value) ([]ir.Value, ir.Value) {
		result = l.atomicLike(v, ir.OpCmpXchg, in.Atomic(), ir.I32, word, l.or(rest[0], expected), l.or(rest[0], wanted))
		found = l.Extract(result, 0)
		seen := l.and(found, others)
		return []ir.Value{seen}, l.Compare(ir.NE, seen, rest[0])
	})
	return l.Compose(in.Type, l.zext(l.Binary(ir.OpLShr, found, shift), t), l.Extract(result, 1))
}
