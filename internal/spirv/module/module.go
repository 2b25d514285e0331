// Package module builds a SPIR-V binary from instructions that several workers write at once.
//
// It knows the grammar and nothing of the IR. It numbers ids, sorts instructions into their
// sections, drops declarations that nothing uses, lists each entry point's interface, and works out
// the capabilities, the extensions and the version from what was written.
package module

import (
	"slices"
	"sync"

	"github.com/spirea-gpu/spirea/internal/intern"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Target says what a module may use.
type Target struct {
	// Base is Kernel or Shader. Addresses counts as part of Kernel.
	Base spec.Capability

	// The module's version is the lowest from Floor to Ceiling that holds it.
	Floor, Ceiling spec.Version

	Extensions spec.ExtensionSet

	// Preferred, if set, is chosen where it would do as well as another capability.
	Preferred spec.Capability
}

// Enabled reports whether the user allows e, under any of its names.
func (t *Target) Enabled(e spec.Extension) bool {
	_, ok := t.Extensions.Find(e)
	return ok
}

// A Module collects units of code. A unit is a function, or any other instructions that share local ids.
type Module struct {
	Target

	declarations intern.Table[uint32]

	mu     sync.Mutex // guards all that follows
	needs  Needs
	parked map[int]*unit // finished before their turn
	next   int           // the unit whose turn it is
	spare  []*unit
	placer placer
}

// New returns an empty module, with room for about so many words of code.
func New(target Target, words int) *Module {
	m := &Module{Target: target, parked: map[int]*unit{}}
	m.needs.Version = target.Floor
	m.placer.init(&m.declarations, words)
	return m
}

// A unit holds encoded instructions.
type unit struct {
	body   []uint32 // a function
	rest   []uint32 // instructions of every other section, in any order
	locals uint32   // bounds the indices of local ids
}

// Symbol returns a global id that some unit defines, as a function's is. Equal keys give one id.
func (m *Module) Symbol(key ...Word) Word {
	var buffer [8]uint32
	return global(m.declarations.Add(encode(buffer[:0], spec.OpNop, key)))
}

// Declared returns the instruction that declares a global id, with its operands in buffer.
// For any other word it returns OpNop.
func (m *Module) Declared(id Word, buffer []Word) Inst {
	if id <= Self {
		return Inst{}
	}
	return decode(m.declarations.At(uint32(id&indexMask)), buffer)
}

// DeclaringOp returns only the opcode that Declared does.
func (m *Module) DeclaringOp(id Word) spec.Op {
	if id <= Self {
		return spec.OpNop
	}
	return spec.Op(m.declarations.At(uint32(id & indexMask))[0])
}

// Declares reports whether what was written so far needs c.
func (m *Module) Declares(c spec.Capability) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Contains(m.needs.Capabilities, c)
}

// commit takes the unit with a number, and returns an empty one. Units are placed in the order of
// their numbers, by whichever worker completes a run, so only those out of turn take up memory.
func (m *Module) commit(number int, u *unit) *unit {
	m.mu.Lock()
	defer m.mu.Unlock()
	if number != m.next {
		m.parked[number], u = u, nil
	}
	for u != nil {
		m.placer.place(u)
		m.spare = append(m.spare, u)
		m.next++
		u = m.parked[m.next]
		delete(m.parked, m.next)
	}
	if len(m.spare) == 0 {
		return new(unit)
	}
	u, m.spare = m.spare[len(m.spare)-1], m.spare[:len(m.spare)-1]
	*u = unit{body: u.body[:0], rest: u.rest[:0]}
	return u
}
