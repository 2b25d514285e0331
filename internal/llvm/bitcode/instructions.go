package bitcode

// The records of a function block. Each pushes its operands in the order of the IR, and then emits.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

func (w *worker) readRecord(code bitstream.Code) {
	switch code {
	case bitstream.InnerBlock:
		w.readInnerBlock(w.Block)
	case funcBlockCount:
		w.blocks = min(w.Take(), forwardBit)

	case funcRet:
		if w.Left() > 0 {
			w.pushTyped()
		}
		w.terminate(ir.OpRet)
	case funcBr:
		w.readBr()
	case funcSwitch:
		w.readSwitch()
	case funcUnreachable, funcResume:
		w.terminate(ir.OpUnreachable)

	case funcUnary:
		w.readUnary()
	case funcBinary:
		t := w.pushTyped()
		w.pushValue()
		op := w.binaryOp(w.Take(), t)
		w.emit(op, 0, binaryFlags(op, w.Optional()), t, 0)
	case funcCast:
		w.pushTyped()
		t, op := w.takeType(), w.castOp(w.Take())
		w.emit(op, 0, castFlags(op, w.Optional()), t, 0)
	case funcCompare:
		w.readCompare()
	case funcSelect:
		w.readSelect()
	case funcPhi:
		w.readPhi()
	case funcFreeze:
		w.emit(ir.OpFreeze, 0, 0, w.pushTyped(), 0)

	case funcExtractElement:
		t := w.vectorInfo(w.pushTyped()).Elem
		w.pushTyped()
		w.emit(ir.OpExtractElement, 0, 0, t, 0)
	case funcInsertElement:
		t := w.pushTyped()
		w.pushValue()
		w.pushTyped()
		w.emit(ir.OpInsertElement, 0, 0, t, 0)
	case funcShuffle:
		elem := w.vectorInfo(w.pushTyped()).Elem
		w.pushValue()
		w.emit(ir.OpShuffleVector, 0, 0, w.Vector(elem, int(w.vectorInfo(w.pushTyped()).Len)), 0)
	case funcExtractValue:
		w.emit(ir.OpExtractValue, 0, 0, w.pushIndices(w.pushTyped()), 0)
	case funcInsertValue:
		t := w.pushTyped()
		w.pushTyped()
		w.pushIndices(t)
		w.emit(ir.OpInsertValue, 0, 0, t, 0)

	case funcGEP:
		w.readGEP()
	case funcAlloca:
		w.readAlloca()
	case funcLoad, funcAtomicLoad:
		w.pushTyped()
		w.emitAccess(ir.OpLoad, w.takeType(), code == funcAtomicLoad)
	case funcStore, funcAtomicStore:
		w.pushTyped()
		w.pushTyped()
		w.emitAccess(ir.OpStore, ir.Void, code == funcAtomicStore)
	case funcAtomicRMW, funcFrozenAtomicRMW:
		w.readAtomicRMW()
	case funcCmpXchg:
		w.readCmpXchg()
	case funcFence:
		w.emit(ir.OpFence, 0, 0, ir.Void, w.takeAtomic().Aux())
	case funcVAArg:
		w.takeType()
		w.pushValue()
		w.emit(ir.OpVAArg, 0, 0, w.takeType(), 0)

	case funcCall:
		w.readCall()
	case funcBundle:
		w.readBundle()
	case funcInvoke:
		w.readInvoke()
	case funcLandingPad:
		in, operand := llvm.LandingPad(w.Context, w.takeType())
		w.push(operand)
		w.emit(in.Op, 0, 0, in.Type, 0)

	case funcLoc, funcSameLoc, funcDebugValue, funcDebugDeclare, funcDebugAssign, funcDebugPlainValue,
		funcDebugLabel, funcDebugDeclareValue:
		if w.debug {
			w.readDebug(code)
		}
	default:
		w.refuse(code)
	}
}

func (w *worker) refuse(code bitstream.Code) {
	switch code {
	case funcIndirectBr:
		w.unsupported("indirectbr")
	case funcCallBr:
		w.unsupported("callbr")
	case funcBlockAddressUsers:
		w.unsupported("blockaddress")
	case funcCleanupRet, funcCatchRet, funcCatchPad, funcCleanupPad, funcCatchSwitch:
		w.unsupported("exception handling with funclet pads")
	}
	w.unknown("instruction record", uint64(code))
}

func (w *worker) readBr() {
	if w.Left() == 1 {
		w.pushBlock()
		w.terminate(ir.OpBr)
		return
	}
	then, otherwise := w.takeBlock(), w.takeBlock()
	w.pushValue()
	w.push(then.Value())
	w.push(otherwise.Value())
	w.terminate(ir.OpCondBr)
}

func (w *worker) readSwitch() {
	w.takeType()
	w.pushValue()
	w.pushBlock()
	for w.Left() > 0 {
		w.push(w.constantAt(w.Take(), w.Pos()).value)
		w.pushBlock()
	}
	w.terminate(ir.OpSwitch)
}

func (w *worker) readUnary() {
	const negation = 0
	t := w.pushTyped()
	if number := w.Take(); number != negation {
		w.unknown("unary operation", number)
	}
	w.emit(ir.OpFNeg, 0, mathFlags(w.Optional()), t, 0)
}

func (w *worker) readCompare() {
	t := w.pushTyped()
	w.pushValue()
	op, predicate := w.comparison(w.Take())
	var flags ir.Flags
	if op == ir.OpFCmp {
		flags = mathFlags(w.Optional())
	}
	w.emit(op, predicate, flags, w.WithScalar(t, ir.I1), 0)
}

func (w *worker) readSelect() {
	t := w.pushTyped()
	w.pushValue()
	w.pushTyped()
	args := w.f.Operands[w.start:]
	args[0], args[1], args[2] = args[2], args[0], args[1]
	w.emit(ir.OpSelect, 0, mathFlags(w.Optional()), t, 0)
}

func (w *worker) readPhi() {
	t := w.takeType()
	for w.Left() >= 2 {
		w.pushNumber(uint32(int64(len(w.values)) - signed(w.Take())))
		w.pushBlock()
	}
	w.emit(ir.OpPhi, 0, mathFlags(w.Optional()), t, 0)
}

func (w *worker) vectorInfo(t ir.Type) *ir.TypeInfo {
	info := w.Info(t)
	if info.Kind != ir.KindVector {
		w.Malformed("an operand of type %s is not a vector", w.TypeString(t))
	}
	return info
}

// pushIndices pushes the rest of the record as a path into t, and returns the type that it leads to.
func (w *worker) pushIndices(t ir.Type) ir.Type {
	indices := w.Rest()
	if len(indices) == 0 || slices.Max(indices) > math.MaxUint32 {
		w.Malformed("the indices into an aggregate are missing or too large")
	}
	for _, index := range indices {
		info := w.Info(t)
		if !info.IsAggregate() || index >= info.NumParts() {
			w.Malformed("type %s has no member %d", w.TypeString(t), index)
		}
		w.push(w.Const(ir.I32, index))
		t = info.Part(index)
	}
	return t
}
