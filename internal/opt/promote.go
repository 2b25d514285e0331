package opt

// Scalar replacement, last part: turning each cell into a value. Within a block a load takes what
// was last stored; the loads that come before any store of their block are left to package ssa.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// An event is a cell's value at the end of a block, or a stand-in for its value at the start.
type event struct {
	cell         uint32
	block        ir.Block
	value        ir.Value
	isDefinition bool
}

// rewriteVariables reports whether it has changed anything.
func (w *worker) rewriteVariables() bool {
	s := &w.variables
	canSplit := func(v ir.Value) bool {
		_, ok := w.planTransfer(v)
		return ok
	}
	if s.again = slices.ContainsFunc(s.transfers, canSplit); !s.again && !slices.ContainsFunc(s.all, func(x variable) bool { return x.isPromoted() }) {
		return false
	}
	s.events = s.events[:0]
	w.Rewrite(w.rewriteUse)
	w.connectBlocks()
	w.Resolve()
	w.RepairDebugRecords()
	return true
}

func (w *worker) rewriteUse(b *ir.Builder, v ir.Value) ir.Value {
	in, args := w.Insts[v], w.Args(v)
	if id := w.IntrinsicOf(v); ir.MemCpy <= id && id <= ir.MemSetInline {
		if pieces, ok := w.planTransfer(v); ok {
			w.splitTransfer(b, v, pieces)
			return ir.None
		}
		return v
	}
	switch {
	case w.variableOf(v).isPromoted():
	case in.Op == ir.OpDebug && in.DebugKind() == ir.DebugDeclare && len(args) > 2 && w.variableOf(args[2]).isPromoted():
	case len(args) == 0 || !w.variableOf(args[0]).isPromoted():
		return v
	case in.Op == ir.OpLoad:
		if result := w.read(b, w.placeOf(args[0]), in.Type, v); result != v {
			return result
		}
	case in.Op == ir.OpStore:
		w.write(b, w.placeOf(args[0]), args[1])
	case w.IntrinsicOf(v) == ir.LifetimeStart:
		w.forget(b, w.variableOf(args[0]))
	}
	return ir.None
}

// read returns the value of type t at a place. It may take load, if any, as a stand-in.
func (w *worker) read(b *ir.Builder, at place, t ir.Type, load ir.Value) ir.Value {
	if info := w.Info(t); info.IsAggregate() {
		whole := w.Poison(t)
		for i := range int(info.NumParts()) {
			whole = b.Insert(whole, w.read(b, at.plus(w.layout.Offset(t, i)), info.Part(uint64(i)), ir.None), i)
		}
		return whole
	}
	c := &w.cellsFrom(at)[0]
	if c.t == t {
		w.variables.again = w.variables.again || w.Kind(t) == ir.KindPointer
		return w.valueOf(b, c, load)
	}
	return w.extract(b, w.valueOf(b, c, ir.None), t, uint64(at.offset-c.offset))
}

func (w *worker) valueOf(b *ir.Builder, c *cell, standIn ir.Value) ir.Value {
	if s := &w.variables; c.block != b.Block.Value() {
		if standIn == ir.None {
			standIn = w.NewInst(ir.Inst{Type: c.t})
		}
		c.block, c.value, c.definition = b.Block.Value(), standIn, -1
		s.events = append(s.events, event{c.index, b.Block, standIn, false})
	}
	return c.value
}

func (w *worker) write(b *ir.Builder, at place, v ir.Value) {
	t := w.TypeOf(v)
	if info := w.Info(t); info.IsAggregate() {
		for i := range int(info.NumParts()) {
			w.write(b, at.plus(w.layout.Offset(t, i)), b.Extract(v, i))
		}
		return
	}
	c := &w.cellsFrom(at)[0]
	if c.t == t || w.layout.StoreSize(t) == uint64(c.size) {
		v = b.Cast(ir.OpBitCast, v, c.t)
	} else {
		v = w.insert(b, w.valueOf(b, c, ir.None), v, uint64(at.offset-c.offset))
	}
	w.define(b, c, v)
	for _, declare := range w.variables.all[at.variable].declares {
		if record := w.describe(declare, c, v); record != ir.None {
			b.Place(record)
		}
	}
}

func (w *worker) define(b *ir.Builder, c *cell, v ir.Value) {
	s := &w.variables
	if c.block != b.Block.Value() || c.definition < 0 {
		c.block, c.definition = b.Block.Value(), len(s.events)
		s.events = append(s.events, event{cell: c.index, block: b.Block, isDefinition: true})
	}
	c.value, s.events[c.definition].value = v, v
}

// forget makes a variable undefined, so that no phi carries its old value around a loop.
func (w *worker) forget(b *ir.Builder, x *variable) {
	if len(x.cells) <= maxPieces {
		for i := range x.cells {
			w.define(b, &x.cells[i], w.Undef(x.cells[i].t))
		}
	}
}

// connectBlocks replaces each stand-in with the value that reaches its block.
func (w *worker) connectBlocks() {
	s := &w.variables
	s.byCell.Reset(len(s.cells))
	for _, e := range s.events {
		s.byCell.Count(e.cell)
	}
	s.byCell.Allot()
	for _, e := range s.events {
		s.byCell.Add(e.cell, e)
	}
	w.ssa.Reset(w.Func, &w.graph)
	for i := range s.cells {
		w.connectCell(&s.cells[i], s.byCell.Of(uint32(i)))
	}
	w.ssa.Describe = nil
	w.ssa.Finish()
}

func (w *worker) connectCell(c *cell, events []event) {
	w.ssa.Begin(c.t)
	if w.ssa.Describe = nil; len(w.variables.all[c.variable].declares) > 0 {
		w.ssa.Describe = func(phi ir.Value) ir.Value { return w.describe(w.variables.all[c.variable].declares[0], c, phi) }
	}
	for _, e := range events {
		if e.isDefinition {
			w.ssa.Define(e.block, e.value)
		}
	}
	for _, e := range events {
		if !e.isDefinition {
			w.Replace(e.value, w.ssa.AtStart(e.block))
		}
	}
}

// The operations of a DIExpression, from DWARF and LLVM.
const (
	dwarfConstU   = 0x10
	dwarfSwap     = 0x16
	dwarfXDeref   = 0x18
	dwarfFragment = 0x1000
)

// describe returns a record, in no block, which says that a cell of a declared variable holds v.
// It is None if the declaration's expression does more than name the address space.
func (w *worker) describe(declare ir.Value, c *cell, v ir.Value) ir.Value {
	name, expression := w.Args(declare)[0], w.Args(declare)[1]
	ops := w.Node(expression.MD()).Ops
	if len(ops) != 0 && (len(ops) != 4 || ops[0] != dwarfConstU || ops[2] != dwarfSwap || ops[3] != dwarfXDeref) {
		return ir.None
	}
	x := &w.variables.all[c.variable]
	if c.offset != 0 || w.layout.Size(c.t) < uint64(x.size) {
		fragment := []uint64{dwarfFragment, 8 * uint64(c.offset), 8 * uint64(c.size)}
		expression = w.AddNode(&ir.Node{Kind: ir.DIExpression, Ops: fragment}).Value()
	} else if len(ops) != 0 {
		expression = w.AddNode(&ir.Node{Kind: ir.DIExpression}).Value()
	}
	record := w.NewInst(ir.Inst{Op: ir.OpDebug, Sub: uint8(ir.DebugValue), Type: ir.Void, Pos: w.Insts[declare].Pos}, name, expression, v)
	if w.Locs != nil {
		w.Locs[record] = w.Locs[declare]
	}
	return record
}
