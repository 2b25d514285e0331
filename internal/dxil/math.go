package dxil

// Arithmetic that takes several operations.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *lowerer) real(t ir.Type, x float64) ir.Value { return l.Const(t, fold.FloatBits(t, x)) }

// valueOf returns a constant float.
func (l *lowerer) valueOf(v ir.Value) float64 {
	if v = l.Cast(ir.OpFPExt, v, ir.Double); !v.IsConst() {
		return math.NaN()
	}
	return math.Float64frombits(l.Bits(v))
}

func (l *lowerer) add(x, y ir.Value) ir.Value { return l.Binary(ir.OpFAdd, x, y) }
func (l *lowerer) sub(x, y ir.Value) ir.Value { return l.Binary(ir.OpFSub, x, y) }
func (l *lowerer) mul(x, y ir.Value) ir.Value { return l.Binary(ir.OpFMul, x, y) }
func (l *lowerer) div(x, y ir.Value) ir.Value { return l.Binary(ir.OpFDiv, x, y) }

// like returns a number of the type of v.
func (l *lowerer) like(v ir.Value, x float64) ir.Value { return l.real(l.TypeOf(v), x) }

func (l *lowerer) negate(x ir.Value) ir.Value { return l.sub(l.like(x, math.Copysign(0, -1)), x) }

func (l *lowerer) abs(c *call, x []ir.Value) ir.Value {
	return l.apply(c.op, x[0], l.Binary(ir.OpSub, l.Zero(l.TypeOf(x[0])), x[0]))
}

// countBits relies on the searches giving all ones when they find no bit.
func (l *lowerer) countBits(c *call, x []ir.Value) ir.Value {
	n, t := l.apply(c.op, x[0]), l.TypeOf(x[0])
	if c.op != opCountBits {
		n = l.apply(opUMin, n, l.word(uint64(l.Info(t).Bits)))
	}
	return l.Resize(ir.OpZExt, n, t)
}

// highestBit counts from the lowest bit, where the operation counts from the highest.
func (l *lowerer) highestBit(c *call, x []ir.Value) ir.Value {
	n, last := l.apply(c.op, x[0]), l.word(uint64(l.Info(l.TypeOf(x[0])).Bits-1))
	return l.Select(l.CompareConst(ir.EQ, n, math.MaxUint32), n, l.Binary(ir.OpSub, last, n))
}

// clamp relies on each minimum following its maximum among the opcodes.
func (l *lowerer) clamp(c *call, x []ir.Value) ir.Value {
	return l.apply(c.op+1, l.apply(c.op, x[0], x[1]), x[2])
}

func (l *lowerer) packedDot(c *call, x []ir.Value) ir.Value { return l.apply(c.op, x[2], x[0], x[1]) }

func (l *lowerer) exp(_ *call, x []ir.Value) ir.Value {
	return l.apply(opExp2, l.mul(x[0], l.like(x[0], math.Log2E)))
}

func (l *lowerer) log2(x ir.Value) ir.Value {
	return l.direct(&call{form: &form{op: opLog2}, old: l.list(x)}, l.list(x))
}

func (l *lowerer) log(_ *call, x []ir.Value) ir.Value {
	return l.mul(l.log2(x[0]), l.like(x[0], math.Ln2))
}

func (l *lowerer) pow(_ *call, x []ir.Value) ir.Value {
	if x[1] == l.like(x[1], 2) { // As dxc does, which shaders that square a negative number count on.
		return l.mul(x[0], x[0])
	}
	return l.apply(opExp2, l.mul(l.log2(x[0]), x[1]))
}

func (l *lowerer) atan2(_ *call, v []ir.Value) ir.Value {
	y, x := v[0], v[1]
	zero := l.like(x, 0)
	below := l.Compare(ir.FOLT, y, zero)
	turn := func(angle float64) ir.Value { return l.Select(below, l.like(x, -angle), l.like(x, angle)) }
	angle := l.apply(opAtan, l.div(y, x))
	angle = l.Select(l.Compare(ir.FOLT, x, zero), l.add(angle, turn(math.Pi)), angle)
	return l.Select(l.Compare(ir.FOEQ, x, zero), l.Select(l.Compare(ir.FOEQ, y, zero), y, turn(math.Pi/2)), angle)
}

// classify looks at the bits of what is no float, since drivers may assume that it is finite.
func (l *lowerer) classify(c *call, x []ir.Value) ir.Value {
	size, infinity := x[0], uint64(0x7C00)
	switch l.TypeOf(size) {
	case ir.Float:
		return l.apply(c.op, size)
	case ir.Half:
		size = l.BinaryConst(ir.OpAnd, l.Cast(ir.OpBitCast, size, ir.I16), math.MaxInt16)
	default:
		words := l.reinterpret(x, ir.I32)
		size, infinity = l.Binary(ir.OpOr, l.BinaryConst(ir.OpAnd, words[1], math.MaxInt32), l.apply(opUMin, words[0], l.word(1))), 0x7FF00000
	}
	return l.CompareConst([...]ir.Predicate{ir.UGT, ir.EQ, ir.ULT}[c.op-opIsNaN], size, infinity)
}

func (l *lowerer) lerp(_ *call, x []ir.Value) ir.Value {
	return l.add(x[0], l.mul(x[2], l.sub(x[1], x[0])))
}

func (l *lowerer) step(_ *call, x []ir.Value) ir.Value {
	return l.Select(l.Compare(ir.FOLT, x[1], x[0]), l.like(x[0], 0), l.like(x[0], 1))
}

func (l *lowerer) smoothStep(_ *call, x []ir.Value) ir.Value {
	s := l.apply(opSaturate, l.div(l.sub(x[2], x[0]), l.sub(x[1], x[0])))
	return l.mul(l.mul(s, s), l.sub(l.like(s, 3), l.add(s, s)))
}

func (l *lowerer) width(_ *call, x []ir.Value) ir.Value {
	return l.add(l.apply(opFAbs, l.apply(opCoarseX, x[0])), l.apply(opFAbs, l.apply(opCoarseY, x[0])))
}

func (l *lowerer) packHalves(c *call) []ir.Value {
	x := l.leading(c.old[0], 2)
	return l.list(l.Binary(ir.OpOr, l.apply(opToHalfBits, x[0]), l.BinaryConst(ir.OpShl, l.halfBits(x[1]), 16)))
}

func (l *lowerer) halfBits(x ir.Value) ir.Value {
	if l.IsZero(x) {
		return l.word(0)
	}
	return l.apply(opToHalfBits, x)
}

func (l *lowerer) unpackHalves(c *call) []ir.Value {
	x := l.scalar(c.old[0])
	return l.each(l.Lanes(c.t), func(i int) ir.Value { return l.apply(opFromHalfBits, l.BinaryConst(ir.OpLShr, x, uint64(i%2*16))) })
}

func (l *lowerer) vote(c *call) []ir.Value {
	var result ir.Value
	for i, x := range l.scalars(c.old[0]) {
		if l.Kind(l.TypeOf(x)) == ir.KindFloat {
			x = l.CompareConst(ir.FUNE, x, 0)
		}
		if x = l.convert(x, ir.I1); i > 0 {
			x = l.Binary(ir.Op(c.mode[0]), result, x)
		}
		result = x
	}
	return l.list(result)
}

func (l *lowerer) dot(x, y []ir.Value) ir.Value {
	if n := len(x); 2 <= n && n <= 4 && l.TypeOf(x[0]) != ir.Double {
		return l.apply(opDot2+opcode(n-2), append(append(l.newList(2 * n)[:0], x...), y...)...)
	}
	total := l.mul(x[0], y[0])
	for i := 1; i < len(x); i++ {
		total = l.add(total, l.mul(x[i], y[i]))
	}
	return total
}

func (l *lowerer) dotProduct(c *call) []ir.Value {
	return l.list(l.dot(l.scalars(c.old[0]), l.scalars(c.old[1])))
}

func (l *lowerer) cross(c *call) []ir.Value {
	if l.Lanes(c.t) != 3 {
		diag.Fail(l.Pos, "a cross product takes vectors of 3")
	}
	x, y := l.scalars(c.old[0]), l.scalars(c.old[1])
	return l.each(3, func(i int) ir.Value { return l.sub(l.mul(x[(i+1)%3], y[(i+2)%3]), l.mul(x[(i+2)%3], y[(i+1)%3])) })
}

// distance is that from the origin if there is one argument.
func (l *lowerer) distance(c *call) []ir.Value {
	x := l.scalars(c.old[0])
	if len(c.old) > 1 {
		from, to := x, l.scalars(c.old[1])
		x = l.each(len(x), func(i int) ir.Value { return l.sub(from[i], to[i]) })
	}
	if len(x) == 1 {
		return l.list(l.apply(opFAbs, x[0]))
	}
	return l.list(l.apply(opSqrt, l.dot(x, x)))
}

func (l *lowerer) normalize(c *call) []ir.Value {
	x := l.scalars(c.old[0])
	scale := l.apply(opRsqrt, l.dot(x, x))
	return l.each(len(x), func(i int) ir.Value { return l.mul(x[i], scale) })
}

func (l *lowerer) faceForward(c *call) []ir.Value {
	n := l.scalars(c.old[0])
	faces := l.CompareConst(ir.FOLT, l.dot(l.scalars(c.old[1]), l.scalars(c.old[2])), 0)
	return l.each(len(n), func(i int) ir.Value { return l.Select(faces, n[i], l.negate(n[i])) })
}

func (l *lowerer) reflect(c *call) []ir.Value {
	ray, n := l.scalars(c.old[0]), l.scalars(c.old[1])
	d := l.dot(ray, n)
	return l.each(len(n), func(i int) ir.Value { return l.sub(ray[i], l.mul(l.add(d, d), n[i])) })
}

func (l *lowerer) refract(c *call) []ir.Value {
	ray, n, eta := l.scalars(c.old[0]), l.scalars(c.old[1]), l.scalar(c.old[2])
	if t := l.Scalar(c.t); l.Info(t).Bits < l.Info(l.TypeOf(eta)).Bits {
		eta = l.Cast(ir.OpFPTrunc, eta, t)
	} else {
		eta = l.Cast(ir.OpFPExt, eta, t)
	}
	d, one := l.dot(ray, n), l.like(eta, 1)
	k := l.sub(one, l.mul(l.mul(eta, eta), l.sub(one, l.mul(d, d))))
	passes, bend := l.CompareConst(ir.FOGE, k, 0), l.add(l.mul(eta, d), l.apply(opSqrt, k))
	return l.each(len(n), func(i int) ir.Value {
		return l.Select(passes, l.sub(l.mul(eta, ray[i]), l.mul(bend, n[i])), l.like(eta, 0))
	})
}
