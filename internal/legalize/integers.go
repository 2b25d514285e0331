package legalize

// This file expands the intrinsics that compare integers, or that detect or avoid overflow.

import "github.com/spirea-gpu/spirea/internal/ir"

func (l *legalizer) expandAbs(c call) ir.Value { return l.negateIf(c.args[0], l.signMask(c.args[0])) }

func (l *legalizer) expandMinMax(c call) ir.Value {
	order := [...]ir.Predicate{ir.SMin: ir.SLT, ir.SMax: ir.SGT, ir.UMin: ir.ULT, ir.UMax: ir.UGT}[c.id]
	return l.Select(l.Compare(order, c.args[0], c.args[1]), c.args[0], c.args[1])
}

func (l *legalizer) expandThreeWay(c call) ir.Value {
	less := choose(c.id == ir.SCmp, ir.SLT, ir.ULT)
	above := l.zext(l.Compare(less, c.args[1], c.args[0]), c.t)
	return l.Select(l.Compare(less, c.args[0], c.args[1]), l.SignedConst(c.t, -1), above)
}

// arithmetic describes the intrinsics that care whether a result fits.
var arithmetic = [...]struct {
	op                ir.Op
	signed, saturates bool
}{
	ir.SAddSat: {ir.OpAdd, true, true}, ir.UAddSat: {ir.OpAdd, false, true},
	ir.SSubSat: {ir.OpSub, true, true}, ir.USubSat: {ir.OpSub, false, true},
	ir.SShlSat: {ir.OpShl, true, true}, ir.UShlSat: {ir.OpShl, false, true},
	ir.SAddOverflow: {ir.OpAdd, true, false}, ir.UAddOverflow: {ir.OpAdd, false, false},
	ir.SSubOverflow: {ir.OpSub, true, false}, ir.USubOverflow: {ir.OpSub, false, false},
	ir.SMulOverflow: {ir.OpMul, true, false}, ir.UMulOverflow: {ir.OpMul, false, false},
	ir.SMulFix: {ir.OpMul, true, false}, ir.UMulFix: {ir.OpMul, false, false},
	ir.SMulFixSat: {ir.OpMul, true, true}, ir.UMulFixSat: {ir.OpMul, false, true},
	ir.SDivFix: {ir.OpSDiv, true, false}, ir.UDivFix: {ir.OpUDiv, false, false},
	ir.SDivFixSat: {ir.OpSDiv, true, true}, ir.UDivFixSat: {ir.OpUDiv, false, true},
}

// doubled extends both operands to a width that holds their product.
func (l *legalizer) doubled(c call) (x, y ir.Value) {
	t, extend := l.TypeOf(c.args[0]), extension(arithmetic[c.id].signed)
	t = l.withWidth(t, standardWidth(2*l.width(t)))
	return l.Cast(extend, c.args[0], t), l.Cast(extend, c.args[1], t)
}

// checked returns the wrapped result of an operation, and whether it differs from the true one.
func (l *legalizer) checked(c call) (result, overflows ir.Value) {
	x, y, op, signed := c.args[0], c.args[1], arithmetic[c.id].op, arithmetic[c.id].signed
	if op == ir.OpMul {
		wideX, wideY := l.doubled(c)
		product := l.mul(wideX, wideY)
		result = l.zext(product, l.TypeOf(x))
		return result, l.Compare(ir.NE, l.Cast(extension(signed), result, l.TypeOf(product)), product)
	}
	switch result = l.Binary(op, x, y); {
	case op == ir.OpShl:
		return result, l.Compare(ir.NE, l.Binary(choose(signed, ir.OpAShr, ir.OpLShr), result, y), x)
	case !signed && op == ir.OpAdd:
		return result, l.Compare(ir.ULT, result, x)
	case !signed:
		return result, l.Compare(ir.ULT, x, y)
	}
	// The sign has changed, though the signs of the operands rule that out.
	return result, l.isNegative(l.and(l.xor(result, x), l.xor(y, choose(op == ir.OpAdd, result, x))))
}

func (l *legalizer) expandOverflow(c call) ir.Value {
	result, overflows := l.checked(c)
	return l.Compose(c.t, result, overflows)
}

func (l *legalizer) expandSaturating(c call) ir.Value {
	result, overflows := l.checked(c)
	least, limit := l.bounds(c.t, l.width(c.t), arithmetic[c.id].signed)
	if arithmetic[c.id].signed {
		limit = l.xor(limit, l.signMask(c.args[0])) // An overflow is on the side of the first operand.
	} else if c.id == ir.USubSat {
		limit = least
	}
	return l.Select(overflows, limit, result)
}

// expandFixedPoint rounds down, as LLVM's own expansion does.
func (l *legalizer) expandFixedPoint(c call) ir.Value {
	kind, scale := arithmetic[c.id], uint32(l.Bits(c.args[2]))
	x, y := l.doubled(c)
	var result ir.Value
	if kind.op == ir.OpMul {
		result = l.BinaryConst(choose(kind.signed, ir.OpAShr, ir.OpLShr), l.mul(x, y), uint64(scale))
	} else {
		x = l.shl(x, scale)
		result = l.Binary(kind.op, x, y)
	}
	if kind.op == ir.OpSDiv {
		roundedUp := l.and(l.Compare(ir.NE, l.mul(result, y), x), l.isNegative(l.xor(x, y)))
		result = l.sub(result, l.zext(roundedUp, l.TypeOf(result)))
	}
	if kind.saturates {
		result = l.clamp(result, l.width(c.t), kind.signed)
	}
	return l.zext(result, c.t)
}
