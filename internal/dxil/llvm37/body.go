package llvm37

// The instructions of a function.

import (
	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	funcBlockCount   = 1
	funcBinary       = 2
	funcCast         = 3
	funcRet          = 10
	funcBr           = 11
	funcSwitch       = 12
	funcPhi          = 16
	funcAlloca       = 19
	funcLoad         = 20
	funcExtractValue = 26
	funcCompare      = 28
	funcSelect       = 29
	funcCall         = 34
	funcAtomicRMW    = 38
	funcGEP          = 43
	funcStore        = 44
	funcCmpXchg      = 46
)

// operators numbers the arithmetic. That on floats shares the numbers of that on signed integers.
var operators = [...]uint64{
	ir.OpAdd: 0, ir.OpSub: 1, ir.OpMul: 2, ir.OpUDiv: 3, ir.OpSDiv: 4, ir.OpURem: 5, ir.OpSRem: 6,
	ir.OpShl: 7, ir.OpLShr: 8, ir.OpAShr: 9, ir.OpAnd: 10, ir.OpOr: 11, ir.OpXor: 12,
	ir.OpFAdd: 0, ir.OpFSub: 1, ir.OpFMul: 2, ir.OpFDiv: 4, ir.OpFRem: 6,
}

// typeOf returns the type of an instruction, with its pointee.
func (w *writer) typeOf(in *ir.Inst) ir.Type {
	switch in.Op {
	case ir.OpAlloca:
		return w.TypedPointer(in.ElemType(), 0)
	case ir.OpGEP:
		return w.TypedPointer(w.Info(in.ElemType()).Elem, w.Info(in.Type).Space)
	}
	return in.Type
}

func (w *writer) numberBody(f *ir.Func) {
	for v := range f.All() {
		in, args := &f.Insts[v], f.Args(v)
		w.typeID(w.typeOf(in))
		if in.Op == ir.OpExtractValue { // Its index is no value.
			args = args[:1]
		}
		for _, arg := range args {
			if arg.IsConst() {
				w.valueID(arg)
			}
		}
		for _, a := range f.Metadata[v] {
			w.kindID(a.Kind)
			w.nodeID(a.Node)
		}
	}
}

type body struct {
	*writer
	f    *ir.Func
	ids  []uint32 // by Value
	next uint64   // the number of the current instruction
}

func (w *writer) writeBody(f *ir.Func) {
	b := body{w, f, make([]uint32, len(f.Insts)), uint64(len(w.values))}
	id := uint32(b.next)
	for v := range f.All() {
		if b.ids[v] = id; f.Insts[v].Type != ir.Void {
			id++
		}
	}
	w.Enter(blockFunction)
	w.Record(funcBlockCount, uint64(len(f.Blocks)))
	for v := range f.All() {
		b.next = uint64(b.ids[v])
		w.flush(b.describe(&f.Insts[v], f.Args(v)))
	}
	if len(f.Metadata) > 0 {
		b.writeAttachments()
	}
	w.Leave()
}

func (b *body) writeAttachments() {
	b.Enter(blockAttachments)
	place := uint64(0)
	for v := range b.f.All() {
		for _, a := range b.f.Metadata[v] {
			b.Record(mdAttachment, place, b.kindID(a.Kind), b.nodeID(a.Node)-1)
		}
		place++
	}
	b.Leave()
}

func (b *body) absolute(v ir.Value) uint64 {
	switch {
	case v.IsBlock():
		return uint64(v.Block())
	case v.IsConst():
		return b.valueID(v)
	}
	return uint64(b.ids[v])
}

func (b *body) relative(values ...ir.Value) {
	for _, v := range values {
		b.add(b.next - b.absolute(v))
	}
}

func (b *body) fastMath(in *ir.Inst) {
	const fast = 0x1F
	if in.Flags&ir.FastMath == ir.FastMath {
		b.add(fast)
	}
}

// describe adds the operands of an instruction's record, and returns its code.
func (b *body) describe(in *ir.Inst, args []ir.Value) bitstream.Code {
	const statesType = 1 << 15
	switch op := in.Op; {
	case op.IsBinary():
		b.relative(args...)
		b.add(operators[op])
		b.fastMath(in)
		return funcBinary
	case op.IsCast():
		b.relative(args...)
		b.add(b.typeID(in.Type), uint64(op-ir.OpTrunc))
		return funcCast
	case op == ir.OpCall:
		b.add(0, statesType, b.typeID(b.GlobalOf(args[0]).Type))
		b.relative(args...)
		return funcCall
	case op == ir.OpExtractValue:
		b.relative(args[0])
		b.add(b.Bits(args[1]))
		return funcExtractValue
	case op == ir.OpICmp, op == ir.OpFCmp:
		b.relative(args...)
		b.add(uint64(in.Predicate()))
		b.fastMath(in)
		return funcCompare
	case op == ir.OpSelect:
		b.relative(args[1], args[2], args[0])
		return funcSelect
	case op == ir.OpPhi:
		b.add(b.typeID(in.Type))
		for i := 0; i < len(args); i += 2 {
			b.add(signed(int64(b.next-b.absolute(args[i]))), b.absolute(args[i+1]))
		}
		return funcPhi
	case op.IsTerminator():
		return b.describeTerminator(op, args)
	}
	return b.describeMemory(in, args)
}

func (b *body) describeTerminator(op ir.Op, args []ir.Value) bitstream.Code {
	switch op {
	case ir.OpBr:
		b.add(b.absolute(args[0]))
		return funcBr
	case ir.OpCondBr:
		b.add(b.absolute(args[1]), b.absolute(args[2]))
		b.relative(args[0])
		return funcBr
	case ir.OpSwitch:
		b.add(b.typeID(b.f.TypeOf(args[0])))
		b.relative(args[0])
		for _, arg := range args[1:] {
			b.add(b.absolute(arg))
		}
		return funcSwitch
	}
	return funcRet
}

func (b *body) describeMemory(in *ir.Inst, args []ir.Value) bitstream.Code {
	const statesType, allThreads = 1 << 6, 1
	volatile, atomic := flag(in.Flags&ir.Volatile != 0), in.Atomic()
	switch in.Op {
	case ir.OpAlloca:
		b.add(b.typeID(in.ElemType()), b.typeID(ir.I32), b.absolute(args[0]), uint64(in.Align())|statesType)
		return funcAlloca
	case ir.OpGEP:
		b.add(flag(in.Flags&ir.InBounds != 0), b.typeID(in.ElemType()))
		b.relative(args...)
		return funcGEP
	}
	b.relative(args...)
	switch in.Op {
	case ir.OpLoad:
		b.add(b.typeID(in.Type), uint64(in.Align()), volatile)
		return funcLoad
	case ir.OpStore:
		b.add(uint64(in.Align()), volatile)
		return funcStore
	case ir.OpAtomicRMW:
		b.add(uint64(atomic.Op), volatile, uint64(atomic.Ordering), allThreads)
		return funcAtomicRMW
	}
	b.add(volatile, uint64(atomic.Ordering), allThreads, uint64(atomic.Failure), 0)
	return funcCmpXchg
}
