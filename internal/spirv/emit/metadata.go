package emit

// Operands that a front end states as metadata.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// TakesIDs reports whether a decoration or an execution mode has an id among its operands.
func TakesIDs(row *spec.Enumerant) bool {
	return slices.ContainsFunc(row.Parameters, func(p spec.Operand) bool { return p.Kind.Info().Category == spec.ID })
}

// AppendParameters appends the operands of a decoration or an execution mode, as the grammar lays them out.
func (e *Emitter) AppendParameters(operands []Word, row *spec.Enumerant, items []ir.MD) []Word {
	for _, place := range row.Parameters {
		if len(items) == 0 && place.Quantifier == spec.One {
			e.Fail("the metadata for %s has too few operands", row.Name)
		}
		for more := len(items) > 0; more; more = place.Quantifier == spec.Variadic && len(items) > 0 {
			operands, items = e.appendParameter(operands, row, place.Kind, e.Node(items[0])), items[1:]
		}
	}
	if len(items) > 0 {
		e.Fail("the metadata for %s has too many operands", row.Name)
	}
	return operands
}

func (e *Emitter) appendParameter(operands []Word, row *spec.Enumerant, kind spec.Kind, item *ir.Node) []Word {
	number := e.ConstKind(item.Value) == ir.ConstInt || e.ConstKind(item.Value) == ir.ConstFloat
	switch {
	case kind == spec.KindLiteralString && item.Kind == ir.MDString:
		return e.ExactString(operands, item.Text)
	case kind.Info().Category == spec.ID && item.Value.IsConst():
		return append(operands, e.Constant(item.Value))
	case kind == spec.KindLiteralString || !number:
		e.Fail("the metadata for %s lacks its %s", row.Name, kind.Info().Name)
	}
	return append(operands, Word(uint32(e.Bits(item.Value))))
}

// ExactString appends a name by which a host or a linker will look something up.
func (e *Emitter) ExactString(words []Word, name string) []Word {
	if !module.IsString(name) {
		e.Fail("the name %q is not UTF-8 without zeros, as SPIR-V needs it to be", name)
	}
	return module.AppendString(words, name)
}
