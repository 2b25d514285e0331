package verify

// Variables, aliases and the declarations of functions.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

func (c *checker) globals(m *ir.Module) {
	var aliases []*ir.Global
	for _, g := range m.Globals {
		c.pos = g.Pos
		c.alignment(g.Align)
		if g.IsDeclaration() && g.Linkage != ir.External && g.Linkage != ir.ExternWeak {
			c.fail("%v has %s linkage, so it needs a definition", g, ir.LinkageNames[g.Linkage])
		}
		switch g.Kind {
		case ir.Variable:
			c.variable(g)
		case ir.Function:
			c.declaration(g)
		case ir.Alias:
			c.expect("the target of an alias", c.constant(g.Init), c.ConstType(g.Addr))
			aliases = append(aliases, g)
		}
	}
	c.aliasCycles(aliases)
}

func (c *checker) variable(g *ir.Global) {
	if g.Init == ir.None {
		c.need("a variable", g.Type, data)
	} else {
		c.need("a variable", g.Type, sized)
		c.expect("the initializer", c.constant(g.Init), g.Type)
	}
	if g.Linkage == ir.Appending && c.Kind(g.Type) != ir.KindArray {
		c.fail("%v has appending linkage, so it must be an array", g)
	}
}

func isIntrinsic(g *ir.Global) bool { return g != nil && strings.HasPrefix(g.Name, "llvm.") }

func (c *checker) declaration(g *ir.Global) *ir.TypeInfo {
	signature := c.signature(g.Type, isIntrinsic(g))
	switch {
	case g.Body != nil && isIntrinsic(g):
		c.fail("%v cannot be defined, because names that start with llvm. are reserved for intrinsics", g)
	case g.IsKernel() && signature.Elem != ir.Void:
		c.fail("the kernel %v returns %s, but must return void", g, c.TypeString(signature.Elem))
	case g.IsKernel() && signature.Variadic:
		c.fail("the kernel %v cannot take a variable number of arguments", g)
	}
	c.attributes(g.Attrs, signature.Elem, signature.Members)
	return signature
}

// attributes checks those that a back end turns into decorations or copies.
func (c *checker) attributes(list *ir.AttrList, result ir.Type, params []ir.Type) {
	if list == nil {
		return
	}
	c.attributesOf(&list.Result, result)
	for i := range min(len(list.Params), len(params)) {
		c.attributesOf(&list.Params[i], params[i])
	}
}

func (c *checker) attributesOf(attrs *ir.Attrs, t ir.Type) {
	c.alignment(attrs.Align)
	if attrs.Flags&(ir.ZeroExt|ir.SignExt) != 0 {
		c.need("a value that is zeroext or signext", t, integer)
	}
	if attrs.Flags&(ir.NoAlias|ir.NoCapture) != 0 {
		c.need("a value that is noalias or nocapture", t, pointer)
	}
	if attrs.Flags&(ir.ByVal|ir.ByRef|ir.StructRet) != 0 {
		c.needScalar("a parameter that is byval, byref or sret", t, pointer)
		c.need("what a byval, byref or sret parameter points to", attrs.Type, sized)
	}
}

// aliasCycles searches depth first from each alias, through the constants that it is made of.
func (c *checker) aliasCycles(aliases []*ir.Global) {
	if len(aliases) == 0 {
		return
	}
	const open, done = 1, 2
	type step struct {
		v       ir.Value
		leaving bool
	}
	state := make([]uint8, c.NumConsts())
	var stack []step
	for _, alias := range aliases {
		for stack = append(stack, step{v: alias.Addr}); len(stack) > 0; {
			s := scratch.Pop(&stack)
			switch seen := &state[s.v.Index()]; {
			case s.leaving:
				*seen = done
			case *seen == open:
				c.pos = alias.Pos
				c.fail("the alias %v leads to a cycle of aliases", alias)
			case *seen != done:
				*seen = open
				stack = append(stack, step{s.v, true})
				if g := c.GlobalOf(s.v); g != nil && g.Kind == ir.Alias {
					stack = append(stack, step{v: g.Init})
				}
				for _, operand := range c.Operands(s.v) {
					stack = append(stack, step{v: operand})
				}
			}
		}
	}
}
