// Package spec holds SPIR-V's numbers and operand layouts, as static tables.
//
// The tables are generated from Khronos's grammar, which is not part of this repository, and from
// the files in overlay, which add what the grammar lacks. To make them again, install the
// spirv-headers package (1.4.350) and name its prefix:
//
//	SPIRV_HEADERS=/usr go generate ./internal/spirv/spec
package spec

//go:generate go run ./gen $SPIRV_HEADERS/include/spirv/unified1

import (
	"slices"
	"sort"
	"strconv"
)

// Magic is the first word of a module.
const Magic = 0x07230203

// Limits of section 2.17 of the specification.
const (
	MaxInstructionWords = 65535
	MaxID               = 4194303
	MaxStructMembers    = 16383
	MaxSwitchCases      = 16383
	MaxParameters       = 255
	MaxIndices          = 255
	MaxGlobalVariables  = 65535
	MaxLocalVariables   = 524287
)

// Version is the minor number of a SPIR-V version.
type Version uint8

// The versions.
const (
	V10 Version = iota
	V11
	V12
	V13
	V14
	V15
	V16

	Latest         = V16
	Never  Version = 255 // of what only an extension offers
)

func (v Version) String() string { return "1." + strconv.Itoa(int(v)) }

// Word returns the version as a module's header holds it.
func (v Version) Word() uint32 { return 1<<16 | uint32(v)<<8 }

// A Requirement says when a module may use something: from version Since or with one of the
// Extensions, and with one of the Capabilities. A capability's own Capabilities are those it implies.
type Requirement struct {
	Since        Version
	Capabilities []Capability
	Extensions   []Extension
}

// Quantifier says how often an operand occurs.
type Quantifier uint8

// The quantifiers.
const (
	One Quantifier = iota
	Optional
	Variadic
)

// An Operand is one place in the layout of an instruction or an enumerant.
type Operand struct {
	Kind       Kind
	Quantifier Quantifier
}

// Op is an opcode.
type Op uint16

// ExtOp is the number of an instruction in an extended set.
type ExtOp uint16

// An Instruction is a row of the core grammar or of an extended set.
type Instruction struct {
	Number   uint16
	Name     string
	Aliases  []string
	Operands []Operand // with the result type and the result, but not in an extended set
	Requirement
}

// HasType reports whether the first operand is a result type.
func (in *Instruction) HasType() bool {
	return len(in.Operands) > 0 && in.Operands[0].Kind == KindIdResultType
}

// HasResult reports whether the instruction defines an id.
func (in *Instruction) HasResult() bool {
	return in.HasType() || len(in.Operands) > 0 && in.Operands[0].Kind == KindIdResult
}

// Inputs returns the operands after the result type and the result.
func (in *Instruction) Inputs() []Operand {
	switch {
	case in.HasType():
		return in.Operands[2:]
	case in.HasResult():
		return in.Operands[1:]
	}
	return in.Operands
}

// A Set is the core instructions, or an extended set, in the order of their numbers.
type Set struct {
	Name         string // as OpExtInstImport spells it
	Instructions []Instruction
}

// Numbered returns the instruction with a number, or nil.
func (s *Set) Numbered(number uint16) *Instruction {
	all := s.Instructions
	i := sort.Search(len(all), func(i int) bool { return all[i].Number >= number }) // by index, since rows are large
	if i == len(all) || all[i].Number != number {
		return nil
	}
	return &all[i]
}

// Named returns the instruction with a name or an alias, or nil.
func (s *Set) Named(name string) *Instruction {
	for i := range s.Instructions {
		if in := &s.Instructions[i]; in.Name == name || slices.Contains(in.Aliases, name) {
			return in
		}
	}
	return nil
}

// Info returns op's row, or nil if the grammar has none.
func (op Op) Info() *Instruction { return Core.Numbered(uint16(op)) }

func (op Op) String() string {
	if info := op.Info(); info != nil {
		return info.Name
	}
	return "Op" + strconv.Itoa(int(op))
}
