package syntax

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

// A place is where a declaration stands.
type place uint8

const (
	inNamespace place = iota
	inStruct
	inFunction
	inParameters
)

func (p *parser) newDecl(like Decl) *Decl {
	d := p.decls.New()
	*d = like
	return d
}

// named makes a declaration of the name that comes next, if one does.
func (p *parser) named(kind DeclKind, notes *Note) *Decl {
	d := p.newDecl(Decl{Kind: kind, At: p.at, Notes: notes})
	if p.kind == token.Ident {
		d.Name = p.Tokens[p.advance()].Name
	}
	return d
}

func (p *parser) declarations(where place) (first *Decl) {
	for last := &first; p.kind != token.RBrace && p.kind != token.EOF; {
		p.recovering(func() {
			for *last = p.declaration(where, p.attributes()); *last != nil; {
				last = &(*last).Next
			}
		})
	}
	return first
}

func (p *parser) members(where place) *Decl {
	p.deeper()
	open := p.expect(token.LBrace)
	first := p.declarations(where)
	p.close(open)
	p.depth--
	return first
}

// declaration returns the list of what one declaration declares.
func (p *parser) declaration(where place, notes *Note) *Decl {
	switch {
	case p.accept(token.Semicolon):
		return nil
	case p.kind == token.Template:
		return p.template(where, notes)
	case p.kind == token.Using:
		return p.using()
	case where == inNamespace && p.accept(token.Namespace):
		d := p.named(Namespace, notes)
		d.Members = p.members(inNamespace)
		return d
	case where == inNamespace && (p.kind == token.CBuffer || p.kind == token.TBuffer):
		return p.buffer(notes)
	case p.atWord("union") && (p.peek(1).Kind == token.LBrace || p.peek(2).Kind == token.LBrace):
		p.Errorf(p.at, "HLSL has no unions").WithRemedy("reinterpret a value with asuint or asfloat").Raise()
	case where == inStruct && p.kind == token.Ident && p.peek(1).Kind == token.LParen, where == inStruct && p.kind == token.Tilde:
		p.Errorf(p.at, "HLSL has no constructors or destructors").WithRemedy("write a static method that returns the struct").Raise()
	case p.atAssertion():
		d := p.named(Assertion, nil)
		d.Init = p.bracketed(token.RParen, (*parser).list)
		p.expect(token.Semicolon)
		return d
	case where == inNamespace && p.kind == token.Ident && p.atTechnique():
		p.Warn(token.EffectsSyntax, p.at, "the technique is ignored: effects are obsolete")
		for p.kind != token.LBrace && p.kind != token.EOF {
			p.advance()
		}
		p.skipPast(token.RBrace)
		return nil
	}
	return p.typed(where, notes)
}

func (p *parser) atAssertion() bool {
	return p.peek(1).Kind == token.LParen && (p.atWord("static_assert") || p.atWord("_Static_assert"))
}

func (p *parser) atTechnique() bool {
	text := p.TextAt(p.at)
	return strings.EqualFold(text, "technique") || text == "technique10" || text == "technique11"
}

// typed parses a declaration that starts with a type, which it may define.
func (p *parser) typed(where place, notes *Note) *Decl {
	d := Decl{Modifiers: p.modifiers()}
	if p.accept(token.Typedef) {
		d.Kind = Typedef
		d.Modifiers |= p.modifiers()
	}
	if d.Notes = notes; p.kind == token.LBracket {
		d.Notes = joined(p.attributes(), notes)
		d.Modifiers |= p.modifiers()
	}
	var tag *Decl
	switch p.kind {
	case token.Struct, token.Class, token.Interface:
		tag = p.record()
	case token.Enum:
		tag = p.enum()
	default:
		d.Type = p.typeName(d.Modifiers)
		return p.declarators(where, d)
	}
	if next := p.peek(1).Kind; p.Tokens[p.at].Flags&token.StartsLine != 0 && (p.kind != token.Ident && p.kind != token.Semicolon || p.kind == token.Ident && (next.IsWord() || next == token.Less)) {
		p.Try(func() { p.expect(token.Semicolon) })
	} else if !p.accept(token.Semicolon) {
		d.Type = p.node(Tag, tag.At, nil, nil)
		tag.Next = p.declarators(where, d)
	}
	return tag
}

// declarators parses the names that share a type, and the semicolon or the body after them.
func (p *parser) declarators(where place, like Decl) *Decl {
	for p.atModifier() {
		like.Modifiers |= p.modifiers()
	}
	like.Type.Qualifiers |= Qualifiers(like.Modifiers & ofType)
	first := p.declarator(where, like)
	if first.Body != nil {
		return first
	}
	for last := first; p.accept(token.Comma); last = last.Next {
		last.Next = p.declarator(where, like)
	}
	p.expect(token.Semicolon)
	return first
}

func (p *parser) declarator(where place, like Decl) *Decl {
	if p.kind == token.Star || p.kind == token.And {
		p.failPointer(p.at)
	}
	d := p.newDecl(like)
	if d.At = p.at; where != inParameters || p.kind == token.Ident {
		p.declaredName(d)
	}
	if p.kind == token.LParen && d.Kind == Variable && where != inParameters {
		if p.function(d); where == inFunction && d.Body != nil {
			p.Fail(d.At, "a function cannot be defined inside another")
		}
		return d
	}
	if d.Kind == Typedef {
		p.declare(d.Name, roleType)
	} else if where >= inFunction {
		p.declare(d.Name, 0)
	}
	d.Type = p.dimensions(d.Type)
	p.suffixes(d, where)
	if where == inNamespace {
		p.skipEffects()
	}
	if p.accept(token.Assign) && (where != inNamespace || !p.skipEffects()) {
		d.Init = p.initializer()
	}
	return d
}

func (p *parser) failPointer(at token.Index) {
	p.Errorf(at, "HLSL has no pointers or references").WithRemedy("pass a variable to an inout parameter").Raise()
}

func (p *parser) declaredName(d *Decl) {
	next := p.peek(1).Kind
	if next == token.Scope || next == token.Less && p.word(p.Tokens[p.at].Name).is&roleTemplate != 0 {
		d.Path = p.name(false)
		d.At = d.Path.At
	} else {
		d.At = p.identifier()
	}
	d.Name = p.Tokens[d.At].Name
	if p.word(d.Name).modifier.Has(reserved) {
		p.Fail(d.At, "'%s' is a keyword, and cannot be a name", p.TextAt(d.At))
	}
}

// skipEffects skips the annotations and the state blocks of the effects framework.
func (p *parser) skipEffects() bool {
	start := p.at
	if p.kind == token.Less {
		p.skipPast(token.Greater)
	}
	if p.atWord("sampler_state") {
		p.advance()
	}
	if p.kind == token.LBrace && p.Tokens[p.at-1].Kind != token.Assign {
		p.skipPast(token.RBrace)
	}
	if p.at > start {
		p.Warn(token.EffectsSyntax, start, "this is ignored: effects are obsolete")
	}
	return p.at > start
}

func (p *parser) function(d *Decl) {
	d.Kind = Function
	scope := len(p.shadowed)
	p.advance()
	if p.atWord("void") && p.peek(1).Kind == token.RParen {
		p.advance()
	}
	for last := &d.Members; !p.accept(token.RParen); last = &(*last).Next {
		if d.Members != nil && !p.accept(token.Comma) {
			p.unexpected("',' or ')'")
		}
		*last = p.parameter()
	}
	if p.atWord("const") {
		p.advance()
	}
	d.Type = p.dimensions(d.Type)
	if p.suffixes(d, inFunction); p.kind == token.LBrace {
		d.Body = p.block()
	}
	p.leave(scope)
}

func (p *parser) parameter() *Decl {
	like := Decl{Notes: p.attributes(), Modifiers: p.modifiers()}
	like.Notes = joined(p.attributes(), like.Notes)
	like.Modifiers |= p.modifiers()
	like.Type = p.typeName(like.Modifiers)
	like.Modifiers |= p.modifiers()
	like.Type.Qualifiers |= Qualifiers(like.Modifiers & ofType)
	return p.declarator(inParameters, like)
}

func (p *parser) buffer(notes *Note) *Decl {
	kind := ConstantBuffer
	if p.Tokens[p.advance()].Kind == token.TBuffer {
		kind = TextureBuffer
	}
	d := p.named(kind, notes)
	if p.suffixes(d, inNamespace); p.kind == token.Less {
		p.skipPast(token.Greater)
	}
	d.Members = p.members(inNamespace)
	return d
}

func (p *parser) using() *Decl {
	d := p.newDecl(Decl{Kind: UsingName, At: p.advance()})
	switch {
	case p.accept(token.Namespace):
		d.Kind, d.Type = UsingNamespace, p.name(false)
	case p.peek(1).Kind == token.Assign:
		d = p.named(Typedef, nil)
		p.advance()
		d.Type = p.dimensions(p.typeName(p.modifiers()))
		p.declare(d.Name, roleType)
	default:
		d.Type = p.name(false)
		d.At, d.Name = d.Type.At, p.Tokens[d.Type.At].Name
	}
	p.expect(token.Semicolon)
	return d
}
