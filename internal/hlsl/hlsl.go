// Package hlsl is the front end for HLSL. It takes a file through the packages below it: preprocess,
// syntax, check and lower.
package hlsl

import (
	"io/fs"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/lower"
	"github.com/spirea-gpu/spirea/internal/hlsl/preprocess"
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// Options control the front end.
type Options struct {
	lower.Options
	Version     check.Version
	Native16Bit bool
	RowMajor    bool
	SPIRVMinor  int // of the version that the module may have

	FS          fs.FS
	IncludeDirs []string
	Defines     []string

	IgnoredWarnings []string
}

// A Report holds what is wrong with a file. There is a result only if there are no errors.
type Report struct {
	Errors, Warnings []*diag.Error
	Included         []string // the paths of the files that it includes
}

// Compile returns the IR of a file. Included files are added to files.
func Compile(c *ir.Context, files *diag.FileSet, file *diag.File, o *Options) (m *ir.Module, r Report) {
	s := o.preprocess(files, file, false)
	var decls *syntax.Decl
	var program *check.Program
	for _, stage := range [...]func(){
		func() { decls = syntax.Parse(s) },
		func() {
			program = check.Unit(s, decls, check.Options{
				Version: o.Version, Native16Bit: o.Native16Bit, RowMajor: o.RowMajor, Vulkan: o.Vulkan, Library: lower.Intrinsics{},
			})
		},
		func() { m = lower.Program(c, s, program, o.Options) },
	} {
		if s.Errors == nil {
			stage()
		}
	}
	if m != nil {
		m.SourceName, m.Pos = file.Name, file.Pos(0)
	}
	return m, Report{s.Errors, s.Warnings, s.Included}
}

// Preprocess returns the text of a file after preprocessing.
func Preprocess(files *diag.FileSet, file *diag.File, o *Options) (text []byte, r Report) {
	s := o.preprocess(files, file, true)
	if s.Errors == nil {
		text = preprocess.Print(s)
	}
	return text, Report{s.Errors, s.Warnings, s.Included}
}

func (o *Options) preprocess(files *diag.FileSet, file *diag.File, toText bool) *token.Stream {
	s := &token.Stream{Files: files}
	for _, name := range o.IgnoredWarnings {
		s.Silence(s.Silenced() | token.WarningsNamed(name))
	}
	preprocess.Run(s, file, preprocess.Options{
		FS: o.FS, IncludeDirs: o.IncludeDirs, Defines: o.Defines, Predefined: o.predefined, KeepPragmas: toText,
	})
	return s
}
