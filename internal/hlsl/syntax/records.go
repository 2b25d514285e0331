// Structs, enums and templates.

package syntax

import "github.com/spirea-gpu/spirea/internal/hlsl/token"

func (p *parser) record() *Decl {
	afterTemplate := p.Tokens[p.advance()-1].Kind == token.Greater
	p.attributes()
	d := p.newDecl(Decl{Kind: Struct, At: p.at})
	if p.kind == token.Ident {
		p.declaredName(d)
		is := p.word(d.Name).is | roleType
		if afterTemplate {
			is |= roleTemplate
		}
		p.declare(d.Name, is)
	}
	if p.accept(token.Colon) {
		for last := &d.Type; d.Type == nil || p.accept(token.Comma); last = &(*last).Next {
			if p.atWord("public") {
				p.advance()
			}
			*last = p.typeName(0)
		}
	}
	if p.kind == token.LBrace || d.Name == 0 {
		d.Modifiers |= Complete
		d.Members = p.members(inStruct)
	}
	return d
}

func (p *parser) enum() *Decl {
	p.advance()
	scoped := p.accept(token.Class) || p.accept(token.Struct)
	d := p.named(Enum, nil)
	if p.declare(d.Name, roleType); scoped {
		d.Modifiers |= Scoped
	}
	if p.accept(token.Colon) {
		d.Type = p.typeName(p.modifiers())
	}
	if !p.accept(token.LBrace) {
		return d
	}
	d.Modifiers |= Complete
	for last := &d.Members; p.kind == token.Ident; last = &(*last).Next {
		if *last = p.named(Variable, nil); p.accept(token.Assign) {
			(*last).Init = p.assignment()
		}
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.RBrace)
	return d
}

func (p *parser) template(where place, notes *Note) *Decl {
	p.deeper()
	at, scope := p.advance(), len(p.shadowed)
	if p.kind != token.Less { // An explicit instantiation changes nothing, since all code is inlined.
		p.declaration(where, notes)
		p.depth--
		return nil
	}
	t := &Template{Params: p.templateParameters()}
	d := p.declaration(where, joined(p.attributes(), notes))
	if d == nil || d.Next != nil || d.Kind > Struct {
		p.Fail(at, "a template declares one function, struct, alias or variable")
	}
	p.leave(scope)
	t.Inner, d.Template = d.Template, t
	switch {
	case d.Path != nil:
	case d.Kind == Struct, d.Kind == Typedef:
		p.declare(d.Name, roleType|roleTemplate)
	default:
		p.declare(d.Name, roleTemplate)
	}
	p.depth--
	return d
}

func (p *parser) templateParameters() (first *Decl) {
	p.advance()
	p.inTemplate = true
	for last := &first; p.kind != token.Greater && p.kind != token.Shr; last = &(*last).Next {
		if first != nil {
			p.expect(token.Comma)
		}
		after := p.peek(2).Kind
		if (p.kind == token.Typename || p.kind == token.Class) && (p.peek(1).Kind != token.Ident || after != token.Scope && after != token.Less) {
			p.advance()
			*last = p.named(TypeParameter, nil)
			p.declare((*last).Name, roleType)
		} else {
			t := p.typeName(p.modifiers())
			*last = p.named(Variable, nil)
			(*last).Type = t
			p.declare((*last).Name, 0)
		}
		if p.accept(token.Assign) {
			(*last).Init = p.assignment()
		}
	}
	p.inTemplate = false
	p.closeAngle()
	return first
}
