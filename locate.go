// From the positions that stages report to places that a user can find. Nothing that leaves here
// shares memory with an input.

package spirea

import (
	"strings"
	"unicode/utf8"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/bitcode"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/source"
	"github.com/spirea-gpu/spirea/internal/spirv/emulate"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Generated files have lines and names of megabytes. A Diagnostic holds about this many bytes of each.
const (
	sourceShown  = 200
	messageShown = 2000
)

func (c *compilation) diagnostic(e *diag.Error) *Diagnostic {
	l := locator{compilation: c, reread: map[*diag.File]*ir.Module{}}
	d := &Diagnostic{Location: l.locate(e.Pos), Message: abridge(e.Message), Remedy: abridge(e.Remedy), Extension: e.Extension}
	if missing, ok := spec.ExtensionNamed(e.Extension); ok {
		d.Emulable = !c.Emulate && c.backEnd.target == OpenCL && emulate.Covers(missing)
	}
	for _, note := range e.Notes {
		d.Notes = append(d.Notes, Note{l.locate(note.Pos), abridge(note.Message)})
	}
	return d
}

func (c *compilation) diagnostics(list []*diag.Error, warning bool) (all []*Diagnostic) {
	for _, e := range list {
		d := c.diagnostic(e)
		d.Warning, all = warning, append(all, d)
	}
	return all
}

type locator struct {
	*compilation
	reread map[*diag.File]*ir.Module // nil for a file that cannot be read
}

func (l *locator) locate(pos diag.Pos) Location {
	file := l.files.File(pos)
	switch {
	case file == nil:
		return Location{}
	case bitcode.Is(file.Data):
		return l.inBitcode(file, pos)
	}
	if language, _ := source.Guess(file.Name, file.Data); !language.HasLines() {
		return Location{File: file.Name}
	}
	line, column, content := file.Line(pos)
	at := Location{File: file.Name, Line: line, Column: column}
	at.Source, at.Caret = excerpt(content, min(column-1, len(content)))
	return at
}

// inBitcode reads the file again: passes have changed the module, and it may lack debug information.
func (l *locator) inBitcode(file *diag.File, pos diag.Pos) Location {
	at := Location{File: file.Name}
	// If the file is at fault, its name is all that can be said.
	_ = diag.Catch(func() {
		m, known := l.reread[file]
		if !known {
			m, _ = bitcode.Read(ir.NewContext(), file, llvm.Options{Pool: l.pool, Debug: true})
			l.reread[file] = m
		}
		if m != nil {
			at.find(m, pos)
		}
	})
	return at
}

func (at *Location) find(m *ir.Module, pos diag.Pos) {
	for _, g := range m.Globals {
		if g.Pos == pos {
			at.Global = abridge(g.String())
			return
		}
	}
	for _, f := range m.Funcs() {
		for v := range f.All() {
			if f.Insts[v].Pos == pos && f.OpOf(v) != ir.OpDebug {
				at.describe(f, v)
				return
			}
		}
	}
}

func (at *Location) describe(f *ir.Func, v ir.Value) {
	at.Global = abridge(f.Global.String())
	if f.Locs != nil && f.Locs[v].Line > 0 {
		loc := f.Locs[v]
		if name := f.TextField(f.Node(loc.Scope).Ref(ir.FieldFile), ir.FieldFilename); name != "" {
			at.File, at.Line, at.Column = abridge(name), int(loc.Line), int(loc.Column)
		}
	}
	at.Source, _ = excerpt(strings.TrimSpace(text.PrintInst(f, v)), 0)
}

// excerpt returns the part of a line around an offset, and where in that part the offset is.
func excerpt(line string, offset int) (string, int) {
	start := runeStart(line, max(0, min(offset-sourceShown/2, len(line)-sourceShown)))
	end := runeStart(line, min(len(line), start+sourceShown))
	var before, after string
	if start > 0 {
		before = "..."
	}
	if end < len(line) {
		after = "..."
	}
	return strings.Clone(before + line[start:end] + after), len(before) + min(offset, end) - start
}

// abridge keeps both ends of a long message, since the cause may stand after a long name.
func abridge(message string) string {
	if len(message) <= messageShown {
		return strings.Clone(message)
	}
	return message[:runeStart(message, messageShown/2)] + "..." + message[runeStart(message, len(message)-messageShown/2):]
}

// runeStart moves an offset back to the start of its character.
func runeStart(s string, offset int) int {
	for back := 1; back < utf8.UTFMax && 0 < offset && offset < len(s) && !utf8.RuneStart(s[offset]); back++ {
		offset--
	}
	return offset
}
