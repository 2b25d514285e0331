// The intrinsics that count, reinterpret and pack bits.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

var bitRows = [...]intrinsic{
	{name: "countbits", signature: "u* I*", expand: countBits},
	{name: "reversebits", signature: "I* I*", ids: ids{ir.BitReverse}},
	{name: "firstbitlow", signature: "u* I*", ids: ids{ir.FirstBitLow}},
	{name: "firstbithigh", signature: "u* I*", ids: ids{0, ir.FirstBitSHigh, ir.FirstBitUHigh}},

	{name: "asint", signature: "i* W*", expand: reinterpret},
	{name: "asuint", signature: "u* W*", expand: reinterpret},
	{name: "asuint", signature: "v d* >u* >u*", expand: splitDouble},
	{name: "asfloat", signature: "f* W*", expand: reinterpret},
	{name: "asint16", signature: "s* H*", expand: reinterpret},
	{name: "asuint16", signature: "w* H*", expand: reinterpret},
	{name: "asfloat16", signature: "h* H*", expand: reinterpret},
	{name: "asdouble", signature: "d* u* u*", expand: joinDouble},
	{name: "f16tof32", signature: "f* u*", expand: unpackHalf},
	{name: "f32tof16", signature: "u* f*", expand: packHalf},

	{name: "dot4add_i8packed", signature: "i u u i", ids: ids{ir.SDot4Add}, model: 4},
	{name: "dot4add_u8packed", signature: "u u u u", ids: ids{ir.UDot4Add}, model: 4},
	{name: "pack_s8", signature: "u I4", expand: pack, model: 6},
	{name: "pack_u8", signature: "u I4", expand: pack, model: 6},
	{name: "pack_clamp_s8", signature: "u I4", expand: pack, n: 127, model: 6},
	{name: "pack_clamp_u8", signature: "u I4", expand: pack, n: 255, model: 6},
	{name: "unpack_s8s16", signature: "s4 u", expand: unpack, model: 6},
	{name: "unpack_u8u16", signature: "w4 u", expand: unpack, model: 6},
	{name: "unpack_s8s32", signature: "i4 u", expand: unpack, model: 6},
	{name: "unpack_u8u32", signature: "u4 u", expand: unpack, model: 6},
	{name: "msad4", signature: "u4 u u2 u4", expand: maskedDifferences},
	{name: "AddUint64", signature: "u~ u~ u~", expand: addPairs},
}

func countBits(c *call) ir.Value {
	return c.Resize(ir.OpZExt, c.same(ir.Ctpop, c.args[0]), c.typeOf(c.t))
}

func reinterpret(c *call) ir.Value { return c.Cast(ir.OpBitCast, c.args[0], c.typeOf(c.t)) }

// splitDouble and joinDouble go through a pair of words, so that they need no 64-bit integers.
func splitDouble(c *call) ir.Value {
	var high [4]ir.Value
	n := 0
	c.args[1] = c.eachLane(c.args[0], func(lane ir.Value) ir.Value {
		words := c.Cast(ir.OpBitCast, lane, c.Vector(ir.I32, 2))
		high[n], n = c.extract(words, 1), n+1
		return c.extract(words, 0)
	})
	c.args[2] = c.vectorOf(high[:n]...)
	return ir.None
}

func joinDouble(c *call) ir.Value {
	return c.build(c.t, func(i int) ir.Value {
		return c.Cast(ir.OpBitCast, c.vectorOf(c.extract(c.args[0], i), c.extract(c.args[1], i)), ir.Double)
	})
}

func unpackHalf(c *call) ir.Value {
	return c.eachLane(c.args[0], func(lane ir.Value) ir.Value {
		return c.extract(c.op(ir.UnpackHalf2x16, c.Vector(ir.Float, 2), lane), 0)
	})
}

func packHalf(c *call) ir.Value {
	return c.eachLane(c.args[0], func(lane ir.Value) ir.Value { return c.op(ir.PackHalf2x16, ir.I32, c.vectorOf(lane, c.like(lane, 0))) })
}

func (l *lowerer) words(a, b, c, d int) ir.Value {
	return l.vectorOf(l.i32(a), l.i32(b), l.i32(c), l.i32(d))
}

// pack clamps to the 256 values up to the row's number, if it has one.
func pack(c *call) ir.Value {
	x := c.Resize(ir.OpSExt, c.args[0], c.Vector(ir.I32, 4))
	if t, most := c.TypeOf(x), int64(c.row.n); most != 0 {
		x = c.same(ir.SClamp, x, c.SignedConst(t, most-255), c.SignedConst(t, most))
	}
	x = c.Binary(ir.OpShl, c.BinaryConst(ir.OpAnd, x, 0xFF), c.words(0, 8, 16, 24))
	return c.Binary(ir.OpOr, c.Binary(ir.OpOr, c.extract(x, 0), c.extract(x, 1)), c.Binary(ir.OpOr, c.extract(x, 2), c.extract(x, 3)))
}

func (l *lowerer) octets(word ir.Value, down ir.Op) ir.Value {
	return l.BinaryConst(down, l.Binary(ir.OpShl, l.splat(word, 4), l.words(24, 16, 8, 0)), 24)
}

func unpack(c *call) ir.Value {
	return c.rescale(c.octets(c.args[0], triple[ir.Op]{0, ir.OpAShr, ir.OpLShr}.of(c.t.Scalar)), types.Uint, c.t.Scalar)
}

// maskedDifferences sums, for four windows of eight bytes, their distances from the reference's bytes that are not zero.
func maskedDifferences(c *call) ir.Value {
	reference, total := c.octets(c.args[0], ir.OpLShr), c.args[2]
	low, high := c.octets(c.extract(c.args[1], 0), ir.OpLShr), c.octets(c.extract(c.args[1], 1), ir.OpLShr)
	for i := range 4 {
		wanted := c.shuffle(reference, i, i, i, i)
		distance := c.same(ir.Abs, c.difference(wanted, c.Shuffle(low, high, i, i+1, i+2, i+3)), c.Bool(false))
		total = c.sum(total, c.Select(c.CompareConst(ir.EQ, wanted, 0), c.Zero(c.TypeOf(total)), distance))
	}
	return total
}

// addPairs adds numbers of 64 bits that are each two lanes.
func addPairs(c *call) ir.Value {
	if c.t.Components%2 != 0 {
		c.fail("AddUint64 takes uint2 or uint4, not %s", c.t)
	}
	total := c.sum(c.args[0], c.args[1])
	carries := c.toStored(c.Compare(ir.ULT, total, c.args[0]))
	n := c.t.Components
	return c.sum(total, c.Shuffle(carries, c.Zero(c.TypeOf(total)), []int{n, 0, n, 2}[:n]...))
}
