package legalize

// This file expands the intrinsics that count or move bits. Other widths are brought to 32 bits,
// where a target is likeliest to have the instruction.

import (
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// chunkWidth returns the width of the pieces in which to work on an integer that is not 32 bits wide.
func chunkWidth(width uint32) uint32 { return choose[uint32](width <= 32 || width == 64, 32, 64) }

// stripes returns the constant in which runs of n set bits and n clear bits alternate, from the lowest.
func (l *legalizer) stripes(t ir.Type, n uint32) ir.Value { return l.Const(t, ^uint64(0)/(1<<n+1)) }

func (l *legalizer) expandCtpop(c call) ir.Value {
	x, width := c.args[0], l.width(c.t)
	if width != 32 {
		sum := l.Zero(l.withWidth(c.t, chunkWidth(width)))
		for _, chunk := range l.chunks(x, chunkWidth(width)) {
			sum = l.add(sum, l.apply(ir.Ctpop, chunk))
		}
		return l.fitting(sum, c.t)
	}
	for n := uint32(1); n < 8; n *= 2 { // Each run of 2n bits comes to hold its own count.
		x = l.add(l.and(x, l.stripes(c.t, n)), l.and(l.lshr(x, n), l.stripes(c.t, n)))
	}
	return l.lshr(l.BinaryConst(ir.OpMul, x, 0x01010101), 24)
}

// fitting is zext for a number that is known to fit t.
func (l *legalizer) fitting(x ir.Value, t ir.Type) ir.Value {
	if l.isPromoted(t) {
		return l.join(t, l.zext(x, l.wider(t)))
	}
	return l.zext(x, t)
}

// expandCountZeros gives the width for zero, whether or not it may give poison.
func (l *legalizer) expandCountZeros(c call) ir.Value {
	x, width := c.args[0], l.width(c.t)
	switch {
	case width == 32 && c.id == ir.Cttz:
		return l.apply(ir.Ctpop, l.and(l.Not(x), l.BinaryConst(ir.OpSub, x, 1)))
	case width == 32:
		for n := uint32(1); n < width; n *= 2 {
			x = l.or(x, l.lshr(x, n))
		}
		return l.apply(ir.Ctpop, l.Not(x))
	}
	step := chunkWidth(width)
	chunks := l.chunks(x, step)
	t := l.TypeOf(chunks[0])
	count := l.Const(t, uint64(width))
	for i := range chunks { // The last chunk that is not zero decides.
		before := int64(width) - int64(i+1)*int64(step) // bits; negative where the top chunk is padded
		if c.id == ir.Cttz {
			i = len(chunks) - 1 - i
			before = int64(i) * int64(step)
		}
		within := l.add(l.apply(c.id, chunks[i], l.Bool(false)), l.SignedConst(t, before))
		count = l.Select(l.CompareConst(ir.EQ, chunks[i], 0), count, within)
	}
	return l.fitting(count, c.t)
}

// expandReverse swaps ever longer runs, starting from bits or from bytes.
func (l *legalizer) expandReverse(c call) ir.Value {
	x, width := c.args[0], l.width(c.t)
	if !isStandard(width) {
		padded := l.withWidth(c.t, standardWidth(width))
		chunks := mapped(l.chunks(x, min(l.width(padded), limbBits)), func(chunk ir.Value) ir.Value { return l.apply(c.id, chunk) })
		slices.Reverse(chunks)
		return l.fitting(l.lshr(l.fromChunks(padded, chunks), l.width(padded)-width), c.t)
	}
	for n := choose[uint32](c.id == ir.BSwap, 8, 1); n < width/2; n *= 2 {
		x = l.or(l.shl(l.and(x, l.stripes(c.t, n)), n), l.and(l.lshr(x, n), l.stripes(c.t, n)))
	}
	return l.apply(ir.FShl, x, x, l.Const(c.t, uint64(width/2)))
}

func (l *legalizer) expandFunnelShift(c call) ir.Value {
	high, low, amount, width := c.args[0], c.args[1], c.args[2], l.width(c.t)
	if c.id == ir.FShr && high == low && isStandard(width) {
		return l.apply(ir.FShl, high, low, l.negate(amount))
	}
	if n, known := l.Uint(l.SplatOf(amount)); known || width == 1 {
		left := uint32(n % uint64(width))
		if left == 0 {
			return choose(c.id == ir.FShl, high, low)
		}
		left = choose(c.id == ir.FShl, left, width-left)
		return l.or(l.shl(high, left), l.lshr(low, width-left))
	}
	if bits.OnesCount32(width) == 1 {
		amount = l.BinaryConst(ir.OpAnd, amount, uint64(width-1))
	} else {
		amount = l.BinaryConst(ir.OpURem, amount, uint64(width))
	}
	// The other operand moves in two steps, since a shift by the whole width would be poison.
	rest := l.sub(l.Const(c.t, uint64(width-1)), amount)
	if c.id == ir.FShl {
		return l.or(l.Binary(ir.OpShl, high, amount), l.Binary(ir.OpLShr, l.lshr(low, 1), rest))
	}
	return l.or(l.Binary(ir.OpShl, l.shl(high, 1), rest), l.Binary(ir.OpLShr, low, amount))
}

func (l *legalizer) expandCarrylessProduct(c call) ir.Value {
	if l.width(c.t) == 1 {
		return l.and(c.args[0], c.args[1])
	}
	rounds := l.Const(ir.I32, uint64(l.width(c.t)))
	return l.repeat(rounds, []ir.Value{l.Zero(c.t), c.args[1]}, func(_ ir.Value, state []ir.Value) []ir.Value {
		return []ir.Value{l.xor(l.shl(state[0], 1), l.and(c.args[0], l.signMask(state[1]))), l.shl(state[1], 1)}
	})[0]
}
