// Package check resolves the names and types of an HLSL translation unit, instantiates its
// templates, and refuses what the language does not allow.
//
// A mistake abandons one statement or declaration. What that declared stays known as broken, and a
// use of it abandons its own statement silently.
package check

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A Version is a version of HLSL, by its year.
type Version uint16

// The versions that change what is checked here.
const (
	HLSL2018 Version = 2018
	HLSL2021 Version = 2021
	HLSL202x Version = 2029
)

// Options choose the dialect.
type Options struct {
	Version     Version
	Native16Bit bool
	RowMajor    bool // the default for matrices
	Vulkan      bool // the namespace vk exists
	Library     Library
}

type checker struct {
	Options
	*token.Stream
	*Program
	context

	global   *scope
	records  map[*types.Record]*scope
	tag      qualified // the struct or enum that was defined last
	loose    *Var      // $Globals
	pending  []*Func   // whose bodies are yet to be checked
	draining bool

	aliases   []alias
	instances int

	exprs   scratch.Slab[Expr]
	stmts   scratch.Slab[Stmt]
	vars    scratch.Slab[Var]
	symbols scratch.Slab[symbol]
	scopes  scratch.Slab[scope]
}

// A context is the place that is being checked.
type context struct {
	scope *scope
	fn    *Func
	block *Var // the cbuffer around the declaration
	depth int  // of instantiations

	inLoop bool
	labels *labels // of the switch whose case labels may stand here
	breaks bool
}

// Unit checks the declarations of a stream, in which it records the mistakes.
func Unit(s *token.Stream, decls *syntax.Decl, options Options) *Program {
	c := &checker{Options: options, Stream: s, Program: new(Program), records: map[*types.Record]*scope{}}
	c.global = c.newScope(nil)
	c.scope = c.global
	c.declarations(decls)
	c.drain()
	c.spreadMutation()
	c.try(c.refuseRecursion)
	return c.Program
}

// try is Stream.Try that also restores the context.
func (c *checker) try(step func()) bool {
	saved := c.context
	if c.GaveUp() || !c.Try(step) {
		c.context = saved
		return false
	}
	return true
}

// within runs step in another scope, outside any function.
func (c *checker) within(s *scope, step func()) {
	saved := c.context
	c.context = context{scope: s, depth: saved.depth}
	step()
	c.context = saved
}

// abandon gives up on a statement whose mistake has been reported.
func (c *checker) abandon() { c.Fail(0, "") }

func (c *checker) needs(version Version, at token.Index, what string) {
	if c.Version < version {
		c.Errorf(at, "%s need HLSL %d", what, version).WithRemedy("compile with -HV %d", version).Raise()
	}
}

func (c *checker) node(op Op, at token.Index, t *types.Type, x, y *Expr) *Expr {
	e := c.exprs.New()
	e.Op, e.At, e.Type, e.X, e.Y = op, at, t, x, y
	return e
}

func (c *checker) numbered(op Op, at token.Index, t *types.Type, x *Expr, n int) *Expr {
	e := c.node(op, at, t, x, nil)
	e.N = uint64(n)
	return e
}

// link makes a list of expressions.
func link(list []*Expr) (first *Expr) {
	for i := len(list) - 1; i >= 0; i-- {
		list[i].Next, first = first, list[i]
	}
	return first
}

func (c *checker) newVar(like Var) *Var {
	v := c.vars.New()
	*v = like
	v.ID = len(c.Vars)
	c.Vars = append(c.Vars, v)
	return v
}
