// Package disasm prints a SPIR-V binary as assembly text, in the form that llc writes.
//
// "spirv-as --preserve-numeric-ids" turns the text back into the same instructions. What the tables
// do not know is kept in spirv-as's forms for raw words: "!6001" for an operand, and
// "OpUnknown(opcode, words)" for a whole instruction.
package disasm

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const headerWords = 5

// words is part of a module, with the low byte of each word first.
type words []byte

func (w words) len() int         { return len(w) / 4 }
func (w words) at(i int) uint32  { return binary.LittleEndian.Uint32(w[4*i:]) }
func (w words) from(i int) words { return w[4*i:] }

type printer struct {
	out []byte

	offset int     // of the current instruction, in bytes
	op     spec.Op // of the current instruction
	rest   words   // its operands that are still to print
	raw    bool    // whether one was printed raw, after which spirv-as takes no names

	extensions spec.ExtensionSet    // that the module declares
	sets       map[uint32]*spec.Set // by the id of their import
	numbers    numberTypes
	opcodes    [512]opcode // a cache, by the low bits of the number
}

// An opcode is a row of the grammar, with the name that suits the module.
type opcode struct {
	*spec.Instruction
	name string
}

// Text returns the assembly text of a module in either byte order.
func Text(module []byte) ([]byte, error) {
	p := &printer{sets: map[uint32]*spec.Set{}}
	err := diag.Catch(func() { p.module(littleEndian(module)) })
	if err != nil {
		return nil, err
	}
	return p.out, nil
}

func littleEndian(module words) words {
	switch {
	case module.len() == 0 || module.at(0) != spec.Magic && bits.ReverseBytes32(module.at(0)) != spec.Magic:
		diag.Fail(diag.NoPos, "this is not a SPIR-V binary: it does not start with the number 0x%08x", spec.Magic)
	case len(module)%4 != 0 || module.len() < headerWords:
		diag.Fail(diag.NoPos, "the SPIR-V binary is cut short: its %d bytes are not a header and whole words", len(module))
	case module.at(0) != spec.Magic:
		module = slices.Clone(module)
		for word := range slices.Chunk(module, 4) {
			slices.Reverse(word)
		}
	}
	return module
}

func (p *printer) module(module words) {
	// Text is seldom more than twice as long, and pages that are never touched cost nothing.
	p.out = make([]byte, 0, 5*len(module)/2+256)
	version, generator := module.at(1), module.at(2)
	p.out = fmt.Appendf(p.out, "; SPIR-V\n; Version: %d.%d\n; Generator: %d; %d\n; Bound: %d\n",
		uint8(version>>16), uint8(version>>8), generator>>16, uint16(generator), module.at(3))
	p.numbers.limit = uint32(max(spec.MaxID, module.len()))

	// Capabilities come first, and their names depend on the extensions that follow them.
	for p.offset = 4 * headerWords; p.offset < len(module); {
		size := p.load(module)
		if p.op == spec.OpExtension {
			if e, ok := spec.ExtensionNamed(string(p.takeString())); ok {
				p.extensions.Add(e)
			}
		} else if p.op != spec.OpCapability {
			break
		}
		p.offset += size
	}
	for p.offset = 4 * headerWords; p.offset < len(module); {
		size := p.load(module)
		p.instruction()
		p.offset += size
	}
}

// load makes the instruction at p.offset the current one, and returns its size in bytes.
func (p *printer) load(module words) int {
	first := module[p.offset:].at(0)
	p.op, p.raw = spec.Op(first), false
	size := 4 * int(first>>16)
	if size == 0 {
		p.fail("has a length of 0 words")
	} else if size > len(module)-p.offset {
		p.fail("is cut short by the end of the file")
	}
	p.rest = module[p.offset+4 : p.offset+size]
	return size
}

func (p *printer) fail(fault string) {
	diag.Fail(diag.NoPos, "malformed SPIR-V: the %s at byte %d %s", p.op, p.offset, fault)
}

func (p *printer) instruction() {
	start, operands := len(p.out), p.rest
	if row := p.opcode(); row.Instruction != nil {
		p.known(row)
		if len(p.rest) == 0 {
			p.out = append(p.out, '\n')
			return
		}
		// A later version of the grammar may have given the instruction more operands.
	}
	p.out = fmt.Appendf(p.out[:start], "\tOpUnknown(%d, %d)", p.op, operands.len()+1)
	for i := range operands.len() {
		p.decimal(" ", operands.at(i))
	}
	p.out = append(p.out, '\n')
}

func (p *printer) opcode() *opcode {
	cached := &p.opcodes[int(p.op)%len(p.opcodes)]
	if cached.Instruction == nil || cached.Number != uint16(p.op) {
		if cached.Instruction = p.op.Info(); cached.Instruction != nil {
			cached.name = p.spelling(cached.Name, cached.Aliases, &cached.Requirement)
		}
	}
	return cached
}

func (p *printer) known(row *opcode) {
	var resultType, result uint32
	p.out = append(p.out, '\t')
	if row.HasType() {
		resultType = p.take()
	}
	if row.HasResult() {
		result = p.take()
		p.decimal("%", result)
		p.out = append(p.out, " = "...)
	}
	p.out = append(p.out, row.name...)
	if row.HasType() {
		p.decimal(" %", resultType)
		p.numbers.set(result, p.numbers.of(resultType))
	}
	p.inputs(row.Inputs(), resultType, result)
}

// decimal prints n after a prefix.
func (p *printer) decimal(prefix string, n uint32) {
	p.out = strconv.AppendUint(append(p.out, prefix...), uint64(n), 10)
}

// name prints a name after a space.
func (p *printer) name(name string) { p.out = append(append(p.out, ' '), name...) }
