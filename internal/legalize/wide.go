package legalize

// This file does arithmetic on integers that are held in limbs of 64 bits. It needs no carry flag
// and no double-width product, since OpenCL drivers do not all link those instructions.

import (
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// lowerWide lowers an icmp or a binary operation.
func (l *legalizer) lowerWide(v ir.Value) ir.Value {
	in, x, y := l.Insts[v], l.Args(v)[0], l.Args(v)[1]
	switch in.Op {
	case ir.OpICmp:
		return l.compareLimbs(in.Predicate(), l.parts(x), l.parts(y))
	case ir.OpAdd, ir.OpSub:
		return l.join(in.Type, l.addLimbs(in.Op, l.parts(x), l.parts(y))...)
	case ir.OpMul:
		return l.join(in.Type, l.multiplyLimbs(l.parts(x), l.parts(y))...)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return l.join(in.Type, l.shiftLimbs(in.Op, l.parts(x), l.parts(y)[0])...)
	case ir.OpUDiv, ir.OpURem:
		quotient, remainder := l.divide(x, y)
		return choose(in.Op == ir.OpUDiv, quotient, remainder)
	}
	signX, signY := l.signMask(x), l.signMask(y)
	quotient, remainder := l.divide(l.negateIf(x, signX), l.negateIf(y, signY))
	if in.Op == ir.OpSDiv {
		return l.negateIf(quotient, l.xor(signX, signY))
	}
	return l.negateIf(remainder, signX)
}

func (l *legalizer) compareLimbs(p ir.Predicate, x, y []ir.Value) ir.Value {
	if p == ir.EQ || p == ir.NE {
		differences := l.Zero(ir.I64)
		for i := range x {
			differences = l.or(differences, l.xor(x[i], y[i]))
		}
		return l.CompareConst(p, differences, 0)
	}
	unsigned, top := choose(p.IsSigned(), p-ir.SGT+ir.UGT, p), len(x)-1
	if p == ir.SLT && l.allZero(y) {
		return l.isNegative(x[top])
	}
	result := l.Compare(unsigned, x[0], y[0])
	for i := 1; i <= top; i++ {
		result = l.Select(l.Compare(ir.EQ, x[i], y[i]), result, l.Compare(choose(i == top, p, unsigned), x[i], y[i]))
	}
	return result
}

// addLimbs adds or subtracts.
func (l *legalizer) addLimbs(op ir.Op, x, y []ir.Value) []ir.Value {
	wrapped := func(before, after ir.Value) ir.Value {
		if op == ir.OpSub {
			before, after = after, before
		}
		return l.Compare(ir.ULT, after, before)
	}
	sum, carry := make([]ir.Value, len(x)), l.Bool(false)
	for i := range x {
		partial := l.Binary(op, x[i], y[i])
		sum[i] = l.Binary(op, partial, l.zext(carry, ir.I64))
		if i < len(x)-1 {
			carry = l.or(wrapped(x[i], partial), wrapped(partial, sum[i]))
		}
	}
	return sum
}

// multiplyLimbs is long multiplication. A product of two limbs plus two more limbs fits two limbs,
// so a carry never overflows.
func (l *legalizer) multiplyLimbs(x, y []ir.Value) []ir.Value {
	product := slices.Repeat([]ir.Value{l.Zero(ir.I64)}, len(x))
	for i := range x {
		carry := l.Zero(ir.I64)
		for j := range len(x) - i {
			low := l.mul(x[i], y[j])
			partial := l.add(low, product[i+j])
			product[i+j] = l.add(partial, carry)
			if i+j < len(x)-1 {
				first, second := l.Compare(ir.ULT, partial, low), l.Compare(ir.ULT, product[i+j], partial)
				carry = l.add(l.highProduct(x[i], y[j]), l.add(l.zext(first, ir.I64), l.zext(second, ir.I64)))
			}
		}
	}
	return product
}

// highProduct returns the upper limb of the product of two limbs, from products of their halves.
func (l *legalizer) highProduct(x, y ir.Value) ir.Value {
	if l.IsZero(x) || l.IsZero(y) {
		return l.Zero(ir.I64)
	}
	const half = limbBits / 2
	low := func(v ir.Value) ir.Value { return l.and(v, l.ones(ir.I64, half)) }
	x0, x1, y0, y1 := low(x), l.lshr(x, half), low(y), l.lshr(y, half)
	middle := l.add(l.mul(x1, y0), l.lshr(l.mul(x0, y0), half))
	other := l.add(l.mul(x0, y1), low(middle))
	return l.add(l.add(l.mul(x1, y1), l.lshr(middle, half)), l.lshr(other, half))
}

// shiftLimbs moves whole limbs by each power of two in turn, and then the bits within them.
func (l *legalizer) shiftLimbs(op ir.Op, x []ir.Value, amount ir.Value) []ir.Value {
	fill := l.Zero(ir.I64)
	if op == ir.OpAShr {
		fill = l.signMask(x[len(x)-1])
	}
	x = slices.Clone(x)
	if op == ir.OpShl {
		slices.Reverse(x) // So that every shift moves limbs towards the first.
	}
	for step := range bits.Len(uint(len(x) - 1)) {
		moves := l.CompareConst(ir.NE, l.BinaryConst(ir.OpAnd, amount, limbBits<<step), 0)
		for i := range x {
			from := fill
			if i+1<<step < len(x) {
				from = x[i+1<<step]
			}
			x[i] = l.Select(moves, from, x[i])
		}
	}
	amount = l.BinaryConst(ir.OpAnd, amount, limbBits-1)
	for i := range x {
		switch {
		case l.IsZero(amount), x[i] == fill && x[min(i+1, len(x)-1)] == fill:
		case i == len(x)-1 || l.IsZero(x[i+1]) && op != ir.OpAShr:
			x[i] = l.Binary(op, x[i], amount)
		case op == ir.OpShl:
			x[i] = l.apply(ir.FShl, x[i], x[i+1], amount)
		default:
			x[i] = l.apply(ir.FShr, x[i+1], x[i], amount)
		}
	}
	if op == ir.OpShl {
		slices.Reverse(x)
	}
	return x
}

// divide is unsigned long division, a bit each round. The dividend leaves at the top of one
// number as the quotient enters at its bottom. The remainder never exceeds the bits taken so far,
// so doubling it cannot overflow.
func (l *legalizer) divide(x, y ir.Value) (quotient, remainder ir.Value) {
	t := l.TypeOf(x)
	width := l.width(t)
	result := l.repeat(l.Const(ir.I32, uint64(width)), []ir.Value{x, l.Zero(t)}, func(_ ir.Value, state []ir.Value) []ir.Value {
		rest := l.or(l.shl(state[1], 1), l.lshr(state[0], width-1))
		fits := l.Compare(ir.UGE, rest, y)
		return []ir.Value{l.or(l.shl(state[0], 1), l.zext(fits, t)), l.Select(fits, l.sub(rest, y), rest)}
	})
	return result[0], result[1]
}

// chunks returns the bits of integers of any width in pieces of a standard one, from the lowest.
// The last is zero-extended.
func (l *legalizer) chunks(x ir.Value, width uint32) []ir.Value {
	t := l.TypeOf(x)
	if width == limbBits && l.isPromoted(t) {
		return l.chunks(l.parts(x)[0], width)
	}
	if width == limbBits && l.isWide(t) {
		return l.parts(x)
	}
	l.checkSize(t)
	var chunks []ir.Value
	for at := uint32(0); at < l.width(t); at += width {
		chunks = append(chunks, l.zext(l.lshr(x, at), l.withWidth(t, width)))
	}
	return chunks
}

// fromChunks undoes chunks. It ignores the bits that do not fit t.
func (l *legalizer) fromChunks(t ir.Type, chunks []ir.Value) ir.Value {
	width := l.width(l.TypeOf(chunks[0]))
	if width == limbBits && l.isPromoted(t) {
		return l.zext(l.fromChunks(l.wider(t), chunks), t)
	}
	if width == limbBits && l.isWide(t) {
		return l.join(t, chunks[:l.width(t)/width]...)
	}
	whole := l.Zero(t)
	for at := uint32(0); at < l.width(t); at += width {
		whole = l.or(whole, l.shl(l.zext(chunks[at/width], t), at))
	}
	return whole
}
