package kernel

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// alignment returns a as a literal, which cannot hold LLVM's largest.
func alignment(a ir.Align) Word { return Word(min(a.Bytes(), 1<<31)) }

// appendAccess appends the memory operands of instruction v.
func (w *worker) appendAccess(operands []Word, v ir.Value, align ir.Align, volatile bool) []Word {
	var mask spec.MemoryAccess
	if volatile {
		mask |= spec.MemoryAccessVolatile
	}
	at := len(operands)
	operands = append(operands, 0)
	if align != 0 {
		mask, operands = mask|spec.MemoryAccessAligned, append(operands, alignment(align))
	}
	if w.Attached(v) != nil {
		if w.Attached(v).Get("nontemporal") != ir.NoMD {
			mask |= spec.MemoryAccessNontemporal
		}
		for _, row := range aliasRows {
			if list := w.scopeList(v, row.metadata); list != 0 {
				mask, operands = mask|row.access, append(operands, list)
			}
		}
	}
	if operands[at] = Word(mask); mask == 0 {
		return operands[:at]
	}
	return operands
}

// place returns the id of pointer as one through which a t is accessed.
func (w *worker) place(pointer ir.Value, t ir.Type) Word {
	if w.untyped {
		return w.ID(pointer)
	}
	return w.Pointer(pointer, t)
}

// accessType returns the type as which a value of type t is loaded or stored. If pointer already
// points to a pointer like t, it is the value that is cast.
func (w *worker) accessType(pointer ir.Value, t ir.Type) ir.Type {
	if t < ir.Ptr || w.Kind(t) != ir.KindPointer {
		return t
	}
	if held := w.Info(w.TypeOf(pointer)).Elem; w.Kind(held) == ir.KindPointer && w.Info(held).Space == w.Info(t).Space {
		return held
	}
	return t
}

func (w *worker) load(v ir.Value, in *ir.Inst) {
	if in.Aux != 0 && in.Atomic().Ordering != ir.NotAtomic {
		w.atomic(v, in)
		return
	}
	var buffer [8]Word
	pointer := w.F.Operands[in.Start]
	t := w.accessType(pointer, in.Type)
	id := w.ID(v)
	if t != in.Type {
		id = w.Temp()
	}
	operands := append(buffer[:0], w.Type(t), id, w.place(pointer, t))
	w.Known(spec.OpLoad, w.appendAccess(operands, v, in.Align(), in.Flags&ir.Volatile != 0)...)
	if t != in.Type {
		w.Bind(v, id, t)
	}
}

func (w *worker) store(v ir.Value, in *ir.Inst) {
	pointer, value := w.F.Operands[in.Start], w.F.Operands[in.Start+1]
	t := w.TypeOf(value)
	w.computeWith(t)
	if in.Aux != 0 && in.Atomic().Ordering != ir.NotAtomic {
		w.atomic(v, in)
		return
	}
	if held := w.Info(w.TypeOf(pointer)).Elem; w.oldHandles && w.Kind(held) == ir.KindTarget && w.ConstKind(value) == ir.ConstNull {
		t = held
	}
	var buffer [8]Word
	t = w.accessType(pointer, t)
	operands := append(buffer[:0], w.place(pointer, t), w.As(value, t))
	w.Known(spec.OpStore, w.appendAccess(operands, v, in.Align(), in.Flags&ir.Volatile != 0)...)
}

// atomic emits an atomic access or a fence. In LLVM these order all memory, not only that of their address.
func (w *worker) atomic(v ir.Value, in *ir.Inst) {
	semantics := func(ordering ir.Ordering) Word {
		if emit.Orderings[ordering] == 0 {
			return w.U32(0)
		}
		return w.U32(uint32(emit.Orderings[ordering] | opencl.MemoryOf(opencl.Generic)))
	}
	scope, args, t := w.U32(uint32(emit.Scopes[in.Atomic().Scope])), w.F.Args(v), in.Type
	if in.Op == ir.OpFence {
		w.Op(spec.OpMemoryBarrier, scope, semantics(in.Atomic().Ordering))
		return
	}
	if len(args) > 1 {
		t = w.TypeOf(args[1])
	}
	w.Atomic(v, w.place(args[0], t), scope, semantics)
}

func (w *worker) memcpy(v ir.Value, args []ir.Value) {
	if w.IsZero(args[2]) { // SPIR-V forbids a constant size of 0.
		return
	}
	attrs := w.F.Call(v).Attrs
	align := min(attrs.OfParam(0).Align, attrs.OfParam(1).Align)
	operands := []Word{w.ID(args[0]), w.ID(args[1]), w.ID(args[2])}
	w.Op(spec.OpCopyMemorySized, w.appendAccess(operands, v, max(align, ir.AlignOf(1)), !w.IsZero(args[3]))...)
}
