// Attributes, semantics, registers and packing offsets.

package syntax

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

// attributes parses any number of [name(arguments)] and [[space::name(arguments), ...]].
func (p *parser) attributes() (first *Note) {
	for p.accept(token.LBracket) {
		doubled := p.accept(token.LBracket)
		for more := true; more; more = p.accept(token.Comma) {
			note := p.attribute()
			note.Next, first = first, note
		}
		if p.expect(token.RBracket); doubled {
			p.expect(token.RBracket)
		}
	}
	return first
}

func (p *parser) attribute() *Note {
	note := &Note{Kind: Attribute, At: p.expect(token.Ident)}
	if p.accept(token.Scope) {
		if note.Kind = ForeignAttribute; p.TextAt(note.At) == "vk" {
			note.Kind = VulkanAttribute
		}
		note.At = p.expect(token.Ident)
	}
	if p.kind == token.LParen {
		note.Args = p.bracketed(token.RParen, (*parser).list)
	}
	return note
}

// joined returns the notes of both lists, and changes only the first.
func joined(fresh, shared *Note) *Note {
	last := &fresh
	for *last != nil {
		last = &(*last).Next
	}
	*last = shared
	return fresh
}

// suffixes parses what stands after the colons of a declarator.
func (p *parser) suffixes(d *Decl, where place) {
	for p.accept(token.Colon) {
		if where == inStruct && (p.kind != token.Ident || p.peek(1).Kind.Precedence() > 0) {
			d.Width = p.binary(1)
			continue
		}
		note := &Note{Kind: Semantic, At: p.expect(token.Ident), Next: d.Notes}
		if d.Notes = note; p.kind != token.LParen {
			continue
		}
		switch text := p.TextAt(note.At); {
		case strings.EqualFold(text, "register"):
			note.Kind = Register
		case strings.EqualFold(text, "packoffset"):
			note.Kind = PackOffset
		default:
			note.Kind = ForeignAttribute // the access qualifiers of a ray's payload
		}
		note.Args = p.bracketed(token.RParen, (*parser).list)
	}
}
