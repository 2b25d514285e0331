// Directives, and the groups of lines that conditions choose.

package preprocess

import (
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A condition is an #if whose #endif is yet to come.
type condition struct {
	start          token.Token
	taken, sawElse bool
}

// directive obeys the line after a #, and skips the groups that it turns off.
func (p *preprocessor) directive() {
	file := p.openFile
	file.inDirective = true
	for skip := p.obey(file.scan()); skip; {
		skip = p.obey(p.skipGroup())
	}
	file.restOfLine()
	file.inDirective = false
}

// obey reports whether the lines that follow are to be skipped.
func (p *preprocessor) obey(name token.Token) (skip bool) {
	switch word := p.out.Spelling(name); word {
	case "if", "ifdef", "ifndef":
		taken := p.holds(word)
		p.conditions = append(p.conditions, condition{start: name, taken: taken})
		return !taken
	case "elif", "else":
		c := p.innermost(name)
		if c.sawElse {
			p.fail(name, "#%s comes after #else", word)
		}
		c.sawElse = word == "else"
		skip = c.taken || !c.sawElse && !p.holds(word)
		c.taken = c.taken || !skip
		return skip
	case "endif":
		p.innermost(name)
		p.conditions = p.conditions[:len(p.conditions)-1]
	case "define":
		p.define()
	case "undef":
		*p.slot(p.macroName().Name) = nil
	case "include":
		p.include()
	case "pragma":
		p.pragma(name, p.restOfLine())
	case "line":
		p.setLine(p.expanded())
	case "error":
		p.fail(name, "#error %s", strings.TrimSpace(p.restOfLine()))
	case "warning":
		p.out.WarnFor(token.Requested, name, "#warning %s", strings.TrimSpace(p.restOfLine()))
	default:
		if name.Kind == token.Number {
			p.setLine(name)
		} else if name.Kind != token.EOF {
			p.fail(name, "there is no directive #%s", word)
		}
	}
	return false
}

func (p *preprocessor) holds(directive string) bool {
	if directive == "if" || directive == "elif" {
		return p.condition()
	}
	return (*p.slot(p.macroName().Name) != nil) == (directive == "ifdef")
}

func (p *preprocessor) macroName() token.Token {
	name := p.scan()
	if !name.Kind.IsWord() {
		p.fail(name, "expected the name of a macro")
	}
	return name
}

func (p *preprocessor) innermost(directive token.Token) *condition {
	if len(p.conditions) == 0 {
		p.fail(directive, "#%s has no #if", p.out.Spelling(directive))
	}
	return &p.conditions[len(p.conditions)-1]
}

// skipGroup returns the name of the #elif, #else or #endif that ends a group.
func (p *preprocessor) skipGroup() token.Token {
	for depth := 0; p.skipToDirective(); {
		p.offset++
		p.inDirective = true
		name := p.scan()
		switch word := p.out.Spelling(name); {
		case word == "if", word == "ifdef", word == "ifndef":
			depth++
		case depth == 0 && (word == "elif" || word == "else" || word == "endif"):
			return name
		case word == "endif":
			depth--
		}
	}
	p.failUnclosed()
	return token.Token{}
}

func (p *preprocessor) failUnclosed() {
	start := p.conditions[len(p.conditions)-1].start
	p.fail(start, "this #%s has no #endif", p.out.Spelling(start))
}

// pragma obeys the pragmas that have a meaning. The others are for other compilers, as C allows.
func (p *preprocessor) pragma(at token.Token, text string) {
	words := scanner{out: p.out, text: text}
	switch p.out.Spelling(words.scan()) {
	case "once":
		p.header.once = true
		return
	case "dxc", "clang":
		if p.out.Spelling(words.scan()) == "diagnostic" {
			p.diagnosticPragma(&words)
		}
	case "pack_matrix":
		words.scan()
		switch p.out.Spelling(words.scan()) {
		case "row_major":
			p.packing = token.PackRows
		case "column_major":
			p.packing = token.PackColumns
		default:
			p.out.WarnFor(token.IgnoredPragmas, at, "#pragma pack_matrix takes row_major or column_major")
		}
	}
	if p.KeepPragmas {
		at.Kind, at.Name = token.Pragma, p.out.Intern("#pragma "+strings.TrimSpace(text))
		p.emit(at)
	}
}

// diagnosticPragma obeys push, pop, ignored "-WNAME" and warning "-WNAME".
func (p *preprocessor) diagnosticPragma(words *scanner) {
	verb, silenced := p.out.Spelling(words.scan()), p.out.Silenced()
	named := token.WarningsNamed(strings.TrimPrefix(strings.Trim(p.out.Spelling(words.scan()), `"`), "-W"))
	switch {
	case verb == "push":
		p.silences = append(p.silences, silenced)
	case verb == "pop" && len(p.silences) > 0:
		p.out.Silence(scratch.Pop(&p.silences))
	case verb == "ignored":
		p.out.Silence(silenced | named)
	case verb == "warning", verb == "error":
		p.out.Silence(silenced &^ named)
	}
}

// setLine obeys #line, which changes __LINE__ and __FILE__. Diagnostics name the real file.
func (p *preprocessor) setLine(number token.Token) {
	line, err := strconv.Atoi(p.out.Spelling(number))
	if err != nil {
		p.fail(number, "#line needs a number")
	}
	for t := p.expanded(); t.Kind != token.EOF; t = p.expanded() {
		if t.Kind == token.String {
			p.shownName = unescape(p.out.Spelling(t))
		}
	}
	p.line, p.lineOffset = line-1, p.offset
}

func (f *openFile) currentLine() int {
	f.line += strings.Count(f.text[f.lineOffset:f.offset], "\n")
	f.lineOffset = f.offset
	return f.line
}

// unescape takes the quotes from a string, and the backslashes that stand before a quote or a backslash.
func unescape(quoted string) string {
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(quoted[1 : len(quoted)-1])
}
