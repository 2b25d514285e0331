package legalize

// This file expands the intrinsics whose rounding LLVM leaves open. They keep their fast-math flags.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// inexactly builds one operation with the fast-math flags of a call, and more. The flags must not
// reach what the operation is lowered to, whose steps may have to be exact.
func (l *legalizer) inexactly(c call, more ir.Flags, o operation, t ir.Type, args ...ir.Value) ir.Value {
	in := ir.Inst{Op: o.op, Type: t, Flags: l.Insts[c.v].Flags | more}
	if o.id != ir.NotIntrinsic {
		in.Op, in.Aux = ir.OpIntrinsic, l.AddCall(ir.Call{Intrinsic: o.id})
	}
	return l.Emit(in, args...)
}

func (l *legalizer) expandFMulAdd(c call) ir.Value {
	product := l.inexactly(c, ir.Contract, operation{op: ir.OpFMul}, c.t, c.args[0], c.args[1])
	return l.inexactly(c, ir.Contract, operation{op: ir.OpFAdd}, c.t, product, c.args[2])
}

// expandPowI squares and multiplies.
func (l *legalizer) expandPowI(c call) ir.Value {
	x, n := c.args[0], c.args[1]
	counts := l.TypeOf(n)
	if l.width(counts) < 32 {
		return l.inexactly(c, 0, operation{id: ir.PowI}, c.t, x, l.sext(n, l.WithScalar(counts, ir.I32)))
	}
	one, n := l.real(c.t, 1), l.Freeze(n)
	power := l.loop([]ir.Value{one, x, l.apply(ir.Abs, n, l.Bool(false))}, func(state []ir.Value) ([]ir.Value, ir.Value) {
		product, square, left := state[0], state[1], state[2]
		product = l.Select(l.zext(left, l.WithScalar(counts, ir.I1)), l.Binary(ir.OpFMul, product, square), product)
		left = l.lshr(left, 1)
		again := l.CompareConst(ir.NE, left, 0)
		if l.Kind(counts) == ir.KindVector {
			again = l.Intrinsic(ir.ReduceOr, ir.I1, again)
		}
		return []ir.Value{product, l.Binary(ir.OpFMul, square, square), left}, again
	})[0]
	return l.Select(l.isNegative(n), l.Binary(ir.OpFDiv, one, power), power)
}

func (l *legalizer) expandExp10(c call) ir.Value {
	return l.inexactly(c, 0, operation{id: ir.Pow}, c.t, l.real(c.t, 10), c.args[0])
}

func (l *legalizer) expandLog10(c call) ir.Value {
	return l.Binary(ir.OpFMul, l.inexactly(c, 0, operation{id: ir.Log2}, c.t, c.args[0]), l.real(c.t, math.Ln2/math.Ln10))
}

func (l *legalizer) expandSinCos(c call) ir.Value {
	x := c.args[0]
	t := l.TypeOf(x)
	return l.Compose(c.t, l.inexactly(c, 0, operation{id: ir.Sin}, t, x), l.inexactly(c, 0, operation{id: ir.Cos}, t, x))
}

// expandSinCosPi reduces the argument exactly, so that both results are sines of at most a quarter turn.
func (l *legalizer) expandSinCosPi(c call) ir.Value {
	x := c.args[0]
	t := l.TypeOf(x)
	sinPi := func(y ir.Value) ir.Value { return l.apply(ir.Sin, l.Binary(ir.OpFMul, y, l.real(t, math.Pi))) }
	turns := l.apply(ir.RoundEven, l.Binary(ir.OpFMul, x, l.real(t, 0.5)))
	reduced := l.Binary(ir.OpFSub, x, l.Binary(ir.OpFAdd, turns, turns))
	size := l.apply(ir.FAbs, reduced)
	sine := sinPi(l.apply(ir.MinNum, size, l.Binary(ir.OpFSub, l.real(t, 1), size)))
	sine = l.apply(ir.CopySign, sine, l.Select(l.Compare(ir.FOEQ, sine, l.Zero(t)), x, reduced))
	return l.Compose(c.t, sine, sinPi(l.Binary(ir.OpFSub, l.real(t, 0.5), size)))
}
