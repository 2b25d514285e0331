package shader

// Functions, calls and control flow.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/builtin"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/structurize"
)

func (w *worker) functionID(g *ir.Global) Word { return w.Symbol(Word(w.numbers[g])) }

func (w *worker) function(f *ir.Func) {
	g := f.Global
	w.entry = w.entryOf(g)
	w.uses = uses{entry: w.entry}
	if w.entry != nil && w.entry.stage == pixel && !w.Can(spec.CapabilityDemoteToHelperInvocation) {
		endAtDiscards(f)
	}
	hoistAllocas(f)
	w.applyFormats(f)
	if w.entry != nil && w.entry.stage == pixel {
		w.findPerVertex(f)
	}
	w.constructs = w.structurizer.Run(f)
	w.joiner.run(f)

	w.Begin(f)
	var control spec.FunctionControl
	if g.Attrs.OfFunc().Has(ir.NoInline) && (w.entry == nil || w.entry.Global != g) {
		control = spec.FunctionControlDontInline
	}
	id := w.functionID(g)
	w.debug.Begin(id, w.entry != nil && w.entry.Global == g)
	w.Op(spec.OpFunction, w.Type(w.Info(g.Type).Elem), id, Word(control), w.Type(g.Type))
	if g.Name != "" {
		w.Note(module.Name(id, g.Name))
	}
	if w.entry == nil && isExported(g) {
		w.Decorate(id, spec.DecorationLinkageAttributes, append(w.ExactString(nil, g.Name), Word(spec.LinkageTypeExport))...)
	}
	for i := range f.NumParams() {
		w.Op(spec.OpFunctionParameter, w.Type(f.Insts[ir.Param(i)].Type), w.ID(ir.Param(i)))
	}
	w.Body(w.localVariables)
}

// endAtDiscards ends each block at its discard, for a target that has only OpKill.
func endAtDiscards(f *ir.Func) {
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if f.IntrinsicOf(v) != ir.Discard {
			return v
		}
		b.Place(v)
		b.Emit(ir.Inst{Op: ir.OpUnreachable, Type: ir.Void})
		b.Block = f.NewBlock()
		return ir.None
	})
}

// hoistAllocas moves every alloca to the entry, where no change of control flow can bypass it.
func hoistAllocas(f *ir.Func) {
	var allocas []ir.Value
	for b := 1; b < len(f.Blocks); b++ {
		f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, func(v ir.Value) bool {
			if f.Insts[v].Op == ir.OpAlloca {
				allocas = append(allocas, v)
			}
			return f.Insts[v].Op == ir.OpAlloca
		})
	}
	f.Blocks[ir.Entry].Insts = slices.Insert(f.Blocks[ir.Entry].Insts, 0, allocas...)
}

func (w *worker) localVariables() {
	const class = spec.StorageClassFunction
	for _, v := range w.F.Blocks[ir.Entry].Insts {
		if in := &w.F.Insts[v]; in.Op == ir.OpAlloca {
			w.Pos = in.Pos
			w.Op(spec.OpVariable, w.pointerType(class, w.Type(w.storable(in.ElemType()))), w.ID(v), Word(class))
			w.debug.Variable(v, w.ID(v))
		}
	}
}

// storable returns a type for a variable. One of no bytes is never accessed, and SPIR-V may have no type for it.
func (w *worker) storable(t ir.Type) ir.Type {
	if w.layout.Size(t) == 0 {
		return w.Struct()
	}
	return t
}

func isSpecConstant(g *ir.Global) bool {
	return g.Body == nil && strings.Contains(g.Name, "__spirv_SpecConstant") && builtin.Demangle(g.Name).Base == "__spirv_SpecConstant"
}

func (w *worker) call(v ir.Value) {
	callee, args := w.F.Callee(v), w.F.CallArgs(v)
	switch {
	case callee == nil || callee.Kind != ir.Function:
		w.Fail("a shader cannot make an indirect call or hold inline assembly")
	case isSpecConstant(callee):
		w.specConstant(v, args)
	case callee.Body == nil && strings.HasPrefix(callee.Name, "llvm."):
		w.Fail("the intrinsic %s has no meaning in SPIR-V for Vulkan", callee.Name)
	case callee.Body == nil:
		diag.Errorf(w.Pos, "%v is not defined, and Vulkan links nothing", callee).
			WithRemedy("add the file that defines it to the inputs").Raise()
	default:
		operands := []Word{w.functionID(callee)}
		for _, arg := range args {
			operands = append(operands, w.ID(arg))
		}
		w.Set(v, spec.OpFunctionCall, operands...)
	}
}

func (w *worker) specConstant(v ir.Value, args []ir.Value) {
	t := w.F.Insts[v].Type
	isNumber := func(v ir.Value) bool { return w.ConstKind(v) == ir.ConstInt || w.ConstKind(v) == ir.ConstFloat }
	if len(args) != 2 || w.ConstKind(args[0]) != ir.ConstInt || !isNumber(args[1]) || w.TypeOf(args[1]) != t {
		w.Fail("__spirv_SpecConstant takes two constant arguments: an id, and a default of the result's type")
	}
	id := module.Decoration(module.Self, spec.DecorationSpecId, Word(uint32(w.Bits(args[0]))))
	w.Bind(v, w.DeclareWith(w.ScalarConstant(args[1], true), id), t)
}

func (w *worker) terminator(v ir.Value) {
	switch c := w.constructs[w.Block]; {
	case w.ended:
		w.ended = false
		return
	case c.Continue != ir.Entry:
		w.Op(spec.OpLoopMerge, w.Label(c.Merge), w.Label(c.Continue), Word(w.loopControl(c.Hints)))
	case c.Merge != ir.Entry:
		w.Op(spec.OpSelectionMerge, w.Label(c.Merge), Word(w.selectionControl(v)))
	}
	w.Common(v)
}

func (w *worker) selectionControl(v ir.Value) spec.SelectionControl {
	const branch, flatten = 1, 2 // as clang numbers them
	switch hint, _ := w.UintItem(w.F.Metadata[v].Get(structurize.BranchHint), 1); hint {
	case branch:
		return spec.SelectionControlDontFlatten
	case flatten:
		return spec.SelectionControlFlatten
	}
	return 0
}

func (w *worker) loopControl(hints ir.MD) spec.LoopControl {
	for _, hint := range w.Node(hints).Items {
		switch count, _ := w.UintItem(hint, 1); w.TextItem(hint, 0) {
		case "llvm.loop.unroll.disable":
			return spec.LoopControlDontUnroll
		case "llvm.loop.unroll.enable", "llvm.loop.unroll.full":
			return spec.LoopControlUnroll
		case "llvm.loop.unroll.count":
			if count == 1 {
				return spec.LoopControlDontUnroll
			}
			return spec.LoopControlUnroll
		}
	}
	return 0
}
