package token

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// An Index is a token's place in a Stream. Trees point at their source with it. Zero is no place.
type Index uint32

// An Origin is an index into Stream.Expansions. Zero stands for a token that no macro gave.
type Origin uint32

// An Expansion is one use of a macro.
type Expansion struct {
	Macro  Name
	Pos    diag.Pos // of the name that was replaced
	Origin Origin   // of that name
}

// A Stream is a translation unit after preprocessing, with what is wrong in it.
type Stream struct {
	Names
	Files      *diag.FileSet
	Tokens     []Token // one unused, then the unit, then EOF
	Expansions []Expansion
	Included   []string // the path of each file that was read
	IncludedAt map[*diag.File]diag.Pos

	Errors, Warnings []*diag.Error
	silences         []silence
}

// A run stops after this many errors, and shows no more warnings than this.
const (
	maxErrors   = 20
	maxWarnings = 100
	maxTrail    = 8
)

// Spelling returns the text of a token.
func (s *Stream) Spelling(t Token) string {
	if t.Name != 0 {
		return s.Text(t.Name)
	}
	return t.Kind.String()
}

// TextAt returns the text of the token at a place.
func (s *Stream) TextAt(at Index) string { return s.Spelling(s.Tokens[at]) }

// Site returns where t stands in a file: its own place, or that of the outermost macro that gave it.
func (s *Stream) Site(t Token) diag.Pos {
	pos := t.Pos
	for origin := t.Origin; origin != 0; origin = s.Expansions[origin].Origin {
		pos = s.Expansions[origin].Pos
	}
	return pos
}

// Pos returns the Site of the token at a place.
func (s *Stream) Pos(at Index) diag.Pos { return s.Site(s.Tokens[at]) }

// ErrorFor makes an error at t, with notes on the macros and the includes that led there.
func (s *Stream) ErrorFor(t Token, format string, args ...any) *diag.Error {
	e := diag.Errorf(s.Site(t), format, args...)
	for pos, origin := t.Pos, t.Origin; origin != 0 && len(e.Notes) < maxTrail; {
		use := s.Expansions[origin]
		e.WithNote(pos, "expanded from the macro '%s'", s.Text(use.Macro))
		pos, origin = use.Pos, use.Origin
	}
	slices.Reverse(e.Notes)
	for pos, shown := e.Pos, 0; shown < maxTrail; shown++ {
		if pos = s.IncludedAt[s.Files.File(pos)]; pos == diag.NoPos {
			break
		}
		e.WithNote(pos, "included from here")
	}
	return e
}

// Errorf is ErrorFor at a place.
func (s *Stream) Errorf(at Index, format string, args ...any) *diag.Error {
	return s.ErrorFor(s.Tokens[at], format, args...)
}

// Fail raises an error at a place.
func (s *Stream) Fail(at Index, format string, args ...any) { s.Errorf(at, format, args...).Raise() }

// Try runs one step of a stage, and records the error that it raises so that the stage can go on.
// An error without a message follows from an earlier one, and is dropped.
func (s *Stream) Try(step func()) (ok bool) {
	err := diag.Catch(step)
	if err == nil {
		return true
	}
	e := diag.From(err)
	if e.Message != "" && !s.GaveUp() && !repeats(s.Errors, e) {
		s.Errors = append(s.Errors, e)
	}
	return false
}

func repeats(list []*diag.Error, e *diag.Error) bool {
	return slices.ContainsFunc(list, func(old *diag.Error) bool { return old.Pos == e.Pos && old.Message == e.Message })
}

// GaveUp reports whether there are too many errors to go on.
func (s *Stream) GaveUp() bool { return len(s.Errors) >= maxErrors }
