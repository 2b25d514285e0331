package preprocess

import (
	"fmt"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

// A printer keeps each token on the line where its file has it.
type printer struct {
	*token.Stream
	text         []byte
	file         *diag.File
	offset, line int // the last place in file that was printed
}

// Print returns a stream as text that compiles to the same module.
func Print(s *token.Stream) []byte {
	p := printer{Stream: s, text: make([]byte, 0, 4*len(s.Tokens))}
	var last token.Token
	for _, t := range s.Tokens[1 : len(s.Tokens)-1] {
		spaced := t.Flags&token.AfterSpace != 0 || t.Origin != last.Origin && p.mayJoin(last, t)
		if !p.moveTo(s.Site(t), t.Kind == token.Pragma || last.Kind == token.Pragma) && spaced {
			p.text = append(p.text, ' ')
		}
		p.text, last = append(p.text, s.Spelling(t)...), t
	}
	return append(p.text, '\n')
}

// mayJoin reports whether two tokens could be read as others if nothing stood between them.
func (p *printer) mayJoin(a, b token.Token) bool {
	separates := func(k token.Kind) bool { return token.LParen <= k && k <= token.Semicolon }
	return !separates(a.Kind) && !separates(b.Kind)
}

// moveTo starts a new line if pos is on one, or if it must, and reports whether it did.
func (p *printer) moveTo(pos diag.Pos, must bool) bool {
	const mostBlankLines = 8
	file, breaks := p.Files.File(pos), 0
	offset := int(pos - file.Pos(0))
	switch {
	case file != p.file:
		p.file, p.line = file, 1+strings.Count(file.Data[:offset], "\n")
		p.offset, breaks = offset, mostBlankLines+1
	case offset > p.offset:
		breaks = strings.Count(file.Data[p.offset:offset], "\n")
		p.offset, p.line = offset, p.line+breaks
	}
	switch {
	case breaks > mostBlankLines, breaks == 0 && must:
		if len(p.text) > 0 {
			p.text = append(p.text, '\n')
		}
		p.text = fmt.Appendf(p.text, "#line %d %q\n", p.line, file.Name)
	case breaks == 0:
		return false
	default:
		p.text = append(p.text, strings.Repeat("\n", breaks)...)
	}
	line := file.Data[strings.LastIndexByte(file.Data[:offset], '\n')+1 : offset]
	p.text = append(p.text, line[:len(line)-len(strings.TrimLeft(line, " \t"))]...)
	return true
}
