// Expressions, names and types.

package syntax

import "github.com/spirea-gpu/spirea/internal/hlsl/token"

func (p *parser) node(kind ExprKind, at token.Index, x, y *Expr) *Expr {
	e := p.exprs.New()
	e.Kind, e.Op, e.At, e.X, e.Y = kind, p.Tokens[at].Kind, at, x, y
	return e
}

func (p *parser) expression() *Expr {
	x := p.assignment()
	for p.kind == token.Comma {
		at := p.advance()
		x = p.node(Binary, at, x, p.assignment())
	}
	return x
}

func (p *parser) assignment() *Expr {
	p.deeper()
	x := p.binary(1)
	switch {
	case p.kind == token.Question:
		at := p.advance()
		then := p.expression()
		p.expect(token.Colon)
		then.Next = p.assignment()
		x = p.node(Conditional, at, x, then)
	case p.kind.IsAssignment():
		at := p.advance()
		x = p.node(Binary, at, x, p.initializer())
	}
	p.depth--
	return x
}

func (p *parser) binary(least int) *Expr {
	x := p.unary()
	for {
		precedence := p.kind.Precedence()
		if precedence < least || p.inTemplate && (p.kind == token.Greater || p.kind == token.Shr) {
			return x
		}
		at := p.advance()
		x = p.node(Binary, at, x, p.binary(precedence+1))
	}
}

func (p *parser) unary() *Expr {
	depth := p.depth
	var x *Expr
	switch p.kind {
	case token.Plus, token.Minus, token.Not, token.Tilde, token.Increment, token.Decrement:
		p.deeper()
		at := p.advance()
		x = p.node(Prefix, at, p.unary(), nil)
	case token.Sizeof:
		p.deeper()
		if at := p.advance(); p.kind == token.LParen {
			x = p.node(Sizeof, at, p.parenthesized(), nil)
		} else {
			x = p.node(Sizeof, at, p.unary(), nil)
		}
	case token.LParen:
		at := p.at
		if x = p.parenthesized(); p.startsOperand(x) {
			p.deeper()
			x = p.node(Cast, at, x, p.unary())
		} else {
			x = p.postfix(x)
		}
	default:
		x = p.postfix(p.primary())
	}
	p.depth = depth
	return x
}

// startsOperand reports whether x, which stood in parentheses, is the type of a cast.
func (p *parser) startsOperand(x *Expr) bool {
	switch p.kind {
	case token.Ident, token.Number, token.True, token.False, token.This, token.Not, token.Tilde, token.Sizeof:
		return x.Kind <= Unsigned || x.Kind == Index
	}
	return p.isType(x)
}

func (p *parser) isType(x *Expr) bool {
	for x.Kind == Index || x.Kind == Instance {
		x = x.X
	}
	return x.Kind == Unsigned || x.Kind == Name && p.roleOf(x)&roleType != 0
}

func (p *parser) roleOf(name *Expr) role {
	w := p.word(p.Tokens[name.At].Name)
	if name.X != nil {
		return w.ever
	}
	return w.is
}

// bracketed parses what stands in brackets of any kind, where > is an operator again.
func (p *parser) bracketed(closing token.Kind, parse func(*parser) *Expr) (x *Expr) {
	was := p.inTemplate
	p.inTemplate = false
	if p.advance(); p.kind != closing {
		x = parse(p)
	}
	p.expect(closing)
	p.inTemplate = was
	return x
}

func (p *parser) parenthesized() *Expr {
	if p.kind != token.LParen {
		p.expect(token.LParen)
	}
	x := p.bracketed(token.RParen, (*parser).expression)
	if x == nil {
		p.Fail(p.at-1, "expected an expression, not ')'")
	}
	return x
}

func (p *parser) list() *Expr {
	first := p.initializer()
	for last := first; p.accept(token.Comma) && p.kind != token.RBrace; last = last.Next {
		last.Next = p.initializer()
	}
	return first
}

func (p *parser) initializer() *Expr {
	if p.kind != token.LBrace {
		return p.assignment()
	}
	p.deeper()
	at := p.at
	x := p.node(List, at, nil, p.bracketed(token.RBrace, (*parser).list))
	p.depth--
	return x
}

func (p *parser) postfix(x *Expr) *Expr {
	for ; ; p.deeper() {
		switch at := p.at; p.kind {
		case token.LParen:
			x = p.node(Call, x.At, x, p.bracketed(token.RParen, (*parser).list))
		case token.LBracket:
			x = p.node(Index, at, x, p.bracketed(token.RBracket, (*parser).expression))
		case token.Dot:
			p.advance()
			member := p.name(true)
			x = p.node(Member, member.At, x, member)
		case token.Increment, token.Decrement:
			x = p.node(Postfix, p.advance(), x, nil)
		default:
			return x
		}
	}
}

func (p *parser) primary() *Expr {
	switch p.kind {
	case token.Number, token.Char, token.True, token.False:
		return p.node(Literal, p.advance(), nil, nil)
	case token.String:
		return p.stringLiteral()
	case token.This:
		return p.node(This, p.advance(), nil, nil)
	case token.Struct, token.Class, token.Enum:
		return p.typeName(0)
	case token.Ident, token.Scope, token.Typename, token.Operator:
		if p.atModifier() {
			return p.typeName(p.modifiers())
		}
		return p.name(false)
	}
	p.unexpected("an expression")
	return nil
}

// stringLiteral joins adjacent strings in the first one's token.
func (p *parser) stringLiteral() *Expr {
	at := p.advance()
	if p.kind == token.String {
		text := []byte(p.TextAt(at))
		for p.kind == token.String {
			text = append(text[:len(text)-1], p.TextAt(p.advance())[1:]...)
		}
		p.Tokens[at].Name = p.Intern(string(text))
	}
	return p.node(Literal, at, nil, nil)
}

// name parses a name with its qualifiers and template arguments.
func (p *parser) name(isMember bool) (x *Expr) {
	p.accept(token.Typename)
	if p.kind == token.Scope {
		x = p.node(Root, p.advance(), nil, nil)
	}
	for depth := p.depth; ; p.deeper() {
		isTemplate := p.accept(token.Template)
		x = p.node(Name, p.identifier(), x, nil)
		if p.kind == token.Less && (isTemplate || p.opensArguments(x, isMember)) {
			x = p.node(Instance, x.At, x, p.templateArguments())
		}
		if !p.accept(token.Scope) {
			p.depth = depth
			return x
		}
	}
}

// opensArguments reports whether the < after a name starts template arguments. A type before a >
// shows that it does, even if the name is misspelt.
func (p *parser) opensArguments(name *Expr, isMember bool) bool {
	w := p.word(p.Tokens[name.At].Name)
	if p.roleOf(name)&roleTemplate != 0 || isMember && (w.ever == roleTemplate || p.TextAt(name.At) == "Load" || p.TextAt(name.At) == "Store") {
		return true
	}
	next, after := p.peek(1), p.peek(2).Kind
	return next.Kind == token.Ident && p.word(next.Name).is&roleType != 0 && (after == token.Greater || after == token.Comma || after == token.LBracket)
}

// identifier parses a name, or that of an operator, which it writes into the token.
func (p *parser) identifier() token.Index {
	if p.kind != token.Operator {
		return p.expect(token.Ident)
	}
	at := p.advance()
	text := "operator" + p.kind.String()
	switch opening := p.kind; {
	case opening == token.LParen, opening == token.LBracket:
		p.advance()
		text += p.TextAt(p.expect(opening + 1))
	case opening > token.RBrace && opening < token.Ident:
		p.advance()
	default:
		p.Fail(p.at, "HLSL has no conversion operators")
	}
	p.Tokens[at].Name = p.Intern(text)
	return at
}

func (p *parser) templateArguments() (args *Expr) {
	was := p.inTemplate
	p.inTemplate = true
	if p.advance(); p.kind != token.Greater && p.kind != token.Shr {
		args = p.list()
	}
	p.closeAngle()
	p.inTemplate = was
	return args
}

func (p *parser) closeAngle() {
	if p.kind == token.Shr {
		p.kind = token.Greater
	} else {
		p.expect(token.Greater)
	}
}

func (p *parser) atModifier() bool {
	if p.kind != token.Ident {
		return false
	}
	modifier := p.word(p.Tokens[p.at].Name).modifier
	return modifier.Has(reserved) || modifier != 0 && p.peek(1).Kind.IsWord()
}

func (p *parser) modifiers() (m Modifiers) {
	for p.atModifier() {
		m |= p.word(p.Tokens[p.advance()].Name).modifier
	}
	return m
}

// typeName parses a type that the modifiers m came before.
func (p *parser) typeName(m Modifiers) (x *Expr) {
	switch {
	case m.Has(NoSign) && (p.kind != token.Ident || p.word(p.Tokens[p.at].Name).is&roleType == 0):
		x = p.node(Unsigned, p.at-1, nil, nil)
	case p.accept(token.Struct), p.accept(token.Class), p.accept(token.Enum):
		x = p.name(false)
	case p.kind != token.Ident && p.kind != token.Scope && p.kind != token.Typename:
		p.unexpected("a type")
	default:
		x = p.name(false)
	}
	x.Qualifiers = Qualifiers(m & ofType)
	return x
}

// dimensions parses the brackets after a type or a declarator.
func (p *parser) dimensions(t *Expr) *Expr {
	depth := p.depth
	for ; p.kind == token.LBracket; p.deeper() {
		at := p.at
		t = p.node(Index, at, t, p.bracketed(token.RBracket, (*parser).expression))
	}
	p.depth = depth
	return t
}
