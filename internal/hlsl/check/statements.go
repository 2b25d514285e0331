package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// labels are the cases of one switch.
type labels struct {
	selector *types.Type
	outside  *scope
	seen     map[uint64]token.Index
	fallback token.Index
}

func (c *checker) newStmt(s *syntax.Stmt) *Stmt {
	checked := c.stmts.New()
	checked.Kind, checked.At = s.Kind, s.At
	return checked
}

func (c *checker) statements(s *syntax.Stmt) (first *Stmt) {
	for last := &first; s != nil; s = s.Next {
		if s.Kind == syntax.Declare {
			*last = c.locals(s, false)
		} else {
			c.try(func() { *last = c.statement(s) })
		}
		for *last != nil {
			last = &(*last).Next
		}
	}
	return first
}

// locals returns a statement for each variable that s declares.
func (c *checker) locals(s *syntax.Stmt, ofLoop bool) (first *Stmt) {
	last := &first
	for d := s.Decl; d != nil; d = d.Next {
		c.guarded(d, func() {
			if d.Kind != syntax.Variable {
				c.declaration(d)
				return
			}
			v := c.localVariable(d, ofLoop)
			*last = c.newStmt(s)
			(*last).Kind, (*last).At, (*last).Var = syntax.Declare, d.At, v
			last = &(*last).Next
		})
	}
	return first
}

// nested checks the statement that another controls, in a scope of its own.
func (c *checker) nested(s *syntax.Stmt) *Stmt {
	if s == nil {
		return nil
	}
	outer := c.scope
	if s.Kind == syntax.Declare {
		c.scope = c.newScope(outer)
	}
	checked := c.statements(s)
	c.scope = outer
	return checked
}

func (c *checker) statement(s *syntax.Stmt) *Stmt {
	checked, saved := c.newStmt(s), c.context
	if attrs := c.placed(c.attributes(s.Notes, 0), bearerOf(s)); len(attrs) > 0 {
		checked.Hint = &attrs[0]
	}
	switch c.warnOfSlips(s); s.Kind {
	case syntax.Block:
		c.scope = c.newScope(c.scope)
		checked.Body = c.statements(s.Body)
	case syntax.Eval:
		checked.X = c.expr(s.X)
	case syntax.If, syntax.For, syntax.While, syntax.Do, syntax.Switch:
		checked = c.control(s, checked)
	case syntax.Case:
		c.label(s, checked)
	case syntax.Break:
		if !c.breaks {
			c.Fail(s.At, "'break' must be in a loop or a switch")
		}
	case syntax.Continue:
		if !c.inLoop {
			c.Fail(s.At, "'continue' must be in a loop")
		}
	case syntax.Return:
		checked.X = c.returned(s)
	}
	c.context = saved
	return checked
}

// control checks a statement with a condition. What it declares goes into a block around it.
func (c *checker) control(s *syntax.Stmt, checked *Stmt) *Stmt {
	leaks := s.Kind == syntax.For && c.Version < HLSL2021
	if !leaks && (s.Kind == syntax.For || s.Decl != nil) {
		c.scope = c.newScope(c.scope)
	}
	if s.Kind == syntax.For && s.Else.Kind == syntax.Declare {
		checked.Else = c.locals(s.Else, leaks)
	} else if s.Kind == syntax.For {
		checked.Else = c.statements(s.Else)
	}
	if s.Decl != nil {
		checked.Var = c.localVariable(s.Decl, false)
	}
	c.labels = nil
	switch {
	case s.Kind == syntax.Switch:
		checked.X = c.selector(s.X)
		c.labels = &labels{selector: checked.X.Type, outside: c.scope, seen: map[uint64]token.Index{}}
	case s.X != nil:
		c.try(func() { checked.X = c.condition(c.value(s.X)) })
	}
	if s.Step != nil {
		checked.Step = c.expr(s.Step)
	}
	if s.Kind != syntax.If {
		c.breaks, c.inLoop = true, c.inLoop || s.Kind != syntax.Switch
	}
	if checked.Body = c.nested(s.Body); s.Kind == syntax.If {
		checked.Else = c.nested(s.Else)
	}
	return checked
}

func (c *checker) condition(x *Expr) *Expr {
	if x.Type.IsNumeric() && x.Type.Components > 1 {
		c.Errorf(x.At, "a condition is a scalar, not %s", x.Type).WithRemedy("use any() or all()").Raise()
	}
	return c.convert(x, c.Scalar(types.Bool))
}

func (c *checker) selector(e *syntax.Expr) *Expr {
	x := c.value(e)
	if !x.Type.IsNumeric() || x.Type.Components != 1 || x.Type.Scalar.IsFloat() {
		c.Fail(e.At, "a switch needs an integer, not %s", x.Type)
	}
	s := x.Type.Scalar.Concrete()
	if s == types.Bool {
		s = types.Int
	}
	return c.cast(x, c.Scalar(s))
}

func (c *checker) label(s *syntax.Stmt, checked *Stmt) {
	l := c.labels
	if l == nil {
		c.Fail(s.At, "'%s' must stand in the body of a switch", c.TextAt(s.At))
	}
	first := l.fallback
	if s.X == nil {
		l.fallback = s.At
	} else {
		checked.X = c.constant(s.X.At, l.selector, uint64(c.integer(s.X)))
		first, l.seen[checked.X.N] = l.seen[checked.X.N], s.At
	}
	if first != 0 {
		c.Errorf(s.At, "the switch has this case twice").WithNote(c.Pos(first), "the first").Raise()
	}
	// A jump to the label passes the declarations before it, so their variables need a place.
	for scope := c.scope; scope != l.outside; scope = scope.parent {
		for sym := scope.last; sym != nil && (sym.kind != isVariable || !sym.variable.Mutated || sym.n == 0); sym = sym.previous {
			if sym.kind == isVariable {
				sym.variable.Mutated, sym.n = true, 1
			}
		}
	}
}

func (c *checker) returned(s *syntax.Stmt) *Expr {
	c.fn.returns = true
	switch result := c.fn.Result; {
	case result.Kind != types.KindVoid && s.X == nil:
		c.Fail(s.At, "'%s' must return %s", c.fn.Name, result)
	case result.Kind != types.KindVoid:
		return c.initializer(s.X, result)
	case s.X != nil:
		x := c.expr(s.X)
		if x.Type != result {
			c.Fail(s.X.At, "'%s' is void, and cannot return a value", c.fn.Name)
		}
		return x
	}
	return nil
}
