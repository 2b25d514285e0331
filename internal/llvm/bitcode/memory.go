package bitcode

// The instructions that address and access memory.

import "github.com/spirea-gpu/spirea/internal/ir"

func (w *worker) readGEP() {
	flags, elem := gepFlags(w.Take()), w.takeType()
	t := w.pushTyped()
	for w.Left() > 0 {
		// A vector of indices makes a vector of pointers. The predeclared types are no vectors.
		if index := w.pushTyped(); index > ir.Ptr && w.Kind(t) == ir.KindPointer {
			t = w.WithScalar(index, t)
		}
	}
	w.emit(ir.OpGEP, 0, flags, t, uint32(elem))
}

func (w *worker) readAlloca() {
	const lowAlignBits, highAlignShift, highAlignMask = 5, 8, 7
	elem := w.takeType()
	w.takeType()
	w.pushNumber(uint32(w.Take())) // The count alone is not relative.
	packed := w.Take()
	align := w.alignment(packed%(1<<lowAlignBits) | packed>>highAlignShift&highAlignMask<<lowAlignBits)
	space := w.allocaSpace
	if w.Left() > 0 {
		space = w.addrSpace(w.Take())
	}
	w.emit(ir.OpAlloca, uint8(align), 0, w.Pointer(space), uint32(elem))
}

// emitAccess reads what ends the record of a load or a store.
func (w *worker) emitAccess(op ir.Op, t ir.Type, isAtomic bool) {
	align, flags := w.alignment(w.Take()), flagIf(w.Take(), 0, ir.Volatile)
	var aux uint32
	if isAtomic {
		aux = w.takeAtomic().Aux()
	}
	w.emit(op, uint8(align), flags, t, aux)
}

func (w *worker) takeOrdering() ir.Ordering {
	ordering := w.Take()
	if ordering == uint64(ir.NotAtomic) || ordering > uint64(ir.SeqCst) {
		w.unknown("atomic ordering", ordering)
	}
	return ir.Ordering(ordering)
}

func (w *worker) takeAtomic() ir.Atomic {
	return ir.Atomic{Ordering: w.takeOrdering(), Scope: lookup(&w.decoder, w.scopes, w.Take(), "syncscope")}
}

func (w *worker) readAtomicRMW() {
	const elementwise = 1 << 5 // To be atomic as a whole is to be so for each element.
	w.pushTyped()
	t := w.pushTyped()
	op := w.Take() &^ elementwise
	if op >= uint64(len(ir.RMWNames)) {
		w.unknown("atomicrmw operation", op)
	}
	flags := flagIf(w.Take(), 0, ir.Volatile)
	atomic := w.takeAtomic()
	atomic.Op = ir.RMWOp(op)
	w.emit(ir.OpAtomicRMW, uint8(w.alignment(w.Optional())), flags, t, atomic.Aux())
}

func (w *worker) readCmpXchg() {
	w.pushTyped()
	t := w.pushTyped()
	w.pushValue()
	flags := flagIf(w.Take(), 0, ir.Volatile)
	atomic := w.takeAtomic()
	atomic.Failure = w.takeOrdering()
	flags |= flagIf(w.Take(), 0, ir.WeakExchange)
	w.emit(ir.OpCmpXchg, uint8(w.alignment(w.Optional())), flags, w.Struct(t, ir.I1), atomic.Aux())
}
