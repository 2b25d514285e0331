// Operators, which apply to each component.

package check

import (
	"cmp"
	"math"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

func (c *checker) needNumeric(at token.Index, x *Expr) {
	if !x.Type.IsNumeric() {
		c.Fail(at, "'%s' cannot be applied to %s", c.TextAt(at), x.Type)
	}
}

// arithmetic returns the type in which an operator computes, given that of its operands.
func (c *checker) arithmetic(at token.Index, op token.Kind, s types.Scalar) types.Scalar {
	switch {
	case s.IsFloat() && (op == token.Tilde || token.And <= op && op <= token.Shr):
		c.Fail(at, "'%s' needs integers, not %s", c.TextAt(at), s.Concrete())
	case s == types.Bool && op != token.Equal && op != token.NotEqual:
		return types.Int
	}
	return s
}

func (c *checker) unary(e *syntax.Expr) *Expr {
	x := c.value(e.X)
	c.needNumeric(e.At, x)
	scalar := types.Bool
	if e.Op != token.Not {
		scalar = c.arithmetic(e.At, e.Op, x.Type.Scalar)
	}
	if e.Op == token.Increment || e.Op == token.Decrement {
		if x.Type.Scalar == types.Bool || x.Type.Kind == types.KindEnum {
			c.Fail(e.At, "'%s' cannot be applied to %s", e.Op, x.Type)
		}
		one := c.cast(c.constant(e.At, c.Scalar(types.Int), 1), c.Numeric(scalar, x.Type.Shape))
		update := c.node(Update, e.At, x.Type, c.written(x), one)
		if update.Operator = e.Op - token.Increment + token.Plus; e.Kind == syntax.Postfix {
			update.N = 1
		}
		return update
	}
	x = c.cast(x, c.Numeric(scalar, x.Type.Shape))
	switch {
	case e.Op == token.Plus:
		return c.node(Convert, e.At, x.Type, x, nil).orConst()
	case x.Op == Const:
		return c.foldUnary(e.At, e.Op, x)
	}
	result := c.node(Unary, e.At, x.Type, x, nil)
	result.Operator = e.Op
	return result
}

// orConst returns the operand of a conversion that changes nothing, if that is a constant.
func (e *Expr) orConst() *Expr {
	if e.X.Op == Const {
		return e.X
	}
	return e
}

// chain checks binary operators along their left operands, of which there may be very many.
func (c *checker) chain(e *syntax.Expr) *Expr {
	if e.Op.IsAssignment() {
		return c.assignment(e)
	}
	var buffer [16]*syntax.Expr
	spine := buffer[:0]
	for ; e.Kind == syntax.Binary && !e.Op.IsAssignment(); e = e.X {
		spine = append(spine, e)
	}
	x := c.value(e)
	for i := len(spine) - 1; i >= 0; i-- {
		x = c.binary(spine[i].At, spine[i].Op, x, c.value(spine[i].Y))
	}
	return x
}

func (c *checker) binary(at token.Index, op token.Kind, x, y *Expr) *Expr {
	switch {
	case op == token.Comma:
		return c.node(Comma, at, y.Type, x, y)
	case x.Type.Kind == types.KindStruct, y.Type.Kind == types.KindStruct:
		return c.overloaded(at, op.String(), x, y)
	}
	c.needNumeric(at, x)
	c.needNumeric(at, y)
	kind, operands := Binary, c.operandType(at, op, x, y)
	if op <= token.OrOr && c.Version >= HLSL2021 {
		if kind = Logical; operands.Components > 1 {
			c.Errorf(at, "'%s' needs scalars, not %s", op, operands).WithRemedy("use and() or or()").Raise()
		}
	}
	x, y = c.operand(x, operands), c.operand(y, operands)
	if x.Op == Const && y.Op == Const {
		if folded := c.foldBinary(at, op, x, y); folded != nil {
			return folded
		}
	}
	e := c.node(kind, at, operands, x, y)
	if e.Operator = op; op.IsComparison() {
		e.Type = c.Numeric(types.Bool, operands.Shape)
	}
	return e
}

// operand is convert, which also takes the value of a scoped enum.
func (c *checker) operand(x *Expr, to *types.Type) *Expr {
	if x.Type.Kind == types.KindEnum {
		return c.cast(x, to)
	}
	return c.convert(x, to)
}

func (c *checker) operandType(at token.Index, op token.Kind, x, y *Expr) *types.Type {
	shape, scalar := c.commonShape(at, x.Type, y.Type), types.Common(x.Type.Scalar, y.Type.Scalar)
	switch {
	case op <= token.OrOr:
		return c.Numeric(types.Bool, shape)
	case op == token.Shl || op == token.Shr:
		c.arithmetic(at, op, y.Type.Scalar)
		if scalar = x.Type.Scalar; scalar == types.LiteralInt && y.Type.Scalar.Bits() == 64 {
			scalar = types.Int64
		} else if scalar == types.LiteralInt && x.Op == Const && y.Op != Const {
			scalar = fitting(x)
		}
	}
	return c.Numeric(c.arithmetic(at, op, scalar), shape)
}

// fitting returns the first of int, uint and int64_t that holds a literal.
func fitting(x *Expr) types.Scalar {
	switch n := int64(x.N); {
	case n == int64(int32(n)):
		return types.Int
	case x.N <= math.MaxUint32:
		return types.Uint
	}
	return types.Int64
}

// commonShape returns the shape that two operands take: one component is repeated, and else the
// larger operand is cut.
func (c *checker) commonShape(at token.Index, a, b *types.Type) types.Shape {
	shape, ok := joinShapes(a.Shape, b.Shape)
	if !ok {
		c.Fail(at, "the shapes of %s and %s do not agree", a, b)
	}
	return shape
}

func joinShapes(a, b types.Shape) (types.Shape, bool) {
	switch {
	case b.Size() == 1 && (a.Size() > 1 || a.Kind != types.KindScalar):
		return a, true
	case a.Size() == 1:
		return b, true
	case reshapes(b, a) != impossible:
		return a, true
	}
	return b, reshapes(a, b) != impossible
}

func (c *checker) assignment(e *syntax.Expr) *Expr {
	x := c.expr(e.X)
	if e.Op == token.Assign {
		return c.node(Assign, e.At, x.Type, c.written(x), c.initializer(e.Y, x.Type))
	}
	y, op := c.value(e.Y), e.Op.Operation()
	c.needNumeric(e.At, x)
	c.needNumeric(e.At, y)
	operands := c.Numeric(c.operandType(e.At, op, x, y).Scalar, x.Type.Shape)
	update := c.node(Update, e.At, x.Type, c.written(x), c.operand(y, operands))
	update.Operator = op
	return update
}

func (c *checker) conditional(e *syntax.Expr) *Expr {
	condition, x, y := c.value(e.X), c.expr(e.Y), c.expr(e.Y.Next)
	c.needNumeric(e.At, condition)
	op, t := Choose, c.commonType(e.At, x.Type, y.Type)
	if condition.Type.Components > 1 && c.Version >= HLSL2021 {
		c.Errorf(e.At, "the condition of '?' is a scalar, not %s", condition.Type).WithRemedy("use select()").Raise()
	}
	tested := types.Single
	if t.IsNumeric() && c.Version < HLSL2021 {
		if op = Select; condition.Type.Components > 1 {
			tested = c.commonShape(e.At, condition.Type, t)
			t = c.Numeric(t.Scalar, tested)
		}
	}
	condition, x, y = c.convert(condition, c.Numeric(types.Bool, tested)), c.convert(x, t), c.convert(y, t)
	if condition.Op == Const && (op == Choose || x.Op == Const && y.Op == Const) {
		if condition.N == 0 {
			x = y
		}
		if !t.IsNumeric() {
			return x
		}
		return c.node(Convert, e.At, t, x, nil).orConst()
	}
	x.Next = y
	return c.node(op, e.At, t, condition, x)
}

func (c *checker) commonType(at token.Index, a, b *types.Type) *types.Type {
	switch {
	case a == b, derives(b, a), b.Is(types.Heap):
		return a
	case derives(a, b), a.Is(types.Heap):
		return b
	case !a.IsNumeric() || !b.IsNumeric():
		c.Fail(at, "the two results of '?' are %s and %s, which have no common type", a, b)
	}
	return c.Numeric(types.Common(a.Scalar, b.Scalar), c.commonShape(at, a, b))
}

// overloaded calls the operator that a struct defines, or that stands beside it.
func (c *checker) overloaded(at token.Index, op string, args ...*Expr) *Expr {
	name, object := c.Intern("operator"+op), args[0]
	if object.Type.Kind == types.KindStruct {
		if sym := c.records[object.Type.Record].member(name); sym != nil && sym.kind == isFunction {
			return c.invoke(site{at: at, object: object, args: args[1:]}, sym)
		}
	}
	sym := cmp.Or(c.beside(args, name), c.find(name))
	if sym == nil || sym.kind != isFunction {
		c.Fail(at, "there is no operator '%s' for (%s)", op, typeList(args))
	}
	return c.invoke(site{at: at, args: args}, sym)
}
