package text

// Skipping text without parsing it. The outline skips every body before any worker starts, so this
// looks only at the few bytes that matter, and finds them with the processor's vector search.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// closerOf returns the bracket that closes c, or 0 if c opens nothing.
func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	case '<':
		return '>'
	}
	return 0
}

// skipToken passes one token, or a pair of brackets with all that is between them.
func (s *scanner) skipToken() {
	switch c := s.peek(); {
	case s.atEnd():
		s.failExpected("more text")
	case c == '"':
		s.moveTo(s.stringEnd(s.at))
	case closerOf(c) != 0:
		s.skipBrackets()
	case isWordByte(c), strings.IndexByte("%@!#^", c) >= 0:
		s.moveTo(s.wordEnd(s.at + 1))
	default:
		s.moveTo(s.at + 1)
	}
}

// skipBrackets passes the bracket that is next, and all up to its partner.
func (s *scanner) skipBrackets() {
	start := s.at
	opener, closer := s.src[start], closerOf(s.src[start])
	marks := [...]byte{opener, '"', ';', '/'}
	var next [len(marks)]int // where each mark next stands, or limit
	limit := start           // where the next closer stands
	at := start + 1
	for depth := 1; depth > 0; {
		if limit < at {
			if limit = s.find(closer, at, len(s.src)); limit == len(s.src) {
				s.failUnclosed(start)
			}
		}
		first := limit
		for i, mark := range marks {
			if next[i] < at {
				next[i] = s.find(mark, at, limit)
			}
			first = min(first, next[i])
		}
		at = first + 1
		switch s.src[first] {
		case closer:
			depth--
		case opener:
			if depth++; depth > 2*ir.MaxDepth { // A constant and its type nest separately.
				s.failTooDeep(first)
			}
		case '"':
			at = s.stringEnd(first)
		default:
			at = s.gapEnd(first)
		}
	}
	s.moveTo(at)
}

// find returns the first offset of c from start on, or else end.
func (s *scanner) find(c byte, start, end int) int {
	if i := strings.IndexByte(s.src[start:end], c); i >= 0 {
		return start + i
	}
	return end
}

// failUnclosed points at where the partner of a bracket most likely belongs.
func (s *scanner) failUnclosed(opening int) {
	opener := s.src[opening]
	at, found := len(strings.TrimRight(s.src, " \t\r\n")), "the end of the file"
	for _, definition := range [...]string{"\ndefine ", "\ndeclare ", "\nattributes ", "\n@", "\n!"} {
		if i := strings.Index(s.src[opening:at], definition); i >= 0 {
			at, found = opening+i+1, "the next definition"
		}
	}
	diag.Errorf(s.file.Pos(at), "expected '%c' before %s", closerOf(opener), found).
		WithNote(s.file.Pos(opening), "this '%c' is still open", opener).Raise()
}
