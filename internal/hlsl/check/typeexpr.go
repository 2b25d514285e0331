// From the types that are written to those that they mean.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A qualified is a type with what a typedef carries along.
type qualified struct {
	*types.Type
	qualifiers syntax.Qualifiers
}

const majors = syntax.RowMajor | syntax.ColumnMajor

// denotesType reports whether e is written as a type, and not as a value.
func (c *checker) denotesType(e *syntax.Expr) bool {
	for e.Kind == syntax.Index {
		e = e.X
	}
	if e.Kind != syntax.Name && e.Kind != syntax.Instance {
		return e.Kind == syntax.Tag || e.Kind == syntax.Unsigned
	}
	sym := c.resolve(e)
	return sym.kind == isType || sym.kind == isTemplate && (sym.callable == nil || sym.templates[0].decl.Kind != syntax.Variable)
}

func (c *checker) typeOf(e *syntax.Expr) qualified {
	if e.Kind == syntax.Index {
		return c.arrayOf(e)
	}
	t := c.namedType(e)
	if e.Qualifiers.Has(majors) {
		if t.Innermost().Kind != types.KindMatrix {
			c.Fail(e.At, "only a matrix can be row_major or column_major, and this is %s", t.Type)
		}
		t.qualifiers &^= syntax.Qualifiers(majors)
	}
	t.qualifiers |= e.Qualifiers &^ syntax.Qualifiers(syntax.NoSign)
	if e.Qualifiers.Has(syntax.NoSign) {
		if !t.Scalar.IsInteger() {
			c.Fail(e.At, "%s cannot be unsigned", t.Type)
		}
		t.Type = c.Numeric(t.Scalar.WithoutSign(), t.Shape)
	}
	if e.Qualifiers.Has(syntax.UNorm|syntax.SNorm) && !t.Innermost().Scalar.IsFloat() {
		c.Fail(e.At, "only floats can be unorm or snorm, and this is %s", t.Type)
	}
	if t.Scalar.Bits() == 16 && !c.Native16Bit {
		c.Errorf(e.At, "%s needs 16-bit types", t.Type).WithRemedy("compile with -enable-16bit-types").Raise()
	}
	if flags := c.Tokens[e.At].Flags; t.Kind == types.KindMatrix && !t.qualifiers.Has(majors) {
		if flags&token.PackRows != 0 {
			t.qualifiers |= syntax.Qualifiers(syntax.RowMajor)
		} else if flags&token.PackColumns != 0 {
			t.qualifiers |= syntax.Qualifiers(syntax.ColumnMajor)
		}
	}
	return t
}

func (c *checker) namedType(e *syntax.Expr) qualified {
	switch e.Kind {
	case syntax.Tag:
		return c.tag
	case syntax.Unsigned:
		return qualified{Type: c.Scalar(types.Uint)}
	case syntax.Name, syntax.Instance:
		switch sym := c.resolve(e); {
		case sym.kind == isType && e.Kind == syntax.Name:
			return sym.qualified
		case sym.kind == isType && sym.callable != nil: // a template's own name, inside it
			return c.instantiate(sym.templates[0], e).qualified
		case sym.kind == isTemplate && sym.callable == nil:
			return c.builtinType(e)
		case sym.kind == isTemplate:
			if instance := c.instantiate(sym.templates[0], e); instance.kind == isType {
				return instance.qualified
			}
		case sym.kind == isType:
			c.Fail(e.At, "'%s' is not a template", c.TextAt(e.At))
		}
		c.Fail(e.At, "'%s' is not a type", c.TextAt(e.At))
	}
	c.Fail(e.At, "expected a type")
	return qualified{}
}

// arrayOf resolves T[a][b], in which the first dimension is the outermost.
func (c *checker) arrayOf(e *syntax.Expr) qualified {
	base := e
	for base.Kind == syntax.Index {
		base = base.X
	}
	t := c.typeOf(base)
	for ; e != base; e = e.X {
		length := int64(0)
		if e.Y != nil {
			if length = c.integer(e.Y); length <= 0 {
				c.Fail(e.At, "the length of an array must be positive, and this is %d", length)
			}
		}
		t.Type = c.array(e.At, t.Type, length)
	}
	return t
}

func (c *checker) array(at token.Index, elem *types.Type, length int64) *types.Type {
	c.needComplete(at, elem)
	t := c.Array(elem, int(min(length, types.MaxComponents+1)))
	c.limit(at, t)
	return t
}

func (c *checker) limit(at token.Index, t *types.Type) {
	if t.Depth > types.MaxDepth {
		c.Fail(at, "types are nested too deeply: the limit is %d levels", types.MaxDepth)
	}
	if max(t.Components, t.Len) > types.MaxComponents && t.IsAggregate() {
		c.Fail(at, "the type is too large: the limit is %d components", types.MaxComponents)
	}
}

// needComplete refuses a type that no value can have.
func (c *checker) needComplete(at token.Index, t *types.Type) {
	switch {
	case t.Kind == types.KindVoid:
		c.Fail(at, "there are no values of type void")
	case t.Kind == types.KindArray && t.Len == 0:
		c.Fail(at, "the array needs a length")
	case t.Kind == types.KindStruct && !t.Record.Complete:
		c.Fail(at, "the struct '%s' is not defined yet", t)
	}
}

func (c *checker) format(t qualified) (f types.Format) {
	if t.Innermost().Kind == types.KindMatrix && (t.qualifiers.Has(syntax.RowMajor) || c.RowMajor && !t.qualifiers.Has(majors)) {
		f |= types.RowMajor
	}
	if t.qualifiers.Has(syntax.UNorm) {
		f |= types.UNorm
	} else if t.qualifiers.Has(syntax.SNorm) {
		f |= types.SNorm
	}
	return f
}

// builtinType resolves vector, matrix or an object, with its template arguments or their defaults.
func (c *checker) builtinType(e *syntax.Expr) qualified {
	name, args := c.TextAt(e.At), (*syntax.Expr)(nil)
	if e.Kind == syntax.Instance {
		args = e.Y
	}
	object := types.ObjectNamed(name)
	if object != nil {
		return qualified{Type: c.objectType(e.At, object, args)}
	}
	elem, counts := qualified{Type: c.Scalar(types.Float)}, []int{4, 4}
	if name == "vector" {
		counts = counts[:1]
	}
	if args.Len() > 1+len(counts) {
		c.Fail(e.At, "too many template arguments for '%s'", name)
	}
	if args != nil {
		if elem = c.typeOf(args); elem.Kind != types.KindScalar {
			c.Fail(args.At, "the components of a %s are scalars, not %s", name, elem.Type)
		}
		for i, arg := 0, args.Next; arg != nil; i, arg = i+1, arg.Next {
			n := c.integer(arg)
			if counts[i] = int(n); n < 1 || n > 4 {
				c.Fail(arg.At, "a dimension of a %s is from 1 to 4, not %d", name, n)
			}
		}
	}
	shape := types.VectorOf(counts[0])
	if name == "matrix" {
		shape = types.MatrixOf(counts[0], counts[1])
	}
	return qualified{c.Numeric(elem.Scalar, shape), elem.qualifiers}
}

func (c *checker) objectType(at token.Index, o *types.Object, args *syntax.Expr) *types.Type {
	const texels = types.Texture | types.TypedBuffer | types.Subpass
	counted := o.Class&(types.Pointer|types.Patch|types.RayQuery) != 0 || o.Has(types.Multisampled)
	switch {
	case args != nil && !o.Class.TakesArguments(), args.Len() > 2, args.Len() == 2 && !counted:
		c.Fail(at, "too many template arguments for '%s'", o.Name)
	case !o.Class.TakesArguments():
		return c.Instance(o, nil, 0, 0)
	case args == nil && o.Class&texels != 0:
		return c.Instance(o, c.Vector(types.Float, 4), 0, 0)
	case args == nil, o.Class == types.Patch && args.Next == nil:
		c.Fail(at, "'%s' needs more template arguments", o.Name)
	case o.Class == types.RayQuery:
		return c.Instance(o, nil, 0, int(c.integer(args)))
	}
	elem, n := c.typeOf(args), 0
	if args.Next != nil {
		n = int(c.integer(args.Next))
	}
	if o.Class != types.Pointer {
		c.needComplete(args.At, elem.Type)
	}
	switch {
	case elem.Holds&types.Resources != 0:
		c.Fail(args.At, "a %s cannot hold %s, which has a resource in it", o.Name, elem.Type)
	case o.Class&texels != 0 && (elem.Components > 4 || elem.Components == 0):
		c.Fail(args.At, "the elements of a %s have at most four components, which %s does not fit", o.Name, elem.Type)
	case o.Class == types.Constants && elem.Kind != types.KindStruct:
		c.Fail(args.At, "a %s holds a struct, not %s", o.Name, elem.Type)
	}
	return c.Instance(o, elem.Type, c.format(elem), n)
}
