// The expansion of macros (C17, 6.10.3). A replacement is pushed as a context and read again; its
// macro stays off until the context ends.

package preprocess

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A context is a list of tokens that comes before the rest of the input.
type context struct {
	tokens []token.Token
	next   int
	macro  *macro // nil for a token that was put back, or for an argument
	fenced bool   // an argument: its end is EOF, and its tokens are not the context's own
}

func (p *preprocessor) borrow() []token.Token {
	if len(p.spare) == 0 {
		return make([]token.Token, 0, 32)
	}
	return scratch.Pop(&p.spare)[:0]
}

func (p *preprocessor) giveBack(tokens []token.Token) { p.spare = append(p.spare, tokens) }

func (p *preprocessor) unexpanded() token.Token {
	for len(p.contexts) > 0 {
		c := &p.contexts[len(p.contexts)-1]
		switch {
		case c.next < len(c.tokens):
			c.next++
			return c.tokens[c.next-1]
		case c.fenced:
			return token.Token{}
		case c.macro != nil:
			c.macro.active = false
		}
		p.giveBack(scratch.Pop(&p.contexts).tokens)
	}
	return p.fromFile()
}

// expanded returns the next token that is not a macro.
func (p *preprocessor) expanded() token.Token {
	for {
		t := p.unexpanded()
		if !t.Kind.IsWord() || t.Flags&token.Painted != 0 {
			return t
		}
		switch m := *p.slot(t.Name); {
		case m == nil:
			return t
		case m.active:
			t.Flags |= token.Painted
			return t
		case m.dynamic:
			p.enter(t)
			value, ok := p.dynamicValue(t)
			if p.depth--; ok {
				return value
			}
		case m.takesArgs && !p.opensArguments():
			return t
		default:
			p.expand(t, m)
		}
	}
}

func (p *preprocessor) enter(at token.Token) {
	if p.depth++; p.depth > maxMacroDepth {
		p.fail(at, "macros are nested too deeply: the limit is %d", maxMacroDepth)
	}
}

func (p *preprocessor) opensArguments() bool {
	t := p.unexpanded()
	if t.Kind != token.LParen && t.Kind != token.EOF {
		p.contexts = append(p.contexts, context{tokens: append(p.borrow(), t)})
	}
	return t.Kind == token.LParen
}

// arguments holds the arguments of one use, one after the other.
type arguments struct {
	tokens []token.Token
	ends   []int
}

func (a *arguments) at(i int) []token.Token {
	if i == 0 {
		return a.tokens[:a.ends[0]]
	}
	return a.tokens[a.ends[i-1]:a.ends[i]]
}

func (p *preprocessor) expand(use token.Token, m *macro) {
	var ends [8]int
	args := arguments{tokens: p.borrow(), ends: ends[:0]}
	if m.takesArgs {
		args = p.collect(use, m, args)
	}
	p.out.Expansions = append(p.out.Expansions, token.Expansion{Macro: use.Name, Pos: use.Pos, Origin: use.Origin})
	result := p.substitute(use, m, &args, token.Origin(len(p.out.Expansions)-1))
	p.spend(use, 1+len(args.tokens)+len(result))
	if len(result) > 0 {
		result[0].Flags = result[0].Flags&token.Painted | use.Flags&token.AfterSpace
	}
	p.giveBack(args.tokens)
	m.active = true
	p.contexts = append(p.contexts, context{tokens: result, macro: m})
}

func (p *preprocessor) collect(use token.Token, m *macro, args arguments) arguments {
	for depth := 1; ; {
		t := p.unexpanded()
		switch t.Kind {
		case token.EOF:
			p.fail(use, "the arguments of the macro '%s' never end", p.out.Spelling(use))
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
		if depth == 0 {
			break
		}
		if t.Kind == token.Comma && depth == 1 && (!m.variadic || len(args.ends) < len(m.params)-1) {
			args.ends = append(args.ends, len(args.tokens))
		} else {
			args.tokens = append(args.tokens, t)
		}
	}
	if len(m.params) > 0 || len(args.tokens) > 0 {
		args.ends = append(args.ends, len(args.tokens))
	}
	if m.variadic && len(args.ends) == len(m.params)-1 {
		args.ends = append(args.ends, len(args.tokens))
	}
	if len(args.ends) != len(m.params) {
		p.out.ErrorFor(use, "the macro '%s' takes %d arguments, not %d", p.out.Spelling(use), len(m.params), len(args.ends)).
			WithNote(m.source.pos(m.source.offset), "it is defined here").Raise()
	}
	return args
}

// substitute returns the body of m with its arguments in place, and # and ## applied.
func (p *preprocessor) substitute(use token.Token, m *macro, args *arguments, origin token.Origin) []token.Token {
	body, result := p.bodyOf(m), p.borrow()
	operand := 0 // where the left operand of a ## starts in result
	for i := 0; i < len(body); i++ {
		pasted := body[i].Kind == token.HashHash
		if pasted {
			i++
		}
		t, start := body[i], len(result)
		t.Origin = origin
		switch param := slices.Index(m.params, t.Name); {
		case t.Kind == token.Hash && i+1 < len(body) && slices.Contains(m.params, body[i+1].Name):
			i++
			t.Kind, t.Name = token.String, p.stringize(use, args.at(slices.Index(m.params, body[i].Name)))
			result = append(result, t)
		case param < 0:
			result = append(result, t)
		case pasted && m.variadic && param == len(m.params)-1 && body[i-2].Kind == token.Comma:
			// As in GNU C, `, ## __VA_ARGS__` drops the comma before no arguments.
			if pasted, result = false, append(result, args.at(param)...); len(result) == start {
				result = result[:start-1]
			}
		case pasted || i+1 < len(body) && body[i+1].Kind == token.HashHash:
			result = append(result, args.at(param)...)
		default:
			result = p.appendExpanded(result, use, args.at(param))
		}
		if start < len(result) {
			result[start].Flags = result[start].Flags&token.Painted | t.Flags
		}
		if !pasted {
			operand = start
		} else if operand < start && start < len(result) {
			result = p.paste(result, start)
		}
	}
	return result
}

func (p *preprocessor) appendExpanded(result []token.Token, use token.Token, argument []token.Token) []token.Token {
	p.enter(use)
	p.contexts = append(p.contexts, context{tokens: argument, fenced: true})
	for t := p.expanded(); t.Kind != token.EOF; t = p.expanded() {
		p.spend(use, 1)
		result = append(result, t)
	}
	scratch.Pop(&p.contexts)
	p.depth--
	return result
}

// paste joins tokens[i] to the one before it. Like dxc, it leaves two apart that make no one token.
func (p *preprocessor) paste(tokens []token.Token, i int) []token.Token {
	left := &tokens[i-1]
	s := scanner{out: p.out, text: p.out.Spelling(*left) + p.out.Spelling(tokens[i])}
	if p.spend(*left, len(s.text)); strings.HasPrefix(s.text, "/*") {
		return tokens
	}
	joined := s.scan()
	if s.offset < len(s.text) || joined.Kind == token.EOF {
		return tokens
	}
	left.Kind, left.Name, left.Flags = joined.Kind, joined.Name, left.Flags&^token.Painted
	return slices.Delete(tokens, i, i+1)
}

func (p *preprocessor) stringize(use token.Token, tokens []token.Token) token.Name {
	text := []byte{'"'}
	for i, t := range tokens {
		if i > 0 && t.Flags&token.AfterSpace != 0 {
			text = append(text, ' ')
		}
		for _, c := range []byte(p.out.Spelling(t)) {
			if c == '"' || c == '\\' {
				text = append(text, '\\')
			}
			text = append(text, c)
		}
	}
	p.spend(use, len(text))
	return p.out.Intern(string(append(text, '"')))
}
