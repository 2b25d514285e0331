package kernel

// SPV_INTEL_memory_access_aliasing carries LLVM's alias scopes. They are hints.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var aliasRows = [...]struct {
	metadata   string
	access     spec.MemoryAccess
	decoration spec.Decoration
}{
	{"alias.scope", spec.MemoryAccessAliasScopeINTELMask, spec.DecorationAliasScopeINTEL},
	{"noalias", spec.MemoryAccessNoAliasINTELMask, spec.DecorationNoAliasINTEL},
}

// scopeList declares the list of scopes that v has as metadata of a kind, or returns 0.
func (w *worker) scopeList(v ir.Value, kind string) Word {
	list := w.Node(w.Attached(v).Get(kind))
	if len(list.Items) == 0 || !w.Can(spec.CapabilityMemoryAccessAliasingINTEL) {
		return 0
	}
	distinct := func(md ir.MD, op spec.Op, operands ...Word) Word {
		return w.DeclareWith(module.Inst{Op: op, Operands: append([]Word{module.Self}, operands...)}, module.Identity(uint32(md)))
	}
	operands := []Word{module.Self}
	for _, scope := range list.Items {
		domain := distinct(w.Node(scope).Item(1), spec.OpAliasDomainDeclINTEL)
		operands = append(operands, distinct(scope, spec.OpAliasScopeDeclINTEL, domain))
	}
	return w.Declare(spec.OpAliasScopeListDeclINTEL, operands...)
}

// decorateAliasing serves calls and atomics, which take no memory operands.
func (w *worker) decorateAliasing(v ir.Value, id Word) {
	for _, row := range aliasRows {
		if list := w.scopeList(v, row.metadata); list != 0 {
			w.Note(module.Inst{Op: spec.OpDecorateId, Operands: []Word{id, Word(row.decoration), list}})
		}
	}
}
