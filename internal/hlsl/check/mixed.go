// A global struct that holds both resources and data. The application gives the data in a constant
// buffer and binds each resource, so the struct is a constant that is put together from those two.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

func (c *checker) mixedGlobal(v *Var, d *syntax.Decl) {
	c.needComplete(d.At, v.Type)
	c.limitFlattening(d.At, v.Type)
	data, resources := *v, c.newVar(*v)
	data.Type, resources.Type, resources.Storage = c.only(v.Type, types.Data), c.only(v.Type, types.Resources), Resource
	c.Globals = append(c.Globals, resources)
	c.blockMember(&data, d)

	sym := c.scope.own(d.Name)
	items := c.interleave(nil, d.At, v.Type, c.named(&syntax.Expr{At: d.At}, sym, nil), c.read(d.At, resources))
	v.Init, v.Modifiers = c.node(Compose, d.At, v.Type, link(items), nil), v.Modifiers|syntax.Const
	sym.kind, sym.variable, c.Globals = isVariable, v, append(c.Globals, v)
}

// only returns t with an empty struct in the place of each part that has nothing of one kind.
func (c *checker) only(t *types.Type, kept types.Contents) *types.Type {
	switch {
	case t.Holds == kept:
		return t
	case t.Holds&kept != 0 && t.Kind == types.KindArray:
		return c.Array(c.only(t.Elem, kept), t.Len)
	}
	part := c.NewStruct(t.String())
	for i := 0; t.Holds&kept != 0 && i < len(t.Record.Fields); i++ {
		f := t.Record.Fields[i]
		if f.Type = c.only(f.Type, kept); f.Type.Holds == 0 {
			f.BitWidth = 0
		}
		part.AddField(f)
	}
	part.Record.Complete = true
	return part
}

// interleave appends the parts of a value of type t, each from the one of two values that has it.
func (c *checker) interleave(items []*Expr, at token.Index, t *types.Type, data, resources *Expr) []*Expr {
	switch {
	case t.Holds == types.Data:
		return append(items, data)
	case t.Holds == types.Resources:
		return append(items, resources)
	case t.Kind == types.KindArray:
		for i := range t.Len {
			index := c.constant(at, c.Scalar(types.Uint), uint64(i))
			items = c.interleave(items, at, t.Elem, c.node(Index, at, data.Type.Elem, data, index), c.node(Index, at, resources.Type.Elem, resources, index))
		}
	default:
		for i := 0; i < len(t.Record.Fields) && t.Holds != 0; i++ {
			items = c.interleave(items, at, t.Record.Fields[i].Type, c.field(at, data, i), c.field(at, resources, i))
		}
	}
	return items
}
