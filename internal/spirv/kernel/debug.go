package kernel

// What debug information needs to know of a kernel's memory.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// VariableID implements debuginfo.Host.
func (w *worker) VariableID(g *ir.Global) Word {
	if id := w.symbolOf(g).id; w.DeclaringOp(id) == spec.OpVariable {
		return id
	}
	return 0
}

// DebugStorageClass implements debuginfo.Host. For SPIR, DWARF numbers address spaces as the IR does.
func (w *worker) DebugStorageClass(space uint64) spec.StorageClass {
	switch {
	case space == uint64(opencl.GlobalDevice), space == uint64(opencl.GlobalHost):
		return spec.StorageClassCrossWorkgroup
	case space > uint64(opencl.Generic), space == uint64(opencl.Generic) && !w.Declares(spec.CapabilityGenericPointer):
		return spec.StorageClassFunction
	}
	return w.StorageClass(ir.AddrSpace(space))
}
