// SPIR-V's policy: SPV_KHR_maximal_reconvergence.

package interp

import "github.com/spirea-gpu/spirea/internal/ir"

// A Construct is what the merge instruction of a block says. No branch leads to ir.Entry, so it stands for none.
type Construct struct {
	Merge    ir.Block // of a selection or a loop
	Continue ir.Block // of a loop
}

// Structured is the Policy of SPIR-V with maximal reconvergence. Lanes that part at a branch meet again only at the
// merge block or the continue target of a construct that they entered together. Tokens mean nothing.
type Structured struct {
	// Construct returns the construct that a block heads, or the zero one.
	Construct func(f *ir.Func, b ir.Block) Construct

	// JoinCases keeps lanes together that a switch sends to one block, as drivers do. The extension only promises that
	// for lanes with the same selector.
	JoinCases bool
}

// UsesTokens reports false.
func (Structured) UsesTokens() bool { return false }

// A place has one level of words for the function and one for each construct that the lane is in.
const (
	levelHeader = iota
	levelWay    // in a selection, the way taken; in a loop, twice the iteration, plus one from the continue target on
	levelBlocks // counts the blocks passed at this level
	levelSize
)

// Flow follows the constructs that lanes enter and leave.
func (s Structured) Flow(f *ir.Func) Flow {
	constructs := make([]Construct, len(f.Blocks))
	for b := range constructs {
		constructs[b] = s.Construct(f, ir.Block(b))
	}
	return func(place Place, e Edge) Place {
		if len(place) == 0 {
			place = append(place, 0, 0, 0)
		}
		if c := constructs[e.From]; c.Merge != ir.Entry && c.Continue == ir.Entry {
			way := e.Condition
			if s.JoinCases {
				way = uint64(e.To)
			}
			place = append(place, uint64(e.From), way, 0)
		}
		place, repeats := unwind(place, constructs, e.To)
		place[len(place)-levelSize+levelBlocks]++
		if constructs[e.To].Continue != ir.Entry && !repeats {
			place = append(place, uint64(e.To), 0, 0)
		}
		return place
	}
}

// unwind leaves the constructs that a branch to a block ends, and reports whether it starts another iteration.
func unwind(place Place, constructs []Construct, to ir.Block) (after Place, repeats bool) {
	for start := len(place) - levelSize; start > 0; start -= levelSize {
		level := place[start : start+levelSize]
		header := ir.Block(level[levelHeader])
		switch to {
		case header:
			level[levelWay], level[levelBlocks] = (level[levelWay]|1)+1, 0
			return place[:start+levelSize], true
		case constructs[header].Continue:
			level[levelWay], level[levelBlocks] = level[levelWay]|1, 0
			return place[:start+levelSize], false
		case constructs[header].Merge:
			return place[:start], false
		}
	}
	return place, false
}
