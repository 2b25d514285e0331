// Expressions other than operators and calls: literals, names, members and subscripts.

package check

import (
	"math"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

func (c *checker) expr(e *syntax.Expr) *Expr {
	switch e.Kind {
	case syntax.Name, syntax.Instance:
		return c.named(e, c.resolve(e), nil)
	case syntax.Literal:
		return c.literal(e)
	case syntax.This:
		return c.this(e.At)
	case syntax.Prefix, syntax.Postfix:
		return c.unary(e)
	case syntax.Binary:
		return c.chain(e)
	case syntax.Conditional:
		return c.conditional(e)
	case syntax.Call:
		return c.call(e)
	case syntax.Index:
		return c.index(e)
	case syntax.Member:
		return c.member(c.value(e.X), e.Y)
	case syntax.Cast:
		return c.cast(c.expr(e.Y), c.typeOf(e.X).Type)
	case syntax.Sizeof:
		return c.sizeof(e)
	case syntax.List:
		c.Fail(e.At, "a list in braces needs a variable to give it a type")
	}
	c.Fail(e.At, "expected a value, not a type")
	return nil
}

// value is expr where a ConstantBuffer stands for what it holds.
func (c *checker) value(e *syntax.Expr) *Expr { return c.content(c.expr(e)) }

func (c *checker) content(x *Expr) *Expr {
	if x.Type.Is(types.Constants) {
		return c.node(Content, x.At, x.Type.Elem, x, nil)
	}
	return x
}

func (c *checker) literal(e *syntax.Expr) *Expr {
	switch text := c.TextAt(e.At); e.Op {
	case token.String:
		return c.node(Text, e.At, c.Strings(), nil, nil)
	case token.Char:
		if value, ok := token.ParseChar(text); ok {
			return c.constant(e.At, c.Scalar(types.Int), value)
		}
	case token.Number:
		if l, ok := token.ParseNumber(text); ok && l.IsFloat {
			return c.constant(e.At, c.Scalar(c.floatType(l)), math.Float64bits(l.Float))
		} else if ok {
			return c.constant(e.At, c.Scalar(c.integerType(l)), l.Int)
		}
	default:
		return c.truth(e.At, e.Op == token.True)
	}
	c.Fail(e.At, "the literal %s is malformed or too large", c.TextAt(e.At))
	return nil
}

func (c *checker) floatType(l token.Literal) types.Scalar {
	switch {
	case l.Suffix == "h":
		return c.native(types.Half)
	case l.Suffix == "l":
		return types.Double
	case l.Suffix == "" && c.Version < HLSL202x:
		return types.LiteralFloat
	}
	return types.Float
}

func (c *checker) integerType(l token.Literal) types.Scalar {
	long := strings.Contains(l.Suffix, "l")
	switch {
	case l.Suffix == "" && c.Version < HLSL202x && l.Int <= math.MaxInt64:
		return types.LiteralInt
	case !long && !l.IsUnsigned() && l.Int <= math.MaxInt32:
		return types.Int
	case !long && (l.IsUnsigned() || !l.Decimal) && l.Int <= math.MaxUint32:
		return types.Uint
	case !l.IsUnsigned() && l.Int <= math.MaxInt64:
		return types.Int64
	}
	return types.Uint64
}

func (c *checker) this(at token.Index) *Expr {
	if c.fn == nil || c.fn.This == nil {
		c.Fail(at, "'%s' needs an object, and this is not the body of a method that has one", c.TextAt(at))
	}
	return c.read(at, c.fn.This)
}

func (c *checker) read(at token.Index, v *Var) *Expr {
	if v.Init != nil && v.Init.Op == Const && v.Modifiers.Has(syntax.Const) && v.Storage != SpecConstant {
		return c.constant(at, v.Type, v.Init.N)
	}
	return c.numbered(Variable, at, v.Type, nil, v.ID)
}

// named returns the value of a symbol. A field belongs to object, or if that is nil, to `this`.
func (c *checker) named(e *syntax.Expr, sym *symbol, object *Expr) *Expr {
	switch sym.kind {
	case isVariable:
		if sym.variable.Type.Innermost().Kind == types.KindString {
			c.Fail(e.At, "a string variable has no value in a shader")
		}
		return c.read(e.At, sym.variable)
	case isConstant:
		return c.constant(e.At, sym.value.Type, sym.value.N)
	case isBlockMember:
		return c.field(e.At, c.content(c.read(e.At, sym.variable)), sym.n)
	case isField:
		if object == nil {
			object = c.this(e.At)
		}
		return c.field(e.At, c.asBase(object, sym.scope.record), sym.n)
	case isFunction:
		c.Fail(e.At, "'%s' is a function, and must be called", c.TextAt(e.At))
	case isTemplate:
		if !c.denotesType(e) {
			return c.named(e, c.instantiate(sym.templates[0], e), nil)
		}
	case broken:
		c.abandon()
	}
	c.Fail(e.At, "'%s' is not a value", c.TextAt(e.At))
	return nil
}

// memberOf looks a name up in a struct.
func (c *checker) memberOf(t *types.Type, name *syntax.Expr) *symbol {
	if name.Kind == syntax.Instance {
		name = name.X
	}
	s := c.records[t.Record]
	if name.X != nil {
		s = c.scopeNamed(name.X)
	}
	sym := s.member(c.Tokens[name.At].Name)
	if sym == nil {
		c.failUnknown(name.At, c.namesIn(s, nil), "%s has no member '%s'", t, c.TextAt(name.At))
	}
	return sym
}

func (c *checker) member(x *Expr, name *syntax.Expr) *Expr {
	switch t := x.Type; {
	case t.Kind == types.KindStruct:
		return c.named(name, c.memberOf(t, name), x)
	case t.IsNumeric():
		return c.swizzle(x, name.At)
	case t.Kind == types.KindArray && c.TextAt(name.At) == "Length":
		return c.constant(name.At, c.Scalar(types.Uint), uint64(t.Len))
	}
	c.Fail(name.At, "%s has no member '%s'", x.Type, c.TextAt(name.At))
	return nil
}

// laneNamed returns the number of a component, plus 4 if it is named as a colour, or else -1.
func laneNamed(letter byte) int { return strings.IndexByte("xyzwrgba", letter) }

func (c *checker) swizzle(x *Expr, at token.Index) *Expr {
	t, text := x.Type, c.TextAt(at)
	e, n := c.node(Swizzle, at, nil, x, nil), 0
	for rest := text; rest != ""; n++ {
		row, col, length := 0, laneNamed(rest[0]), 1
		if t.Kind == types.KindMatrix {
			row, col, length = cellNamed(rest)
		} else if col/4 == laneNamed(text[0])/4 {
			col %= 4
		} else {
			col = -1
		}
		if n == 4 || uint(row) >= uint(t.Rows) || uint(col) >= uint(t.Cols) {
			c.Fail(at, "%s has no components '%s'", t, text)
		}
		e.N |= uint64(row*int(t.Cols)+col) << (4 * n)
		rest = rest[length:]
	}
	if e.Type = c.Vector(t.Scalar, n); x.Op == Const {
		return c.reshape(x, e.Type)
	}
	return e
}

// cellNamed reads the _m01 or _12 at the start of text. The row is -1 if there is neither.
func cellNamed(text string) (row, col, length int) {
	switch {
	case len(text) >= 4 && text[:2] == "_m":
		return int(text[2] - '0'), int(text[3] - '0'), 4
	case len(text) >= 3 && text[0] == '_':
		return int(text[1] - '1'), int(text[2] - '1'), 3
	}
	return -1, 0, 0
}

func (c *checker) index(e *syntax.Expr) *Expr {
	if e.Y == nil {
		c.Fail(e.At, "expected an index")
	}
	base := e.X
	if base.Kind == syntax.Name && c.resolve(base).kind == isHeap {
		heap := c.resolve(base).n
		t := c.Instance(types.ObjectNamed([...]string{".Resource", ".Sampler"}[heap]), nil, 0, 0)
		return c.numbered(FromHeap, e.At, t, c.convert(c.value(e.Y), c.Scalar(types.Uint)), heap)
	}
	var x *Expr
	if base.Kind == syntax.Index && base.X.Kind == syntax.Member && base.Y != nil { // t.mips[level][position]
		if x = c.value(base.X.X); x.Type.Is(types.Texture) {
			return c.texelOf(x, base.X.At, c.value(base.Y), c.value(e.Y))
		}
		x = c.subscript(base.At, c.member(x, base.X.Y), c.value(base.Y))
	} else {
		x = c.expr(base)
	}
	return c.subscript(e.At, c.content(x), c.value(e.Y))
}

func (c *checker) texelOf(texture *Expr, member token.Index, which, position *Expr) *Expr {
	o, name := texture.Type.Object, c.TextAt(member)
	if !(name == "mips" && o.HasLevels() || name == "sample" && o.Has(types.Multisampled)) {
		c.Fail(member, "%s has no member '%s'", texture.Type, name)
	}
	x := c.subscript(member, texture, position)
	x.Y.Next = c.convert(which, c.Scalar(types.Uint))
	return x
}

func (c *checker) subscript(at token.Index, x, i *Expr) *Expr {
	var elem *types.Type
	length := 0
	switch t := x.Type; {
	case t.Kind == types.KindArray:
		elem, length = t.Elem, t.Len
	case t.Kind == types.KindVector:
		elem, length = c.Scalar(t.Scalar), int(t.Cols)
	case t.Kind == types.KindMatrix:
		elem, length = c.Numeric(t.Scalar, types.VectorOf(int(t.Cols))), int(t.Rows)
	case t.Kind == types.KindStruct:
		return c.overloaded(at, "[]", x, i)
	case t.Object != nil && t.Object.Class&(types.Texture|types.TypedBuffer|types.Structured) != 0 &&
		!t.Object.Has(types.Cube|types.Appends|types.Consumes):
		return c.node(Element, at, t.Elem, x, c.convert(i, c.Vector(types.Uint, t.Object.Coordinates())))
	default:
		c.Fail(at, "%s cannot be indexed", t)
	}
	if i.Type.Components != 1 {
		c.Fail(i.At, "an index is a scalar, not %s", i.Type)
	}
	i = c.cast(i, c.Scalar(types.Uint))
	// As in dxc, an array of one element may stand for a longer one.
	if i.Op == Const && i.N >= uint64(length) && (length > 1 || x.Type.IsNumeric()) && c.depth == 0 {
		c.Fail(i.At, "the index %d is outside %s", int32(i.N), x.Type)
	}
	return c.node(Index, at, elem, x, i)
}

func (c *checker) sizeof(e *syntax.Expr) *Expr {
	var t *types.Type
	if c.denotesType(e.X) {
		t = c.typeOf(e.X).Type
	} else {
		t = c.concrete(c.value(e.X)).Type
	}
	if c.needComplete(e.At, t); t.Holds&types.Resources != 0 || t.Kind == types.KindString {
		c.Fail(e.At, "%s has no size", t)
	}
	return c.constant(e.At, c.Scalar(types.Uint), uint64(types.Packed.LayOut(t, 0).Size))
}
