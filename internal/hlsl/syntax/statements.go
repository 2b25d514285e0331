package syntax

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

func (p *parser) newStmt(kind StmtKind, at token.Index) *Stmt {
	s := p.stmts.New()
	s.Kind, s.At = kind, at
	return s
}

func (p *parser) block() *Stmt {
	block, scope := p.newStmt(Block, p.expect(token.LBrace)), len(p.shadowed)
	for last := &block.Body; p.kind != token.RBrace && p.kind != token.EOF; {
		p.recovering(func() {
			*last = p.statement()
			last = &(*last).Next
		})
	}
	p.close(block.At)
	p.leave(scope)
	return block
}

func (p *parser) statement() *Stmt {
	p.deeper()
	notes := p.attributes()
	s := p.bareStatement(notes)
	if s.Kind != Declare {
		s.Notes = notes
	}
	p.depth--
	return s
}

func (p *parser) bareStatement(notes *Note) (s *Stmt) {
	switch p.kind {
	case token.LBrace:
		return p.block()
	case token.If:
		if s = p.controlled(If); p.accept(token.Else) {
			s.Else = p.otherwise()
		}
		return s
	case token.While:
		return p.controlled(While)
	case token.Switch:
		return p.controlled(Switch)
	case token.For:
		return p.forLoop()
	case token.Case, token.Default:
		if s = p.newStmt(Case, p.advance()); p.Tokens[s.At].Kind == token.Case {
			s.X = p.assignment()
		}
		p.expect(token.Colon)
		return s
	case token.Do:
		s = p.newStmt(Do, p.advance())
		s.Body = p.statement()
		p.expect(token.While)
		s.X = p.parenthesized()
	case token.Break:
		s = p.newStmt(Break, p.advance())
	case token.Continue:
		s = p.newStmt(Continue, p.advance())
	case token.Discard:
		s = p.newStmt(Discard, p.advance())
	case token.Return:
		if s = p.newStmt(Return, p.advance()); p.kind == token.LBrace {
			s.X = p.initializer()
		} else if p.kind != token.Semicolon {
			s.X = p.expression()
		}
	default:
		return p.simpleStatement(notes)
	}
	p.expect(token.Semicolon)
	return s
}

// otherwise parses what follows an else. A ladder of else if has a limit of its own.
func (p *parser) otherwise() *Stmt {
	if p.kind != token.If {
		return p.statement()
	}
	if p.rungs++; p.rungs > maxRungs {
		p.depth = MaxNesting + 1 // So that nothing more is parsed.
		p.Errorf(p.at, "a ladder of else if is past the limit of %d steps", maxRungs).WithRemedy("use a switch").Raise()
	}
	s := p.bareStatement(nil)
	p.rungs--
	return s
}

// simpleStatement parses a declaration, an expression or nothing, and the semicolon.
func (p *parser) simpleStatement(notes *Note) *Stmt {
	s := p.newStmt(Declare, p.at)
	switch {
	case p.accept(token.Semicolon):
		s.Kind = Block
	case p.atModifier(), p.kind == token.Struct, p.kind == token.Class, p.kind == token.Enum, p.kind == token.Typedef,
		p.kind == token.Ident && (p.peek(1).Kind == token.Star || p.peek(1).Kind == token.And) && p.atBuiltinType(),
		p.kind == token.Using, p.atAssertion():
		s.Decl = p.declaration(inFunction, notes)
	default:
		if x := p.expression(); p.atDeclarator(x) {
			s.Decl = p.declarators(inFunction, Decl{Type: x, Notes: notes})
		} else {
			s.Kind, s.X = Eval, x
			p.expect(token.Semicolon)
		}
	}
	return s
}

// atBuiltinType reports whether the next word is surely a type. A field may hide the name of a struct.
func (p *parser) atBuiltinType() bool {
	scalar, _ := types.NumericNamed(p.TextAt(p.at))
	return scalar != types.NoScalar && p.word(p.Tokens[p.at].Name).is&roleType != 0
}

// atDeclarator reports whether x, which was parsed as an expression, is the type of a declaration.
func (p *parser) atDeclarator(x *Expr) bool { return p.kind == token.Ident && x.Kind <= Unsigned }

// controlled parses a keyword, a condition in parentheses and a statement.
func (p *parser) controlled(kind StmtKind) *Stmt {
	s := p.newStmt(kind, p.advance())
	p.expect(token.LParen)
	p.condition(s)
	p.expect(token.RParen)
	s.Body = p.statement()
	return s
}

func (p *parser) condition(s *Stmt) {
	if s.X = p.expression(); p.atDeclarator(s.X) {
		s.Decl = p.declarator(inFunction, Decl{Type: s.X})
		s.X = p.node(Name, s.Decl.At, nil, nil)
	}
}

func (p *parser) forLoop() *Stmt {
	s := p.newStmt(For, p.advance())
	p.expect(token.LParen)
	if s.Else = p.simpleStatement(nil); p.kind != token.Semicolon {
		p.condition(s)
	}
	if p.expect(token.Semicolon); p.kind != token.RParen {
		s.Step = p.expression()
	}
	p.expect(token.RParen)
	s.Body = p.statement()
	return s
}
