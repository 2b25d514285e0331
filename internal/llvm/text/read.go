// Package text reads the assembly language of LLVM 14 to 23, and prints that of LLVM 22.
//
// The text may use any name before it defines it, so a reader first makes an outline of the file,
// which only finds where each definition starts. It then reads types, attributes and globals, and
// last the bodies of functions, in parallel. Metadata is read when something refers to it.
package text

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// A reader is what the workers on one file share. Only metadata and undeclared change while they run.
type reader struct {
	*ir.Context
	module  *ir.Module
	options llvm.Options

	outline
	globals      []global
	globalNames  symbols     // an index into globals, plus one
	paramNames   []localName // of every definition
	programSpace ir.AddrSpace
	undeclared   undeclaredFuncs
	metadata     metadataState

	ops, flags, attrs, fieldKeys keywords
}

// A parser is one worker's place in the text, and its scratch.
type parser struct {
	scanner
	*reader

	depth     int  // of the types, constants and metadata that are open
	mode      mode // how types and constants are taken
	sawTyped  bool // whether a typed pointer has been read since hinted began
	typeStack []ir.Type
	stack     []ir.Value // operands of the constants that are open
	types     typeCache
	numbers   numberCache
	attrLists attrCache
	metadataScratch
	body
}

// A mode changes how types or constants are read in a few places.
type mode uint8

const (
	plain      mode = iota
	hinting         // typed pointers keep their pointee
	defining        // in a named type, which may point to itself
	typingOnly      // a constant is read for its type, before the globals in it are declared
)

// Read reads a module. It checks what it needs to build the IR; the verifier checks the rest.
func Read(c *ir.Context, file *diag.File, opts llvm.Options) (*ir.Module, error) {
	r := &reader{Context: c, module: c.NewModule(), options: opts}
	if err := diag.Catch(func() { r.read(file) }); err != nil {
		return nil, err
	}
	return r.module, nil
}

func (r *reader) read(file *diag.File) {
	r.module.Pos = file.Pos(0)
	r.ops.index(ir.OpNames[:ir.OpCall+1], int(ir.OpRet))
	r.flags.index(ir.FlagNames[:], 0)
	r.attrs.index(ir.AttrNames[:], 0)
	r.fieldKeys.index(ir.FieldKeyNames[:], 0)

	p := r.newParser(file)
	p.makeOutline()
	r.metadata.allocate(len(r.nodeStarts))
	p.defineTypes()
	p.defineAttrGroups()
	p.declareGlobals()
	defined := p.defineGlobals()
	p.defineNamedMetadata()

	diag.Must(r.options.Pool.Each(len(defined), func() func(int) {
		worker, check := r.newParser(file), r.options.NewChecker()
		return func(job int) { check(worker.function(defined[job])) }
	}))
	r.listGlobals()
}

func (r *reader) newParser(file *diag.File) *parser {
	p := &parser{scanner: scanner{file: file, src: file.Data}, reader: r}
	p.f.Context = r.Context
	return p
}

// nest enters one more level of a type, a constant or metadata; the caller lowers depth again.
func (p *parser) nest() {
	if p.depth++; p.depth > ir.MaxDepth {
		p.failTooDeep(p.at)
	}
}
