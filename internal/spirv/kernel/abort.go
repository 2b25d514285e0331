package kernel

// SPV_KHR_abort ends a block with OpAbortKHR, where the IR has a call.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func canAbort(o *Options, _ *ir.Func, _ ir.Value) bool { return o.Can(spec.CapabilityAbortKHR) }

func (w *worker) aborts(f *ir.Func, v ir.Value) bool {
	if id := f.IntrinsicOf(v); id != ir.NotIntrinsic {
		return id == ir.Trap || id == ir.UBSanTrap
	}
	return w.builtinCalled(f, v) == "__spirv_AbortKHR"
}

// endBlockAt makes v the last instruction before an unreachable, and leaves the rest to a dead block.
func endBlockAt(b *ir.Builder, v ir.Value) {
	b.Place(v)
	b.Emit(ir.Inst{Op: ir.OpUnreachable, Type: ir.Void})
	b.Block = b.NewBlock()
}

// followsAbort reports whether the current block has been ended already.
func (w *worker) followsAbort() bool {
	insts := w.F.Blocks[w.Block].Insts
	return len(insts) > 1 && w.aborts(w.F, insts[len(insts)-2])
}

// trap's message is the code of llvm.ubsantrap, and else all ones.
func (w *worker) trap(_ ir.Value, args []ir.Value) {
	code := uint64(math.MaxUint32)
	if len(args) > 0 {
		code = w.Bits(args[0])
	}
	w.Op(spec.OpAbortKHR, w.Type(ir.I32), w.Number(ir.I32, code))
}
