package syntax

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type parser struct {
	*token.Stream
	at   token.Index
	kind token.Kind // of the token at at; Greater for the second half of a >> that closes two templates

	depth      int
	rungs      int  // of the ladders of else if around this place
	inTemplate bool // where > closes a list of template arguments

	words    []word // by name
	shadowed []shadow

	exprs scratch.Slab[Expr]
	stmts scratch.Slab[Stmt]
	decls scratch.Slab[Decl]
}

// A word is what the parser knows of a name.
type word struct {
	modifier Modifiers
	known    bool
	is       role // here
	ever     role // anywhere, which has to do for a qualified name
}

type role uint8

const (
	roleType role = 1 << iota
	roleTemplate
)

type shadow struct {
	name token.Name
	was  role
}

// Parse returns the declarations of a stream, in which it records the mistakes.
func Parse(s *token.Stream) *Decl {
	p := &parser{Stream: s}
	p.advance()
	first := p.declarations(inNamespace)
	if p.kind != token.EOF {
		s.Try(func() { p.Fail(p.at, "this '}' closes nothing") })
	}
	return first
}

func (p *parser) advance() token.Index {
	at := p.at
	if at == 0 || p.kind != token.EOF {
		p.at++
	}
	p.kind = p.Tokens[p.at].Kind
	return at
}

func (p *parser) peek(n token.Index) token.Token { return p.Tokens[min(int(p.at+n), len(p.Tokens)-1)] }

func (p *parser) accept(kind token.Kind) bool {
	if p.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) atWord(text string) bool { return p.kind == token.Ident && p.TextAt(p.at) == text }

func (p *parser) expect(kind token.Kind) token.Index {
	switch {
	case p.kind == kind:
	case kind == token.Ident:
		p.unexpected("a name")
	case kind == token.Semicolon && p.Tokens[p.at].Flags&token.StartsLine != 0:
		p.Fail(p.at-1, "expected ';' after '%s'", p.TextAt(p.at-1))
	default:
		p.unexpected("'" + kind.String() + "'")
	}
	return p.advance()
}

func (p *parser) unexpected(wanted string) {
	if p.kind == token.EOF {
		p.Fail(p.at, "expected %s, but the file ends", wanted)
	}
	p.Fail(p.at, "expected %s, not '%s'", wanted, p.TextAt(p.at))
}

// deeper counts one level of nesting. The caller restores p.depth.
func (p *parser) deeper() {
	if p.depth++; p.depth > MaxNesting {
		p.Fail(p.at, "the code is nested too deeply: the limit is %d levels", MaxNesting)
	}
}

func (p *parser) word(name token.Name) *word {
	if int(name) >= len(p.words) {
		scratch.Extend(&p.words, p.NumNames())
	}
	w := &p.words[name]
	if !w.known && name != 0 {
		text := p.Text(name)
		w.known, w.modifier = true, modifierNamed(text)
		isType, isTemplate := types.Predeclared(text)
		if isType {
			w.is |= roleType
		}
		if isTemplate {
			w.is |= roleTemplate
		}
		w.ever = w.is
	}
	return w
}

// declare gives a name its role until the scope ends.
func (p *parser) declare(name token.Name, is role) {
	if w := p.word(name); w.is != is {
		p.shadowed = append(p.shadowed, shadow{name, w.is})
		w.is, w.ever = is, w.ever|is
	}
}

// leave ends the scope that began when p.shadowed had this length.
func (p *parser) leave(scope int) {
	for len(p.shadowed) > scope {
		s := scratch.Pop(&p.shadowed)
		p.words[s.name].is = s.was
	}
}

// recovering parses one statement or declaration. After a mistake it skips to the end of that.
func (p *parser) recovering(parse func()) {
	start, depth := p.at, p.depth
	if p.Try(parse) {
		return
	}
	failed, tooDeep := p.at, p.depth > MaxNesting
	p.at, p.depth, p.inTemplate = start, depth, false
	if tooDeep || p.GaveUp() {
		p.at = token.Index(len(p.Tokens) - 1)
	}
	p.kind = p.Tokens[p.at].Kind
	for open := 0; p.kind != token.EOF; {
		kind := p.kind
		if kind == token.RBrace && open == 0 && p.at > start {
			return
		}
		past := p.advance() >= failed
		switch kind {
		case token.LBrace:
			open++
		case token.RBrace:
			open--
		}
		if past && open <= 0 && (kind == token.Semicolon || kind == token.RBrace) && p.kind != token.Else {
			return
		}
	}
}

// close expects the brace that ends a list, unless a mistake has made the parser skip everything.
func (p *parser) close(open token.Index) {
	switch {
	case p.accept(token.RBrace):
	case len(p.Errors) > 0:
		p.Fail(p.at, "")
	default:
		p.Fail(open, "this '{' is never closed")
	}
}

// skipPast skips a bracket and what it holds.
func (p *parser) skipPast(closing token.Kind) {
	opening := p.kind
	for open := 0; ; p.advance() {
		switch p.kind {
		case opening:
			open++
		case closing:
			if open--; open == 0 {
				p.advance()
				return
			}
		case token.EOF:
			p.expect(closing)
		}
	}
}
