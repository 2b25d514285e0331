// Package ir is the one intermediate representation: LLVM's semantics, in flat arrays.
//
// Types, constants and metadata are indices into the tables of a Context, which workers may read
// and add to at the same time. Those indices depend on the order in which workers ran: compare
// them for equality, but never sort by them or let their order reach any output. A Func belongs to
// one worker at a time. The list of globals, and each Global, change only in serial steps.
package ir

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/intern"
)

// MaxDepth limits the nesting of types, of constants and of metadata written in line. Readers
// refuse more, so that everything after them may recurse. SPIR-V allows structs 255 deep.
const MaxDepth = 255

// A Context owns the types, constants and metadata of modules that may be linked together.
type Context struct {
	types   typeTable
	consts  intern.Table[Value]
	nodes   intern.List[*Node]
	globals intern.List[*Global]
}

// NewContext returns a context that holds only the predeclared types.
func NewContext() *Context {
	c := new(Context)
	c.predeclareTypes()
	c.nodes.Add(new(Node)) // NoMD
	return c
}

// A Module is a translation unit.
type Module struct {
	*Context
	Pos        diag.Pos // of the triple if there is one, else of the start of the file
	SourceName string
	Triple     string
	DataLayout string
	Asm        string    // module-level inline assembly
	Globals    []*Global // variables, aliases and functions, in the order of the input
	Named      []NamedMetadata
}

// NewModule returns an empty module.
func (c *Context) NewModule() *Module { return &Module{Context: c} }

// Funcs returns the bodies of the functions that the module defines, in order.
func (m *Module) Funcs() []*Func {
	funcs := make([]*Func, 0, len(m.Globals))
	for _, g := range m.Globals {
		if g.Body != nil {
			funcs = append(funcs, g.Body)
		}
	}
	return funcs
}

// Lookup returns the global of that name, or nil. It takes linear time.
func (m *Module) Lookup(name string) *Global {
	for _, g := range m.Globals {
		if g.Name == name {
			return g
		}
	}
	return nil
}
