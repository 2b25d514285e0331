package opt

// What passes must respect: effects, metadata, convergence and the modes of floats.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// isPlainAccess reports whether a load or a store is neither volatile nor atomic.
func isPlainAccess(in *ir.Inst) bool {
	return in.Flags&ir.Volatile == 0 && in.Atomic().Ordering == ir.NotAtomic
}

// isArithmetic reports whether id is one of the general intrinsics on numbers and vectors. They are
// most of all calls, and their attributes are not worth a look.
func isArithmetic(id ir.Intrinsic) bool { return ir.Abs <= id && id <= ir.StepVector }

// hasEffect reports whether v must run even if nothing uses its result.
func (w *worker) hasEffect(v ir.Value) bool {
	switch in := &w.Insts[v]; {
	case in.Op.IsPure(), in.Op == ir.OpAlloca:
		return false
	case in.Op == ir.OpLoad:
		return !isPlainAccess(in)
	case in.Op.IsCall():
		return !isArithmetic(w.Call(v).Intrinsic) && (w.mayWrite(v) || w.CallAttrs(v)&ir.WillReturn == 0)
	}
	return true
}

// mayWrite reports whether a call may change memory, or let another thread's changes be seen.
func (w *worker) mayWrite(call ir.Value) bool {
	return w.CallAttrs(call)&(ir.ReadNone|ir.ReadOnly) == 0 || hasOtherBundle(w.Call(call))
}

func hasOtherBundle(call *ir.Call) bool {
	return len(call.Bundles) > 1 || len(call.Bundles) == 1 && call.Bundles[0].Tag != ir.ConvergenceTag
}

// isPinned reports whether v of f has metadata that would be missed if another value stood for it.
func isPinned(f *ir.Func, v ir.Value) bool {
	return len(f.Metadata) > 0 && slices.ContainsFunc(f.Metadata[v], func(a ir.Attachment) bool { return !isPermission(a) })
}

// isPermission reports whether an attachment only allows a compiler more freedom.
func isPermission(a ir.Attachment) bool {
	switch a.Kind {
	case "fpmath", "nontemporal", "llvm.access.group", "llvm.mem.parallel_loop_access":
		return true
	}
	return isAliasScope(a)
}

func isAliasScope(a ir.Attachment) bool { return a.Kind == "alias.scope" || a.Kind == "noalias" }

const loopHints = "llvm.loop"

// detach removes the attachments of v for which drop is true.
func (w *worker) detach(v ir.Value, drop func(ir.Attachment) bool) {
	list := w.Metadata[v]
	if !slices.ContainsFunc(list, drop) {
		return
	}
	if w.Metadata[v] = slices.DeleteFunc(slices.Clone(list), drop); len(w.Metadata[v]) == 0 {
		delete(w.Metadata, v)
	}
}

// isUncontrolled reports whether v of f is a convergent operation that no token controls. Which
// threads run it together then follows from the loops around it.
func isUncontrolled(f *ir.Func, v ir.Value) bool {
	return f.IsConvergent(v) && f.ConvergenceToken(v) == ir.None && f.Insts[v].Type != ir.Token
}

// hasUncontrolled reports whether isUncontrolled holds for any instruction of the blocks.
func (w *worker) hasUncontrolled(blocks []ir.Block) bool {
	return slices.ContainsFunc(blocks, func(b ir.Block) bool {
		return slices.ContainsFunc(w.Blocks[b].Insts, func(v ir.Value) bool { return isUncontrolled(w.Func, v) })
	})
}

// isInterposable reports whether a linker may put a different definition in the place of g's.
func isInterposable(g *ir.Global) bool {
	return g.Linkage == ir.Weak || g.Linkage == ir.LinkOnce || g.Linkage == ir.Common
}

// hasPlainFloats reports whether floats round to nearest and keep their denormals throughout m.
// An entry point's mode also holds in what it calls, so one such mode settles it for the module.
func hasPlainFloats(m *ir.Module) bool {
	for _, md := range m.NamedNodes("spirv.ExecutionMode") {
		switch mode, _ := m.UintItem(md, 1); spec.ExecutionMode(mode) {
		case spec.ExecutionModeDenormFlushToZero, spec.ExecutionModeRoundingModeRTZ, spec.ExecutionModeRoundingModeRTPINTEL,
			spec.ExecutionModeRoundingModeRTNINTEL, spec.ExecutionModeFloatingPointModeALTINTEL:
			return false
		}
	}
	var last *ir.AttrList // Neighbours usually share their list.
	for _, g := range m.Globals {
		if g.Body == nil {
			continue
		}
		if g.Metadata.Get("spirv.Decorations") != ir.NoMD || g.Attrs != last && setsFloatMode(g.Attrs.OfFunc()) {
			return false
		}
		last = g.Attrs
	}
	return true
}

func setsFloatMode(attrs ir.Attrs) bool {
	return attrs.Has(ir.StrictFP) || slices.ContainsFunc(attrs.Strings, func(a ir.StringAttr) bool {
		return a.Key == "VCFloatControl" || strings.HasPrefix(a.Key, "denormal-fp-math") && a.Value != "ieee" && a.Value != "ieee,ieee"
	})
}
