package shader

// Global variables: private and workgroup memory, push constants, inputs and outputs.

import (
	"slices"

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
	if class == spec.StorageClassPushConstant && w.entry != nil {
		w.usePushConstants(g)
	}
	if w.variables[key] == 0 || class == spec.StorageClassOutput && len(w.entries) > 1 {
		use := w.Pos
		w.Pos = g.Pos
		w.variables[key] = w.declareGlobal(g, class)
		w.Pos = use
	}
	return reference{base: w.variables[key], class: class, explicit: class == spec.StorageClassPushConstant}
}

func (w *worker) usePushConstants(g *ir.Global) {
	if first := &w.entry.pushConstants; !first.CompareAndSwap(nil, g) && first.Load() != g {
		diag.Errorf(w.entry.Pos, "%v uses more than one variable of push constants, and Vulkan allows one", w.entry.Global).
			WithRemedy("put them in one struct").Raise()
	}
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

func findDecoration(notes []module.Inst, decoration spec.Decoration) int {
	return slices.IndexFunc(notes, func(note module.Inst) bool {
		return note.Op == spec.OpDecorate && note.Operands[1] == Word(decoration)
	})
}

func (w *worker) interfaceVariable(g *ir.Global, class spec.StorageClass) Word {
	notes := w.listedDecorations(g)
	if i := findDecoration(notes, spec.DecorationBuiltIn); i >= 0 {
		builtIn := spec.BuiltIn(notes[i].Operands[2])
		return w.builtInVariable(builtIn, class, g.Type, slices.Delete(notes, i, i+1))
	}
	w.onlyIn(vertex|pixel, "a variable with a location")
	switch {
	case findDecoration(notes, spec.DecorationLocation) < 0:
		diag.Errorf(g.Pos, "%v needs a Location or a BuiltIn in its !spirv.Decorations", g).
			WithRemedy("give it one such as !{!{i32 30, i32 0}}").Raise()
	case holds(w.Context, g.Type, func(info *ir.TypeInfo) bool { return info.Bits < 16 }):
		w.Fail("%v holds a number of less than 16 bits, which an input or an output cannot", g)
	case holds(w.Context, g.Type, is16Bit):
		w.Require("a 16-bit input or output", spec.CapabilityStorageInputOutput16)
	}
	notes = append(w.withFlat(notes, class, g.Type), module.Identity(w.numbers[g]))
	if g.Name != "" {
		notes = append(notes, module.Name(module.Self, g.Name))
	}
	return w.variable(class, w.Type(g.Type), 0, notes...)
}

// withFlat adds the decoration that Vulkan demands of a pixel's inputs that cannot be interpolated.
func (w *worker) withFlat(notes []module.Inst, class spec.StorageClass, t ir.Type) []module.Inst {
	isExact := func(info *ir.TypeInfo) bool { return info.Kind == ir.KindInt && info.Bits > 1 || info.Bits == 64 }
	if w.entry != nil && w.entry.stage == pixel && class == spec.StorageClassInput &&
		holds(w.Context, t, isExact) && findDecoration(notes, spec.DecorationFlat) < 0 {
		return append(notes, module.Decoration(module.Self, spec.DecorationFlat))
	}
	return notes
}
