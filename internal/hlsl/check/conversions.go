// Conversions, constructors and lists in braces.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A cost ranks an implicit conversion. Each step outweighs all lesser ones of a call together.
type cost uint64

const (
	exact      cost = 0
	relabelled cost = 1 << (iota * 8) >> 8 // a literal takes its usual type; a vector becomes a matrix
	repeated
	promoted
	narrowed
	converted
	truncated
	impossible cost = 1 << 56
)

// maxFlattened limits the components of a value that a cast or a list takes apart.
const maxFlattened = 1 << 20

func reshapes(from, to types.Shape) cost {
	isLine := func(s types.Shape) bool { return s.Rows == 1 || s.Cols == 1 }
	switch {
	case from == to:
		return exact
	case from.Size() == 1 && to.Size() > 1:
		return repeated
	case from.Kind != to.Kind && from.Size() == to.Size():
		return relabelled
	case to.Size() == 1, from.Kind == to.Kind && from.Rows >= to.Rows && from.Cols >= to.Cols,
		from.Kind != to.Kind && isLine(from) && isLine(to) && from.Size() > to.Size():
		return truncated
	}
	return impossible
}

func rescales(from, to types.Scalar) cost {
	switch {
	case from == to:
		return exact
	case from.Concrete() == to:
		return relabelled
	case from.IsFloat() && !to.IsFloat(), to == types.Bool:
		return converted + 1 + cost(types.Double-to)
	case from.IsFloat() != to.IsFloat():
		return converted + cost(min(to^types.Float, 1))
	case from.IsLiteral():
		return promoted + cost(to.Bits()^32)
	case to.Bits() < from.Bits(), from.IsFloat() && to < from:
		return narrowed + cost(from-to)
	case from.IsUnsigned() != to.IsUnsigned() && from != types.Bool:
		return 2*promoted + cost(to.Bits())
	}
	return promoted + cost(to-from)
}

// costOf ranks the implicit conversion between two types.
func (c *checker) costOf(from, to *types.Type) cost {
	switch {
	case from == to:
		return exact
	case to.Kind == types.KindEnum && (to.Record.Scoped || !from.Scalar.IsInteger() || from.Kind == types.KindEnum), from.Kind == types.KindEnum && from.Record.Scoped:
	case to.Kind == types.KindEnum:
		return converted + relabelled<<4
	case from.IsNumeric() && to.IsNumeric():
		return min(reshapes(from.Shape, to.Shape)+rescales(from.Scalar, to.Scalar), impossible)
	case from.Is(types.Constants) && to.Kind == types.KindStruct:
		return min(relabelled+c.costOf(from.Elem, to), impossible)
	case from.Is(types.Heap) && to.Kind == types.KindObject:
		return relabelled
	case from.Kind == types.KindObject && from.Object == to.Object && from.Elem == to.Elem && (from.Len == to.Len || from.Is(types.Texture)):
		return relabelled
	case derives(from, to):
		return promoted + cost(from.Depth-to.Depth)
	case from.Kind == types.KindArray && to.Kind == types.KindArray && to.Len == 0 && from.Elem == to.Elem:
		return relabelled
	case from.Kind == to.Kind && from.Components == to.Components && from.Holds == types.Data && to.Holds == types.Data &&
		(from.Kind == types.KindArray && from.Innermost().IsNumeric() || from.Kind == types.KindStruct && c.Version < HLSL2021):
		return converted
	}
	return impossible
}

// convert applies an implicit conversion.
func (c *checker) convert(x *Expr, to *types.Type) *Expr {
	if x.Type == to {
		return x
	}
	switch rank := c.costOf(x.Type, to); {
	case rank == impossible:
		e := c.Errorf(x.At, "cannot convert %s to %s", x.Type, to)
		if c.attempt(func() { c.cast(x, to) }) {
			e.WithRemedy("write the cast (%s) before it", to)
		}
		e.Raise()
	case rank >= truncated:
		c.Warn(token.Conversion, x.At, "implicit truncation of %s to %s", x.Type, to)
	}
	return c.cast(x, to)
}

// cast applies an explicit conversion.
func (c *checker) cast(x *Expr, to *types.Type) *Expr {
	from := x.Type
	switch {
	case from == to, from.Kind == types.KindArray && to.Kind == types.KindArray && to.Len == 0:
		return x
	case from.IsNumeric() && to.IsNumeric() && reshapes(from.Shape, to.Shape) != impossible:
		return c.reshape(x, to)
	case from.Is(types.Heap) && to.Kind == types.KindObject:
		return c.retype(x, to)
	case to.Kind == types.KindVoid, from.Is(types.Pointer) && to.Kind == types.KindScalar,
		from.Kind == types.KindObject && c.costOf(from, to) == relabelled && to.Kind == types.KindObject:
		return c.node(Convert, x.At, to, x, nil)
	case from.Is(types.Constants):
		return c.cast(c.content(x), to)
	case to.Is(types.Pointer) && from.Scalar.IsInteger() && from.Components == 1:
		return c.node(Convert, x.At, to, c.cast(x, c.Scalar(types.Uint64)), nil)
	case derives(from, to):
		return c.asBase(x, to)
	case to.IsAggregate() && from.IsNumeric() && from.Components == 1:
		c.needComplete(x.At, to)
		if x.Op == Const && x.N != 0 {
			c.limitFlattening(x.At, to)
		}
		return c.node(Fill, x.At, to, c.concrete(x), nil)
	case (from.IsAggregate() || to.IsAggregate()) && from.Components >= to.Components && from.Holds&to.Holds == to.Holds:
		c.needComplete(x.At, to)
		c.limitFlattening(x.At, from)
		return c.node(Compose, x.At, to, c.concrete(x), nil)
	}
	c.Fail(x.At, "cannot convert %s to %s", from, to)
	return nil
}

// retype gives a descriptor from a heap the type that it is used as.
func (c *checker) retype(x *Expr, to *types.Type) *Expr {
	if x.Type = to; x.Op == Choose {
		c.retype(x.Y, to)
		c.retype(x.Y.Next, to)
	} else if x.Op != FromHeap {
		c.Fail(x.At, "assign the descriptor to a variable of a resource's type")
	}
	return x
}

func (c *checker) limitFlattening(at token.Index, t *types.Type) {
	if t.Components > maxFlattened {
		c.Fail(at, "%s is too large to convert by components: the limit is %d", t, maxFlattened)
	}
}

// concrete gives a literal its usual type.
func (c *checker) concrete(x *Expr) *Expr {
	switch {
	case x.Type.Scalar == types.LiteralInt && x.Op == Const:
		return c.reshape(x, c.Scalar(fitting(x)))
	case x.Type.Scalar.IsLiteral():
		return c.reshape(x, c.Numeric(x.Type.Scalar.Concrete(), x.Type.Shape))
	}
	return x
}

// reshape converts between numeric types. It converts a literal itself, which keeps all its bits.
func (c *checker) reshape(x *Expr, to *types.Type) *Expr {
	switch literal := x.Type.Scalar.IsLiteral() && x.Type.Scalar != to.Scalar; {
	case x.Type == to:
		return x
	case x.Op == Const && to.Kind != types.KindVector && to.Kind != types.KindMatrix:
		return c.convertConst(x, to)
	case x.Op == Const:
		x = c.convertConst(x, c.Scalar(to.Scalar))
	case literal && x.Op == Convert && x.X.Type.Components == 1:
		return c.reshape(x.X, to)
	case literal && (x.Op == Choose || x.Op == Select):
		x.Type = c.Numeric(to.Scalar, x.Type.Shape)
		otherwise := c.reshape(x.Y.Next, x.Type)
		x.Y.Next = nil
		x.Y = c.reshape(x.Y, x.Type)
		x.Y.Next = otherwise
		return c.reshape(x, to)
	}
	return c.node(Convert, x.At, to, x, nil)
}

// initializer checks what gives a variable of type t its value. An array without a length gets one.
func (c *checker) initializer(e *syntax.Expr, t *types.Type) *Expr {
	if e.Kind != syntax.List {
		x := c.expr(e)
		c.warnOfComma(e, t)
		c.warnOfLoss(x, t)
		return c.convert(x, t)
	}
	items := c.items(nil, e.Y, t)
	if t.Kind == types.KindArray && t.Len == 0 && t.Elem.Components > 0 {
		t = c.array(e.At, t.Elem, int64(max(1, components(items)/t.Elem.Components)))
	}
	return c.compose(e.At, items, t)
}

// items appends the values in a list, whose inner braces mean nothing.
func (c *checker) items(list []*Expr, e *syntax.Expr, t *types.Type) []*Expr {
	for ; e != nil; e = e.Next {
		switch {
		case e.Kind == syntax.List:
			list = c.items(list, e.Y, t)
		case t.Holds&types.Resources != 0:
			list = append(list, c.expr(e))
		default:
			list = append(list, c.value(e))
		}
	}
	return list
}

func components(items []*Expr) (n int) {
	for _, x := range items {
		n += x.Type.Components
	}
	return n
}

func (c *checker) compose(at token.Index, items []*Expr, t *types.Type) *Expr {
	c.needComplete(at, t)
	c.limitFlattening(at, t)
	if n := components(items); n != t.Components {
		c.Fail(at, "%s has %d components, and this gives %d", t, t.Components, n)
	}
	position := 0
	for i, x := range items {
		switch {
		case x.Type.Kind == types.KindVoid, x.Type.Kind == types.KindString:
			c.Fail(x.At, "%s is not a component", x.Type)
		case x.Type.IsNumeric() && t.Leaf(position).IsNumeric():
			if leaf := t.Leaf(position); x.Type.Components == 1 || x.Type.Scalar.IsLiteral() && t.IsNumeric() {
				items[i] = c.reshape(x, c.Numeric(leaf.Scalar, x.Type.Shape))
			}
		case !x.Type.IsAggregate():
			items[i] = c.convert(x, t.Leaf(position))
		}
		position += x.Type.Components
	}
	if len(items) == 1 && items[0].Type == t && t.Kind == types.KindScalar {
		return items[0]
	}
	return c.node(Compose, at, t, link(items), nil)
}

// construct checks T(arguments).
func (c *checker) construct(e *syntax.Expr, t *types.Type) *Expr {
	var buffer [8]*Expr
	switch items := c.items(buffer[:0], e.Y, t); {
	case len(items) == 0 && t.Is(types.RayQuery):
		return c.node(Absent, e.At, t, nil, nil)
	case len(items) == 1 && (!t.IsNumeric() || t.Components == 1 || items[0].Type.Components == 1 && c.depth > 0):
		return c.cast(items[0], t)
	case !t.IsNumeric():
		c.Errorf(e.At, "%s has no constructor", t).WithRemedy("initialize a variable with a list in braces").Raise()
	default:
		return c.compose(e.At, items, t)
	}
	return nil
}
