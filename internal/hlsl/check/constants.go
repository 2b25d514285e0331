// Constant expressions. Operators on scalar constants are folded as they are checked; the rest is
// evaluated only where the language demands a constant.

package check

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// constant makes a Const, and cuts or rounds its bits to the type.
func (c *checker) constant(at token.Index, t *types.Type, bits uint64) *Expr {
	e := c.node(Const, at, t, nil, nil)
	switch s, unused := t.Scalar, 64-t.Scalar.Bits(); {
	case s.IsLiteral(), s == types.Double, s == types.Float16:
		e.N = bits
	case s.IsFloat():
		e.N = math.Float64bits(float64(float32(math.Float64frombits(bits))))
	case s.IsUnsigned():
		e.N = bits << unused >> unused
	default:
		e.N = uint64(int64(bits<<unused) >> unused)
	}
	return e
}

func (c *checker) truth(at token.Index, b bool) *Expr {
	if b {
		return c.constant(at, c.Scalar(types.Bool), 1)
	}
	return c.constant(at, c.Scalar(types.Bool), 0)
}

func (c *checker) convertConst(x *Expr, to *types.Type) *Expr {
	from, bits := x.Type.Scalar, x.N
	switch {
	case to.Scalar == types.Bool:
		if bits = min(bits, 1); from.IsFloat() && x.Float() == 0 {
			bits = 0
		}
	case from == types.Float16 && to.Scalar != from:
		return c.node(Convert, x.At, to, x, nil) // Lowering rounds a half.
	case from.IsFloat() == to.Scalar.IsFloat():
	case from.IsFloat():
		bits = truncate(x.Float(), to.Scalar)
	case from.IsUnsigned():
		bits = math.Float64bits(float64(bits))
	default:
		bits = math.Float64bits(float64(int64(bits)))
	}
	return c.constant(x.At, to, bits)
}

// truncate converts a float to an integer, with the same result on every machine if it does not fit.
func truncate(f float64, to types.Scalar) uint64 {
	limit := math.Ldexp(1, int(to.Bits())-1)
	switch {
	case f != f:
		return 0
	case f <= -limit:
		return math.MaxUint64 << (to.Bits() - 1)
	case f < limit:
		return uint64(int64(f))
	case !to.IsUnsigned():
		return 1<<(to.Bits()-1) - 1
	case f < 2*limit:
		return uint64(f)
	}
	return math.MaxUint64
}

func (c *checker) foldUnary(at token.Index, op token.Kind, x *Expr) *Expr {
	switch {
	case op == token.Not:
		return c.truth(at, x.N == 0)
	case op == token.Tilde:
		return c.constant(at, x.Type, ^x.N)
	case x.Type.Scalar.IsFloat():
		return c.constant(at, x.Type, math.Float64bits(-x.Float()))
	}
	return c.constant(at, x.Type, -x.N)
}

// foldBinary returns nil for what it leaves to the shader.
func (c *checker) foldBinary(at token.Index, op token.Kind, x, y *Expr) *Expr {
	s := x.Type.Scalar
	if s.IsFloat() {
		return c.foldFloats(at, op, x, y)
	}
	right := y.N
	if (op == token.Shl || op == token.Shr) && s != types.LiteralInt {
		right &= uint64(s.Bits() - 1)
	}
	bits, ok := token.Compute(op, x.N, right, s.IsUnsigned())
	switch {
	case !ok:
		c.Warn(token.DivisionByZero, at, "division by zero")
		return nil
	case op < token.Plus:
		return c.truth(at, bits != 0)
	}
	return c.constant(at, x.Type, bits)
}

func (c *checker) foldFloats(at token.Index, op token.Kind, x, y *Expr) *Expr {
	a, b := x.Float(), y.Float()
	if x.Type.Scalar == types.Float16 {
		return nil
	}
	switch op {
	case token.Plus:
		a += b
	case token.Minus:
		a -= b
	case token.Star:
		a *= b
	case token.Slash:
		a /= b
	case token.Percent:
		a = math.Mod(a, b)
	default:
		return c.truth(at, token.Holds(op, a, b))
	}
	if a != a {
		a = math.NaN() // Machines differ in its sign.
	}
	return c.constant(at, x.Type, math.Float64bits(a))
}

// integer returns the value of an expression that must be a constant integer.
func (c *checker) integer(e *syntax.Expr) int64 {
	x := c.value(e)
	if x.Type.Scalar.IsFloat() {
		c.Fail(e.At, "expected an integer, not %s", c.concrete(x).Type)
	}
	return int64(c.mustFold(x, c.Scalar(types.Int64)).N)
}

// constantOf returns the value of an expression that must be constant, in a scalar type.
func (c *checker) constantOf(e *syntax.Expr, t *types.Type) *Expr { return c.mustFold(c.value(e), t) }

func (c *checker) mustFold(x *Expr, t *types.Type) *Expr {
	if x.Type.IsNumeric() && x.Type.Components == 1 {
		if value := c.component(c.reshape(x, t), 0, 0); value != nil {
			return value
		}
	}
	c.Fail(x.At, "expected a constant scalar")
	return nil
}

// component returns component i of x as a Const, or nil if that is not known.
func (c *checker) component(x *Expr, i, depth int) *Expr {
	const deepest = 24
	if depth++; depth > deepest || !x.Type.Leaf(i).IsNumeric() {
		return nil
	}
	value := c.operate(x, i, depth)
	if value != nil {
		value = c.convertConst(value, c.Scalar(x.Type.Leaf(i).Scalar))
	}
	if value == nil || value.Op != Const {
		return nil
	}
	return value
}

func (c *checker) operate(x *Expr, i, depth int) *Expr {
	of := func(operand *Expr, i int) *Expr {
		return c.component(operand, min(i, operand.Type.Components-1), depth)
	}
	switch x.Op {
	case Const:
		return x
	case Variable:
		if v := c.Vars[x.N]; v.Init != nil && v.Modifiers.Has(syntax.Const) && v.Storage != SpecConstant {
			return of(v.Init, i)
		}
	case Convert, Fill:
		if x.Type.Kind != types.KindMatrix {
			return of(x.X, i)
		}
	case Swizzle:
		return of(x.X, x.Lane(i))
	case Field:
		for _, f := range x.X.Type.Record.Fields[:x.N] {
			i += f.Type.Components
		}
		return of(x.X, i)
	case Index:
		if index := of(x.Y, 0); index != nil {
			return of(x.X, int(index.N)*x.Type.Components+i)
		}
	case Compose:
		item := x.X
		for ; i >= item.Type.Components; item = item.Next {
			i -= item.Type.Components
		}
		return of(item, i)
	case Unary:
		if a := of(x.X, i); a != nil {
			return c.foldUnary(x.At, x.Operator, a)
		}
	case Binary, Logical:
		if a, b := of(x.X, i), of(x.Y, i); a != nil && b != nil {
			return c.foldBinary(x.At, x.Operator, a, b)
		}
	case Choose, Select:
		if condition := of(x.X, i); condition != nil && condition.N != 0 {
			return of(x.Y, i)
		} else if condition != nil {
			return of(x.Y.Next, i)
		}
	case Intrinsic:
		return c.extreme(x, func(operand *Expr) *Expr { return of(operand, i) })
	}
	return nil
}

// extreme evaluates min and max, which lengths of arrays often use.
func (c *checker) extreme(call *Expr, of func(*Expr) *Expr) *Expr {
	name := c.TextAt(call.At)
	if name != "min" && name != "max" {
		return nil
	}
	a, b := of(call.X), of(call.X.Next)
	if a == nil || b == nil || a.Type.Scalar == types.Float16 {
		return nil
	}
	if (c.foldBinary(call.At, token.Less, a, b).N != 0) == (name == "min") {
		return a
	}
	return b
}
