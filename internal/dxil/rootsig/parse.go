package rootsig

// Reading the text. Its words are not sensitive to case.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// A Signature is a root signature.
type Signature struct {
	pos                  diag.Pos
	flags                uint32
	parameters, samplers []clause
}

type clause struct {
	*kind
	values []uint32 // by field
	ranges []clause // of a table
}

func (c *clause) find(name string) int {
	return slices.IndexFunc(*c.fields, func(f field) bool { return strings.EqualFold(f.name, name) })
}

// get returns a field, or otherwise if the clause has none of that name.
func (c *clause) get(name string, otherwise uint32) uint32 {
	if i := c.find(name); i >= 0 {
		return c.values[i]
	}
	return otherwise
}

type parser struct {
	*Signature
	token, rest string
}

// Parse reads and checks a root signature. It fails through diag.Fail, at pos.
func Parse(text string, pos diag.Pos) *Signature {
	p := &parser{Signature: &Signature{pos: pos}, rest: text}
	p.next()
	for more := p.token != ""; more; more = p.accept(",") && p.token != "" {
		if p.accept(rootFlags.name) {
			p.expect("(")
			p.flags |= p.value(&rootFlags)
			p.expect(")")
		} else if c := p.clause(rootKinds); c.letter == 's' {
			p.samplers = append(p.samplers, c)
		} else {
			p.parameters = append(p.parameters, c)
		}
	}
	if p.token != "" {
		p.wanted("a comma")
	}
	p.check()
	return p.Signature
}

func (s *Signature) fail(format string, args ...any) {
	diag.Fail(s.pos, "in the root signature: "+format, args...)
}

func (p *parser) wanted(what string) {
	if p.token == "" {
		p.fail("expected %s at the end", what)
	}
	p.fail("expected %s, and found %q", what, p.token)
}

func (p *parser) next() {
	text := strings.TrimSpace(p.rest)
	end := strings.IndexAny(text, "(),=| \t\r\n")
	if end < 0 {
		end = len(text)
	}
	end = min(max(end, 1), len(text))
	p.token, p.rest = text[:end], text[end:]
}

func (p *parser) accept(token string) bool {
	found := strings.EqualFold(p.token, token)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.wanted(strconv.Quote(token))
	}
}

func (p *parser) kindAmong(kinds []kind) int {
	return slices.IndexFunc(kinds, func(k kind) bool { return strings.EqualFold(k.name, p.token) })
}

func (p *parser) clause(kinds []kind) clause {
	i := p.kindAmong(kinds)
	if i < 0 {
		p.wanted("a clause such as " + kinds[0].name)
	}
	p.next()
	c := clause{kind: &kinds[i]}
	for _, f := range *c.fields {
		c.values = append(c.values, f.standard)
	}
	given := make([]bool, len(c.values))
	p.expect("(")
	for more := p.token != ")"; more; more = p.accept(",") && p.token != ")" {
		if c.letter == 0 && p.kindAmong(rangeKinds) >= 0 {
			c.ranges = append(c.ranges, p.clause(rangeKinds))
			continue
		}
		i := p.argument(&c)
		if given[i] {
			p.fail("%s has its %s twice", c.name, (*c.fields)[i].name)
		}
		given[i] = true
	}
	p.expect(")")
	for _, name := range [...]string{register, constants} {
		if i := c.find(name); i >= 0 && !given[i] {
			p.fail("%s needs its %s", c.name, name)
		}
	}
	return c
}

// argument reads one, and returns the number of its field.
func (p *parser) argument(c *clause) int {
	if p.token != "" && c.letter != 0 && p.token[0]|' ' == c.letter {
		if n, err := strconv.ParseUint(p.token[1:], 10, 32); err == nil {
			p.next()
			c.values[c.find(register)] = uint32(n)
			return c.find(register)
		}
	}
	i := c.find(p.token)
	if i < 0 || i == c.find(register) {
		p.wanted("an argument of " + c.name)
	}
	p.next()
	p.expect("=")
	c.values[i] = p.value(&(*c.fields)[i])
	return i
}

func (p *parser) value(f *field) uint32 {
	value := p.word(f)
	for f.form == flagSet && p.accept("|") {
		value |= p.word(f)
	}
	return value
}

func (p *parser) word(f *field) uint32 {
	text, base := strings.ToUpper(p.token), uint32(0)
	if f.form == filter {
		i := slices.IndexFunc(reductions, func(k keyword) bool { return strings.HasPrefix(text, k.name) })
		if i < 0 {
			p.wanted("a filter")
		}
		text, base = text[len(reductions[i].name):], reductions[i].value
	}
	for _, k := range f.keywords {
		if strings.EqualFold(k.name, text) {
			p.next()
			return base | k.value
		}
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 0, 32)
	if f.form == real {
		var x float64
		x, err = strconv.ParseFloat(strings.TrimSuffix(text, "F"), 32)
		n = uint64(math.Float32bits(float32(x)))
	}
	if err != nil || f.form == choice || f.form == filter || f.form == flagSet && n != 0 {
		p.wanted("a value of " + f.name)
	}
	p.next()
	return uint32(n)
}
