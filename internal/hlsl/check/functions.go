// The declarations and bodies of functions, and what holds between them.

package check

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// signature makes the function that d declares in the current scope. owner is the struct of a method.
func (c *checker) signature(d *syntax.Decl, owner *types.Type) *Func {
	result := c.typeOf(d.Type)
	f := &Func{
		Name: c.fullName(d.Name), At: d.At, Result: result.Type, Format: c.format(result),
		Attrs: c.placedAttributes(d, d.Modifiers, onFunction), decl: d, scope: c.scope, depth: c.depth,
	}
	if owner != nil && !d.Modifiers.Has(syntax.Static) {
		f.This = c.newVar(Var{Name: "this", Type: owner, At: d.At, Storage: Parameter})
	}
	for p := d.Members; p != nil; p = p.Next {
		v := c.variable(p, Parameter)
		if v.Type.Kind == types.KindVoid {
			c.Fail(p.At, "a parameter cannot be void")
		}
		v.Mutated = v.Modifiers.Has(syntax.Out)
		f.Params = append(f.Params, v)
	}
	if d.Body != nil {
		f.body = d
	}
	return f
}

func (c *checker) enroll(f *Func) *Func {
	f.ID = len(c.Funcs)
	c.Funcs = append(c.Funcs, f)
	return f
}

// owner returns the struct whose scope s is, or nil.
func (s *scope) owner() *types.Type {
	if s.details == nil {
		return nil
	}
	return s.record
}

// overloadSet returns the symbol of the functions that share the name of d in the current scope.
func (c *checker) overloadSet(d *syntax.Decl) *symbol {
	if c.Tokens[d.At].Kind == token.Operator {
		c.needs(HLSL2021, d.At, "overloaded operators")
		if op, _ := token.Sign(c.Text(d.Name)[len("operator"):]); op.IsAssignment() || token.Increment <= op && op <= token.Arrow {
			c.Fail(d.At, "the operator '%s' cannot be overloaded", op)
		}
	}
	sym := c.scope.own(d.Name)
	if sym == nil || sym.kind != isFunction {
		sym = c.declare(d, isFunction)
		sym.callable = &callable{intrinsics: c.Library.Overloads(c.fullName(d.Name), nil)}
	}
	return sym
}

func (c *checker) function(d *syntax.Decl) {
	home := c.scope
	if d.Path != nil && d.Path.X != nil {
		home = c.scopeNamed(d.Path.X)
	}
	var f *Func
	c.within(home, func() { f = c.merge(c.overloadSet(d), c.signature(d, home.owner()), d) })
	f.IsGlobal = home == c.global
	switch {
	case f.body == nil, f.depth > 0: // A method of a template is checked if it is used.
	case home == c.scope && home.owner() != nil:
		c.use(f)
	default:
		c.use(f)
		c.drain()
	}
}

// merge adds f to its overloads, or joins it with an earlier declaration.
func (c *checker) merge(sym *symbol, f *Func, d *syntax.Decl) *Func {
	last := &sym.funcs
	for ; *last != nil; last = &(*last).overload {
		old := *last
		switch {
		case !slices.EqualFunc(old.Params, f.Params, sameParameter):
			continue
		case old.Result != f.Result:
			c.Errorf(d.At, "'%s' differs from another function only in its result", f.Name).WithNote(c.Pos(old.At), "the other function").Raise()
		case f.body != nil && (old.body != nil || old.Body != nil):
			c.failRedefined(d, old.At)
		case f.body != nil:
			old.body, old.Params, old.At, old.queued = d, f.Params, d.At, false
		}
		old.Attrs = append(f.Attrs, old.Attrs...)
		return old
	}
	if d.Path != nil && c.scope.owner() != nil {
		c.Fail(d.At, "%s declares no method '%s' with these parameters", c.scope.owner(), c.Text(d.Name))
	}
	*last = c.enroll(f)
	for p := d.Members; p != nil && p.Next != nil; p = p.Next {
		if p.Init != nil && p.Next.Init == nil {
			c.Fail(p.Next.At, "this parameter needs a default, since the one before it has one")
		}
	}
	return f
}

func sameParameter(a, b *Var) bool {
	return a.Type == b.Type && a.Modifiers.Has(syntax.Out) == b.Modifiers.Has(syntax.Out)
}

// use arranges that the body of f is checked.
func (c *checker) use(f *Func) {
	if !f.queued {
		f.queued, c.pending = true, append(c.pending, f)
	}
}

// drain checks the pending bodies.
func (c *checker) drain() {
	if c.draining {
		return
	}
	saved := c.context
	c.draining = true
	for i := 0; i < len(c.pending); i++ { //nolint:intrange // It grows.
		f := c.pending[i]
		c.try(func() {
			if c.depth = f.depth; f.body == nil {
				c.findDefinition(f)
			}
			if f.body != nil {
				c.functionBody(f)
			}
		})
	}
	c.context, c.pending, c.draining = saved, c.pending[:0], false
}

func (c *checker) functionBody(f *Func) {
	d := f.body
	c.context = context{scope: c.newScope(f.scope), fn: f, depth: f.depth}
	if f.Result.Kind != types.KindVoid {
		c.needComplete(f.At, f.Result)
	}
	for i, p := 0, d.Members; p != nil; i, p = i+1, p.Next {
		c.declare(p, isVariable).variable = f.Params[i]
	}
	f.body, f.Body = nil, c.newStmt(d.Body)
	errors := len(c.Errors)
	if f.Body.Body = c.statements(d.Body.Body); f.depth > 0 {
		for _, e := range c.Errors[errors:] {
			e.WithNote(c.Pos(f.At), "in the instance '%s'", c.describe(f))
		}
	}
	if !f.returns && f.Result.Kind != types.KindVoid && len(c.Errors) == errors {
		c.Fail(f.At, "'%s' must return %s, and has no return statement", f.Name, f.Result)
	}
}

func (c *checker) describe(f *Func) string {
	var params []string
	for _, p := range f.Params {
		direction := ""
		if p.Modifiers.Has(syntax.Out) {
			if direction = "out "; p.Modifiers.Has(syntax.In) {
				direction = "inout "
			}
		}
		params = append(params, direction+p.Type.String())
	}
	return f.Result.String() + " " + f.Name + "(" + strings.Join(params, ", ") + ")"
}

// refuseRecursion walks the graph of calls without recursing itself, since a chain may be long.
func (c *checker) refuseRecursion() {
	const unseen, open, done = 0, 1, 2
	type frame struct {
		f    *Func
		next int
	}
	state := make([]uint8, len(c.Funcs))
	var stack []frame
	for _, root := range c.Funcs {
		if state[root.ID] == unseen {
			stack = append(stack, frame{f: root})
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if state[top.f.ID] = open; top.next == len(top.f.calls) {
				state[scratch.Pop(&stack).f.ID] = done
				continue
			}
			call := top.f.calls[top.next]
			switch top.next++; state[call.callee.ID] {
			case unseen:
				stack = append(stack, frame{f: call.callee})
			case open:
				c.Errorf(call.at, "this call of '%s' is recursive, and HLSL has no recursion", call.callee.Name).
					WithRemedy("write it as a loop").Raise()
			}
		}
	}
}
