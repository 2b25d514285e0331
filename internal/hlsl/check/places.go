// What may be written to, and which variables ever change.

package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// An alias is an argument that a parameter stands for, so that what is done to one is done to both.
type alias struct {
	argument, parameter *Var
}

// Root returns the expression that e is a part of: a variable, a resource's element, or a value.
func (e *Expr) Root() *Expr {
	for e.Op == Field || e.Op == Index || e.Op == Swizzle {
		e = e.X
	}
	return e
}

// readOnly says why x cannot be written to, or is empty if it can.
func (c *checker) readOnly(x *Expr) string {
	for part := x; part != x.Root(); part = part.X {
		for i, seen := 0, 0; part.Op == Swizzle && i < part.Type.Components; i++ {
			if seen&(1<<part.Lane(i)) != 0 {
				return "the swizzle repeats a component"
			}
			seen |= 1 << part.Lane(i)
		}
	}
	switch root := x.Root(); root.Op {
	case Variable:
		if v := c.Vars[root.N]; v.Modifiers.Has(syntax.Const) || v.Storage >= Resource {
			return "'" + v.Name + "' is constant"
		}
	case Const:
		return "it is constant"
	case Element:
		if !root.X.Type.Object.Has(types.Writable) {
			return "a " + root.X.Type.Object.Name + " is read-only"
		}
	case Content:
		if !root.X.Type.Is(types.Pointer) {
			return "it is in a constant buffer; a global that the shader changes must be static"
		}
	case Assign, Update:
		if root.N == 0 {
			return c.readOnly(root.X)
		}
		fallthrough
	default:
		return "it is a value, not a variable"
	}
	return ""
}

// written checks that x can be written to, and notes that it is.
func (c *checker) written(x *Expr) *Expr {
	if why := c.readOnly(x); why != "" {
		c.Fail(x.At, "cannot write to this: %s", why)
	}
	if v := c.variableOf(x); v != nil {
		v.Mutated = true
	}
	return x
}

func (c *checker) variableOf(x *Expr) *Var {
	if root := x.Root(); root.Op == Variable {
		return c.Vars[root.N]
	}
	return nil
}

func (c *checker) noteAlias(argument *Expr, parameter *Var) {
	if v := c.variableOf(argument); v != nil && c.readOnly(argument) == "" {
		c.aliases = append(c.aliases, alias{v, parameter})
	}
}

// spreadMutation passes what happens to a parameter on to its arguments, once all bodies are known.
func (c *checker) spreadMutation() {
	arguments := map[*Var][]*Var{}
	var changed []*Var
	for _, a := range c.aliases {
		arguments[a.parameter], changed = append(arguments[a.parameter], a.argument), append(changed, a.parameter)
	}
	for i := 0; i < len(changed); i++ {
		p := changed[i]
		for _, v := range arguments[p] {
			if p.Mutated && !v.Mutated || p.Atomic && !v.Atomic {
				v.Mutated, v.Atomic = true, v.Atomic || p.Atomic
				changed = append(changed, v)
			}
		}
		if p.Mutated && p.Atomic {
			delete(arguments, p)
		}
	}
}
