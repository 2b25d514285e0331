package randprog

// This file picks types, constants and operands.

import (
	"math"
	"math/big"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (g *generator) intType() ir.Type {
	if g.Plain || g.chance(3) {
		return pick(g, ir.I8, ir.I16, ir.I32, ir.I64)
	}
	return g.Int(pick[uint32](g, 1, 1, 2, 3, 7, 9, 17, 24, 31, 33, 48, 63, 65, 96, 127, 128, 128, 129, 192, 256))
}

func (g *generator) floatTypes() []ir.Type {
	types := []ir.Type{ir.Float, ir.Double}
	if !g.Portable {
		types = append(types, ir.Half)
	}
	if !g.Plain {
		types = append(types, ir.BFloat)
	}
	return types
}

func (g *generator) lanes() int {
	if g.Plain || g.chance(2) {
		return pick(g, 2, 3, 4, 8, 16)
	}
	return pick(g, 1, 5, 6, 7, 9, 19, 32)
}

// maxVectorBits keeps programs quick.
const maxVectorBits = 1024

// vectorOf returns a vector of any length.
func (g *generator) vectorOf(elem ir.Type) ir.Type {
	for {
		if n := g.lanes(); uint32(n)*g.width(elem) <= maxVectorBits {
			return g.Vector(elem, n)
		}
	}
}

// anyType returns a type with aggregates nested at most so deep.
func (g *generator) anyType(nesting int) ir.Type {
	if nesting > 0 && g.chance(6) {
		n := g.random.IntN(4) + choose(g.Plain, 1, 0)
		if g.chance(2) {
			return g.Array(g.anyType(nesting-1), uint64(n))
		}
		info := ir.TypeInfo{Kind: ir.KindStruct, Packed: g.chance(4)}
		for range n {
			info.Members = append(info.Members, g.anyType(nesting-1))
		}
		return g.Intern(info)
	}
	scalar := g.intType()
	if g.chance(4) {
		scalar = pick(g, g.floatTypes()...)
	}
	if g.chance(3) {
		return g.vectorOf(scalar)
	}
	return scalar
}

// bytes returns noise with long runs of the bytes at which carries and signs change.
func (g *generator) bytes(n int) []byte {
	var bytes []byte
	for len(bytes) < n {
		if g.chance(2) {
			bytes = append(bytes, slices.Repeat([]byte{pick[byte](g, 0, 0xff)}, g.random.IntN(17))...)
			bytes = append(bytes, pick[byte](g, 0, 1, 0x7f, 0x80, 0xff))
		}
		for range g.random.IntN(12) {
			bytes = append(bytes, byte(g.random.Uint32()))
		}
	}
	return bytes[:n]
}

func (g *generator) constant(t ir.Type) ir.Value {
	switch info := g.Info(t); {
	case g.chance(12):
		return g.Zero(t)
	case info.Kind == ir.KindFloat:
		return g.floatConstant(t)
	case info.Kind == ir.KindInt && g.chance(2):
		power := new(big.Int).Lsh(big.NewInt(pick[int64](g, 1, -1)), uint(pick(g, info.Bits-1, g.random.Uint32N(info.Bits))))
		return g.BigConst(t, power.Add(power, big.NewInt(pick[int64](g, -1, 0, 0, 1))))
	case info.Kind == ir.KindInt:
		return g.BigConst(t, new(big.Int).SetBytes(g.bytes(int(info.Bits+7)/8)))
	default:
		parts := make([]ir.Value, info.NumParts())
		for i := range parts {
			parts[i] = g.constant(info.Part(uint64(i)))
		}
		return g.Aggregate(t, parts)
	}
}

// fractionBits holds the length of the fraction of each float.
var fractionBits = [...]uint32{ir.Half: 10, ir.BFloat: 7, ir.Float: 23, ir.Double: 52}

// infinity returns the bits of a float's infinity.
func (g *generator) infinity(t ir.Type) uint64 {
	return math.MaxUint64 >> (65 - g.width(t)) &^ (1<<fractionBits[g.Scalar(t)] - 1)
}

func (g *generator) quietNaN(t ir.Type) ir.Value {
	return g.Const(t, g.infinity(t)|1<<(fractionBits[g.Scalar(t)]-1))
}

// floatConstant favours the ends of the range, ties, and the powers of two at which integers end.
func (g *generator) floatConstant(t ir.Type) ir.Value {
	fraction := fractionBits[t]
	greatest := g.infinity(t) >> fraction
	exponent := min(greatest, pick(g, 0, 1, greatest-1, greatest, greatest/2+pick[uint64](g, 7, 15, 31, 32, 63, 64, 127),
		greatest/2-2+g.random.Uint64N(6), greatest/2-2+g.random.Uint64N(6), greatest/2+g.random.Uint64N(uint64(fraction)+2)))
	digits := pick(g, 0, 1, 1<<fraction-1, g.random.Uint64N(8)<<(fraction-3), g.random.Uint64N(1<<fraction))
	if exponent == greatest && digits != 0 {
		return g.quietNaN(t)
	}
	return g.Const(t, g.random.Uint64N(2)<<(g.width(t)-1)|exponent<<fraction|digits)
}

// operand returns a value of type t: an old one, a constant, or a new one.
func (g *generator) operand(t ir.Type) ir.Value {
	if g.chance(2) {
		for _, i := range g.random.Perm(len(g.visible)) {
			if g.TypeOf(g.visible[i]) == t {
				return g.visible[i]
			}
		}
	}
	switch {
	case g.chance(5):
		return g.constant(t)
	case g.depth < maxDepth && g.chance(3):
		return g.compute(t)
	}
	return g.read(t)
}

// read returns a value that no compiler can know.
func (g *generator) read(t ir.Type) ir.Value {
	switch {
	case g.Info(t).IsAggregate(), g.chance(3), g.ScalarInfo(t).Kind == ir.KindFloat && g.chance(2):
		return g.Select(g.condition(), g.constant(t), g.constant(t))
	case g.ScalarInfo(t).Kind == ir.KindFloat:
		return g.quieted(g.Cast(ir.OpBitCast, g.read(g.WithScalar(t, g.Int(g.width(t)))), t))
	}
	offset := g.random.IntN(inputBytes - 2*maxVectorBits/8)
	return g.Cast(ir.OpTrunc, g.Load(g.wholeBytes(t), g.at(input, offset), ir.AlignOf(8).At(uint64(offset))), t)
}

func (g *generator) condition() ir.Value {
	return g.CompareConst(ir.SLT, g.Load(ir.I8, g.at(input, g.random.IntN(inputBytes)), ir.AlignOf(1)), 0)
}

// below returns an integer of type t that is less than n.
func (g *generator) below(t ir.Type, n int) ir.Value {
	if g.width(t) < 32 {
		n = min(n, 1<<g.width(t)-1)
	}
	if g.chance(2) {
		return g.Const(t, uint64(g.random.IntN(n)))
	}
	return g.Resize(ir.OpZExt, g.BinaryConst(ir.OpURem, g.operand(g.WithScalar(t, ir.I32)), uint64(n)), t)
}

// quieted replaces any NaN with one certain NaN.
func (g *generator) quieted(x ir.Value) ir.Value {
	t := g.TypeOf(x)
	if g.ScalarInfo(t).Kind != ir.KindFloat {
		return x
	}
	return g.Select(g.Compare(ir.FUNO, x, x), g.quietNaN(t), x)
}
