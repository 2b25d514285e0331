package randprog

// This file passes values through memory, and changes the scratch part of the output.

import (
	"fmt"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// records returns an array of two structs, whose member 1 has type t.
func (g *generator) records(t ir.Type) ir.Type {
	return g.Array(g.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: g.chance(4), Members: []ir.Type{g.anyType(1), t, ir.I8}}), 2)
}

// fromRecords loads member 1 of either record, by its path or by its offset in bytes.
func (g *generator) fromRecords(records ir.Type, pointer ir.Value) ir.Value {
	record := g.Info(records).Elem
	index := g.below(g.Int(max(g.width(g.intType()), 2)), 2)
	if g.chance(2) {
		pointer = g.GEP(records, pointer, g.Zero(ir.I32), index, g.Const(ir.I32, 1))
	} else {
		start := g.BinaryConst(ir.OpMul, g.Resize(ir.OpZExt, index, ir.I64), g.layout.Size(record))
		pointer = g.at(g.GEP(ir.I8, pointer, start), int(g.layout.Offset(record, 1)))
	}
	return g.Load(g.Info(record).Members[1], pointer, g.layout.Align(record).At(g.layout.Offset(record, 1)))
}

func (g *generator) viaStack(t ir.Type) ir.Value {
	records := g.records(t)
	slot := g.Alloca(records, g.layout.Align(records))
	g.Store(slot, g.operand(records), g.layout.Align(records))
	return g.fromRecords(records, slot)
}

// fromTable reads a variable of the module. In address space 0 it may read the stack instead.
func (g *generator) fromTable(t ir.Type) ir.Value {
	const constantSpace = 2
	records, m := g.records(t), g.program.Module
	space, align := pick[ir.AddrSpace](g, choose[ir.AddrSpace](g.Plain, constantSpace, 0), globalSpace, constantSpace), g.layout.Align(records)
	pointer := m.Add(&ir.Global{
		Name: fmt.Sprint("table", len(m.Globals)), Linkage: ir.Internal, Type: records, Init: g.constant(records),
		Constant: space == constantSpace || g.chance(2), Align: align,
	}, space).Addr
	if space == 0 && g.chance(2) {
		slot := g.Alloca(records, align)
		g.Store(slot, g.constant(records), align)
		pointer = g.Select(g.condition(), pointer, slot)
	}
	return g.fromRecords(records, pointer)
}

// scratch returns a place in the first half of the scratch memory.
func (g *generator) scratch(align uint64) ir.Value {
	return g.GEP(ir.I8, output, g.BinaryConst(ir.OpMul, g.below(ir.I64, 64/int(align)), align))
}

func (g *generator) atomic(t ir.Type) ir.Value {
	size := g.layout.StoreSize(t)
	if t < ir.I8 || t > ir.I64 {
		return ir.None
	}
	pointer := g.scratch(size)
	atomic := ir.Atomic{Ordering: pick(g, ir.Monotonic, ir.SeqCst), Scope: ir.ScopeDevice}
	access := func(op ir.Op, t ir.Type, args ...ir.Value) ir.Value {
		return g.Emit(ir.Inst{Op: op, Type: t, Sub: uint8(ir.AlignOf(size)), Aux: atomic.Aux()}, append([]ir.Value{pointer}, args...)...)
	}
	switch g.random.IntN(4) {
	case 0:
		access(ir.OpStore, ir.Void, g.operand(t))
		return access(ir.OpLoad, t)
	case 1:
		expected := pick(g, g.operand(t), g.Load(t, pointer, ir.AlignOf(size)))
		atomic.Failure = ir.Monotonic
		both := access(ir.OpCmpXchg, g.Struct(t, ir.I1), expected, g.operand(t))
		return g.Binary(ir.OpXor, g.Extract(both, 0), g.Cast(ir.OpZExt, g.Extract(both, 1), t))
	}
	for atomic.Op = ir.RMWFAdd; atomic.Op.IsFloat(); {
		atomic.Op = ir.RMWOp(g.random.IntN(len(ir.RMWNames)))
	}
	return access(ir.OpAtomicRMW, t, g.operand(t))
}

// isMaskable reports whether t is a vector whose lanes are standard integers.
func (g *generator) isMaskable(t ir.Type) bool {
	return g.Kind(t) == ir.KindVector && ir.I8 <= g.Scalar(t) && g.Scalar(t) <= ir.I64
}

// masked builds a masked access, of which the pointer is argument i.
func (g *generator) masked(id ir.Intrinsic, t, result ir.Type, i int, args ...ir.Value) ir.Value {
	align := g.layout.StoreSize(g.Scalar(t))
	if args[i] = g.scratch(align); id == ir.MaskedGather || id == ir.MaskedScatter {
		offsets := g.below(g.WithScalar(t, ir.I32), 32)
		args[i] = g.Emit(ir.Inst{Op: ir.OpGEP, Type: g.WithScalar(t, g.TypeOf(output)), Aux: uint32(g.Scalar(t))}, args[i], offsets)
	}
	args[i+1] = g.operand(g.WithScalar(t, ir.I1))
	v := g.Intrinsic(id, result, args...)
	g.Call(v).Attrs = &ir.AttrList{Params: append(make([]ir.Attrs, i), ir.Attrs{Align: ir.AlignOf(align)})}
	return v
}

func (g *generator) maskedLoad(t ir.Type) ir.Value {
	if !g.isMaskable(t) {
		return ir.None
	}
	return g.masked(pick(g, ir.MaskedLoad, ir.MaskedGather, ir.MaskedExpandLoad), t, t, 0, ir.None, ir.None, g.operand(t))
}

// effect changes the scratch memory with an intrinsic.
func (g *generator) effect() {
	if t := g.vectorOf(g.intType()); g.isMaskable(t) {
		g.masked(pick(g, ir.MaskedStore, ir.MaskedScatter, ir.MaskedCompressStore), t, ir.Void, 1, g.operand(t), ir.None, ir.None)
		return
	}
	align, id := pick[uint64](g, 1, 2, 4, 8), g.between(ir.MemCpy, ir.MemSetInline)
	to, from := g.scratch(align), choose(id == ir.MemMove, g.scratch(align), input)
	attrs := []ir.Attrs{{Align: ir.AlignOf(align)}, {Align: ir.AlignOf(align)}}
	if id == ir.MemSet || id == ir.MemSetInline {
		from, attrs = g.operand(ir.I8), attrs[:1]
	}
	length := pick(g, g.below(pick(g, ir.I32, ir.I64), 40), g.Const(ir.I64, align*g.random.Uint64N(48)))
	g.Call(g.Intrinsic(id, ir.Void, to, from, length, g.Bool(false))).Attrs = &ir.AttrList{Params: attrs}
}
