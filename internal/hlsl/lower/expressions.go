package lower

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// placeOf evaluates an expression as far as it can without reading it.
func (l *lowerer) placeOf(e *check.Expr) place {
	switch e.Op {
	case check.Variable:
		return l.variable(l.program.Vars[e.N])
	case check.Field:
		return l.field(l.placeOf(e.X), int(e.N))
	case check.Index:
		p := l.placeOf(e.X)
		return l.index(p, l.value(e.Y))
	case check.Swizzle:
		return l.swizzled(l.placeOf(e.X), e)
	case check.Element:
		return l.element(e)
	case check.Content:
		return l.content(e.X)
	case check.Assign, check.Update:
		p, v := l.assign(e)
		if e.N == 0 && p.kind == inMemory && !p.shared {
			return p
		}
		return l.valuePlace(v, e.Type)
	}
	return l.valuePlace(l.value(e), e.Type)
}

func (l *lowerer) value(e *check.Expr) ir.Value {
	switch e.Op {
	case check.Const:
		if t := scalarType(e.Type.Scalar); e.Type.Scalar.IsFloat() {
			return l.float(t, e.Float())
		}
		return l.Const(scalarType(e.Type.Scalar), e.N)
	case check.Absent:
		return l.newQueries(e.Type)
	case check.Binary, check.Logical, check.Comma:
		return l.chain(e)
	}
	outer := l.token
	l.at(e.At)
	v := l.compute(e)
	l.at(outer)
	return v
}

func (l *lowerer) compute(e *check.Expr) ir.Value {
	switch e.Op {
	case check.Convert:
		if e.Type.Kind == types.KindMatrix && e.X.Type.Kind == types.KindMatrix && e.X.Type.Components > 1 {
			return l.matrixValue(l.matrixOf(e), e.Type)
		}
		return l.convert(l.value(e.X), e.X.Type, e.Type)
	case check.Fill:
		return l.fill(l.value(e.X), e.X.Type, e.Type)
	case check.Compose:
		var buffer [8]item
		s := stream{items: buffer[:0]}
		for x := e.X; x != nil; x = x.Next {
			s.items = append(s.items, item{v: l.value(x), t: x.Type})
		}
		slices.Reverse(s.items)
		return l.take(&s, e.Type)
	case check.Unary:
		return l.unary(e)
	case check.Choose:
		return l.conditional(l.value(e.X), e.Type, func() ir.Value { return l.value(e.Y) }, func() ir.Value { return l.value(e.Y.Next) })
	case check.Select:
		condition, x, y := l.value(e.X), l.value(e.Y), l.value(e.Y.Next)
		return l.byRows(e.Type, func(row func(ir.Value, *types.Type) ir.Value) ir.Value {
			return l.choose(row(condition, e.X.Type), row(x, e.Type), row(y, e.Type))
		})
	case check.Assign, check.Update:
		_, v := l.assign(e)
		return v
	case check.Call:
		return l.call(e)
	case check.Intrinsic:
		return l.intrinsic(e)
	case check.FromHeap:
		return l.fromHeap(e)
	case check.Text:
		l.fail("a string has no value in a shader")
	}
	return l.load(l.placeOf(e))
}

func (l *lowerer) unary(e *check.Expr) ir.Value {
	x := l.value(e.X)
	return l.byRows(e.Type, func(row func(ir.Value, *types.Type) ir.Value) ir.Value {
		switch v := row(x, e.Type); {
		case e.Operator != token.Minus:
			return l.Not(v)
		case e.Type.Scalar.IsFloat():
			return l.FNeg(v)
		default:
			return l.Binary(ir.OpSub, l.Zero(l.TypeOf(v)), v)
		}
	})
}

// chain evaluates operators along their left operands, of which there may be very many.
func (l *lowerer) chain(e *check.Expr) ir.Value {
	var buffer [8]*check.Expr
	spine := buffer[:0]
	for ; e.Op == check.Binary || e.Op == check.Logical || e.Op == check.Comma || e.Op == check.Convert && len(spine) > 0 && e.X.Op == check.Binary; e = e.X {
		spine = append(spine, e)
	}
	outer, v := l.token, l.value(e)
	for _, e := range slices.Backward(spine) {
		switch l.at(e.At); e.Op {
		case check.Comma:
			v = l.value(e.Y)
		case check.Convert:
			v = l.convert(v, e.X.Type, e.Type)
		case check.Logical:
			v = l.logical(e, v)
		default:
			v = l.binary(e.Operator, v, l.value(e.Y), e.X.Type, e.Type)
		}
	}
	l.at(outer)
	return v
}

func (l *lowerer) logical(e *check.Expr, left ir.Value) ir.Value {
	t := l.program.Scalar(types.Bool)
	left = l.component(left, e.Type, 0)
	right := func() ir.Value { return l.component(l.value(e.Y), e.Type, 0) }
	decided := func() ir.Value { return l.Bool(e.Operator == token.OrOr) }
	var v ir.Value
	switch {
	case !left.IsConst() && l.isHarmless(e.Y, new(int)):
		v = l.binary(e.Operator, left, right(), t, t)
	case e.Operator == token.AndAnd:
		v = l.conditional(left, t, right, decided)
	default:
		v = l.conditional(left, t, decided, right)
	}
	return l.convert(v, t, e.Type)
}

// isHarmless reports whether e is small, and may be evaluated where the source would not evaluate it.
func (l *lowerer) isHarmless(e *check.Expr, size *int) bool {
	const most = 12
	if *size++; *size > most {
		return false
	}
	switch e.Op {
	case check.Const:
		return true
	case check.Variable:
		return l.program.Vars[e.N].Storage != check.Shared && l.program.Vars[e.N].Storage != check.Parameter || l.vars[e.N].kind == inValue
	case check.Field, check.Swizzle, check.Convert, check.Unary, check.Content:
		return (e.Op != check.Content || e.X.Type.Is(types.Constants)) && l.isHarmless(e.X, size)
	case check.Binary, check.Logical:
		divides := (e.Operator == token.Slash || e.Operator == token.Percent) && !e.Type.Scalar.IsFloat()
		return !divides && l.isHarmless(e.X, size) && l.isHarmless(e.Y, size)
	}
	return false
}

// conditional evaluates one of two values.
func (l *lowerer) conditional(condition ir.Value, t *types.Type, then, otherwise func() ir.Value) ir.Value {
	switch condition {
	case l.Bool(true):
		return then()
	case l.Bool(false):
		return otherwise()
	}
	sides, join := [...]ir.Block{l.NewBlock(), l.NewBlock()}, l.NewBlock()
	l.CondBr(condition, sides[0], sides[1])
	var incoming [4]ir.Value
	for i, side := range [...]func() ir.Value{then, otherwise} {
		l.enter(sides[i])
		incoming[2*i] = side()
		incoming[2*i+1] = l.Block.Value()
		l.Br(join)
	}
	if l.enter(join); t.Kind == types.KindVoid {
		return ir.None
	}
	return l.Phi(l.typeOf(t), incoming[:]...)
}

// A triple holds one thing for floats, one for signed integers and one for unsigned ones.
type triple[T any] [3]T

func (t triple[T]) of(s types.Scalar) T {
	switch {
	case s.IsFloat():
		return t[0]
	case s.IsUnsigned():
		return t[2]
	}
	return t[1]
}

var operations = [token.Assign]triple[ir.Op]{
	token.Plus: {ir.OpFAdd, ir.OpAdd, ir.OpAdd}, token.Minus: {ir.OpFSub, ir.OpSub, ir.OpSub},
	token.Star: {ir.OpFMul, ir.OpMul, ir.OpMul}, token.Slash: {ir.OpFDiv, ir.OpSDiv, ir.OpUDiv},
	token.Percent: {ir.OpFRem, ir.OpSRem, ir.OpURem},
	token.And:     {0, ir.OpAnd, ir.OpAnd}, token.Or: {0, ir.OpOr, ir.OpOr}, token.Xor: {0, ir.OpXor, ir.OpXor},
	token.AndAnd: {0, 0, ir.OpAnd}, token.OrOr: {0, 0, ir.OpOr},
	token.Shl: {0, ir.OpShl, ir.OpShl}, token.Shr: {0, ir.OpAShr, ir.OpLShr},
}

var comparisons = [token.Plus]triple[ir.Predicate]{
	token.Equal: {ir.FOEQ, ir.EQ, ir.EQ}, token.NotEqual: {ir.FUNE, ir.NE, ir.NE},
	token.Less: {ir.FOLT, ir.SLT, ir.ULT}, token.Greater: {ir.FOGT, ir.SGT, ir.UGT},
	token.LessEqual: {ir.FOLE, ir.SLE, ir.ULE}, token.GreaterEqual: {ir.FOGE, ir.SGE, ir.UGE},
}

// binary applies an operator to two values of type t.
func (l *lowerer) binary(op token.Kind, x, y ir.Value, t, result *types.Type) ir.Value {
	switch {
	case t.Kind == types.KindMatrix:
		return l.build(result, func(i int) ir.Value { return l.binary(op, l.part(x, t, i), l.part(y, t, i), l.partOf(t, i), nil) })
	case op.IsComparison():
		return l.Compare(comparisons[op].of(t.Scalar), x, y)
	case op == token.Shl || op == token.Shr: // HLSL takes the count modulo the width.
		y = l.BinaryConst(ir.OpAnd, y, uint64(t.Scalar.Bits()-1))
	}
	return l.Binary(operations[op].of(t.Scalar), x, y)
}

// assign evaluates the right side first, as dxc does. It returns the place and the expression's value.
func (l *lowerer) assign(e *check.Expr) (place, ir.Value) {
	v := l.value(e.Y)
	p := l.placeOf(e.X)
	if e.Op == check.Assign {
		l.store(p, v)
		return p, v
	}
	old, t := l.load(p), e.Y.Type
	v = l.convert(l.binary(e.Operator, l.convert(old, e.Type, t), v, t, t), t, e.Type)
	if l.store(p, v); e.N == 1 {
		return p, old
	}
	return p, v
}
