// Package ssa places the phis that turn a variable with many definitions into values.
//
// A phi can be needed only in the iterated dominance frontier of the definitions (Cytron and
// others). It is made only when a use asks for it, so none is dead, and a use finds the nearest
// definition by binary search. A variable thus costs time by its own size, not by the function's.
package ssa

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A Builder works on one function, and on one variable at a time: Reset; then for each variable
// Begin, every Define, and any AtStart and AtEnd; and last Finish. A worker reuses it.
type Builder struct {
	// Describe, if set, gives a debug record for each new phi, or None. Finish places it.
	Describe func(phi ir.Value) ir.Value

	f     *ir.Func
	graph *cfg.Graph

	frontiers frontiers
	states    []state // by Block
	added     []placed

	variable   uint32 // counts the calls of Begin
	t          ir.Type
	defs       []ir.Block
	joins      joins
	incomplete []placed // phis that have no operands yet
	operands   []ir.Value
}

// A state is what a block means to the current variable.
type state struct {
	variable uint32 // the other fields are stale unless this is Builder.variable
	def, phi ir.Value
	join     bool // different definitions may meet here
}

// A placed instruction is one that Finish will put at the start of a block.
type placed struct {
	v     ir.Value
	block ir.Block
}

// Reset turns to f. The graph must describe f as it is, and no edge may change until Finish.
func (b *Builder) Reset(f *ir.Func, graph *cfg.Graph) {
	b.f, b.graph, b.frontiers.known, b.added, b.variable = f, graph, false, b.added[:0], 0
	scratch.Zero(&b.states, len(f.Blocks))
}

// Begin turns to a new variable of type t. It is undef wherever no definition reaches.
func (b *Builder) Begin(t ir.Type) {
	b.variable++
	b.t, b.defs, b.joins.known = t, b.defs[:0], false
}

// Define says that the variable holds v at the end of block. A later call overrides an earlier one.
func (b *Builder) Define(block ir.Block, v ir.Value) {
	s := b.state(block)
	if s.def == ir.None && b.graph.Reachable(block) {
		b.defs = append(b.defs, block)
	}
	s.def = v
}

// AtStart returns the value that the variable has when block is entered.
func (b *Builder) AtStart(block ir.Block) ir.Value {
	v := b.atStart(block)
	for len(b.incomplete) > 0 {
		phi := scratch.Pop(&b.incomplete)
		b.operands = b.operands[:0]
		for _, pred := range b.graph.Preds(phi.block) {
			incoming := b.state(pred).def
			if incoming == ir.None {
				incoming = b.atStart(pred)
			}
			b.operands = append(b.operands, incoming, pred.Value())
		}
		b.f.SetArgs(phi.v, b.operands...)
	}
	return v
}

// AtEnd returns the value that the variable has when block is left.
func (b *Builder) AtEnd(block ir.Block) ir.Value {
	if def := b.state(block).def; def != ir.None {
		return def
	}
	return b.AtStart(block)
}

// Finish puts the new phis into their blocks, after those that are there.
func (b *Builder) Finish() {
	f := b.f
	slices.SortFunc(b.added, func(x, y placed) int { // OpDebug sorts after OpPhi.
		return cmp.Or(cmp.Compare(x.block, y.block), cmp.Compare(f.Insts[x.v].Op, f.Insts[y.v].Op), cmp.Compare(x.v, y.v))
	})
	for rest := b.added; len(rest) > 0; {
		block, list := rest[0].block, b.operands[:0]
		for ; len(rest) > 0 && rest[0].block == block; rest = rest[1:] {
			list = append(list, rest[0].v)
		}
		f.Blocks[block].Insts = slices.Insert(f.Blocks[block].Insts, len(f.Phis(block)), list...)
		b.operands = list
	}
	b.added = b.added[:0]
}

func (b *Builder) state(block ir.Block) *state {
	s := &b.states[block]
	if s.variable != b.variable {
		*s = state{variable: b.variable}
	}
	return s
}

func (b *Builder) atStart(block ir.Block) ir.Value {
	switch {
	case len(b.defs) == 0 || block == ir.Entry || !b.graph.Reachable(block):
		return b.f.Undef(b.t)
	case len(b.defs) == 1 && b.isAbove(b.defs[0], block):
		return b.state(b.defs[0]).def
	}
	b.findJoins(block)
	if b.state(block).join {
		return b.phi(block)
	}
	switch nearest := b.nearestMark(b.graph.Idom(block)); {
	case nearest == noBlock:
		return b.f.Undef(b.t)
	case b.state(nearest).def != ir.None:
		return b.state(nearest).def
	default:
		return b.phi(nearest)
	}
}

// isAbove reports whether x strictly dominates y.
func (b *Builder) isAbove(x, y ir.Block) bool { return x != y && b.graph.Dominates(x, y) }

func (b *Builder) phi(block ir.Block) ir.Value {
	s := b.state(block)
	if s.phi != ir.None {
		return s.phi
	}
	s.phi = b.f.NewInst(ir.Inst{Op: ir.OpPhi, Type: b.t, Pos: b.f.Insts[b.f.Blocks[block].Insts[0]].Pos})
	b.incomplete, b.added = append(b.incomplete, placed{s.phi, block}), append(b.added, placed{s.phi, block})
	if b.Describe != nil {
		if record := b.Describe(s.phi); record != ir.None {
			b.added = append(b.added, placed{record, block})
		}
	}
	return s.phi
}
