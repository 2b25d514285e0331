package structurize

// Values that a step has bypassed. When two exits of a loop pass one hub, a value that dominated
// only one of them no longer dominates its uses, though every path that is really taken defines it.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A strayUse is an operand that its value does not dominate.
type strayUse struct {
	value   ir.Value
	operand uint32   // in Func.Operands
	block   ir.Block // for a phi, the block that the value comes from
}

func (r *router) carryBypassed() {
	uses := r.findStrayUses()
	slices.SortStableFunc(uses, func(a, b strayUse) int { return cmp.Compare(a.value, b.value) })
	for len(uses) > 0 {
		n := 1
		for n < len(uses) && uses[n].value == uses[0].value {
			n++
		}
		r.carry(uses[:n])
		uses = uses[n:]
	}
}

func (r *router) findStrayUses() (uses []strayUse) {
	f := r.f
	homes := scratch.Zero(&r.homes, len(f.Insts))
	for b := range r.firstHub {
		for _, v := range f.Blocks[b].Insts {
			homes[v] = b
		}
	}
	for b := range r.firstHub {
		for _, user := range f.Blocks[b].Insts {
			in, args := &f.Insts[user], f.Args(user)
			for i, v := range args {
				if !v.IsLocal() || in.Op == ir.OpDebug || f.Insts[v].Type == ir.Token {
					continue
				}
				at := b
				if in.Op == ir.OpPhi {
					at = args[i+1].Block()
				}
				if !r.g.Dominates(homes[v], at) {
					uses = append(uses, strayUse{v, in.Start + uint32(i), at})
				}
			}
		}
	}
	return uses
}

func (r *router) carry(uses []strayUse) {
	v := uses[0].value
	home := r.homes[v]
	r.beginVariable(r.f.Insts[v].Type, func(from, _ ir.Block) (ir.Value, ir.Block) {
		switch {
		case r.g.Dominates(home, from):
			return v, none
		case !r.isHub(from) && !r.before.Dominates(home, from):
			return r.f.Undef(r.kind), none // No path that is really taken leads from there to a use.
		}
		return ir.None, r.lastChange(from, home)
	})
	for i, use := range uses {
		if r.budget < 0 {
			r.spill(uses[i:])
			break
		}
		carried := r.valueAt(r.lastChange(use.block, home))
		r.f.Operands[use.operand] = carried
	}
	r.fillPhis()
}

// lastChange returns the highest dominator of b from which no path leads to b through home.
func (r *router) lastChange(b, home ir.Block) ir.Block {
	for !r.g.Dominates(r.g.Idom(b), home) {
		b = r.g.Idom(b)
		r.budget--
	}
	return b
}

func (r *router) spill(uses []strayUse) {
	v := uses[0].value
	slot := r.newSlot(v)
	r.add(r.homes[v], beforeTerminator, ir.Inst{Op: ir.OpStore, Type: ir.Void}, slot, v)
	for _, use := range uses {
		load := r.add(use.block, afterPhis, ir.Inst{Op: ir.OpLoad, Type: r.f.Insts[v].Type}, slot)
		r.f.Operands[use.operand] = load
	}
}
