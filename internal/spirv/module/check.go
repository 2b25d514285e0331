package module

// Every instruction is held against the grammar as it is written, which finds what it needs.

import (
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// known is what a writer has recorded already, so that most instructions cost one test.
type known struct {
	plain        [1 << 16 / 64]uint64 // opcodes whose needs do not depend on their operands
	rows         map[spec.Op]*spec.Instruction
	enumerants   map[uint64]*spec.Enumerant
	capabilities map[spec.Capability]bool
}

func (k *known) isPlain(op spec.Op) bool { return k.plain[op/64]&(1<<(op%64)) != 0 }

func (w *Writer) check(op spec.Op, operands []Word) {
	if !w.known.isPlain(op) || len(operands) >= spec.MaxInstructionWords {
		w.checkOperands(op, operands)
	}
}

func (w *Writer) checkOperands(op spec.Op, operands []Word) {
	if len(operands) >= spec.MaxInstructionWords {
		w.Fail("%s would have %d words, and SPIR-V's limit is %d", op, len(operands)+1, spec.MaxInstructionWords)
	}
	row := w.known.rows[op]
	if row == nil {
		row = w.firstUse(op)
	}
	w.applyRule(op, row, operands)
	w.walk(row.Operands, operands)
}

func (w *Writer) firstUse(op spec.Op) *spec.Instruction {
	row := op.Info()
	requirement, ruled := row.Requirement, hasRule(op)
	if ruled && len(requirement.Capabilities) > 1 {
		requirement = spec.Requirement{} // The rule chooses the capability, which asks for the rest.
	}
	w.Need(row.Name+" instruction", &requirement)

	plain := !ruled
	for _, operand := range row.Operands {
		category := operand.Kind.Info().Category
		plain = plain && category != spec.ValueEnum && category != spec.BitEnum
	}
	if plain {
		w.known.plain[op/64] |= 1 << (op % 64)
	}
	remember(&w.known.rows, op, row)
	return row
}

// walk records what the enumerants among operands need, and returns the operands after layout.
func (w *Writer) walk(layout []spec.Operand, operands []Word) []Word {
	for _, place := range layout {
		if len(operands) == 0 {
			break
		}
		value := uint32(operands[0])
		operands = operands[1:]
		switch place.Kind.Info().Category {
		case spec.ValueEnum:
			operands = w.walk(w.enumerant(place.Kind, value).Parameters, operands)
		case spec.BitEnum:
			for ; value != 0; value &= value - 1 {
				operands = w.walk(w.enumerant(place.Kind, 1<<bits.TrailingZeros32(value)).Parameters, operands)
			}
		case spec.Literal:
			for place.Kind == spec.KindLiteralString && value>>24 != 0 && len(operands) > 0 {
				value, operands = uint32(operands[0]), operands[1:]
			}
		}
	}
	return operands
}

func (w *Writer) enumerant(kind spec.Kind, value uint32) *spec.Enumerant {
	key := enumerantKey(kind, value)
	e := w.known.enumerants[key]
	if e != nil {
		return e
	}
	if e = kind.Valued(value); e == nil {
		diag.Fail(w.Pos, "%d is not a SPIR-V %s", value, kind.Info().Name)
	}
	if !exemptEnumerant(kind, value) {
		w.Need(kind.Info().Name+" "+e.Name, &e.Requirement)
	}
	remember(&w.known.enumerants, key, e)
	return e
}

// AdmitShader lets this writer use an enumerant that needs the Shader capability, beside Kernel.
func (w *Writer) AdmitShader(kind spec.Kind, e *spec.Enumerant) {
	shader := w.Target
	shader.Base = spec.CapabilityShader
	w.take(kind.Info().Name+" "+e.Name, shader.wayTo(&e.Requirement))
	remember(&w.known.enumerants, enumerantKey(kind, e.Value), e)
}

func enumerantKey(kind spec.Kind, value uint32) uint64 { return uint64(kind)<<32 | uint64(value) }

func remember[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
