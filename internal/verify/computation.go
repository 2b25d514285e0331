package verify

// The type rules of the operations that only compute, in instructions and in constant expressions.

import "github.com/spirea-gpu/spirea/internal/ir"

func (c *checker) computation(in *ir.Inst, args []ir.Value, types []ir.Type) {
	switch op := in.Op; {
	case op.IsBinary():
		k := integer
		if op >= ir.OpFAdd {
			k = float
		}
		if t := in.Type; types[0] != t || types[1] != t || !c.shape(t).is(k) {
			c.failBinary(in, types, k)
		}
	case op.IsCast():
		if !c.castFits(op, types[0], in.Type) {
			c.fail("%v cannot convert %s to %s", op, c.TypeString(types[0]), c.TypeString(in.Type))
		}
	default:
		c.expect("the result", in.Type, c.result(in, args, types))
	}
}

func (c *checker) failBinary(in *ir.Inst, types []ir.Type, k class) {
	c.expect("the second operand", types[1], types[0])
	c.need("each operand of "+in.Op.String(), types[0], k)
	c.mismatch("the result", in.Type, types[0])
}

// result checks the operands, and returns the type that they give the result.
func (c *checker) result(in *ir.Inst, args []ir.Value, types []ir.Type) ir.Type {
	switch in.Op {
	case ir.OpGEP:
		return c.address(in, args, types)
	case ir.OpICmp, ir.OpFCmp:
		return c.comparison(in, types)
	case ir.OpSelect:
		if s := c.need("a select", types[1], sized); types[0] != ir.I1 && !c.isShapedLike(types[0], ir.I1, s) {
			c.mismatch("the condition", types[0], c.WithScalar(types[1], ir.I1))
		}
		c.expect("the second choice", types[2], types[1])
		return types[1]
	case ir.OpFNeg:
		c.need("the operand of fneg", types[0], float)
	case ir.OpFreeze:
		c.need("the operand of freeze", types[0], sized)
	case ir.OpExtractElement:
		c.needScalar("the index", types[1], integer)
		return c.needVector("the first operand", types[0])
	case ir.OpInsertElement:
		c.needScalar("the index", types[2], integer)
		c.expect("the inserted element", types[1], c.needVector("the first operand", types[0]))
	case ir.OpShuffleVector:
		return c.shuffle(in, args[2], types)
	case ir.OpExtractValue:
		return c.member(types[0], args[1:])
	case ir.OpInsertValue:
		c.expect("the inserted value", types[1], c.member(types[0], args[2:]))
	}
	return types[0]
}

// shaped returns scalar with the lanes of s. It tries the likely answer first, which spares a search.
func (c *checker) shaped(likely, scalar ir.Type, s shape) ir.Type {
	switch {
	case s.lanes == 0:
		return scalar
	case c.isShapedLike(likely, scalar, s):
		return likely
	}
	return c.Vector(scalar, int(s.lanes))
}

func (c *checker) comparison(in *ir.Inst, types []ir.Type) ir.Type {
	k, known := float, in.Predicate() <= ir.FTrue
	if in.Op == ir.OpICmp {
		k, known = integer|pointer, ir.EQ <= in.Predicate() && in.Predicate() <= ir.SLE
	}
	if !known {
		c.fail("%v has no predicate number %d", in.Op, in.Sub)
	}
	c.expect("the second operand", types[1], types[0])
	return c.shaped(in.Type, ir.I1, c.need("each operand of this comparison", types[0], k))
}

func (c *checker) shuffle(in *ir.Inst, mask ir.Value, types []ir.Type) ir.Type {
	elem := c.needVector("the first operand", types[0])
	c.expect("the second operand", types[1], types[0])
	c.expect("an element of the mask", c.needVector("the mask", types[2]), ir.I32)
	if !mask.IsConst() || c.ConstKind(mask) == ir.ConstExpr {
		c.fail("the mask of shufflevector must be a constant")
	}
	limit := 2 * uint64(c.shape(types[0]).lanes)
	for _, lane := range c.Operands(mask) {
		if n, ok := c.Uint(lane); ok && n >= limit || !ok && !c.IsUndef(lane) {
			c.fail("each element of the mask must be poison or a number below %d", limit)
		}
	}
	return c.shaped(in.Type, elem, c.shape(types[2]))
}

// member returns the type that the indices of extractvalue or insertvalue lead to.
func (c *checker) member(t ir.Type, indices []ir.Value) ir.Type {
	c.need("the first operand", t, sized)
	for _, index := range indices {
		info := c.Info(t)
		if n, ok := c.Uint(index); !ok || !info.IsAggregate() || n >= info.NumParts() {
			c.fail("%s has no member with the index %d", c.TypeString(t), n)
		} else {
			t = info.Part(n)
		}
	}
	return t
}

// address checks a getelementptr.
func (c *checker) address(in *ir.Inst, args []ir.Value, types []ir.Type) ir.Type {
	s, t := c.need("the base of getelementptr", types[0], pointer), in.ElemType()
	c.need("what getelementptr steps over", t, sized)
	scalarBase := s.lanes == 0
	for i := 1; i < len(args); i++ {
		if lanes := c.need("an index", types[i], integer).lanes; s.lanes == 0 {
			s.lanes = lanes
		} else if lanes != 0 && lanes != s.lanes {
			c.fail("the vectors in a getelementptr must be of one length")
		}
		if i > 1 {
			t = c.step(t, args[i], types[i])
		}
	}
	if scalarBase {
		return c.shaped(in.Type, types[0], s)
	}
	return types[0]
}

func (c *checker) step(t ir.Type, index ir.Value, indexType ir.Type) ir.Type {
	switch info := c.Info(t); info.Kind {
	case ir.KindArray, ir.KindVector:
		return info.Elem
	case ir.KindStruct:
		if indexType != ir.I32 {
			index = c.SplatOf(index)
		}
		n, ok := c.Uint(index)
		if !ok || c.shape(indexType).bits != 32 {
			c.fail("an index into %s must be an i32 constant", c.TypeString(t))
		}
		if n >= uint64(len(info.Members)) {
			c.fail("%s has no member with the index %d", c.TypeString(t), n)
		}
		return info.Members[n]
	}
	c.fail("getelementptr has too many indices: %s has no elements", c.TypeString(t))
	return ir.NoType
}

// A castRule gives the classes that a conversion joins, and how the width must change.
type castRule struct {
	from, to class
	growth   int8 // 1 for wider, -1 for narrower, 0 for any
}

var castRules = [...]castRule{
	ir.OpTrunc: {integer, integer, -1}, ir.OpZExt: {integer, integer, 1}, ir.OpSExt: {integer, integer, 1},
	ir.OpFPToUI: {float, integer, 0}, ir.OpFPToSI: {float, integer, 0},
	ir.OpUIToFP: {integer, float, 0}, ir.OpSIToFP: {integer, float, 0},
	ir.OpFPTrunc: {float, float, -1}, ir.OpFPExt: {float, float, 1},
	ir.OpPtrToInt: {pointer, integer, 0}, ir.OpIntToPtr: {integer, pointer, 0}, ir.OpAddrSpaceCast: {pointer, pointer, 0},
}

func (c *checker) castFits(op ir.Op, from, to ir.Type) bool {
	x, y := c.shape(from), c.shape(to)
	switch {
	case op == ir.OpBitCast && x.is(pointer):
		return c.Scalar(from) == c.Scalar(to) && max(x.lanes, 1) == max(y.lanes, 1)
	case op == ir.OpBitCast:
		return x.is(integer|float) && y.is(integer|float) && x.width() == y.width() || from == to && x.is(data)
	case op == ir.OpAddrSpaceCast && from == to:
		return false
	}
	rule := castRules[op]
	return x.is(rule.from) && y.is(rule.to) && x.lanes == y.lanes &&
		(rule.growth <= 0 || x.bits < y.bits) && (rule.growth >= 0 || x.bits > y.bits)
}
