package emulate

// Integer dot products and bit fields.

import "github.com/spirea-gpu/spirea/internal/ir"

func dotProduct(c *call) ir.Value {
	accumulates := c.named("acc_sat", "AccSat")
	if len(c.args) < 2 || c.Kind(c.result) != ir.KindInt || !c.isInteger(c.TypeOf(c.args[0])) || c.TypeOf(c.args[0]) != c.TypeOf(c.args[1]) ||
		accumulates && (len(c.args) < 3 || c.TypeOf(c.args[2]) != c.result) {
		return ir.None
	}
	var widened [2]ir.Value
	unsigned := c.unsignedFactors()
	for i, x := range c.args[:2] {
		if c.TypeOf(x) == ir.I32 {
			x = c.Cast(ir.OpBitCast, x, c.Vector(ir.I8, 4))
		}
		extend := ir.OpSExt
		if unsigned[i] {
			extend = ir.OpZExt
		}
		widened[i] = c.Resize(extend, x, c.WithScalar(c.TypeOf(x), c.result))
	}
	sum := c.Intrinsic(ir.ReduceAdd, c.result, c.Binary(ir.OpMul, widened[0], widened[1]))
	switch {
	case !accumulates:
		return sum
	case unsigned[0] && unsigned[1]:
		return c.Intrinsic(ir.UAddSat, c.result, sum, c.args[2])
	}
	return c.Intrinsic(ir.SAddSat, c.result, sum, c.args[2])
}

func (c *call) unsignedFactors() [2]bool {
	if c.named("__spirv_", "packed") {
		return [2]bool{c.named("_UDot", "packed_u"), c.named("UDot", "_su_", "_uu_")}
	}
	return [2]bool{c.builtin.Param(0).IsUnsigned(), c.builtin.Param(1).IsUnsigned()}
}

// A field is the offset and the count of a bit field, in the type of the result. A shift by the
// whole width is poison, so an empty field is chosen apart.
type field struct {
	offset, unused ir.Value // unused is the width less the count
	isEmpty        ir.Value
}

func (c *call) fieldOf(offset, count ir.Value) field {
	amount := func(n ir.Value) ir.Value { return c.Broadcast(c.Resize(ir.OpZExt, n, c.Scalar(c.result)), c.result) }
	width := c.Const(c.result, uint64(c.ScalarInfo(c.result).Bits))
	return field{amount(offset), c.Binary(ir.OpSub, width, amount(count)), c.CompareConst(ir.EQ, count, 0)}
}

func insertField(c *call) ir.Value {
	if !c.takes(4, 2) || !c.isInteger(c.result) {
		return ir.None
	}
	base, f := c.args[0], c.fieldOf(c.args[2], c.args[3])
	mask := c.Binary(ir.OpShl, c.Binary(ir.OpLShr, c.SignedConst(c.result, -1), f.unused), f.offset)
	changes := c.Binary(ir.OpAnd, c.Binary(ir.OpXor, base, c.Binary(ir.OpShl, c.args[1], f.offset)), mask)
	return c.Select(f.isEmpty, base, c.Binary(ir.OpXor, base, changes))
}

func extractField(c *call) ir.Value {
	if !c.takes(3, 1) || !c.isInteger(c.result) {
		return ir.None
	}
	f, shift := c.fieldOf(c.args[1], c.args[2]), ir.OpLShr
	if c.named("_signed", "SExtract") {
		shift = ir.OpAShr
	}
	top := c.Binary(ir.OpShl, c.args[0], c.Binary(ir.OpSub, f.unused, f.offset))
	return c.Select(f.isEmpty, c.Zero(c.result), c.Binary(shift, top, f.unused))
}

func reverseBits(c *call) ir.Value {
	if !c.takes(1, 1) || !c.isInteger(c.result) {
		return ir.None
	}
	return c.Intrinsic(ir.BitReverse, c.result, c.args[0])
}
