package shader

// Global variables: private and workgroup memory, and push constants.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// spaces holds the storage class of each address space that a variable can have, by LLVM's numbers.
var spaces = [...]struct {
	space ir.AddrSpace
	class spec.StorageClass
}{
	{0, spec.StorageClassPrivate}, {2, spec.StorageClassPrivate}, {10, spec.StorageClassPrivate},
	{3, spec.StorageClassWorkgroup}, {7, spec.StorageClassInput}, {8, spec.StorageClassOutput},
	{13, spec.StorageClassPushConstant},
}

func (p *Program) classOfGlobal(g *ir.Global) spec.StorageClass {
	space := p.source.SpaceOf(g)
	for _, row := range spaces {
		if row.space == space {
			return row.class
		}
	}
	diag.Errorf(g.Pos, "%v is in address space %d, where a shader has no variables", g, space).
		WithRemedy("reach a buffer through llvm.spv.resource.handlefrombinding").Raise()
	return 0
}

func (p *Program) variableMemory(l *layout.Layout, g *ir.Global) logical.Memory {
	memory := logical.Memory{Type: g.Type, Size: max(l.Size(g.Type), 1)}
	switch class := p.classOfGlobal(g); class {
	case spec.StorageClassWorkgroup:
		memory.Shared = true
	case spec.StorageClassPushConstant:
		memory.Type, memory.Size = p.blockType(l, g.Type, class), max(sizeOfContent(p.source.Context, l, g.Type), 1)
		memory.Host, memory.ReadOnly = true, true
	case spec.StorageClassInput, spec.StorageClassOutput:
		memory.Fixed, memory.ReadOnly = true, class == spec.StorageClassInput
	}
	return memory
}

func (w *worker) pointerType(class spec.StorageClass, pointee Word) Word {
	return w.Declare(spec.OpTypePointer, module.Self, Word(class), pointee)
}

func (w *worker) variable(class spec.StorageClass, t, initializer Word, notes ...module.Inst) Word {
	operands := []Word{w.pointerType(class, t), module.Self, Word(class)}
	if initializer != 0 {
		operands = append(operands, initializer)
	}
	return w.DeclareWith(module.Inst{Op: spec.OpVariable, Operands: operands}, notes...)
}

func (w *worker) global(g *ir.Global) reference {
	key, class := variableKey{global: g}, w.classOfGlobal(g)
	if w.entry != nil {
		key.stage = w.entry.stage
	}
	if class == spec.StorageClassWorkgroup {
		w.onlyIn(compute, "workgroup memory")
	}
	if class != spec.StorageClassPrivate && class != spec.StorageClassWorkgroup {
		w.uses.variables = append(w.uses.variables, g)
	}
	if w.variables[key] == 0 {
		use := w.Pos
		w.Pos = g.Pos
		w.variables[key] = w.declareGlobal(g, class)
		w.noteVariable(g, class, w.variables[key])
		w.Pos = use
	}
	return reference{base: w.variables[key], class: class, explicit: class == spec.StorageClassPushConstant}
}

func (w *worker) declareGlobal(g *ir.Global, class spec.StorageClass) Word {
	if class == spec.StorageClassInput || class == spec.StorageClassOutput {
		return w.interfaceVariable(g, class)
	}
	notes := w.listedDecorations(g)
	if notes = append(notes, module.Identity(w.numbers[g])); g.Name != "" {
		notes = append(notes, module.Name(module.Self, g.Name))
	}
	hasValue := g.Init != ir.None && !w.IsUndef(g.Init)
	switch {
	case class == spec.StorageClassPushConstant:
		if holds(w.Context, g.Type, is16Bit) {
			w.Require("a 16-bit push constant", spec.CapabilityStoragePushConstant16)
		}
		return w.variable(class, w.block(g.Type, spec.DecorationBlock, false), 0, notes...)
	case class == spec.StorageClassPrivate && g.Init == ir.None:
		diag.Errorf(g.Pos, "%v is not defined, and Vulkan links nothing", g).WithRemedy("give it an initializer").Raise()
	case class == spec.StorageClassWorkgroup && hasValue && !w.IsZero(g.Init):
		diag.Errorf(g.Pos, "Vulkan can initialize workgroup memory only to zero").
			WithRemedy("store the values of %v at the start of the shader, before a barrier", g).Raise()
	case class == spec.StorageClassWorkgroup && hasValue:
		return w.variable(class, w.Type(g.Type), w.Declare(spec.OpConstantNull, w.Type(g.Type), module.Self), notes...)
	case hasValue:
		return w.variable(class, w.Type(g.Type), w.Constant(g.Init), notes...)
	}
	return w.variable(class, w.Type(g.Type), 0, notes...)
}

func (w *worker) listedDecorations(g *ir.Global) (notes []module.Inst) {
	for _, item := range w.Node(g.Metadata.Get("spirv.Decorations")).Items {
		n, ok := w.UintItem(item, 0)
		row := spec.KindDecoration.Valued(uint32(n))
		if !ok || row == nil {
			w.Fail("a decoration in !spirv.Decorations must start with a number that SPIR-V gives one")
		}
		operands := w.AppendParameters([]Word{module.Self, Word(n)}, row, w.Node(item).Items[1:])
		notes = append(notes, module.Inst{Op: spec.OpDecorate, Operands: operands})
	}
	return notes
}
