package bitcode

// A worker reads function blocks, one after another, into the same scratch.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

type worker struct {
	decoder
	f            ir.Func
	moduleValues int

	layout    []ir.Value // the instructions in order
	blockEnds []int      // in layout, for each block so far
	blocks    uint64     // how many the function declares
	numbered  []ir.Value // by the number that attachments use; None for a call that is dropped
	start     uint32     // where the operands of the next instruction start
	forwards  []ir.Value // the instructions that have an operand with forwardBit

	bundles      []ir.Bundle // for the next call,
	bundleInputs []ir.Value  // and their inputs
	lastBundles  []ir.Bundle // of the last call that had any, to share

	loc ir.Loc // the last that a record gave
}

// forwardBit marks an operand that holds the number of a value which is not yet defined.
const forwardBit = 1 << 29

func (d *decoder) newWorker() *worker {
	w := &worker{decoder: decoder{tables: d.tables, Cursor: d.Fork()}, moduleValues: len(d.values)}
	w.f.Context = d.Context
	w.metadata.decoder, w.metadata.outer, w.metadata.first = &w.decoder, &d.metadata, uint64(len(d.metadata.entries))

	// Room for the largest body, since growing would touch twice the memory. What is not used is not touched.
	const bytesPerInst, bytesPerCall, maxBytes = 4, 12, 1 << 22
	size := 0
	for _, body := range d.bodies {
		size = max(size, min(body.Bytes(), maxBytes))
	}
	insts := size / bytesPerInst
	w.values = append(make([]slot, 0, len(d.values)+insts), d.values...)
	w.f.Insts, w.f.Operands = make([]ir.Inst, 0, insts), make([]ir.Value, 0, 2*insts)
	w.f.Calls = make([]ir.Call, 0, size/bytesPerCall)
	w.layout, w.numbered = make([]ir.Value, 0, insts), make([]ir.Value, 0, insts)
	return w
}

func (w *worker) readBody(g *ir.Global, block bitstream.Block) *ir.Func {
	llvm.BeginBody(&w.f, g, w.debug)
	w.values = w.values[:w.moduleValues]
	for i, t := range w.Info(g.Type).Members {
		w.values = append(w.values, slot{value: ir.Param(i), typ: t})
	}
	w.metadata.reset()
	w.layout, w.blockEnds, w.numbered, w.forwards = w.layout[:0], w.blockEnds[:0], w.numbered[:0], w.forwards[:0]
	w.blocks, w.start, w.loc = 0, 0, ir.Loc{}

	for code := range w.Records(block) {
		w.readRecord(code)
	}
	w.resolveForwards()
	w.splitBlocks()
	return llvm.FinishBody(&w.f)
}

func (w *worker) readInnerBlock(block bitstream.Block) {
	switch block.ID {
	case blockConstants:
		w.readConstants(block)
	case blockMetadata:
		w.metadata.read(block)
	case blockAttachments:
		w.readAttachments(block)
	}
}

func (w *worker) readAttachments(block bitstream.Block) {
	for range w.Records(block) {
		if w.Left()%2 == 0 {
			w.f.Global.Metadata = w.metadata.takeAttachments(w.f.Global.Metadata)
			continue
		}
		var buffer [4]ir.Attachment
		v := lookup(&w.decoder, w.numbered, w.Take(), "instruction")
		if list := w.metadata.takeAttachments(buffer[:0]); len(list) > 0 && v != ir.None {
			w.f.Attach(v, list...)
		}
	}
}

func (w *worker) resolveForwards() {
	for _, v := range w.forwards {
		args := w.f.Args(v)
		for i, arg := range args {
			if arg.IsLocal() && arg&forwardBit != 0 {
				number := int(arg &^ forwardBit)
				if number >= len(w.values) {
					w.MalformedAt(w.f.Insts[v].Pos, "value %d is not defined", number)
				}
				args[i] = w.values[number].value
			}
		}
	}
}

func (w *worker) splitBlocks() {
	if n := len(w.blockEnds); n == 0 || uint64(n) != w.blocks || w.blockEnds[n-1] != len(w.layout) || len(w.bundles) > 0 {
		w.Malformed("the body of %s does not have the %d blocks that it declares", w.f.Global, w.blocks)
	}
	w.f.Blocks = slices.Grow(w.f.Blocks, len(w.blockEnds))
	start := 0
	for _, end := range w.blockEnds {
		w.f.Blocks = append(w.f.Blocks, ir.BlockData{Insts: w.layout[start:end]})
		start = end
	}
}

// push gives the next instruction one more operand.
func (w *worker) push(v ir.Value) { w.f.Operands = append(w.f.Operands, v) }

// newInst makes an instruction of the operands that have been pushed, and puts it in no block.
func (w *worker) newInst(op ir.Op, sub uint8, flags ir.Flags, t ir.Type, aux uint32) ir.Value {
	end := uint32(len(w.f.Operands))
	in := extend(&w.f.Insts)
	in.Op, in.Sub, in.Flags, in.Type, in.Aux, in.Pos = op, sub, flags, t, aux, w.Pos()
	in.Start, in.Count, w.start = w.start, end-w.start, end
	if w.debug {
		w.f.Locs = append(w.f.Locs, ir.Loc{})
	}
	return ir.Value(len(w.f.Insts) - 1)
}

// emit appends the instruction of the current record, and numbers it and its result.
func (w *worker) emit(op ir.Op, sub uint8, flags ir.Flags, t ir.Type, aux uint32) {
	v := w.newInst(op, sub, flags, t, aux)
	w.layout = append(w.layout, v)
	w.numbered = append(w.numbered, v)
	if t != ir.Void {
		result := extend(&w.values)
		result.value, result.typ, result.depth = v, t, 0
	}
}

// extend appends an item, with any old content, to be filled in place. Append would store its fields
// to the stack and then load them whole, which stalls the processor for a tenth of the reader's time.
func extend[T any](items *[]T) *T {
	n := len(*items)
	if n == cap(*items) {
		*items = append(*items, *new(T))
	}
	*items = (*items)[:n+1]
	return &(*items)[n]
}

// terminate is emit for the last instruction of a block.
func (w *worker) terminate(op ir.Op) {
	w.emit(op, 0, 0, ir.Void, 0)
	w.blockEnds = append(w.blockEnds, len(w.layout))
}

// takeNumber returns the number of a value, which an operand counts back from the next, in 32 bits.
func (w *worker) takeNumber() uint32 { return uint32(len(w.values)) - uint32(w.Take()) }

// pushValue pushes the next operand, whose type follows from others.
func (w *worker) pushValue() { w.pushNumber(w.takeNumber()) }

func (w *worker) pushNumber(number uint32) {
	if uint(number) < uint(len(w.values)) && w.values[number].value != ir.None {
		w.push(w.values[number].value)
		return
	}
	w.pushForward(number)
}

// pushTyped pushes the next operand and returns its type, which the record adds to a forward reference.
func (w *worker) pushTyped() ir.Type { return w.pushTypedNumber(w.takeNumber()) }

func (w *worker) pushTypedNumber(number uint32) ir.Type {
	if uint(number) < uint(len(w.values)) {
		if s := &w.values[number]; s.value != ir.None {
			w.push(s.value)
			return s.typ
		}
	}
	w.pushForward(number)
	return w.takeType()
}

func (w *worker) pushForward(number uint32) {
	if uint(number) < uint(len(w.values)) {
		w.constantAt(uint64(number), w.Pos()) // It is an intrinsic, so this fails.
	}
	if number >= forwardBit {
		w.undefined("value", uint64(number))
	}
	w.push(ir.Value(number) | forwardBit)
	w.noteForward()
}

// noteForward lists the next instruction for resolveForwards.
func (w *worker) noteForward() {
	if next := ir.Value(len(w.f.Insts)); len(w.forwards) == 0 || w.forwards[len(w.forwards)-1] != next {
		w.forwards = append(w.forwards, next)
	}
}

func (w *worker) takeBlock() ir.Block {
	number := w.Take()
	if number >= w.blocks {
		w.undefined("block", number)
	}
	return ir.Block(number)
}

func (w *worker) pushBlock() { w.push(w.takeBlock().Value()) }
