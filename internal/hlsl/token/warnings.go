// Warnings, and the options and pragmas that silence them.

package token

import (
	"math/bits"
	"slices"
	"sort"
)

// Warnings is a set of kinds of warning. Each is one that dxc gives too, under the same name, so
// that a shader that is clean there is clean here.
type Warnings uint32

// The kinds of warning, in the order of warningNames.
const (
	Conversion Warnings = 1 << iota
	LiteralConversion
	ConstantConversion
	DivisionByZero
	CommaInInit
	Parentheses
	UnusedComparison
	EmptyBody
	ReturnType
	UnknownAttributes
	IgnoredAttributes
	IgnoredInitializer
	EffectsSyntax
	MacroRedefined
	IgnoredPragmas
	Requested
)

var warningNames = [...]string{
	"conversion", "literal-conversion", "constant-conversion", "division-by-zero", "comma-in-init", "parentheses",
	"unused-comparison", "empty-body", "return-type", "unknown-attributes", "ignored-attributes", "ignored-initializer",
	"effects-syntax", "macro-redefined", "ignored-pragmas", "#warnings",
}

// WarningsNamed returns the kinds that a name, as in -Wno-NAME, stands for. Those of other compilers stand for none.
func WarningsNamed(name string) Warnings {
	switch name {
	case "everything":
		return ^Warnings(0)
	case "conversion":
		return Conversion | LiteralConversion | ConstantConversion
	case "unused-value", "unused":
		return UnusedComparison
	case "attributes":
		return UnknownAttributes | IgnoredAttributes
	}
	if i := slices.Index(warningNames[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

// A silence holds from a token on, up to the next.
type silence struct {
	from  Index
	kinds Warnings
}

// Silence sets the warnings that the tokens from here on do not get.
func (s *Stream) Silence(kinds Warnings) {
	s.silences = append(s.silences, silence{Index(len(s.Tokens)), kinds})
}

// Silenced returns the warnings that the next token does not get.
func (s *Stream) Silenced() Warnings { return s.silencedAt(Index(len(s.Tokens))) }

func (s *Stream) silencedAt(at Index) Warnings {
	if n := sort.Search(len(s.silences), func(i int) bool { return s.silences[i].from > at }); n > 0 {
		return s.silences[n-1].kinds
	}
	return 0
}

// Warn records a warning at a place.
func (s *Stream) Warn(kind Warnings, at Index, format string, args ...any) {
	if s.silencedAt(at)&kind == 0 {
		s.warn(kind, s.Tokens[at], format, args)
	}
}

// WarnFor records a warning about a token that the preprocessor has just read.
func (s *Stream) WarnFor(kind Warnings, t Token, format string, args ...any) {
	if s.Silenced()&kind == 0 {
		s.warn(kind, t, format, args)
	}
}

func (s *Stream) warn(kind Warnings, t Token, format string, args []any) {
	if len(s.Warnings) < maxWarnings {
		e := s.ErrorFor(t, format, args...)
		if e.Message += " [-W" + warningNames[bits.TrailingZeros32(uint32(kind))] + "]"; !repeats(s.Warnings, e) {
			s.Warnings = append(s.Warnings, e)
		}
	}
}
