package kernel

// A function is surveyed before it is emitted, and the few things that SPIR-V for OpenCL cannot say
// directly are rewritten.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A survey is what one pass over a function's instructions found.
type survey struct {
	allocas []ir.Value
	freezes bool // it depends on what poison does
	fences  bool // it has an llvm.arithmetic.fence

	loops       map[ir.Block]*hintedLoop   // by their headers
	indexGroups map[ir.MD][]ir.Value       // once a loop asks for them
	annotations []module.Inst              // of variables
	annotated   map[ir.Value][]module.Inst // the decorations of each llvm.ptr.annotation

	needsRewrite bool
	entered      []bool   // by block: an earlier block branches to it
	graphOf      *ir.Func // the function that worker.graph describes, once it is rewritten
}

func (w *worker) prepare(f *ir.Func) {
	if !w.inOrder(f) {
		w.graph.Reset(f)
		f.Reorder(w.graph.Order())
	}
	if w.inputVariables {
		w.readInputsWhole(f)
	}
	if f.Metadata != nil && w.Enabled(spec.INTELCacheControls) {
		w.placeCacheControls(f)
	}
	w.takeSurvey(f)
	if w.survey.needsRewrite {
		w.rewrite(f)
		w.graph.Reset(f)
		f.Reorder(w.graph.Order())
		w.takeSurvey(f)
	}
	w.planLoops(f)
}

// inOrder reports whether some earlier block branches to each block. Then every block is
// reachable and follows its dominators, as SPIR-V demands.
func (w *worker) inOrder(f *ir.Func) bool {
	entered := scratch.Zero(&w.survey.entered, len(f.Blocks))
	for b := range ir.Block(len(f.Blocks)) {
		if b != ir.Entry && !entered[b] {
			return false
		}
		for succ := range f.Succs(b) {
			entered[succ] = true
		}
	}
	return true
}

func (w *worker) takeSurvey(f *ir.Func) {
	s := &w.survey
	*s = survey{allocas: s.allocas[:0], entered: s.entered}
	strict := false
	for v := range f.All() {
		switch in := &f.Insts[v]; in.Op {
		case ir.OpAlloca:
			s.allocas = append(s.allocas, v)
		case ir.OpFMul:
			strict = strict || in.Flags&ir.Contract == 0
		case ir.OpFreeze:
			s.freezes = true
		case ir.OpIntrinsic:
			s.fences = s.fences || f.Call(v).Intrinsic == ir.ArithmeticFence
			s.needsRewrite = s.needsRewrite || w.aborts(f, v)
		case ir.OpCall:
			s.needsRewrite = s.needsRewrite || w.aborts(f, v)
		case ir.OpGEP, ir.OpAddrSpaceCast:
			s.needsRewrite = s.needsRewrite || w.needsLanes(in)
		case ir.OpSelect, ir.OpSwitch:
			s.needsRewrite = s.needsRewrite || w.selectsHandle(in) || isLongSwitch(in)
		}
	}
	if strict {
		w.strictProducts.Store(true)
	}
}

func (w *worker) selectsHandle(in *ir.Inst) bool {
	return in.Op == ir.OpSelect && in.Type >= ir.Ptr &&
		(w.Kind(in.Type) == ir.KindTarget || w.oldHandles && w.Kind(in.Type) == ir.KindPointer)
}

func isLongSwitch(in *ir.Inst) bool {
	return in.Op == ir.OpSwitch && in.Count/2-1 > spec.MaxSwitchCases
}

func (w *worker) rewrite(f *ir.Func) {
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		switch in := &f.Insts[v]; {
		case w.selectsHandle(in):
			return selectByBranch(b, v)
		case w.needsLanes(in):
			return byLanes(b, v)
		case w.aborts(f, v):
			endBlockAt(b, v)
			return ir.None
		}
		return v
	})
	for block := ir.Entry; int(block) < len(f.Blocks); block++ {
		if v := f.Terminator(block); isLongSwitch(&f.Insts[v]) {
			splitSwitch(f, block, v)
		}
	}
}

// selectByBranch stands in for an OpSelect, which takes no handles.
func selectByBranch(b *ir.Builder, v ir.Value) ir.Value {
	args, before, then, after := b.Args(v), b.Block, b.NewBlock(), b.NewBlock()
	b.CondBr(args[0], then, after)
	b.Block = then
	b.Br(after)
	b.Block = after
	return b.Phi(b.TypeOf(v), args[1], then.Value(), args[2], before.Value())
}

// splitSwitch keeps as many cases as SPIR-V allows, and moves the rest to a new default block.
func splitSwitch(f *ir.Func, block ir.Block, v ir.Value) {
	const kept = 2 + 2*spec.MaxSwitchCases
	args := f.Args(v)
	b := f.Builder(f.NewBlock())
	b.From(v)
	moved := f.Args(b.Copy(f, v, append(args[:2:2], args[kept:]...)...))
	f.SetArgs(v, args[:kept]...)
	f.Args(v)[1] = b.Block.Value()

	edges := map[ir.Block]int{}
	for i := 1; i < len(moved); i += 2 {
		edges[moved[i].Block()]++
	}
	for succ, count := range edges {
		for _, phi := range f.Phis(succ) {
			incoming, left := f.Args(phi), count
			for i := 1; i < len(incoming) && left > 0; i += 2 {
				if incoming[i] == block.Value() {
					incoming[i], left = b.Block.Value(), left-1
				}
			}
		}
	}
}
