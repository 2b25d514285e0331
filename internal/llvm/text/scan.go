package text

// There are no tokens: the parser asks for what may come next, and the scanner matches it in place.

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A scanner is a place in the text. It always rests on the first byte of a token, or at the end.
type scanner struct {
	file *diag.File
	src  string // the file, up to the end of the definition that is being read
	at   int
}

// classes holds the class of each byte: g may start a gap between tokens, n is a digit, and w is
// any other byte of a word. The two classes that make up words sort last.
const classes = ".........gg..g.................." + "g...w........wwgnnnnnnnnnn.g...." +
	".wwwwwwwwwwwwwwwwwwwwwwwwww....w" + ".wwwwwwwwwwwwwwwwwwwwwwwwww....." +
	"................................................................" +
	"................................................................"

func isWordByte(c byte) bool { return classes[c] >= 'n' }
func isDigit(c byte) bool    { return c-'0' <= 9 }
func isLetter(c byte) bool   { return c|0x20-'a' <= 'z'-'a' }

// byteAt returns the byte at offset i, or 0 past the end.
func (s *scanner) byteAt(i int) byte {
	if uint(i) < uint(len(s.src)) {
		return s.src[i]
	}
	return 0
}

func (s *scanner) peek() byte    { return s.byteAt(s.at) }
func (s *scanner) atEnd() bool   { return s.at >= len(s.src) }
func (s *scanner) pos() diag.Pos { return s.file.Pos(s.at) }

// moveTo rests on the first token at or after offset i.
func (s *scanner) moveTo(i int) {
	src := s.src
	for uint(i) < uint(len(src)) && classes[src[i]] == 'g' {
		if src[i] > ' ' {
			s.moveToComment(i)
			return
		}
		i++
	}
	s.at = i
}

// moveToComment is moveTo for a gap that may have comments.
func (s *scanner) moveToComment(i int) {
	for i < len(s.src) && classes[s.src[i]] == 'g' {
		if s.src[i] == '/' && s.byteAt(i+1) != '*' {
			break
		}
		i = s.gapEnd(i)
	}
	s.at = i
}

// gapEnd returns the offset after the comment at i, or i+1 if none starts there.
func (s *scanner) gapEnd(i int) int {
	switch {
	case s.src[i] == ';':
		if n := strings.IndexAny(s.src[i:], "\r\n"); n >= 0 {
			return i + n
		}
		return len(s.src)
	case s.src[i] == '/' && s.byteAt(i+1) == '*':
		n := strings.Index(s.src[i+2:], "*/")
		if n < 0 {
			s.fail(i, "the comment is still open at the end of the file")
		}
		return i + n + len("/**/")
	}
	return i + 1
}

// accept passes c if it is next.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.moveTo(s.at + 1)
	return true
}

func (s *scanner) expect(c byte) {
	if s.peek() != c {
		s.failExpected("'" + string(rune(c)) + "'")
	}
	s.moveTo(s.at + 1)
}

// acceptText passes several tokens at once, if they are spaced as LLVM prints them.
func (s *scanner) acceptText(text string) bool {
	if !strings.HasPrefix(s.src[s.at:], text) {
		return false
	}
	s.moveTo(s.at + len(text))
	return true
}

// wordEnd returns the end of the word, which may be empty, at offset i.
func (s *scanner) wordEnd(i int) int {
	src := s.src
	for uint(i) < uint(len(src)) && isWordByte(src[i]) {
		i++
	}
	return i
}

// peekWord returns the word that is next, or "".
func (s *scanner) peekWord() string { return s.src[s.at:s.wordEnd(s.at)] }

// pass moves past a word that peekWord returned.
func (s *scanner) pass(word string) { s.moveTo(s.at + len(word)) }

// byteAfter returns the first byte of the token that follows a word that peekWord returned.
func (s *scanner) byteAfter(word string) byte {
	ahead := *s
	ahead.pass(word)
	return ahead.peek()
}

// acceptWord passes word if it is next.
func (s *scanner) acceptWord(word string) bool {
	return s.peek() == word[0] && s.acceptRest(word)
}

func (s *scanner) acceptRest(word string) bool {
	end := s.at + len(word)
	if end > len(s.src) || s.src[s.at:end] != word || isWordByte(s.byteAt(end)) {
		return false
	}
	s.moveTo(end)
	return true
}

func (s *scanner) expectWord(word string) {
	if !s.acceptWord(word) {
		s.failExpected("'" + word + "'")
	}
}

// acceptOneOf passes the next word if names has it, and returns its index.
func (s *scanner) acceptOneOf(names []string) (index int, ok bool) {
	word := s.peekWord()
	for i, candidate := range names {
		if candidate == word && word != "" {
			s.pass(word)
			return i, true
		}
	}
	return 0, false
}

func (s *scanner) expectOneOf(names []string, what string) int {
	index, ok := s.acceptOneOf(names)
	if !ok {
		s.failExpected(what)
	}
	return index
}

// list reads items with commas between them, and then the closing bracket.
func (s *scanner) list(closing byte, item func()) {
	for more := s.peek() != closing; more; more = s.accept(',') {
		item()
	}
	if !s.accept(closing) {
		s.failExpected("',' or '" + string(rune(closing)) + "'")
	}
}

// safeDigits is how many decimal digits always fit 63 bits.
const safeDigits = 18

// digits returns the value, modulo 2^64, and the end of the digits at offset i.
func (s *scanner) digits(i int) (n uint64, end int) {
	src := s.src
	for ; uint(i) < uint(len(src)) && isDigit(src[i]); i++ {
		n = n*10 + uint64(src[i]-'0')
	}
	return n, i
}

// unsigned reads a decimal number of at most limit.
func (s *scanner) unsigned(limit uint64) uint64 {
	n, end := s.digits(s.at)
	if end == s.at {
		s.failExpected("a number")
	}
	if n > limit || end-s.at > safeDigits {
		if _, err := strconv.ParseUint(s.src[s.at:end], 10, 64); err != nil || n > limit {
			s.fail(s.at, "the number exceeds the limit of %d", limit)
		}
	}
	s.moveTo(end)
	return n
}

// stringEnd returns the offset after the string that opens at i.
func (s *scanner) stringEnd(i int) int {
	n := strings.IndexByte(s.src[i+1:], '"')
	if n < 0 {
		s.fail(i, "the string is still open at the end of the file")
	}
	return i + n + len(`""`)
}

// quoted reads a string.
func (s *scanner) quoted() string {
	if s.peek() != '"' {
		s.failExpected("a string")
	}
	start, end := s.at, s.stringEnd(s.at)
	s.moveTo(end)
	return unescape(s.src[start+1 : end-1])
}

// unescape replaces \\ and \XX. Any other backslash stands for itself.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := [1]byte{text[i]}
		if c[0] == '\\' && i+1 < len(text) && text[i+1] == '\\' {
			i++
		} else if c[0] == '\\' && i+2 < len(text) {
			if _, err := hex.Decode(c[:], []byte(text[i+1:i+3])); err == nil {
				i += 2
			}
		}
		out = append(out, c[0])
	}
	return string(out)
}

// name reads the sigil that is next, and the name after it.
func (s *scanner) name() name {
	s.at++
	return s.bareName()
}

func (s *scanner) bareName() name {
	start := s.at
	n, end := s.digits(start)
	if end > start && !isWordByte(s.byteAt(end)) {
		if n > math.MaxUint32 || end-start > safeDigits {
			s.fail(start, "the number exceeds the limit of %d", uint32(math.MaxUint32))
		}
		s.moveTo(end)
		return name{number: uint32(n)}
	}
	var text string
	if s.peek() == '"' {
		if text = s.quoted(); strings.IndexByte(text, 0) >= 0 {
			s.fail(start, "a name cannot hold a zero byte")
		}
	} else {
		text = s.src[start:s.wordEnd(end)]
		s.pass(text)
	}
	if text == "" {
		s.fail(start, "expected a name")
	}
	return name{text: text}
}

func (s *scanner) fail(at int, format string, args ...any) {
	diag.Fail(s.file.Pos(at), format, args...)
}

func (s *scanner) failExpected(what string) {
	const longest = 40
	rest := scanner{src: s.file.Data, at: s.at}
	if rest.atEnd() {
		s.fail(len(strings.TrimRight(rest.src, " \t\r\n")), "expected %s, but found the end of the file", what)
	}
	token := rest.src[s.at:min(rest.wordEnd(s.at+1), s.at+longest)]
	if strings.IndexByte("()[]{}<>,=*:", token[0]) >= 0 {
		token = token[:1]
	}
	s.fail(s.at, "expected %s, but found %q", what, token)
}

func (s *scanner) failTooDeep(at int) {
	s.fail(at, "the nesting is deeper than the limit of %d levels", ir.MaxDepth)
}

// failUnsupported refuses legal IR that no GPU target can express.
func (s *scanner) failUnsupported(at int, what, remedy string) {
	diag.Errorf(s.file.Pos(at), "a GPU has no %s", what).WithRemedy("%s", remedy).Raise()
}
