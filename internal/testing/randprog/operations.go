package randprog

// This file makes a value of a given type with one instruction. A rule that cannot returns None.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

type rule func(g *generator, t ir.Type) ir.Value

// compute returns a new value of type t.
func (g *generator) compute(t ir.Type) ir.Value {
	rules := []rule{
		(*generator).selected, (*generator).member, (*generator).inserted, (*generator).branched,
		(*generator).looped, (*generator).called, (*generator).viaStack, (*generator).fromTable,
	}
	if kind := g.ScalarInfo(t).Kind; (kind == ir.KindInt || kind == ir.KindFloat) && !g.chance(4) {
		rules = []rule{(*generator).lane, (*generator).shuffled, (*generator).reinterpreted, (*generator).reduced, (*generator).atomic, (*generator).maskedLoad}
		rules = append(rules, slices.Repeat(choose(kind == ir.KindInt,
			[]rule{(*generator).arithmetic, (*generator).compared, (*generator).toInteger, (*generator).integerIntrinsic, (*generator).integerIntrinsic},
			[]rule{(*generator).floatArithmetic, (*generator).toFloat, (*generator).floatIntrinsic, (*generator).floatIntrinsic}), 3)...)
	}
	g.depth++
	defer func() { g.depth-- }()
	for {
		if v := pick(g, rules...)(g, t); v != ir.None {
			g.visible = append(g.visible, v)
			return v
		}
	}
}

func (g *generator) selected(t ir.Type) ir.Value {
	if g.chance(3) {
		return g.Freeze(g.operand(t))
	}
	return g.Select(g.operand(pick(g, ir.I1, g.WithScalar(t, ir.I1))), g.operand(t), g.operand(t))
}

func (g *generator) member(t ir.Type) ir.Value {
	if g.chance(2) {
		return g.Extract(g.operand(g.Array(t, 2)), g.random.IntN(2))
	}
	whole := g.operand(g.Struct(g.anyType(0), g.Array(t, 2)))
	return g.Emit(ir.Inst{Op: ir.OpExtractValue, Type: t}, whole, g.Const(ir.I32, 1), g.Const(ir.I32, g.random.Uint64N(2)))
}

func (g *generator) inserted(t ir.Type) ir.Value {
	info := g.Info(t)
	switch {
	case info.NumParts() == 0:
		return ir.None
	case info.Kind == ir.KindVector:
		return g.Emit(ir.Inst{Op: ir.OpInsertElement, Type: t}, g.operand(t), g.operand(info.Elem), g.below(g.intType(), g.Lanes(t)))
	}
	i := g.random.Uint64N(info.NumParts())
	return g.Insert(g.operand(t), g.operand(info.Part(i)), int(i))
}

func (g *generator) lane(t ir.Type) ir.Value {
	if g.Kind(t) == ir.KindVector {
		return g.inserted(t)
	}
	vector := g.vectorOf(t)
	return g.Emit(ir.Inst{Op: ir.OpExtractElement, Type: t}, g.operand(vector), g.below(g.intType(), g.Lanes(vector)))
}

func (g *generator) shuffled(t ir.Type) ir.Value {
	if g.Kind(t) != ir.KindVector {
		return ir.None
	}
	if g.chance(5) {
		return g.Intrinsic(ir.VectorReverse, t, g.operand(t))
	}
	from, inOrder := pick(g, t, g.vectorOf(g.Scalar(t))), g.chance(3)
	mask := make([]int, g.Lanes(t))
	for i := range mask {
		mask[i] = choose(inOrder, i%(2*g.Lanes(from)), g.random.IntN(2*g.Lanes(from)))
	}
	return g.Shuffle(g.operand(from), g.operand(from), mask...)
}

func (g *generator) reinterpreted(t ir.Type) ir.Value {
	bits, elem := uint32(g.layout.Bits(t)), g.Scalar(g.anyType(0))
	lanes := int(bits / g.width(elem))
	from := choose(lanes == 1 && (g.Plain || g.chance(2)), elem, g.Vector(elem, max(lanes, 1)))
	if bits%g.width(elem) != 0 || lanes > 128 {
		from = g.Int(bits)
	}
	if from == t || g.Plain && (bits%g.width(elem) != 0 || lanes > 16 || lanes > 4 && lanes%8 != 0) {
		return ir.None
	}
	return g.quieted(g.Cast(ir.OpBitCast, g.operand(from), t))
}

func (g *generator) arithmetic(t ir.Type) ir.Value {
	op, x := ir.OpAdd+ir.Op(g.random.IntN(int(ir.OpXor-ir.OpAdd)+1)), g.operand(t)
	switch op {
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return g.Binary(op, x, g.below(t, int(g.width(t))))
	case ir.OpUDiv, ir.OpURem, ir.OpSDiv, ir.OpSRem:
		if !g.divides(t) {
			return ir.None
		}
		return g.Binary(op, x, g.divisor(t))
	}
	return g.Binary(op, x, g.operand(t))
}

// divides reports whether t has a safe divisor, and is divided quickly.
func (g *generator) divides(t ir.Type) bool {
	return g.width(t) > 1 && (g.width(t) <= 32 || g.Lanes(t) <= 2)
}

// divisor returns a number of any size that is neither 0 nor -1.
func (g *generator) divisor(t ir.Type) ir.Value {
	y := g.Binary(ir.OpAShr, g.operand(t), g.below(t, int(g.width(t))))
	return g.Select(g.CompareConst(ir.ULE, g.BinaryConst(ir.OpAdd, y, 1), 1), g.Const(t, 1), y)
}

func (g *generator) floatIn(shape ir.Type) ir.Type {
	return g.WithScalar(shape, pick(g, g.floatTypes()...))
}

// intIn returns integers in the shape of another type, narrow enough for that many lanes.
func (g *generator) intIn(shape ir.Type) ir.Type {
	for {
		if t := g.WithScalar(shape, g.intType()); g.layout.Bits(t) <= maxVectorBits {
			return t
		}
	}
}

// compared gives a comparison, extended to t.
func (g *generator) compared(t ir.Type) ir.Value {
	from, predicate := g.intIn(t), ir.EQ+ir.Predicate(g.random.IntN(int(ir.SLE-ir.EQ)+1))
	if g.chance(3) {
		from, predicate = g.floatIn(t), ir.Predicate(g.random.IntN(int(ir.FTrue)+1))
	}
	x := g.operand(from)
	var result ir.Value
	if predicate <= ir.FTrue && g.chance(2) {
		result = g.Intrinsic(ir.IsFPClass, g.WithScalar(t, ir.I1), x, g.Const(ir.I32, g.random.Uint64N(1<<10)))
	} else {
		result = g.Compare(predicate, x, g.operand(from))
	}
	return g.Cast(pick(g, ir.OpZExt, ir.OpSExt), result, t)
}

func (g *generator) toInteger(t ir.Type) ir.Value {
	if !g.chance(3) {
		return g.Resize(pick(g, ir.OpZExt, ir.OpSExt), g.operand(g.intIn(t)), t)
	}
	return g.Intrinsic(pick(g, ir.FPToSISat, ir.FPToUISat), t, g.operand(g.floatIn(t)))
}

func (g *generator) toFloat(t ir.Type) ir.Value {
	from := g.floatIn(t)
	switch {
	case g.chance(2):
		return g.Cast(pick(g, ir.OpUIToFP, ir.OpSIToFP), g.operand(g.intIn(t)), t)
	case g.width(from) == g.width(t):
		return ir.None
	}
	return g.quieted(g.Cast(choose(g.width(from) < g.width(t), ir.OpFPExt, ir.OpFPTrunc), g.operand(from), t))
}

func (g *generator) floatArithmetic(t ir.Type) ir.Value {
	op := pick(g, ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, choose(g.Portable, ir.OpFAdd, ir.OpFDiv))
	if op == ir.OpFNeg {
		return g.FNeg(g.operand(t))
	}
	return g.quieted(g.Binary(op, g.operand(t), g.operand(t)))
}
