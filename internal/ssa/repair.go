package ssa

// Repairing uses that their definitions no longer dominate, after control flow has changed.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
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

// Repair restores dominance in f, which graph must describe. Where a value is used in a block
// that its own does not dominate, phis carry it there, and it is undef on the paths that miss it.
// Each phi of f must already match its block's edges. Tokens and debug records stay as they are.
func (b *Builder) Repair(f *ir.Func, graph *cfg.Graph) {
	b.Reset(f, graph)
	homes := scratch.Zero(&b.homes, len(f.Insts))
	for block := range ir.Block(len(f.Blocks)) {
		for _, v := range f.Blocks[block].Insts {
			homes[v] = block
		}
	}
	b.uses = b.uses[:0]
	for _, block := range graph.Order() {
		for _, v := range f.Blocks[block].Insts {
			b.findBrokenUses(v, block)
		}
	}
	b.Fix(b.uses, func(def ir.Value) { b.Define(homes[def], def) })
	b.Finish()
}

func (b *Builder) findBrokenUses(v ir.Value, block ir.Block) {
	f := b.f
	for i, arg := range f.Args(v) {
		if !arg.IsLocal() || b.homes[arg] == ir.Entry {
			continue
		}
		use := UseOf(f, v, i, block)
		if home := b.homes[arg]; home != use.Block && !b.graph.Dominates(home, use.Block) &&
			f.Insts[v].Op != ir.OpDebug && f.Insts[arg].Type != ir.Token {
			b.uses = append(b.uses, use)
		}
	}
}
