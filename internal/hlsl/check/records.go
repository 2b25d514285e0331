// Structs and their members.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

func (c *checker) recordScope(t *types.Type, parent *scope) *scope {
	s := c.newScope(parent)
	s.details = &details{record: t, prefix: t.Record.Name + "::"}
	c.records[t.Record] = s
	return s
}

func (c *checker) record(d *syntax.Decl) {
	defines := d.Modifiers.Has(syntax.Complete)
	sym := c.scope.own(d.Name)
	switch {
	case d.Path != nil:
		sym = c.resolve(d.Path)
	case !defines && d.Next != nil && d.Next.Type != nil && d.Next.Type.Kind == syntax.Tag:
		sym = c.find(d.Name)
	}
	if d.Name == 0 || sym == nil || sym.kind != isType || sym.Kind != types.KindStruct || defines && sym.Record.Complete {
		sym = c.declare(d, isType)
		sym.Type = c.NewStruct(c.fullName(d.Name))
		c.recordScope(sym.Type, c.scope)
	}
	if defines {
		c.defineRecord(sym.Type, d)
	}
	c.tag = sym.qualified
}

func (c *checker) defineRecord(t *types.Type, d *syntax.Decl) {
	s := c.records[t.Record]
	c.within(s, func() {
		for base := d.Type; base != nil; base = base.Next {
			c.derive(t, base)
		}
		for member := d.Members; member != nil; member = member.Next {
			c.guarded(member, func() { c.memberDeclaration(t, member) })
		}
	})
	t.Record.Complete = true
	c.limit(d.At, t)
}

func (c *checker) derive(t *types.Type, written *syntax.Expr) {
	base := c.typeOf(written).Type
	if c.needComplete(written.At, base); base.Kind != types.KindStruct {
		c.Fail(written.At, "a struct can derive only from a struct, not from %s", base)
	}
	c.scope.use(c.records[base.Record])
	switch {
	case t.Base() == nil:
		t.AddField(types.Field{Name: base.Record.Name, At: written.At, Type: base, IsBase: true})
	case t.Components == 0:
		t.Record.Fields[0].Type, t.Components, t.Holds = base, base.Components, base.Holds
	case base.Components > 0:
		c.Fail(written.At, "a struct can have only one base with fields")
	}
}

func (c *checker) memberDeclaration(t *types.Type, d *syntax.Decl) {
	if d.Kind != syntax.Variable || d.Modifiers.Has(syntax.Static) {
		c.declaration(d)
		return
	}
	ft := c.typeOf(d.Type)
	c.needComplete(d.At, ft.Type)
	if d.Init != nil {
		c.Fail(d.Init.At, "a field cannot have an initializer")
	}
	f := types.Field{Name: c.Text(d.Name), At: d.At, Type: ft.Type, Format: c.format(ft), Attrs: c.placedAttributes(d, d.Modifiers, onField)}
	if d.Width != nil {
		c.needs(HLSL2021, d.At, "bit-fields")
		width := c.integer(d.Width)
		if ft.Components != 1 || !ft.Scalar.IsInteger() && ft.Scalar != types.Bool || width < 1 || width > int64(ft.Scalar.Bits()) {
			c.Fail(d.Width.At, "a bit-field is an integer, and has from one to all of its bits")
		}
		f.BitWidth = uint8(width)
	}
	sym := c.declare(d, isField)
	sym.n, sym.scope = len(t.Record.Fields), c.scope
	t.AddField(f)
}

// derives reports whether base is t or among its bases.
func derives(t, base *types.Type) bool {
	for t != nil && t != base {
		t = t.Base()
	}
	return t != nil
}

// asBase returns the part of x that is one of its bases.
func (c *checker) asBase(x *Expr, base *types.Type) *Expr {
	if !derives(x.Type, base) {
		c.Fail(x.At, "%s is not a base of %s", base, x.Type)
	}
	for x.Type != base {
		x = c.field(x.At, x, 0)
	}
	return x
}

func (c *checker) field(at token.Index, x *Expr, i int) *Expr {
	return c.numbered(Field, at, x.Type.Record.Fields[i].Type, x, i)
}
