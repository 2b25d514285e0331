package module

// Placing a unit numbers its ids and copies it to the output, one unit at a time and in order.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/intern"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A section is a part of the layout in section 2.4 of the specification.
type section uint8

const (
	imports section = iota
	memoryModel
	entryPoints
	executionModes
	sources
	names
	processes
	aliasScopes
	annotations
	declarations
	prototypes
	definitions
	nowhere
	numSections
)

func sectionOf(op spec.Op) section {
	switch op {
	case spec.OpNop:
		return nowhere
	case spec.OpExtInstImport:
		return imports
	case spec.OpMemoryModel:
		return memoryModel
	case spec.OpEntryPoint:
		return entryPoints
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return executionModes
	case spec.OpString, spec.OpSource, spec.OpSourceContinued, spec.OpSourceExtension:
		return sources
	case spec.OpName, spec.OpMemberName:
		return names
	case spec.OpModuleProcessed:
		return processes
	case spec.OpAliasDomainDeclINTEL, spec.OpAliasScopeDeclINTEL, spec.OpAliasScopeListDeclINTEL:
		return aliasScopes
	case spec.OpDecorate, spec.OpDecorateId, spec.OpDecorateString, spec.OpMemberDecorate, spec.OpMemberDecorateString:
		return annotations
	}
	return declarations
}

type placer struct {
	table    *intern.Table[uint32]
	sections [numSections][]uint32
	bound    uint32   // the last id given out
	locals   []uint32 // the ids of the current unit
	globals  []placed // by declaration

	units   uint32   // counts the units, as a stamp
	reached []uint32 // the variables and functions that the current function refers to
	entries []uint32 // the declaration of each entry point's function
}

// placed is what became of a declaration.
type placed struct {
	id      uint32
	stamp   uint32   // the last unit or walk that met it
	matters bool     // it is a variable or a function, or refers to one
	refers  []uint32 // to those declarations that matter
}

func (p *placer) init(table *intern.Table[uint32], words int) {
	p.table = table
	p.sections[definitions] = make([]uint32, 0, words)
}

func (p *placer) place(u *unit) {
	p.units++
	scratch.Zero(&p.locals, int(u.locals))
	scratch.Extend(&p.globals, p.table.Len()+1)
	if len(u.body) > 0 {
		p.placeFunction(u.body)
	}
	p.placeOutside(u.rest, 0)
}

func (p *placer) placeFunction(body []uint32) {
	const functionWords, parameterWords, resultOfFunction = 5, 3, 2
	to, afterParameters := definitions, functionWords
	for spec.Op(body[afterParameters]) == spec.OpFunctionParameter {
		afterParameters += parameterWords
	}
	if spec.Op(body[afterParameters]) == spec.OpFunctionEnd {
		to = prototypes
	}
	p.reached = p.reached[:0]
	p.sections[to] = p.renumber(p.sections[to], body)
	p.globals[body[resultOfFunction]&indexMask].refers = slices.Clone(p.reached)
}

// renumber appends code with its final ids. Every word of every function passes through here.
func (p *placer) renumber(out, code []uint32) []uint32 {
	n := len(out)
	out = scratch.Grow(out, len(code))[:n+len(code)]
	locals := p.locals
	for i := 0; i < len(code); {
		out[n] = code[i]
		end := n + int(code[i]>>16)
		for i, n = i+1, n+1; n < end; i, n = i+1, n+1 {
			switch w := code[i]; {
			case w < localTag:
				out[n] = w
			case w < globalTag:
				id := &locals[w&indexMask]
				if *id == 0 {
					p.bound++
					*id = p.bound
				}
				out[n] = *id
			case w == escape:
				i++
				out[n] = code[i]
			default:
				g := &p.globals[w&indexMask]
				if g.stamp != p.units {
					p.meet(w & indexMask)
				}
				out[n] = g.id
			}
		}
	}
	return out[:n]
}

// meet notes a declaration's first use in the current unit, and places it if no unit used it before.
func (p *placer) meet(index uint32) {
	g := &p.globals[index]
	g.stamp = p.units
	if g.id == 0 {
		p.placeDeclaration(index)
	}
	if g.matters {
		p.reached = append(p.reached, index)
	}
}

func (p *placer) placeDeclaration(index uint32) {
	g, code := &p.globals[index], p.table.At(index)
	op := spec.Op(code[0])
	g.matters = op == spec.OpNop || isVariable(op)
	p.bound++
	g.id = p.bound
	if op != spec.OpNop {
		p.placeOutside(code, index)
	}
}

func isVariable(op spec.Op) bool { return op == spec.OpVariable || op == spec.OpUntypedVariableKHR }

// placeOutside places instructions that belong to no function, after the declarations that they
// use. They are those of the declaration self, or of a unit if self is 0.
func (p *placer) placeOutside(code []uint32, self uint32) {
	for i := 0; i < len(code); i++ {
		for range code[i]>>16 - 1 {
			if i++; code[i] == escape {
				i++
			} else if code[i] > globalTag {
				p.dependOn(self, code[i]&indexMask)
			}
		}
	}
	p.globals[0] = placed{id: p.globals[self].id, stamp: p.units} // Self
	for len(code) > 0 {
		to, end := sectionOf(spec.Op(code[0])), storedLength(code)
		if to == entryPoints {
			p.entries = append(p.entries, code[2]&indexMask)
		}
		if to != nowhere {
			p.sections[to] = p.renumber(p.sections[to], code[:end])
		}
		code = code[end:]
	}
}

func (p *placer) dependOn(self, index uint32) {
	if p.globals[index].stamp != p.units {
		p.meet(index)
	}
	if self != 0 && p.globals[index].matters {
		g := &p.globals[self]
		g.matters, g.refers = true, append(g.refers, index)
	}
}
