// Calls, and the choice among overloads.

package check

import (
	"fmt"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A site is a call whose function is yet to be chosen.
type site struct {
	at       token.Index
	object   *Expr
	args     []*Expr
	stated   []argument // template arguments
	instance bool       // the name has angle brackets
}

func (c *checker) call(e *syntax.Expr) *Expr {
	name := e.X
	unknown := name.Kind == syntax.Name && name.X == nil && c.lookup(name) == nil
	if name.Kind != syntax.Member && !unknown && c.denotesType(name) {
		return c.construct(e, c.typeOf(name).Type)
	}
	s := site{at: name.At}
	if name.Kind == syntax.Member {
		s.object, name = c.value(name.X), name.Y
	}
	var buffer [8]*Expr
	s.args = buffer[:0]
	for arg := e.Y; arg != nil; arg = arg.Next {
		s.args = append(s.args, c.expr(arg))
	}
	s.stated, s.instance = c.writtenArguments(name), name.Kind == syntax.Instance

	var sym *symbol
	switch {
	case s.object != nil && s.object.Type.Kind == types.KindStruct:
		sym = c.memberOf(s.object.Type, name)
	case s.object != nil:
		return c.method(s)
	case unknown && c.beside(s.args, c.Tokens[name.At].Name) != nil:
		sym = c.beside(s.args, c.Tokens[name.At].Name)
	case name.Kind == syntax.Name || name.Kind == syntax.Instance:
		sym = c.resolve(name)
	default:
		return c.overloaded(s.at, "()", append([]*Expr{c.value(name)}, s.args...)...)
	}
	if sym.kind == isFunction {
		return c.invoke(s, sym)
	}
	callee := c.content(c.named(name, sym, s.object))
	if callee.Type.Kind != types.KindStruct {
		c.Fail(s.at, "'%s' is %s, not a function", c.TextAt(s.at), callee.Type)
	}
	return c.overloaded(s.at, "()", append([]*Expr{callee}, s.args...)...)
}

// beside returns the functions of a name in the namespace of an argument's type, or nil.
func (c *checker) beside(args []*Expr, name token.Name) *symbol {
	for _, arg := range args {
		for s := c.records[arg.Type.Record]; s != nil && s != c.global; s = s.parent {
			if sym := s.own(name); sym != nil && sym.kind == isFunction && s.owner() == nil {
				return sym
			}
		}
	}
	return nil
}

// invoke calls the best of the functions, templates and intrinsics of a name.
func (c *checker) invoke(s site, sym *symbol) *Expr {
	var best, rival *Func
	least := impossible
	consider := func(f *Func, handicap cost) {
		switch rank := c.rank(f, s.args) + handicap; {
		case rank < least:
			best, rival, least = f, nil, rank
		case rank == least && best != nil:
			rival = f
		}
	}
	for f := sym.funcs; f != nil && !s.instance; f = f.overload {
		consider(f, 0)
	}
	for _, t := range sym.templates {
		if f := c.functionInstance(t, s.stated, s.args, nil, s.at); f != nil {
			consider(f, t.generality())
		}
	}
	if m, ok := c.chooseIntrinsic(s, sym.intrinsics); ok && m.cost < least {
		return c.callIntrinsic(s, &m)
	}
	switch {
	case best == nil:
		c.failOverload(s, sym)
	case rival != nil:
		c.Errorf(s.at, "the call of '%s' with (%s) is ambiguous", c.TextAt(s.at), typeList(s.args)).
			WithNote(c.Pos(best.At), "it could be %s", c.describe(best)).
			WithNote(c.Pos(rival.At), "or %s", c.describe(rival)).Raise()
	}
	return c.callFunction(s, best)
}

// generality breaks ties: a function beats a template, and a template beats one that fits more types.
func (t *template) generality() cost {
	const most = 64
	n := most
	for p := t.decl.Members; p != nil; p = p.Next {
		n -= particularity(p.Type)
	}
	return cost(max(n, 0) + len(t.params))
}

// rank is the cost of calling f, scaled so that any conversion outweighs a template's generality.
func (c *checker) rank(f *Func, args []*Expr) cost {
	if len(args) > len(f.Params) {
		return impossible
	}
	total, decl := exact, f.decl.Members
	for i, p := range f.Params {
		switch {
		case i >= len(args) && decl.Init == nil:
			return impossible
		case i < len(args):
			total += c.costOfPassing(args[i].Type, p)
		}
		total, decl = min(total, impossible), decl.Next
	}
	return min(total<<7, impossible)
}

func (c *checker) costOfPassing(t *types.Type, p *Var) cost {
	switch {
	case !p.Modifiers.Has(syntax.Out), derives(t, p.Type), p.Modifiers.Has(syntax.In) && !t.IsNumeric():
		return c.costOf(t, p.Type)
	case p.Modifiers.Has(syntax.In):
		return c.costOf(t, p.Type) + c.costOf(p.Type, t)
	}
	return c.costOf(p.Type, t)
}

func (c *checker) callFunction(s site, f *Func) *Expr {
	var buffer [8]*Expr
	args := buffer[:0]
	if f.This != nil {
		if s.object == nil {
			s.object = c.this(s.at)
		}
		args = append(args, c.asBase(s.object, f.This.Type))
		c.noteAlias(s.object, f.This)
	}
	for i, p := 0, f.decl.Members; p != nil; i, p = i+1, p.Next {
		if i < len(s.args) {
			args = append(args, c.pass(s.args[i], f.Params[i]))
			continue
		}
		c.instantiating(f.scope, s.at, func() { args = append(args, c.initializer(p.Init, f.Params[i].Type)) })
		c.instances--
	}
	if c.use(f); c.fn != nil {
		c.fn.calls = append(c.fn.calls, call{f, s.at})
	}
	return c.numbered(Call, s.at, f.Result, link(args), f.ID)
}

// pass prepares an argument. One that is written back keeps its own type.
func (c *checker) pass(x *Expr, p *Var) *Expr {
	switch {
	case !p.Modifiers.Has(syntax.Out | syntax.GroupShared):
		return c.convert(x, p.Type)
	case p.Type.Holds == types.Resources && c.readOnly(x) != "":
		return c.convert(x, p.Type) // dxc lets a global resource stand for an inout parameter.
	case derives(x.Type, p.Type):
		x = c.asBase(x, p.Type)
	}
	c.noteAlias(x, p)
	return c.written(x)
}

func typeList(args []*Expr) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.Type.String()
	}
	return strings.Join(texts, ", ")
}

// misfit says why a function does not take some arguments.
func (c *checker) misfit(f *Func, args []*Expr) string {
	for i := 0; i < len(args) && len(args) <= len(f.Params); i++ {
		if c.costOfPassing(args[i].Type, f.Params[i]) >= impossible {
			return fmt.Sprintf("but argument %d is %s", i+1, args[i].Type)
		}
	}
	return "which takes another number of arguments"
}

func (c *checker) failOverload(s site, sym *symbol) {
	const mostShown = 10
	e := c.Errorf(s.at, "no overload of '%s' takes (%s)", c.TextAt(s.at), typeList(s.args))
	for f := sym.funcs; f != nil && len(e.Notes) < mostShown; f = f.overload {
		e.WithNote(c.Pos(f.At), "there is %s, %s", c.describe(f), c.misfit(f, s.args))
	}
	for _, t := range sym.templates {
		e.WithNote(c.Pos(t.decl.At), "there is this template, whose arguments do not follow from the call")
	}
	for _, o := range sym.intrinsics {
		e.WithNote(0, "there is %s", describeIntrinsic(c.TextAt(s.at), o, s.object))
	}
	e.Raise()
}
