package shader

// What debug information needs to know of a shader's memory.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// noteVariable keeps the id of a global for VariableID. An input or an output has one for each stage.
func (w *worker) noteVariable(g *ir.Global, class spec.StorageClass, id Word) {
	if w.debugInfo != nil && class != spec.StorageClassInput && class != spec.StorageClassOutput {
		w.variableIDs.Store(g, id)
	}
}

// VariableID implements debuginfo.Host. A global that no function uses has no variable.
func (w *worker) VariableID(g *ir.Global) Word {
	stored, _ := w.variableIDs.Load(g)
	id, _ := stored.(Word)
	return id
}

// DebugStorageClass implements debuginfo.Host. The pointers of a shader's source are references to locals.
func (w *worker) DebugStorageClass(uint64) spec.StorageClass { return spec.StorageClassFunction }
