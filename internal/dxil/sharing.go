package dxil

// Taking vectors apart leaves many constant and repeated computations. Each new instruction is
// folded, or looked up among those that dominate it.

import (
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A computed is an instruction without effects, and its block.
type computed struct {
	v     ir.Value
	block ir.Block
}

// A computations is a hash table, whose length is a power of two.
type computations struct {
	slots []computed
	count int
}

// slot returns where the table has what v computes, or else where that belongs.
func (t *computations) slot(f *ir.Func, v ir.Value) *computed {
	const golden = 0x9E3779B97F4A7C15
	in, args := &f.Insts[v], f.Args(v)
	hash := uint64(in.Op) | uint64(in.Sub)<<8
	for _, arg := range args {
		hash = (hash + uint64(arg)) * golden
	}
	for i := int(hash >> 33); ; i++ {
		slot := &t.slots[i&(len(t.slots)-1)]
		other := &f.Insts[slot.v]
		if slot.v == ir.None || other.Op == in.Op && other.Sub == in.Sub && other.Flags == in.Flags && other.Type == in.Type && slices.Equal(f.Args(slot.v), args) {
			return slot
		}
	}
}

// reserve makes room for n in all.
func (t *computations) reserve(f *ir.Func, n int) {
	if 4*n < 3*len(t.slots) {
		return
	}
	old := t.slots
	t.slots = make([]computed, 2<<bits.Len(uint(n)))
	for _, c := range old {
		if c.v != ir.None {
			*t.slot(f, c.v) = c
		}
	}
}

// place takes each new instruction.
func (l *lowerer) place(v ir.Value) ir.Value {
	in := &l.Insts[v]
	shares, precise := in.Op.IsPure() && in.Op != ir.OpPhi, false
	if shares {
		if simpler := l.simplify(in, l.Args(v)); simpler != ir.None {
			return l.takeBack(v, simpler)
		}
	} else if in.Op == ir.OpCall {
		code, _ := opcodeOf(l.Func, v)
		shares = operations[code].traits&steady != 0
		precise = l.Math == 0 && code >= opFAbs && code <= opDot4 && l.Kind(in.Type) == ir.KindFloat
	}
	if shares {
		l.known.reserve(l.Func, l.known.count+1)
		slot := l.known.slot(l.Func, v)
		switch {
		case slot.v == ir.None:
			l.known.count++
		case (slot.block == l.Block || l.graph.Dominates(slot.block, l.Block)) && (!precise || l.Metadata[slot.v] != nil):
			return l.takeBack(v, slot.v)
		}
		*slot = computed{v, l.Block}
	}
	if precise {
		l.Attach(v, l.preciseMark())
	}
	return l.Place(v)
}

// takeBack frees the room of the latest instruction, which another value stands for.
func (l *lowerer) takeBack(v, other ir.Value) ir.Value {
	if l.Insts[v].Op == ir.OpCall {
		l.Calls = l.Calls[:l.Insts[v].Aux]
	}
	l.Func.Operands, l.Insts = l.Func.Operands[:l.Insts[v].Start], l.Insts[:v]
	return other
}

func (l *lowerer) simplify(in *ir.Inst, args []ir.Value) ir.Value {
	last := args[len(args)-1]
	switch op := in.Op; {
	case op == ir.OpSelect && (args[1] == last || l.IsZero(args[0])):
		return last
	case op == ir.OpSelect && args[0].IsConst():
		return args[1]
	case !last.IsConst() && (op != ir.OpAdd || !args[0].IsConst()), op == ir.OpGEP:
	case !slices.ContainsFunc(args, ir.Value.IsLocal) && (op < ir.OpUDiv || op > ir.OpSRem || !l.IsZero(last)):
		return fold.Folder{Context: l.Context, Floats: true}.Inst(in, args)
	case op == ir.OpAdd && l.IsZero(args[0]):
		return last
	case op >= ir.OpUDiv && op <= ir.OpSRem && l.IsZero(last): // The validator refuses it, and this is what devices give.
		return l.SignedConst(in.Type, -1)
	case l.IsZero(last) && (op == ir.OpAdd || op == ir.OpOr || op == ir.OpShl || op == ir.OpLShr), op == ir.OpMul && l.Bits(last) == 1:
		return args[0]
	}
	return ir.None
}
