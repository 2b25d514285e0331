// Package debuginfo writes the debug information of the IR as NonSemantic.Shader.DebugInfo.100, as
// OpenCL.DebugInfo.100, or as OpLine alone.
//
// Workers write what stands inside functions, and list the debug nodes that it names. A serial step
// then describes those nodes, in the order of the functions. Debug information never fails a
// compilation and never asks more of a device: what cannot be said is said to be unknown.
package debuginfo

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Word is an id or a literal.
type Word = module.Word

// Format is the form of the debug information.
type Format uint8

// The formats.
const (
	None        Format = iota
	Lines              // OpLine alone
	OpenCL             // OpenCL.DebugInfo.100, with OpLine
	NonSemantic        // NonSemantic.Shader.DebugInfo.100
)

// A Host is the back end that holds the variables.
type Host interface {
	// VariableID returns the id of the OpVariable that a global has become, or 0.
	VariableID(g *ir.Global) Word

	// DebugStorageClass returns the class of a pointer with a DWARF address space, which is 0 if it
	// has none. The module must allow that class already.
	DebugStorageClass(space uint64) spec.StorageClass
}

// Info is the debug information of one module. It is nil if there is to be none, and then its
// methods and those of its nil Writer do nothing.
type Info struct {
	format    Format
	source    *ir.Module
	units     []ir.MD
	functions map[*ir.Global]*function
	owners    map[ir.MD]*function // by subprogram
}

// A function is what its worker leaves for the serial step.
type function struct {
	subprogram ir.MD // NoMD if it has none, or if an earlier function has the same
	id         Word
	isEntry    bool
	uses       []ir.MD
}

// New returns the debug information of m, whose list of functions must not change any more.
func New(m *ir.Module, format Format) *Info {
	if format == None {
		return nil
	}
	info := &Info{format: format, source: m, functions: map[*ir.Global]*function{}, owners: map[ir.MD]*function{}}
	for _, md := range m.NamedNodes("llvm.dbg.cu") {
		if m.Node(md).Kind == ir.DICompileUnit {
			info.units = append(info.units, md)
		}
	}
	if info.units == nil {
		return nil
	}
	for _, f := range m.Funcs() {
		own := new(function)
		info.functions[f.Global] = own
		if md := f.Global.Metadata.Get("dbg"); isDefinition(m.Context, md) && info.owners[md] == nil {
			own.subprogram, info.owners[md] = md, own
		}
	}
	return info
}

// An encoder makes the operands and the instructions of one format.
type encoder struct {
	*emit.Emitter
	format  Format
	set     *spec.Set
	prefix  [2]Word         // the result type and the set, once they are declared
	columns map[ir.MD][]int // for a file with its text: the last column of each line
}

func newEncoder(e *emit.Emitter, format Format) encoder {
	set := &spec.OpenCLDebugInfo
	if format == NonSemantic {
		set = &spec.ShaderDebugInfo
	}
	return encoder{Emitter: e, format: format, set: set}
}

// A role tells apart the instructions that one node gives.
type role uint32

const (
	itself role = iota
	forwardDeclaration
)

// symbol returns the id of a node's instruction, which may be used before it is written.
func (e *encoder) symbol(md ir.MD, r role) Word {
	const debugSymbol = 'd' // Other keys are shorter.
	return e.Symbol(debugSymbol, Word(r), Word(md))
}

// maxOperands is what an OpExtInst has room for, rounded down so that it splits no enumerator.
const maxOperands = (spec.MaxInstructionWords - 5) &^ 1

// appendInst appends the operands of an OpExtInst. It leaves out those past the limit of its size.
func (e *encoder) appendInst(words []Word, id Word, op spec.ExtOp, operands []Word) []Word {
	if e.prefix[0] == 0 {
		e.prefix = [...]Word{e.Type(ir.Void), e.Import(e.set)}
	}
	return append(append(words, e.prefix[0], id, e.prefix[1], Word(op)), operands[:min(len(operands), maxOperands)]...)
}

// declare returns the id of an instruction that names no node. Equal ones are one.
func (e *encoder) declare(op spec.ExtOp, operands ...Word) Word {
	var buffer [12]Word
	return e.Declare(spec.OpExtInst, e.appendInst(buffer[:0], module.Self, op, operands)...)
}

func (e *encoder) none() Word { return e.declare(spec.DebugInfoNone) }

// number returns an operand that is a literal in one set and a constant in the other.
func (e *encoder) number(n uint64) Word {
	if e.format == NonSemantic {
		return e.U32(uint32(n))
	}
	return Word(uint32(n))
}

// maxStringBytes fits an OpString even if each byte is invalid, and so becomes three.
const maxStringBytes = 4 * (spec.MaxInstructionWords - 3) / 3

// text returns an OpString, which is cut short if it has to be.
func (e *encoder) text(s string) Word {
	var buffer [32]Word
	return e.Declare(spec.OpString, module.AppendString(append(buffer[:0], module.Self), s[:min(len(s), maxStringBytes)])...)
}
