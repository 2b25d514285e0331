// Scopes, and the lookup of names in them.

package check

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

type scope struct {
	parent *scope
	last   *symbol
	count  int
	*details
}

// details are what the scope of a plain block lacks.
type details struct {
	index    map[token.Name]*symbol // once there are many symbols
	using    []*scope               // namespaces, or the base of a struct
	record   *types.Type
	instance *instance // if the struct is one of a template
	prefix   string    // of the full names in a namespace or a struct
}

type symbolKind uint8

const (
	broken symbolKind = iota
	isVariable
	isConstant
	isField       // of the struct whose scope has it
	isBlockMember // field n of the cbuffer in variable
	isType
	isNamespace
	isFunction // functions, their templates, and intrinsics
	isTemplate
	isHeap
)

type symbol struct {
	kind      symbolKind
	ofLoop    bool // a loop's variable that outlives it
	name      token.Name
	at        token.Index
	n         int
	previous  *symbol
	qualified // a type
	variable  *Var
	value     *Expr
	scope     *scope // a namespace; the struct of a field
	*callable
}

// callable holds what the name of a function or of a template stands for.
type callable struct {
	funcs      *Func
	templates  []*template
	intrinsics []Overload
}

func (c *checker) newScope(parent *scope) *scope {
	s := c.scopes.New()
	s.parent = parent
	return s
}

func (s *scope) detail() *details {
	if s.details == nil {
		s.details = new(details)
	}
	return s.details
}

// own returns the symbol that s itself has for a name, or nil.
func (s *scope) own(name token.Name) *symbol {
	if s.details != nil && s.index != nil {
		return s.index[name]
	}
	sym := s.last
	for sym != nil && sym.name != name {
		sym = sym.previous
	}
	return sym
}

// member also looks in the bases of a struct, and in the namespaces that s uses.
func (s *scope) member(name token.Name) *symbol {
	if sym := s.own(name); sym != nil || s.details == nil {
		return sym
	}
	for _, used := range s.using {
		if sym := used.own(name); sym != nil {
			return sym
		}
	}
	return nil
}

// use makes the names of another scope, and of those that it uses, visible in s.
func (s *scope) use(other *scope) {
	for _, used := range append([]*scope{other}, other.detail().using...) {
		if !slices.Contains(s.detail().using, used) {
			s.using = append(s.using, used)
		}
	}
}

// add puts a new symbol in a scope, where it hides any other of its name.
func (c *checker) add(s *scope, name token.Name, at token.Index, kind symbolKind) *symbol {
	const indexFrom = 24
	sym := c.symbols.New()
	sym.kind, sym.name, sym.at, sym.previous = kind, name, at, s.last
	s.last = sym
	switch s.count++; {
	case s.count == indexFrom:
		s.detail().index = make(map[token.Name]*symbol, 4*indexFrom)
		for old := sym; old != nil; old = old.previous {
			if s.index[old.name] == nil {
				s.index[old.name] = old
			}
		}
	case s.count > indexFrom:
		s.index[name] = sym
	}
	return sym
}

// declare adds the name of d to the current scope, which must not have it yet.
func (c *checker) declare(d *syntax.Decl, kind symbolKind) *symbol {
	if old := c.scope.own(d.Name); old != nil && d.Name != 0 && old.at != 0 && !old.ofLoop && old.kind != broken {
		c.failRedefined(d, old.at)
	}
	return c.add(c.scope, d.Name, d.At, kind)
}

func (c *checker) failRedefined(d *syntax.Decl, first token.Index) {
	c.Errorf(d.At, "'%s' is already defined", c.Text(d.Name)).WithNote(c.Pos(first), "the first definition").Raise()
}

func (c *checker) fullName(name token.Name) string {
	if name == 0 {
		return "(unnamed)"
	}
	if c.scope.details == nil {
		return c.Text(name)
	}
	return c.scope.prefix + c.Text(name)
}

// find returns what a name means in the current scope, or nil.
func (c *checker) find(name token.Name) *symbol {
	for s := c.scope; s != nil; s = s.parent {
		if sym := s.member(name); sym != nil {
			return sym
		}
	}
	return c.predeclared(c.global, name)
}

// findIn returns what a name means in a namespace or a struct, or nil.
func (c *checker) findIn(s *scope, name token.Name) *symbol {
	if sym := s.member(name); sym != nil {
		return sym
	}
	return c.predeclared(s, name)
}

// lookup resolves a Name, or the name of an Instance. It returns nil if there is no such thing.
func (c *checker) lookup(e *syntax.Expr) *symbol {
	if e.Kind == syntax.Instance {
		e = e.X
	}
	var sym *symbol
	if name := c.Tokens[e.At].Name; e.X == nil {
		sym = c.find(name)
	} else {
		sym = c.findIn(c.scopeNamed(e.X), name)
	}
	if sym != nil && sym.kind == broken {
		c.abandon()
	}
	return sym
}

// commonWords are suggested beside the names that are declared.
const commonWords = "float float2 float3 float4 float3x3 float4x4 half half2 half3 half4 double bool void " +
	"int int2 int3 int4 uint uint2 uint3 uint4 return struct static const groupshared cbuffer discard true false"

// resolve is lookup for a name that must exist.
func (c *checker) resolve(e *syntax.Expr) *symbol {
	sym := c.lookup(e)
	if sym != nil {
		return sym
	}
	if e.Kind == syntax.Instance {
		e = e.X
	}
	if e.X != nil {
		s := c.scopeNamed(e.X)
		c.failUnknown(e.At, c.namesIn(s, nil), "'%s%s' is not declared", s.detail().prefix, c.TextAt(e.At))
	}
	var names []string
	for s := c.scope; s != nil; s = s.parent {
		names = c.namesIn(s, names)
	}
	names = slices.Concat(names, c.Library.Names(nil), types.ObjectNames(), strings.Fields(commonWords))
	c.failUnknown(e.At, names, "'%s' is not declared", c.TextAt(e.At))
	return nil
}

func (c *checker) failUnknown(at token.Index, names []string, format string, args ...any) {
	e := c.Errorf(at, format, args...)
	if e.Remedy = remedyForWord(c.TextAt(at)); e.Remedy == "" {
		e.Message += didYouMean(c.TextAt(at), names)
	}
	e.Raise()
}

// didYouMean returns the end of a message about an unknown word, if one of the names is near it.
func didYouMean(word string, names []string) string {
	if nearest, ok := suggest.Nearest(word, names); ok && nearest != word {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

func (c *checker) namesIn(s *scope, names []string) []string {
	for _, part := range append([]*scope{s}, s.detail().using...) {
		for sym := part.last; sym != nil; sym = sym.previous {
			names = append(names, c.Text(sym.name))
		}
	}
	return names
}

// scopeNamed resolves what stands before a ::.
func (c *checker) scopeNamed(e *syntax.Expr) *scope {
	if e.Kind == syntax.Root {
		return c.global
	}
	if sym := c.resolve(e); sym.kind == isNamespace {
		return sym.scope
	}
	t := c.typeOf(e).Type
	if t.Record == nil {
		c.Fail(e.At, "'%s' has no members that '::' could name", t)
	}
	return c.records[t.Record]
}
