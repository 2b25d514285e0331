// Templates of functions, and the deduction of template arguments from types.

package check

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A deduction finds the arguments of a template by matching patterns that hold its parameters. It
// passes over what it cannot match: the caller compares the types that result.
type deduction struct {
	c    *checker
	t    *template
	args []argument
}

func typeArgument(t *types.Type) argument {
	return argument{qualified: qualified{Type: t}, known: true}
}

func valueArgument(n int) argument { return argument{value: int64(n), known: true} }

func (d *deduction) parameter(pattern *syntax.Expr) int {
	if pattern.Kind != syntax.Name || pattern.X != nil {
		return -1
	}
	return slices.IndexFunc(d.t.params, func(p *syntax.Decl) bool { return p.Name == d.c.Tokens[pattern.At].Name })
}

func (d *deduction) matchAll(patterns *syntax.Expr, args []argument) bool {
	for ; patterns != nil && len(args) > 0; patterns, args = patterns.Next, args[1:] {
		if !d.match(patterns, args[0]) {
			return false
		}
	}
	return true
}

// match returns false if a parameter would get two different arguments.
func (d *deduction) match(pattern *syntax.Expr, arg argument) bool {
	if i := d.parameter(pattern); i >= 0 {
		if !d.args[i].known {
			d.args[i] = arg
		}
		return d.args[i].Type == arg.Type && d.args[i].value == arg.value
	}
	switch t := arg.Type; {
	case t == nil:
	case pattern.Kind == syntax.Instance:
		return d.matchAll(pattern.Y, d.c.argumentsOf(t))
	case pattern.Kind == syntax.Index:
		rest, ok := d.matchDimensions(pattern, t)
		for pattern.Kind == syntax.Index {
			pattern = pattern.X
		}
		return ok && d.match(pattern, typeArgument(rest))
	}
	return true
}

// matchDimensions matches those of T[a][b], from a on, and returns the type that is left.
func (d *deduction) matchDimensions(pattern *syntax.Expr, t *types.Type) (*types.Type, bool) {
	if pattern.Kind != syntax.Index {
		return t, true
	}
	t, ok := d.matchDimensions(pattern.X, t)
	if !ok || t.Kind != types.KindArray {
		return nil, false
	}
	return t.Elem, pattern.Y == nil || d.match(pattern.Y, valueArgument(t.Len))
}

// argumentsOf returns the template arguments that a type was made with.
func (c *checker) argumentsOf(t *types.Type) []argument {
	switch {
	case t.Kind == types.KindVector:
		return []argument{typeArgument(c.Scalar(t.Scalar)), valueArgument(int(t.Cols))}
	case t.Kind == types.KindMatrix:
		return []argument{typeArgument(c.Scalar(t.Scalar)), valueArgument(int(t.Rows)), valueArgument(int(t.Cols))}
	case t.Is(types.RayQuery):
		return []argument{valueArgument(t.Len)}
	case t.Kind == types.KindObject && t.Elem != nil:
		return []argument{typeArgument(t.Elem), valueArgument(t.Len)}
	}
	for ; t != nil && t.Kind == types.KindStruct; t = t.Base() {
		if in := c.records[t.Record].instance; in != nil {
			return in.args
		}
	}
	return nil
}

func (c *checker) declareFunctionTemplate(t *template) {
	d := t.decl
	if name := d.Path; name != nil {
		if name.Kind == syntax.Instance {
			name = name.X
		}
		if name.X != nil {
			t.scope = c.scopeNamed(name.X)
		}
	}
	c.within(t.scope, func() {
		sym := c.overloadSet(d)
		if len(t.params) == 0 {
			c.specializeFunction(sym, d)
			return
		}
		for _, old := range sym.templates {
			if old.decl.Body == nil && len(old.params) == len(t.params) && c.alikeParameters(old.decl.Members, d.Members) {
				old.redeclare(t)
				return
			}
		}
		sym.templates = append(sym.templates, t)
	})
}

func (c *checker) alikeParameters(a, b *syntax.Decl) bool {
	for a != nil && b != nil && particularity(a.Type) == particularity(b.Type) {
		a, b = a.Next, b.Next
	}
	return a == b
}

// specializeFunction makes `template<>` d the body of the instance that has its signature.
func (c *checker) specializeFunction(sym *symbol, d *syntax.Decl) {
	special := c.signature(d, c.scope.owner())
	var stated []argument
	if d.Path != nil {
		stated = c.writtenArguments(d.Path)
	}
	args := make([]*Expr, len(special.Params))
	for i, p := range special.Params {
		args[i] = &Expr{Type: p.Type}
	}
	for _, t := range sym.templates {
		if f := c.functionInstance(t, stated, args, special.Result, d.At); f != nil && slices.EqualFunc(f.Params, special.Params, sameParameter) {
			f.body, f.Params, f.scope, f.queued = special.body, special.Params, c.scope, false
			c.use(f)
			return
		}
	}
	c.Fail(d.At, "no template '%s' has this signature", c.Text(d.Name))
}

// functionInstance returns the instance of t for a call, or nil if there is none.
func (c *checker) functionInstance(t *template, stated []argument, args []*Expr, result *types.Type, at token.Index) (f *Func) {
	if c.depth >= maxInstanceDepth {
		c.instantiating(nil, at, nil)
	}
	c.attempt(func() {
		d := deduction{c, t, c.padded(t, stated, at)}
		if !d.matchCall(args, len(stated)) {
			return
		}
		if result != nil {
			d.match(t.decl.Type, typeArgument(result))
		}
		s := c.bind(t, d.args, at)
		if t.instances[key(d.args)] == nil {
			c.instantiating(s, at, func() {
				made := c.enroll(c.signature(t.decl, t.scope.owner()))
				made.Name += spell(d.args)
				t.instances[key(d.args)] = &instance{of: t, args: d.args, fn: made}
			})
		}
		f = t.instances[key(d.args)].fn
	})
	return f
}

// matchCall deduces from the arguments of a call. A literal decides only what nothing else does.
func (d *deduction) matchCall(args []*Expr, stated int) bool {
	for _, literals := range [...]bool{false, true} {
		for i, p := 0, d.t.decl.Members; p != nil && i < len(args); i, p = i+1, p.Next {
			t := args[i].Type
			if t.Scalar.IsLiteral() != literals {
				continue
			}
			if literals {
				t = d.c.Numeric(t.Scalar.Concrete(), t.Shape)
			}
			if !d.match(p.Type, typeArgument(t)) && !literals && stated == 0 {
				return false
			}
		}
	}
	return true
}
