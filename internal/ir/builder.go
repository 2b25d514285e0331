package ir

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// A Builder appends instructions to the end of a block. It folds nothing, except that a conversion
// to the type that a value already has gives the value.
type Builder struct {
	*Func
	Block Block
	Pos   diag.Pos // given to each new instruction
	Loc   Loc      // likewise
	Math  Flags    // the fast-math flags of each new operation on floats

	// Intercept, if set, takes each new instruction before it is in a block. It places and returns
	// that instruction, or returns a value to stand for it.
	Intercept func(v Value) Value
}

// Builder returns a builder at the end of b.
func (f *Func) Builder(b Block) *Builder { return &Builder{Func: f, Block: b, Pos: f.Global.Pos} }

// From makes new instructions take their position from v, and clears Math.
func (b *Builder) From(v Value) {
	b.Pos, b.Math = b.Insts[v].Pos, 0
	if b.Locs != nil {
		b.Loc = b.Locs[v]
	}
}

// Place appends an instruction that is in no block.
func (b *Builder) Place(v Value) Value {
	block := &b.Blocks[b.Block]
	block.Insts = append(block.Insts, v)
	return v
}

// Emit appends a new instruction.
func (b *Builder) Emit(in Inst, args ...Value) Value {
	in.Pos = b.Pos
	v := b.NewInst(in, args...)
	if b.Locs != nil {
		b.Locs[v] = b.Loc
	}
	if b.Intercept != nil {
		return b.Intercept(v)
	}
	return b.Place(v)
}

// Copy appends a copy of instruction v of function from, with other operands. It keeps the call
// record and the metadata, and takes its position from the builder.
func (b *Builder) Copy(from *Func, v Value, args ...Value) Value {
	in := from.Insts[v]
	if in.Op.IsCall() {
		in.Aux = b.AddCall(*from.Call(v))
	}
	copied := b.Emit(in, args...)
	b.Attach(copied, from.Metadata[v]...)
	return copied
}

func (b *Builder) mathFor(t Type) Flags {
	if b.Math == 0 || b.ScalarInfo(t).Kind != KindFloat {
		return 0
	}
	return b.Math
}

// Binary appends arithmetic on two values of one type.
func (b *Builder) Binary(op Op, x, y Value) Value {
	t := b.TypeOf(x)
	return b.Emit(Inst{Op: op, Type: t, Flags: b.mathFor(t)}, x, y)
}

// BinaryConst is Binary with a constant on the right.
func (b *Builder) BinaryConst(op Op, x Value, bits uint64) Value {
	return b.Binary(op, x, b.Const(b.TypeOf(x), bits))
}

// Not appends the complement of an integer or a boolean.
func (b *Builder) Not(x Value) Value { return b.Binary(OpXor, x, b.SignedConst(b.TypeOf(x), -1)) }

// FNeg appends the negation of a float.
func (b *Builder) FNeg(x Value) Value {
	return b.Emit(Inst{Op: OpFNeg, Type: b.TypeOf(x), Flags: b.Math}, x)
}

// Freeze appends a freeze.
func (b *Builder) Freeze(x Value) Value { return b.Emit(Inst{Op: OpFreeze, Type: b.TypeOf(x)}, x) }

// Cast appends a conversion.
func (b *Builder) Cast(op Op, x Value, to Type) Value {
	if b.TypeOf(x) == to {
		return x
	}
	return b.Emit(Inst{Op: op, Type: to}, x)
}

// Resize truncates an integer, or widens it with extend, which is OpZExt or OpSExt.
func (b *Builder) Resize(extend Op, x Value, to Type) Value {
	if b.ScalarInfo(to).Bits < b.ScalarInfo(b.TypeOf(x)).Bits {
		return b.Cast(OpTrunc, x, to)
	}
	return b.Cast(extend, x, to)
}

// Compare appends an icmp or an fcmp, as the predicate says.
func (b *Builder) Compare(p Predicate, x, y Value) Value {
	in := Inst{Op: OpICmp, Sub: uint8(p), Type: b.WithScalar(b.TypeOf(x), I1)}
	if p <= FTrue {
		in.Op, in.Flags = OpFCmp, b.Math
	}
	return b.Emit(in, x, y)
}

// CompareConst is Compare with a constant on the right.
func (b *Builder) CompareConst(p Predicate, x Value, bits uint64) Value {
	return b.Compare(p, x, b.Const(b.TypeOf(x), bits))
}

// Select appends a select.
func (b *Builder) Select(condition, x, y Value) Value {
	return b.Emit(Inst{Op: OpSelect, Type: b.TypeOf(x)}, condition, x, y)
}

// Phi appends a phi with these pairs of value and block; AddIncoming adds more.
func (b *Builder) Phi(t Type, incoming ...Value) Value {
	return b.Emit(Inst{Op: OpPhi, Type: t}, incoming...)
}

// Extract appends the reading of part i of a vector, array or struct.
func (b *Builder) Extract(whole Value, i int) Value {
	info, op := b.Info(b.TypeOf(whole)), OpExtractValue
	if info.Kind == KindVector {
		op = OpExtractElement
	}
	return b.Emit(Inst{Op: op, Type: info.Part(uint64(i))}, whole, b.Const(I32, uint64(i)))
}

// Insert appends the replacement of part i of a vector, array or struct.
func (b *Builder) Insert(whole, part Value, i int) Value {
	t, op := b.TypeOf(whole), OpInsertValue
	if b.Kind(t) == KindVector {
		op = OpInsertElement
	}
	return b.Emit(Inst{Op: op, Type: t}, whole, part, b.Const(I32, uint64(i)))
}

// Compose appends the making of a vector, array or struct from all its parts.
func (b *Builder) Compose(t Type, parts ...Value) Value {
	if !slices.ContainsFunc(parts, Value.IsLocal) {
		return b.Aggregate(t, parts)
	}
	whole := b.Poison(t)
	for i, part := range parts {
		whole = b.Insert(whole, part, i)
	}
	return whole
}

// Shuffle appends a shufflevector. A negative lane is poison.
func (b *Builder) Shuffle(x, y Value, lanes ...int) Value {
	mask := make([]Value, len(lanes))
	for i, lane := range lanes {
		if mask[i] = b.Poison(I32); lane >= 0 {
			mask[i] = b.Const(I32, uint64(lane))
		}
	}
	t := b.Vector(b.Scalar(b.TypeOf(x)), len(lanes))
	return b.Emit(Inst{Op: OpShuffleVector, Type: t}, x, y, b.Aggregate(b.Vector(I32, len(lanes)), mask))
}

// Broadcast appends what fills a vector with as many lanes as shape has with x. If x is already a
// vector, or shape is not one, it gives x.
func (b *Builder) Broadcast(x Value, shape Type) Value {
	if b.Kind(shape) != KindVector || b.Kind(b.TypeOf(x)) == KindVector {
		return x
	}
	t := b.WithScalar(shape, b.TypeOf(x))
	if x.IsConst() {
		return b.Splat(t, x)
	}
	return b.Shuffle(b.Insert(b.Poison(t), x, 0), b.Poison(t), make([]int, b.Lanes(t))...)
}

// GEP appends a getelementptr of a scalar pointer that claims nothing about bounds.
func (b *Builder) GEP(elem Type, pointer Value, indices ...Value) Value {
	var buffer [8]Value
	args := append(append(buffer[:0], pointer), indices...)
	return b.Emit(Inst{Op: OpGEP, Type: b.TypeOf(pointer), Aux: uint32(elem)}, args...)
}

// Alloca adds a variable at the start of the entry block, wherever the builder is.
func (b *Builder) Alloca(t Type, align Align) Value {
	v := b.NewInst(Inst{Op: OpAlloca, Type: Ptr, Sub: uint8(align), Aux: uint32(t), Pos: b.Pos}, b.Const(I32, 1))
	b.Blocks[Entry].Insts = slices.Insert(b.Blocks[Entry].Insts, 0, v)
	return v
}

// Load appends a plain load.
func (b *Builder) Load(t Type, pointer Value, align Align) Value {
	return b.Emit(Inst{Op: OpLoad, Type: t, Sub: uint8(align)}, pointer)
}

// Store appends a plain store.
func (b *Builder) Store(pointer, value Value, align Align) Value {
	return b.Emit(Inst{Op: OpStore, Type: Void, Sub: uint8(align)}, pointer, value)
}

// Intrinsic appends a call of an intrinsic that gives a value of type t.
func (b *Builder) Intrinsic(id Intrinsic, t Type, args ...Value) Value {
	return b.Emit(Inst{Op: OpIntrinsic, Type: t, Flags: b.mathFor(t), Aux: b.AddCall(Call{Intrinsic: id})}, args...)
}

// CallFunc appends a direct call.
func (b *Builder) CallFunc(callee *Global, args ...Value) Value {
	aux := b.AddCall(Call{Conv: callee.Conv, Type: callee.Type})
	in := Inst{Op: OpCall, Type: b.Info(callee.Type).Elem, Aux: aux}
	return b.Emit(in, append([]Value{callee.Addr}, args...)...)
}

// Br appends a jump.
func (b *Builder) Br(to Block) Value { return b.Emit(Inst{Op: OpBr, Type: Void}, to.Value()) }

// CondBr appends a conditional branch.
func (b *Builder) CondBr(condition Value, then, otherwise Block) Value {
	return b.Emit(Inst{Op: OpCondBr, Type: Void}, condition, then.Value(), otherwise.Value())
}

// Ret appends a return of one value or of none.
func (b *Builder) Ret(result ...Value) Value { return b.Emit(Inst{Op: OpRet, Type: Void}, result...) }
