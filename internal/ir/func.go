package ir

import (
	"iter"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// An Inst is an instruction, and the value that it gives. It holds no pointer, so the garbage
// collector never scans a function's instructions.
type Inst struct {
	Op    Op
	Sub   uint8 // see Align, Predicate and DebugKind
	Flags Flags
	Type  Type   // Void if it gives no value
	Aux   uint32 // see ElemType, Atomic and Func.Call
	Pos   diag.Pos

	// The operands are Func.Operands[Start:Start+Count]. Only readers set these directly.
	Start, Count uint32
}

// Align returns the alignment of a memory instruction.
func (in *Inst) Align() Align { return Align(in.Sub) }

// Predicate returns the predicate of a comparison.
func (in *Inst) Predicate() Predicate { return Predicate(in.Sub) }

// DebugKind returns the kind of a debug record.
func (in *Inst) DebugKind() DebugKind { return DebugKind(in.Sub) }

// ElemType returns the type that an alloca allocates, or that a GEP's first index steps over.
func (in *Inst) ElemType() Type { return Type(in.Aux) }

// Atomic returns the synchronization of a load, store, atomicrmw, cmpxchg or fence.
func (in *Inst) Atomic() Atomic {
	return Atomic{Ordering(in.Aux), Ordering(in.Aux >> 8), Scope(in.Aux >> 16), RMWOp(in.Aux >> 24)}
}

// BlockData is a basic block: its phis, then other instructions, then one terminator.
type BlockData struct {
	// Insts may share an array with other blocks, so its capacity must end where it does.
	Insts []Value
}

// A Loc is a place in the source that the IR was made from.
type Loc struct {
	Line, Column uint32
	Scope        MD // NoMD if the instruction has no location
	InlinedAt    MD // a DILocation, or NoMD
}

// A Func is the body of a function.
//
// Insts is a pool: an instruction is part of the function only while a block lists it. No uses are
// recorded; see Replace. Adding an instruction moves the pool, so hold no *Inst across that, and
// expect no write to an older slice of operands to last.
type Func struct {
	*Context
	Global *Global

	Insts    []Inst // by Value: one unused, then the parameters, then the rest in any order
	Operands []Value
	Blocks   []BlockData // by Block, in the order of layout
	Calls    []Call      // by the Aux of a call

	Locs     []Loc                 // by Value; nil unless debug information was asked for
	Metadata map[Value]Attachments // of the few instructions that have any

	forward []Value // by Value: the replacements that Resolve has yet to apply
}

// Define gives g a body that has its parameters and no blocks yet.
func (c *Context) Define(g *Global) *Func {
	g.Body = &Func{Context: c, Global: g, Insts: c.AppendParams(nil, g)}
	return g.Body
}

// AppendParams appends what every Func.Insts starts with.
func (c *Context) AppendParams(insts []Inst, g *Global) []Inst {
	insts = append(insts, Inst{})
	for _, t := range c.Info(g.Type).Members {
		insts = append(insts, Inst{Op: OpParam, Type: t, Pos: g.Pos})
	}
	return insts
}

// Param returns parameter i of any function.
func Param(i int) Value { return Value(i + 1) }

// NumParams returns the number of f's parameters.
func (f *Func) NumParams() int { return len(f.Info(f.Global.Type).Members) }

// Args returns the operands of instruction v, which may be changed in place.
func (f *Func) Args(v Value) []Value {
	in := &f.Insts[v]
	return f.Operands[in.Start : in.Start+in.Count : in.Start+in.Count]
}

// SetArgs gives v other operands.
func (f *Func) SetArgs(v Value, args ...Value) {
	in := &f.Insts[v]
	if len(args) > int(in.Count) {
		in.Start = uint32(len(f.Operands))
		f.Operands = append(f.Operands, args...)
	} else {
		copy(f.Operands[in.Start:], args)
	}
	in.Count = uint32(len(args))
}

// TypeOf returns the type of any operand.
func (f *Func) TypeOf(v Value) Type {
	if v < tagConst {
		return f.Insts[v].Type
	}
	return f.typeOfNonLocal(v)
}

func (f *Func) typeOfNonLocal(v Value) Type {
	switch {
	case v.IsConst():
		return f.ConstType(v)
	case v.IsBlock():
		return Label
	}
	return Metadata
}

// OpOf returns the operation that gives v, or OpInvalid if v is not local.
func (f *Func) OpOf(v Value) Op {
	if v < tagConst {
		return f.Insts[v].Op
	}
	return OpInvalid
}

// NewInst adds an instruction to the pool, and to no block.
func (f *Func) NewInst(in Inst, args ...Value) Value {
	in.Start, in.Count = uint32(len(f.Operands)), uint32(len(args))
	f.Operands = append(f.Operands, args...)
	f.Insts = append(f.Insts, in)
	if f.Locs != nil {
		f.Locs = append(f.Locs, Loc{})
	}
	return Value(len(f.Insts) - 1)
}

// NewBlock adds an empty block at the end of the layout.
func (f *Func) NewBlock() Block {
	f.Blocks = append(f.Blocks, BlockData{})
	return Block(len(f.Blocks) - 1)
}

// Terminator returns the last instruction of b.
func (f *Func) Terminator(b Block) Value {
	insts := f.Blocks[b].Insts
	return insts[len(insts)-1]
}

// Phis returns the phis at the start of b.
func (f *Func) Phis(b Block) []Value {
	insts := f.Blocks[b].Insts
	n := 0
	for n < len(insts) && f.Insts[insts[n]].Op == OpPhi {
		n++
	}
	return insts[:n]
}

// Succs yields the target of each edge that leaves b, so a block may repeat.
func (f *Func) Succs(b Block) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, arg := range f.Args(f.Terminator(b)) {
			if arg.IsBlock() && !yield(arg.Block()) {
				return
			}
		}
	}
}

// All yields the instructions of every block, in the order of layout.
func (f *Func) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, block := range f.Blocks {
			for _, v := range block.Insts {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Attach gives instruction v metadata.
func (f *Func) Attach(v Value, attachments ...Attachment) {
	if len(attachments) == 0 {
		return
	}
	if f.Metadata == nil {
		f.Metadata = map[Value]Attachments{}
	}
	f.Metadata[v] = append(f.Metadata[v], attachments...)
}
