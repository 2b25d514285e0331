// The expressions of #if, which are computed in 64 bits (C17, 6.10.1).

package preprocess

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

type evaluator struct {
	*preprocessor
	t    token.Token
	dead int // the operands around this one whose value is not used
}

type integer struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) integer { return integer{bits: uint64(count(b))} }

// condition reads the rest of an #if or an #elif.
func (p *preprocessor) condition() bool {
	e := evaluator{preprocessor: p, t: p.expanded()}
	value := e.conditional()
	if e.t.Kind != token.EOF {
		p.fail(e.t, "expected an operator, not '%s'", p.out.Spelling(e.t))
	}
	return value.bits != 0
}

func (e *evaluator) advance() token.Token {
	t := e.t
	e.t = e.expanded()
	return t
}

func (e *evaluator) skip(kind token.Kind) {
	if t := e.advance(); t.Kind != kind {
		e.fail(t, "expected '%s'", kind)
	}
}

// operand reads an operand, in which a division by zero is no mistake if its value is not used.
func (e *evaluator) operand(unused bool, read func() integer) integer {
	e.enter(e.t)
	e.dead += count(unused)
	value := read()
	e.dead -= count(unused)
	e.depth--
	return value
}

func (e *evaluator) conditional() integer {
	c := e.binary(1)
	if e.t.Kind != token.Question {
		return c
	}
	e.advance()
	x := e.operand(c.bits == 0, e.conditional)
	e.skip(token.Colon)
	y := e.operand(c.bits != 0, e.conditional)
	if c.bits == 0 {
		x.bits = y.bits
	}
	return integer{x.bits, x.unsigned || y.unsigned}
}

func (e *evaluator) binary(least int) integer {
	x := e.unary()
	for e.t.Kind.Precedence() >= least {
		op := e.advance()
		decided := op.Kind == token.AndAnd && x.bits == 0 || op.Kind == token.OrOr && x.bits != 0
		y := e.operand(decided, func() integer { return e.binary(op.Kind.Precedence() + 1) })
		unsigned := x.unsigned || y.unsigned && op.Kind != token.Shl && op.Kind != token.Shr
		bits, ok := token.Compute(op.Kind, x.bits, y.bits, unsigned)
		if !ok && e.dead == 0 {
			e.fail(op, "division by zero")
		}
		x = integer{bits, unsigned && op.Kind >= token.Plus}
	}
	return x
}

func (e *evaluator) unary() integer {
	if e.t.Kind == token.Ident && e.out.Spelling(e.t) == "defined" {
		return e.defined()
	}
	switch t := e.advance(); t.Kind {
	case token.Plus:
		return e.operand(false, e.unary)
	case token.Minus:
		x := e.operand(false, e.unary)
		return integer{-x.bits, x.unsigned}
	case token.Tilde:
		x := e.operand(false, e.unary)
		return integer{^x.bits, x.unsigned}
	case token.Not:
		return truth(e.operand(false, e.unary).bits == 0)
	case token.LParen:
		x := e.operand(false, e.conditional)
		e.skip(token.RParen)
		return x
	default:
		return e.literal(t)
	}
}

func (e *evaluator) literal(t token.Token) integer {
	switch text := e.out.Spelling(t); {
	case t.Kind.IsWord():
		return truth(t.Kind == token.True)
	case t.Kind == token.Char:
		if value, ok := token.ParseChar(text); ok {
			return integer{bits: value}
		}
	case t.Kind == token.Number:
		if l, ok := token.ParseNumber(text); ok && !l.IsFloat {
			return integer{l.Int, l.IsUnsigned() || l.Int > math.MaxInt64}
		}
	}
	e.fail(t, "expected an integer in the condition")
	return integer{}
}

func (e *evaluator) defined() integer {
	name := e.unexpanded()
	parenthesized := name.Kind == token.LParen
	if parenthesized {
		name = e.unexpanded()
	}
	if !name.Kind.IsWord() {
		e.fail(name, "expected the name of a macro")
	}
	if e.advance(); parenthesized {
		e.skip(token.RParen)
	}
	return truth(*e.slot(name.Name) != nil)
}
