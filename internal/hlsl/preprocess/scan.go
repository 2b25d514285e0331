// The scanner, which cuts one text into tokens.

package preprocess

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

type scanner struct {
	out    *token.Stream
	text   string
	offset int
	base   diag.Pos    // of the first byte
	flags  token.Flags // of the next token

	// In a directive, the end of the line gives EOF.
	inDirective bool
}

// withLineFeeds ends each line with a line feed, and keeps the offsets. As in C, a carriage return alone ends one too.
func withLineFeeds(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// isWordByte takes every byte past ASCII for a letter, so that names may have accents.
func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

func (s *scanner) at(offset int) byte {
	if offset < len(s.text) {
		return s.text[offset]
	}
	return 0
}

func (s *scanner) pos(offset int) diag.Pos { return s.base + diag.Pos(offset) }

// splice returns the length of the backslash and the line break at offset, or 0 if there are none.
func (s *scanner) splice(offset int) int {
	if s.at(offset) != '\\' {
		return 0
	}
	end := offset + 1
	for c := s.at(end); c == ' ' || c == '\t' || c == '\r'; c = s.at(end) {
		end++
	}
	if s.at(end) != '\n' {
		return 0
	}
	return end + 1 - offset
}

// skipBlanks skips white space, comments and splices.
func (s *scanner) skipBlanks() {
	for s.offset < len(s.text) {
		switch c := s.text[s.offset]; {
		case c == ' ', c == '\t', c == '\r', c == '\f', c == '\v':
			s.offset++
		case c == '\n' && !s.inDirective:
			s.offset++
			s.flags |= token.StartsLine
		case c == '/' && s.at(s.offset+1) == '/':
			s.skipLineComment()
		case c == '/' && s.at(s.offset+1) == '*':
			s.skipBlockComment()
		case c == '\\' && s.splice(s.offset) > 0:
			s.offset += s.splice(s.offset)
			continue
		default:
			return
		}
		s.flags |= token.AfterSpace
	}
}

func (s *scanner) skipLineComment() {
	for {
		length := strings.IndexByte(s.text[s.offset:], '\n')
		if length < 0 {
			s.offset = len(s.text)
			return
		}
		s.offset += length
		if before := s.text[:s.offset]; !strings.HasSuffix(before, "\\") && !strings.HasSuffix(before, "\\\r") {
			return
		}
		s.offset++
	}
}

func (s *scanner) skipBlockComment() {
	length := strings.Index(s.text[s.offset+2:], "*/")
	if length < 0 {
		s.out.ErrorFor(token.Token{Pos: s.pos(s.offset)}, "this comment never ends").WithRemedy("close it with */").Raise()
	}
	s.offset += length + len("/**/")
}

func (s *scanner) scan() (t token.Token) {
	s.scanInto(&t)
	return t
}

func (s *scanner) scanInto(t *token.Token) {
	s.skipBlanks()
	start := s.offset
	*t = token.Token{Flags: s.flags, Pos: s.pos(start)}
	s.flags = 0
	switch c := s.at(start); {
	case start == len(s.text), c == '\n':
	case isDigit(c), c == '.' && isDigit(s.at(start+1)):
		s.skipNumber()
		t.Kind, t.Name = token.Number, s.out.Intern(s.text[start:s.offset])
	case isWordByte(c):
		t.Name = s.out.Intern(s.word())
		t.Kind = s.out.KindOf(t.Name)
	case c == '"' && s.skipQuoted():
		t.Kind, t.Name = token.String, s.out.Intern(s.unspliced(start))
	case c == '\'' && s.skipQuoted():
		t.Kind, t.Name = token.Char, s.out.Intern(s.unspliced(start))
	default:
		kind, length := token.Sign(s.text[start:])
		t.Kind, s.offset = kind, start+length
		if kind == token.Stray {
			t.Name = s.out.Intern(s.text[start:s.offset])
		}
	}
}

func (s *scanner) word() string {
	start, end, spliced := s.offset, s.offset, false
	for {
		for end < len(s.text) && isWordByte(s.text[end]) {
			end++
		}
		length := s.splice(end)
		if length == 0 || !isWordByte(s.at(end+length)) {
			break
		}
		end, spliced = end+length, true
	}
	if s.offset = end; spliced {
		return s.unspliced(start)
	}
	return s.text[start:end]
}

// unspliced returns the text from start to the scanner's place, without its splices.
func (s *scanner) unspliced(start int) string {
	if !strings.Contains(s.text[start:s.offset], "\n") {
		return s.text[start:s.offset]
	}
	var text []byte
	for i := start; i < s.offset; {
		if length := s.splice(i); length > 0 {
			i += length
		} else {
			text = append(text, s.text[i])
			i++
		}
	}
	return string(text)
}

// skipNumber skips C's preprocessing number, but stops before a swizzle, as in 1.xxx and 0.5f.rr.
func (s *scanner) skipNumber() {
	if strings.HasPrefix(s.text[s.offset:], "1.#INF") {
		s.offset += len("1.#INF")
	}
	exponent, dotted := byte('e'), false
	if s.at(s.offset+1)|0x20 == 'x' {
		exponent = 'p'
	}
	for ; ; s.offset++ {
		switch c, next := s.at(s.offset), s.at(s.offset+1); {
		case c|0x20 == exponent && (next == '+' || next == '-'):
			s.offset++
		case c == '.' && !dotted && next != 'x' && next != 'r':
			dotted = true
		case !isWordByte(c):
			return
		}
	}
}

// skipQuoted skips a string or a character, unless its line ends first.
func (s *scanner) skipQuoted() bool {
	quote := s.text[s.offset]
	for end := s.offset + 1; end < len(s.text) && s.text[end] != '\n'; end++ {
		switch s.text[end] {
		case quote:
			s.offset = end + 1
			return true
		case '\\':
			end += max(s.splice(end)-1, 1)
		}
	}
	return false
}

// restOfLine skips to the end of a line without making tokens, and returns what it skipped.
func (s *scanner) restOfLine() string {
	was := s.inDirective
	s.inDirective = true
	s.skipBlanks()
	start := s.offset
	for s.offset < len(s.text) && s.text[s.offset] != '\n' {
		before := s.offset
		switch s.text[before] {
		case '/', '\\':
			s.skipBlanks()
		case '"', '\'':
			s.skipQuoted()
		}
		s.offset = max(s.offset, before+1)
	}
	s.inDirective = was
	return s.text[start:s.offset]
}

// skipToDirective skips lines until one starts with #. It returns false at the end of the text.
func (s *scanner) skipToDirective() bool {
	s.inDirective = false
	for {
		s.restOfLine()
		if s.skipBlanks(); s.offset == len(s.text) || s.text[s.offset] == '#' {
			return s.offset < len(s.text)
		}
	}
}
