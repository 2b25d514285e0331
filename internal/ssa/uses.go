package ssa

// Repairing uses that their definitions no longer dominate, after control flow has changed.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Use is an operand that reads a variable.
type Use struct {
	Def   ir.Value // what the operand holds so far
	Place uint32   // its index in Func.Operands
	Block ir.Block // where it is read, which for a phi is the predecessor
}

// UseOf returns operand i of instruction v, which is in block.
func UseOf(f *ir.Func, v ir.Value, i int, block ir.Block) Use {
	in := &f.Insts[v]
	place := in.Start + uint32(i)
	if in.Op == ir.OpPhi {
		block = f.Operands[place+1].Block()
	}
	return Use{f.Operands[place], place, block}
}

// Fix makes each distinct Def among uses a variable, for which define calls Define, and gives each
// use the value at the end of its block. It sorts uses.
func (b *Builder) Fix(uses []Use, define func(def ir.Value)) {
	slices.SortFunc(uses, func(x, y Use) int { return cmp.Or(cmp.Compare(x.Def, y.Def), cmp.Compare(x.Place, y.Place)) })
	for i, use := range uses {
		if i == 0 || use.Def != uses[i-1].Def {
			b.Begin(b.f.TypeOf(use.Def))
			define(use.Def)
		}
		v := b.AtEnd(use.Block)
		b.f.Operands[use.Place] = v
	}
}
