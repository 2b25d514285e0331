package module

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Assemble returns the binary, once every unit is finished, and what it needs of a device.
func (m *Module) Assemble() ([]byte, Needs, error) {
	p := &m.placer
	if p.bound >= spec.MaxID {
		return nil, Needs{}, diag.Errorf(diag.NoPos, "the module needs %d ids, and SPIR-V's limit is %d", p.bound, spec.MaxID).
			WithRemedy("split it into several modules")
	}
	if err := p.addInterfaces(m.needs.Version); err != nil {
		return nil, Needs{}, err
	}

	const generator, schema = 0, 0 // Khronos has given spirea no number.
	head := []uint32{spec.Magic, m.needs.Version.Word(), generator, p.bound + 1, schema}
	for _, c := range m.needs.Capabilities {
		head = encode(head, spec.OpCapability, []Word{Word(c)})
	}
	for e := range m.needs.Extensions.All() {
		head = encode(head, spec.OpExtension, AppendString(nil, e.String()))
	}

	// The functions are nearly all of the module, so they move up in place to make room.
	functions, before := p.sections[definitions], len(head)
	for _, s := range p.sections[:definitions] {
		before += len(s)
	}
	words := slices.Grow(functions, before)[:before+len(functions)]
	copy(words[before:], functions)
	filled := copy(words, head)
	for _, s := range p.sections[:definitions] {
		filled += copy(words[filled:], s)
	}
	return littleEndian(words), m.needs, nil
}

// littleEndian returns the memory of words as the bytes of a file.
func littleEndian(words []uint32) []byte {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))
	if binary.LittleEndian.Uint32(bytes) != words[0] {
		for i, w := range words {
			binary.LittleEndian.PutUint32(bytes[4*i:], w)
		}
	}
	return bytes
}

// addInterfaces appends to each entry point the variables that its calls reach: before version 1.4
// only those of the Input and Output classes, and since then all.
func (p *placer) addInterfaces(version spec.Version) error {
	var out []uint32
	rest := p.sections[entryPoints]
	for _, function := range p.entries {
		start, count := len(out), rest[0]>>16
		out, rest = append(out, rest[:count]...), rest[count:]
		p.units++
		for pending := []uint32{function}; len(pending) > 0; {
			g, code := &p.globals[pending[0]], p.table.At(pending[0])
			pending = pending[1:]
			if g.stamp == p.units {
				continue
			}
			g.stamp, pending = p.units, append(pending, g.refers...)
			if isVariable(spec.Op(code[0])) && (version >= spec.V14 || isInputOrOutput(spec.StorageClass(code[3]))) {
				out = append(out, g.id)
			}
		}
		if len(out)-start > spec.MaxInstructionWords {
			return diag.Errorf(diag.NoPos, "an entry point uses more variables than SPIR-V's limit of %d words holds",
				spec.MaxInstructionWords)
		}
		out[start] = uint32(len(out)-start)<<16 | uint32(spec.OpEntryPoint)
	}
	p.sections[entryPoints] = out
	return nil
}

func isInputOrOutput(class spec.StorageClass) bool {
	return class == spec.StorageClassInput || class == spec.StorageClassOutput
}
