// Templates. An instance is the same syntax, checked again in a scope that binds the parameters.

package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// Limits on instantiation.
const (
	maxInstanceDepth = 256
	maxInstances     = 50_000
)

type template struct {
	decl        *syntax.Decl
	params      []*syntax.Decl
	scope       *scope
	instances   map[string]*instance // by the text of the arguments' identities
	specialized []*template
	outside     []*syntax.Decl // the members that are defined after a struct
}

// An argument is a type, or else an integer. One that is not known yet is zero.
type argument struct {
	qualified
	value int64
	known bool
}

type instance struct {
	of   *template
	args []argument
	sym  *symbol
	fn   *Func
}

func (c *checker) newTemplate(d *syntax.Decl) *template {
	t := &template{decl: d, scope: c.scope, instances: map[string]*instance{}}
	for p := d.Template.Params; p != nil; p = p.Next {
		if i := slices.IndexFunc(t.params, func(old *syntax.Decl) bool { return old.Name == p.Name }); i >= 0 && p.Name != 0 {
			c.failRedefined(p, t.params[i].At)
		}
		t.params = append(t.params, p)
	}
	return t
}

func (c *checker) declareTemplate(d *syntax.Decl) {
	c.needs(HLSL2021, d.At, "templates")
	t := c.newTemplate(d)
	switch path := d.Path; {
	case path != nil && path.Kind == syntax.Name && path.X.Kind == syntax.Instance:
		owner := c.primary(path.X)
		owner.outside = append(owner.outside, d)
	case d.Kind == syntax.Function:
		c.declareFunctionTemplate(t)
	case path != nil && path.Kind == syntax.Instance:
		primary := c.primary(path)
		primary.specialized = append(primary.specialized, t)
	default:
		sym := c.scope.own(d.Name)
		if sym == nil || sym.kind != isTemplate || sym.callable == nil || sym.templates[0].decl.Modifiers.Has(syntax.Complete) {
			c.declare(d, isTemplate).callable = &callable{templates: []*template{t}}
		} else {
			sym.templates[0].redeclare(t)
		}
	}
}

// redeclare makes t take its definition from a later declaration, and keeps the earlier defaults.
func (t *template) redeclare(later *template) {
	for i, p := range later.params[:min(len(later.params), len(t.params))] {
		if p.Init == nil {
			p.Init = t.params[i].Init
		}
	}
	t.decl, t.params = later.decl, later.params
}

func (c *checker) primary(e *syntax.Expr) *template {
	sym := c.resolve(e)
	if sym.kind != isTemplate || sym.callable == nil {
		c.Fail(e.At, "'%s' is not a template that can be specialized", c.TextAt(e.At))
	}
	return sym.templates[0]
}

// writtenArguments checks the template arguments of a name.
func (c *checker) writtenArguments(e *syntax.Expr) (args []argument) {
	if e.Kind == syntax.Instance {
		for arg := e.Y; arg != nil; arg = arg.Next {
			args = append(args, c.argument(arg))
		}
	}
	return args
}

func (c *checker) argument(e *syntax.Expr) argument {
	if c.denotesType(e) {
		return argument{qualified: c.typeOf(e), known: true}
	}
	return argument{value: c.integer(e), known: true}
}

// bind returns the scope in which the parameters of t have these arguments. It gives those that are
// not known their defaults.
func (c *checker) bind(t *template, args []argument, at token.Index) *scope {
	s := c.newScope(t.scope)
	s.detail().prefix = t.scope.detail().prefix
	c.within(s, func() {
		for i, p := range t.params {
			if !args[i].known && p.Init == nil {
				c.Fail(at, "template argument %d of '%s' is missing", i+1, c.Text(t.decl.Name))
			} else if !args[i].known {
				args[i] = c.argument(p.Init)
			}
			switch isTypeParameter := p.Kind == syntax.TypeParameter; {
			case isTypeParameter != (args[i].Type != nil):
				c.Fail(at, "template argument %d of '%s' mistakes a type for a value, or the reverse", i+1, c.Text(t.decl.Name))
			case isTypeParameter:
				c.add(s, p.Name, p.At, isType).qualified = args[i].qualified
			default:
				value := c.convertConst(c.constant(p.At, c.Scalar(types.Int64), uint64(args[i].value)), c.valueType(p))
				c.add(s, p.Name, p.At, isConstant).value, args[i].value = value, int64(value.N)
			}
		}
	})
	return s
}

func (c *checker) valueType(param *syntax.Decl) *types.Type {
	t := c.typeOf(param.Type).Type
	if t.Components != 1 || !t.IsNumeric() || t.Scalar.IsFloat() {
		c.Fail(param.At, "a template's value is an integer, not %s", t)
	}
	return t
}

func (c *checker) padded(t *template, args []argument, at token.Index) []argument {
	if len(args) > len(t.params) {
		c.Fail(at, "too many template arguments for '%s'", c.Text(t.decl.Name))
	}
	return append(slices.Clone(args), make([]argument, len(t.params)-len(args))...)
}

func key(args []argument) string {
	var text []byte
	for _, arg := range args {
		if arg.Type != nil {
			text = strconv.AppendInt(append(text, 't'), int64(arg.ID), 10)
		}
		text = append(strconv.AppendInt(text, arg.value, 10), ',')
	}
	return string(text)
}

func spell(args []argument) string {
	const longest = 200
	texts := make([]string, len(args))
	for i, arg := range args {
		if texts[i] = strconv.FormatInt(arg.value, 10); arg.Type != nil {
			texts[i] = arg.String()
		}
	}
	text := strings.Join(texts, ", ")
	return "<" + text[:min(len(text), longest)] + ">"
}

// instantiating runs step in the scope of an instance, one level deeper.
func (c *checker) instantiating(s *scope, at token.Index, step func()) {
	if c.instances++; c.depth >= maxInstanceDepth || c.instances > maxInstances {
		c.Fail(at, "templates are instantiated past the limit of %d levels or %d instances", maxInstanceDepth, maxInstances)
	}
	c.within(s, func() {
		c.depth++
		step()
	})
}

// instantiate returns the struct, alias or variable that a template is with the arguments of e.
func (c *checker) instantiate(t *template, e *syntax.Expr) *symbol {
	args := c.padded(t, c.writtenArguments(e), e.At)
	s := c.bind(t, args, e.At)
	if known := t.instances[key(args)]; known != nil {
		return known.sym
	}
	chosen := t
	if special, bound := c.specialization(t, args, e.At); special != nil {
		chosen, s = special, bound
	}
	in, d := &instance{of: t, args: args}, *chosen.decl
	d.Template, d.Path, d.Modifiers = nil, nil, d.Modifiers|syntax.Static
	c.instantiating(s, e.At, func() {
		if d.Kind != syntax.Struct {
			c.declaration(&d)
			in.sym = s.last
			t.instances[key(args)] = in
			return
		}
		in.sym = c.add(s, d.Name, d.At, isType)
		in.sym.Type, in.sym.callable = c.NewStruct(c.fullName(d.Name)+spell(args)), &callable{templates: []*template{t}}
		if c.recordScope(in.sym.Type, s).instance = in; d.Modifiers.Has(syntax.Complete) {
			t.instances[key(args)] = in
			c.defineRecord(in.sym.Type, &d)
			c.defineStaticsOutside(in)
		}
	})
	return in.sym
}

// attempt reports whether step gets through without a mistake, which it does not record.
func (c *checker) attempt(step func()) bool {
	saved := c.context
	err := diag.Catch(step)
	if c.context = saved; err != nil && c.instances > maxInstances {
		diag.Must(err)
	}
	return err == nil
}

// specialization returns the most particular specialization of t that fits args, and its scope.
func (c *checker) specialization(t *template, args []argument, at token.Index) (best *template, bound *scope) {
	for _, special := range t.specialized {
		var s *scope
		fits := false
		c.attempt(func() {
			d := deduction{c, special, make([]argument, len(special.params))}
			if d.matchAll(special.decl.Path.Y, args) {
				s = c.bind(special, d.args, at)
				c.within(s, func() {
					stated := c.padded(t, c.writtenArguments(special.decl.Path), at)
					c.bind(t, stated, at)
					fits = key(stated) == key(args)
				})
			}
		})
		if fits && (best == nil || particularity(special.decl.Path)-len(special.params) > particularity(best.decl.Path)-len(best.params) ||
			len(special.params) == 0) && (best == nil || len(best.params) > 0) {
			best, bound = special, s
		}
	}
	return best, bound
}

// particularity counts the nodes of a pattern. One with more of them fits fewer types.
func particularity(e *syntax.Expr) (n int) {
	for ; e != nil && e.Kind != syntax.Binary; e = e.Next {
		n += 1 + particularity(e.X) + particularity(e.Y)
	}
	return n
}

// outsideScope binds the parameters of a member that is defined outside its struct's template.
func (c *checker) outsideScope(d *syntax.Decl, in *instance) *scope {
	t := c.newTemplate(d)
	t.scope = c.records[in.sym.Record]
	match := deduction{c, t, make([]argument, len(t.params))}
	if !match.matchAll(d.Path.X.Y, in.args) {
		return nil
	}
	s := c.bind(t, match.args, d.At)
	c.within(s, func() {
		if c.typeOf(d.Path.X).Type != in.sym.Type {
			s = nil
		}
	})
	return s
}

func (c *checker) defineStaticsOutside(in *instance) {
	for _, d := range in.of.outside {
		member := c.records[in.sym.Record].own(d.Name)
		if member == nil || member.kind != isVariable {
			continue
		}
		if s := c.outsideScope(d, in); s != nil {
			c.within(s, func() { c.initialize(member.variable, d.Init) })
		}
	}
}

// findDefinition gives a method of a template's instance the body that stands outside the struct.
func (c *checker) findDefinition(f *Func) {
	if f.scope.details == nil || f.scope.instance == nil {
		return
	}
	for _, d := range f.scope.instance.of.outside {
		if d.Name != f.decl.Name || d.Body == nil || d.Template.Inner != nil {
			continue
		}
		if c.scope = c.outsideScope(d, f.scope.instance); c.scope != nil {
			if defined := c.signature(d, nil); slices.EqualFunc(f.Params, defined.Params, sameParameter) {
				f.body, f.Params, f.scope = d, defined.Params, c.scope
				return
			}
		}
	}
}
