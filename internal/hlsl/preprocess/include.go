// Finding and reading included files.

package preprocess

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/source"
)

// A header is a file that has been read.
type header struct {
	path, text    string
	once, entered bool
}

func (p *preprocessor) include() {
	at, name := p.headerName()
	for p.expanded().Kind != token.EOF {
	}
	h := p.find(at, name)
	switch {
	case h == nil && p.FS == nil:
		p.out.ErrorFor(at, "cannot include %q", name).WithRemedy("give the compiler a file system to include from").Raise()
	case h == nil:
		p.out.ErrorFor(at, "cannot find the included file %q", name).WithRemedy("name its folder with -I").Raise()
	case h.once:
		return
	case len(p.files) > maxIncludeDepth:
		e := p.out.ErrorFor(at, "includes are nested too deeply: the limit is %d", maxIncludeDepth)
		if slices.ContainsFunc(p.files, func(open *openFile) bool { return open.header == h }) {
			e.Message = h.path + " includes itself in a cycle"
			e.WithRemedy("start it with #pragma once")
		}
		e.Raise()
	}
	const bytesPerWork = 64 // A guarded header is skipped much faster than tokens are made.
	p.spend(at, 1+len(h.text)/bytesPerWork)
	file, err := p.out.Files.Add(h.path, h.text)
	diag.Must(err)
	if p.out.IncludedAt == nil {
		p.out.IncludedAt = map[*diag.File]diag.Pos{}
	}
	p.out.IncludedAt[file] = p.out.Site(at)
	if !h.entered {
		h.entered, p.out.Included = true, append(p.out.Included, h.path)
		p.reserve(len(h.text) / bytesPerToken)
	}
	p.push(file, h)
}

// headerName reads "name" or <name>, which macros may give.
func (p *preprocessor) headerName() (token.Token, string) {
	at := p.expanded()
	if at.Kind == token.String {
		return at, strings.Trim(p.out.Spelling(at), `"`)
	}
	var name strings.Builder
	for at.Kind == token.Less {
		t := p.unexpanded()
		if t.Kind == token.Greater {
			return at, name.String()
		}
		if t.Kind == token.EOF {
			break
		}
		if t.Flags&token.AfterSpace != 0 {
			name.WriteByte(' ')
		}
		name.WriteString(p.out.Spelling(t))
	}
	p.fail(at, `expected "FILE" or <FILE>`)
	return at, ""
}

// find looks beside each open file, from the innermost, and then in the include folders, as dxc does.
func (p *preprocessor) find(at token.Token, name string) *header {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) || len(name) > 2 && name[1] == ':' {
		return p.read(at, name)
	}
	for _, open := range slices.Backward(p.files) {
		if h := p.read(at, path.Join(path.Dir(strings.ReplaceAll(open.file.Name, `\`, "/")), name)); h != nil {
			return h
		}
	}
	for _, dir := range p.IncludeDirs {
		if h := p.read(at, path.Join(dir, name)); h != nil {
			return h
		}
	}
	return nil
}

func (p *preprocessor) read(at token.Token, name string) *header {
	h, known := p.headers[name]
	if known || p.FS == nil {
		return h
	}
	data, err := fs.ReadFile(p.FS, name)
	absent := func(cause error) bool { return errors.Is(err, cause) }
	if !slices.ContainsFunc([]error{fs.ErrNotExist, fs.ErrInvalid, syscall.ENOTDIR, syscall.EISDIR}, absent) {
		h = &header{path: name}
		if err == nil {
			h.text, err = source.Decode(data)
		}
		if err != nil {
			p.fail(at, "cannot include the file: %v", err)
		}
		p.budget += workPerByte * len(data)
	}
	if p.headers == nil {
		p.headers = map[string]*header{}
	}
	p.headers[name] = h
	return h
}
