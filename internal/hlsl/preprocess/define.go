// The definitions of macros.

package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type macro struct {
	// The body is scanned on the first use, since a shader uses few of the macros in its headers.
	source scanner
	body   []token.Token
	params []token.Name

	scanned, takesArgs, variadic bool
	active                       bool // while its expansion is read
	dynamic                      bool // __LINE__ and its like, whose value depends on the use
}

// slot returns where the macro of a name is kept.
func (p *preprocessor) slot(name token.Name) **macro {
	if int(name) >= p.examined {
		p.examineNames()
	}
	return &p.macros[name]
}

// examineNames defines the predefined macros among the new names, so that the others cost nothing.
func (p *preprocessor) examineNames() {
	scratch.Extend(&p.macros, p.out.NumNames())
	for ; p.examined < len(p.macros); p.examined++ {
		switch text := p.out.Text(token.Name(p.examined)); {
		case text == "" || text[0] != '_':
		case slices.Contains([]string{"__LINE__", "__FILE__", "__COUNTER__", "__has_include", "__has_feature", "_Pragma"}, text):
			p.macros[p.examined] = &macro{dynamic: true}
		case p.Predefined != nil && strings.HasPrefix(text, "__"):
			if value, ok := p.Predefined(text); ok {
				p.macros[p.examined] = &macro{scanned: true, body: []token.Token{p.number(value)}}
			}
		}
	}
}

func (p *preprocessor) number(n int) token.Token {
	return token.Token{Kind: token.Number, Name: p.out.Intern(strconv.Itoa(n))}
}

func (p *preprocessor) define() {
	name, m := p.macroName(), new(macro)
	if m.takesArgs = p.at(p.offset) == '('; m.takesArgs {
		p.scan()
		p.parameters(m)
	}
	m.source = p.scanner
	p.restOfLine()
	slot := p.slot(name.Name)
	if old := *slot; old != nil && !p.alike(old, m) {
		p.out.WarnFor(token.MacroRedefined, name, "the macro '%s' is redefined", p.out.Spelling(name))
	}
	*slot = m
}

func (p *preprocessor) parameters(m *macro) {
	t := p.scan()
	for t.Kind != token.RParen {
		name := t.Name
		if t.Kind.IsWord() {
			t = p.scan()
		} else if name = p.out.Intern("__VA_ARGS__"); t.Kind != token.Ellipsis {
			p.fail(t, "expected the name of a parameter")
		}
		m.params = append(m.params, name)
		if m.variadic = t.Kind == token.Ellipsis; m.variadic {
			t = p.scan()
		}
		if t.Kind == token.Comma && !m.variadic {
			t = p.scan()
		} else if t.Kind != token.RParen {
			p.fail(t, "expected ',' or ')' in the parameters of a macro")
		}
	}
}

func (p *preprocessor) alike(a, b *macro) bool {
	return slices.Equal(a.params, b.params) && slices.EqualFunc(p.bodyOf(a), p.bodyOf(b), func(x, y token.Token) bool {
		return x.Kind == y.Kind && x.Name == y.Name
	})
}

func (p *preprocessor) bodyOf(m *macro) []token.Token {
	if m.scanned || m.dynamic {
		return m.body
	}
	body := p.borrow()
	for t := m.source.scan(); t.Kind != token.EOF; t = m.source.scan() {
		body = append(body, t)
	}
	if n := len(body); n > 0 && (body[0].Kind == token.HashHash || body[n-1].Kind == token.HashHash) {
		p.fail(body[0], "'##' cannot stand at either end of a macro")
	}
	m.body, m.scanned = slices.Clone(body), true
	p.giveBack(body)
	return m.body
}

// dynamicValue returns the token that a macro such as __LINE__ gives. _Pragma gives none.
func (p *preprocessor) dynamicValue(use token.Token) (value token.Token, ok bool) {
	switch name := p.out.Spelling(use); name {
	case "__LINE__":
		value = p.number(p.currentLine())
	case "__FILE__":
		value = token.Token{Kind: token.String, Name: p.out.Intern(strconv.Quote(p.shownName))}
	case "__COUNTER__":
		value = p.number(p.counter)
		p.counter++
	default:
		p.expect(token.LParen)
		defer p.expect(token.RParen)
		switch name {
		case "_Pragma":
			p.pragma(use, unescape(p.out.Spelling(p.expect(token.String))))
			return value, false
		case "__has_include":
			value = p.number(count(p.find(p.headerName()) != nil))
		default:
			value = p.number(count(p.out.Spelling(p.unexpanded()) == "hlsl_vk_buffer_pointer" && *p.slot(p.out.Intern("__spirv__")) != nil))
		}
	}
	value.Pos, value.Origin, value.Flags = use.Pos, use.Origin, use.Flags
	return value, true
}

func (p *preprocessor) expect(kind token.Kind) token.Token {
	t := p.expanded()
	if t.Kind != kind {
		p.fail(t, "expected %s", kind)
	}
	return t
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
