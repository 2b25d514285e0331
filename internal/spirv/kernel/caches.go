package kernel

// SPV_INTEL_cache_controls decorates a pointer, and so speaks of every access through it. Front ends
// also state the controls on one access, which then gets a pointer of its own.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const cacheControlsKind = "spirv.DecorationCacheControlINTEL"

func isCacheControl(d spec.Decoration) bool {
	return d == spec.DecorationCacheControlLoadINTEL || d == spec.DecorationCacheControlStoreINTEL
}

// takesCacheControl follows the extension's validation rules.
func takesCacheControl(space ir.AddrSpace, d spec.Decoration) bool {
	return space != opencl.Local && (space != opencl.Constant || d == spec.DecorationCacheControlLoadINTEL)
}

// suitingCaches removes the cache controls that a pointer of type t cannot have.
func (w *worker) suitingCaches(notes []module.Inst, t ir.Type) []module.Inst {
	return slices.DeleteFunc(notes, func(note module.Inst) bool {
		d := spec.Decoration(note.Operands[1])
		return isCacheControl(d) && !takesCacheControl(w.Info(t).Space, d)
	})
}

func (w *worker) placeCacheControls(f *ir.Func) {
	for _, attachments := range f.Metadata {
		if attachments.Get(cacheControlsKind) != ir.NoMD {
			f.Rewrite(w.controlAccess)
			return
		}
	}
}

// controlAccess moves the controls of v to new pointers. Each is a decoration, a level, a control,
// and the place of the pointer among the operands that v has in LLVM.
func (w *worker) controlAccess(b *ir.Builder, v ir.Value) ir.Value {
	const decorationItems = 3
	controls := w.Node(b.Metadata[v].Get(cacheControlsKind)).Items
	if controls == nil {
		return v
	}
	lists := make([][]ir.MD, len(b.Args(v)))
	for _, control := range controls {
		n, _ := w.UintItem(control, 0)
		place, ok := w.UintItem(control, decorationItems)
		switch b.OpOf(v) {
		case ir.OpCall:
			place++
		case ir.OpStore:
			place = 1 - place
		}
		if !ok || !isCacheControl(spec.Decoration(n)) || place >= uint64(len(lists)) ||
			b.Args(v)[place].IsBlock() || !w.isPointer(b.TypeOf(b.Args(v)[place])) {
			diag.Fail(b.Pos, "each item of !%s must hold a cache decoration, its two operands and the place of a pointer", cacheControlsKind)
		}
		if takesCacheControl(w.Info(b.TypeOf(b.Args(v)[place])).Space, spec.Decoration(n)) {
			lists[place] = append(lists[place], w.AddNode(&ir.Node{Kind: ir.MDTuple, Items: w.Node(control).Items[:decorationItems]}))
		}
	}
	for place, list := range lists {
		if list != nil {
			pointer := b.GEP(ir.I8, b.Args(v)[place], w.Const(ir.I32, 0))
			b.Attach(pointer, ir.Attachment{Kind: "spirv.Decorations", Node: w.AddNode(&ir.Node{Kind: ir.MDTuple, Items: list})})
			b.Args(v)[place] = pointer
		}
	}
	return v
}
