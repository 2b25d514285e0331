// Declarations other than those of functions and structs.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// declarations checks what a namespace or a cbuffer holds.
func (c *checker) declarations(d *syntax.Decl) {
	for ; d != nil; d = d.Next {
		c.guarded(d, func() { c.declaration(d) })
	}
}

// guarded runs the check of a declaration, and leaves its name broken if that fails.
func (c *checker) guarded(d *syntax.Decl, step func()) {
	if c.try(step) {
		return
	}
	if old := c.scope.own(d.Name); d.Name != 0 && d.Path == nil && (old == nil || old.at == d.At || old.at == 0) {
		c.add(c.scope, d.Name, d.At, broken)
	}
}

func (c *checker) declaration(d *syntax.Decl) {
	if d.Template != nil {
		c.declareTemplate(d)
		return
	}
	switch d.Kind {
	case syntax.Variable:
		c.globalVariable(d)
	case syntax.Function:
		c.function(d)
	case syntax.Typedef:
		t := c.typeOf(d.Type)
		if old := c.scope.own(d.Name); old == nil || old.kind != isType || old.Type != t.Type {
			c.declare(d, isType).qualified = t
		}
	case syntax.Struct:
		c.record(d)
	case syntax.Enum:
		c.enum(d)
	case syntax.ConstantBuffer, syntax.TextureBuffer:
		c.buffer(d)
	case syntax.Namespace:
		c.namespace(d)
	case syntax.UsingNamespace:
		c.scope.use(c.scopeNamed(d.Type))
	case syntax.UsingName:
		sym := c.resolve(d.Type)
		used := c.add(c.scope, d.Name, d.At, sym.kind)
		previous := used.previous
		*used = *sym
		used.previous = previous
	case syntax.Assertion:
		c.assertion(d)
	}
}

func (c *checker) assertion(d *syntax.Decl) {
	switch {
	case d.Init == nil:
		c.Fail(d.At, "a static assertion needs a condition")
	case c.integer(d.Init) != 0:
	case d.Init.Next != nil:
		c.Fail(d.At, "the static assertion fails: %s", c.TextAt(d.Init.Next.At))
	default:
		c.Fail(d.At, "the static assertion fails")
	}
}

func (c *checker) namespace(d *syntax.Decl) {
	sym := c.findIn(c.scope, d.Name)
	if sym == nil || sym.kind != isNamespace {
		sym = c.declare(d, isNamespace)
		sym.scope = c.newScope(c.scope)
		if sym.scope.detail().prefix = c.fullName(d.Name) + "::"; d.Name == 0 {
			c.scope.use(sym.scope)
		}
	}
	outer := c.scope
	c.scope = sym.scope
	c.declarations(d.Members)
	c.scope = outer
}

func (c *checker) enum(d *syntax.Decl) {
	if !d.Modifiers.Has(syntax.Complete) && c.find(d.Name) != nil {
		c.tag = c.find(d.Name).qualified
		return
	}
	underlying, scoped := c.Scalar(types.Int), d.Modifiers.Has(syntax.Scoped)
	if d.Type != nil {
		if underlying = c.typeOf(d.Type).Type; underlying.Kind != types.KindScalar || underlying.Scalar.IsFloat() {
			c.Fail(d.Type.At, "the type under an enum is an integer, not %s", underlying)
		}
	}
	t := c.NewEnum(c.fullName(d.Name), underlying.Scalar, scoped)
	c.declare(d, isType).Type = t
	outer, inner := c.scope, c.recordScope(t, c.scope)
	c.scope = inner
	next := uint64(0)
	for member := d.Members; member != nil; member = member.Next {
		if member.Init != nil {
			next = uint64(c.integer(member.Init))
		}
		c.declare(member, isConstant).value = c.constant(member.At, underlying, next)
		next++
	}
	c.scope = outer
	for member := d.Members; member != nil; member = member.Next {
		value := inner.own(member.Name).value
		if value.Type = t; !scoped {
			c.declare(member, isConstant).value = value
		}
	}
	c.tag = qualified{Type: t}
}

// buffer checks a cbuffer or a tbuffer. It takes its binding after the resources declared in it.
func (c *checker) buffer(d *syntax.Decl) {
	object := "ConstantBuffer"
	if d.Kind == syntax.TextureBuffer {
		object = "TextureBuffer"
	}
	outer, block := c.block, c.newBlock(c.Text(d.Name), object)
	block.At, block.Attrs = d.At, c.attributes(d.Notes, 0)
	if block.Attrs.Has(types.PushConstant) {
		block.Storage = PushConstant
	}
	c.block = block
	c.declarations(d.Members)
	if c.block = outer; len(block.Type.Elem.Record.Fields) > 0 {
		c.Globals = append(c.Globals, block)
	}
}

func (c *checker) newBlock(name, object string) *Var {
	content := c.NewStruct(name)
	content.Record.Complete, content.Record.StatedFirst = true, true
	return c.newVar(Var{Name: name, Storage: Resource, Type: c.Instance(types.ObjectNamed(object), content, 0, 0)})
}
