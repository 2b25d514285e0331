// Package preprocess turns an HLSL file and what it includes into one stream of tokens. It is C's
// preprocessor, with the pragmas of HLSL.
package preprocess

import (
	"io/fs"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

// Options say where includes are, and which macros there are at the start.
type Options struct {
	FS          fs.FS // nil if nothing can be included
	IncludeDirs []string

	// Predefined gives the value of a macro that the compiler defines. It is asked once for each
	// name that starts with two underscores.
	Predefined func(name string) (value int, ok bool)

	Defines     []string // NAME or NAME=VALUE
	KeepPragmas bool     // for Print
}

// Limits that keep time and memory in proportion to the input.
const (
	maxIncludeDepth = 200
	maxMacroDepth   = 1000

	// Macros and repeated includes may give this many tokens, and so many more for each byte of source.
	freeWork    = 1 << 21
	workPerByte = 16
)

// Few files are denser than this. What is reserved and never written costs nothing.
const bytesPerToken = 3

type preprocessor struct {
	Options
	out *token.Stream

	files []*openFile // the innermost is last
	*openFile
	headers map[string]*header // by path; nil for one that does not exist

	macros   []*macro // by name
	examined int      // the names below this have been tested for being predefined
	contexts []context
	depth    int // of arguments that are being expanded
	spare    [][]token.Token
	budget   int
	silences []token.Warnings // that a pragma has pushed
	counter  int              // __COUNTER__
	packing  token.Flags      // what `#pragma pack_matrix` said
}

// An openFile is a file that is being read.
type openFile struct {
	scanner
	file       *diag.File
	header     *header
	conditions []condition

	line, lineOffset int    // the line at an offset, as __LINE__ last counted
	shownName        string // as #line may change it
}

// Run preprocesses main into out. It records mistakes there, and stops at the first.
func Run(out *token.Stream, main *diag.File, options Options) {
	p := &preprocessor{Options: options, out: out, budget: freeWork + workPerByte*len(main.Data), examined: 1}
	out.Tokens = make([]token.Token, 1, len(main.Data)/bytesPerToken+16)
	out.Expansions = make([]token.Expansion, 1)
	out.Try(func() {
		p.push(main, &header{})
		p.defineOptions()
		for {
			p.copyPlain()
			t := p.expanded()
			t.Flags |= p.packing
			p.emit(t)
			if t.Kind == token.EOF {
				return
			}
		}
	})
}

// copyPlain passes on the tokens of the current file up to the next macro or directive, which is
// most of them. It scans each into its place.
func (p *preprocessor) copyPlain() {
	for s := &p.scanner; len(p.contexts) == 0; {
		p.reserve(1)
		n := len(p.out.Tokens)
		t := &p.out.Tokens[:n+1][n]
		s.scanInto(t)
		if t.Kind == token.EOF || t.Kind == token.Hash || t.Kind.IsWord() && *p.slot(t.Name) != nil {
			s.offset, s.flags = int(t.Pos-s.base), t.Flags
			return
		}
		t.Flags |= p.packing
		p.out.Tokens = p.out.Tokens[:n+1]
	}
}

func (p *preprocessor) emit(t token.Token) {
	p.reserve(1)
	p.out.Tokens = append(p.out.Tokens, t)
}

// reserve makes room for n more tokens. It at least doubles the array, which append would not.
func (p *preprocessor) reserve(n int) {
	if tokens := p.out.Tokens; len(tokens)+n > cap(tokens) {
		p.out.Tokens = append(make([]token.Token, 0, max(len(tokens)+n, 2*cap(tokens))), tokens...)
	}
}

// defineOptions reads Options.Defines as a file of directives, so that a mistake in one has a place.
func (p *preprocessor) defineOptions() {
	if len(p.Defines) == 0 {
		return
	}
	var text strings.Builder
	for _, define := range p.Defines {
		name, value, ok := strings.Cut(define, "=")
		if !ok {
			value = "1"
		}
		if strings.ContainsAny(define, "\r\n") {
			diag.Fail(diag.NoPos, "the definition of the macro %q has a line break", name)
		}
		text.WriteString("#define " + name + " " + value + "\n\n")
	}
	file, err := p.out.Files.Add("<command line>", text.String())
	diag.Must(err)
	p.push(file, &header{})
}

func (p *preprocessor) push(file *diag.File, h *header) {
	p.openFile = &openFile{
		scanner: scanner{out: p.out, text: withLineFeeds(file.Data), base: file.Pos(0), flags: token.StartsLine},
		file:    file, header: h, line: 1, shownName: file.Name,
	}
	p.files = append(p.files, p.openFile)
}

// fromFile returns the next token of the files, and obeys the directives before it.
func (p *preprocessor) fromFile() token.Token {
	for {
		switch t := p.scan(); {
		case p.inDirective:
			return t
		case t.Kind == token.Hash && t.Flags&token.StartsLine != 0:
			p.directive()
		case t.Kind != token.EOF:
			return t
		case len(p.conditions) > 0:
			p.failUnclosed()
		case len(p.files) == 1:
			return t
		default:
			p.files = p.files[:len(p.files)-1]
			p.openFile = p.files[len(p.files)-1]
		}
	}
}

func (p *preprocessor) fail(t token.Token, format string, args ...any) {
	p.out.ErrorFor(t, format, args...).Raise()
}

// spend counts work that the size of the input does not bound.
func (p *preprocessor) spend(t token.Token, work int) {
	if p.budget -= work; p.budget < 0 {
		p.fail(t, "macros and includes expand past the limit of %d tokens and %d for each byte of source", freeWork, workPerByte)
	}
}
