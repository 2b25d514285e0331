package structurize

// Hubs. A step leads edges through new blocks, its hubs, and labels each edge that enters one with
// the block that it was bound for. A hub's selector is that label, as a value to branch on.

import (
	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A router changes edges, one step at a time, and then mends the values that crossed them.
type router struct {
	f         *ir.Func
	g, before *cfg.Graph // the graph; and while a step ends, the graph at its start

	firstHub  ir.Block
	labels    []label
	selectors []selector
	arrivals  []arrival // by Block
	detours   []arrival // by the Block that an edge was bound for

	hubsAreHeaders bool // so that an edge to a hub may lead backwards

	carrier
}

type edge struct{ from, to ir.Block }

type label struct {
	edge
	bound ir.Block
}

// A selector stands for the label with which a hub was reached, until the step ends.
type selector struct {
	hub   ir.Block
	value ir.Value
}

// An arrival is a fact about the edges of one block, which is from-1.
type arrival struct{ from, block ir.Block }

func (r *router) beginStep() {
	r.firstHub = ir.Block(len(r.f.Blocks))
	r.labels, r.selectors = r.labels[:0], r.selectors[:0]
	r.arrivals, r.hubsAreHeaders = r.arrivals[:0], false
	byBlock(r.f, &r.detours)
}

func (r *router) isHub(b ir.Block) bool { return b >= r.firstHub }

// at returns a builder at the end of a block that has no terminator.
func (r *router) at(b ir.Block) *ir.Builder { return r.f.Builder(b) }

func (r *router) label(from, to, bound ir.Block) {
	if r.isHub(to) {
		r.labels = append(r.labels, label{edge{from, to}, bound})
	}
}

func (r *router) labelValue(bound ir.Block) ir.Value { return r.f.Const(ir.I32, uint64(bound)) }

func (r *router) selector(hub ir.Block) ir.Value {
	v := r.f.NewInst(ir.Inst{Op: ir.OpPhi, Type: ir.I32})
	r.selectors = append(r.selectors, selector{hub, v})
	return v
}

// reroute leads each edge of b to the block that via gives for its target. Where two that were
// bound for different blocks would meet, the later takes a hub of its own, to keep its label.
func (r *router) reroute(b ir.Block, via func(target ir.Block) ir.Block) {
	f := r.f
	terminator := f.Terminator(b)
	for i := range f.Args(terminator) {
		arg := f.Args(terminator)[i]
		if !arg.IsBlock() {
			continue
		}
		bound := arg.Block()
		if r.detours[bound].from != b+1 {
			r.detours[bound] = arrival{b + 1, r.enter(b, via(bound), bound)}
		}
		f.Args(terminator)[i] = r.detours[bound].block.Value()
	}
}

func (r *router) enter(from, to, bound ir.Block) ir.Block {
	if !r.isHub(to) {
		return to
	}
	if seen := &scratch.Extend(&r.arrivals, len(r.f.Blocks))[to]; seen.from != from+1 {
		seen.from = from + 1
		r.label(from, to, bound)
		return to
	}
	own := r.f.NewBlock()
	r.at(own).Br(to)
	r.label(own, to, bound)
	return own
}

// dispatch ends a hub with a branch to the hop of its label, or else to otherwise.
func (r *router) dispatch(hub ir.Block, bounds []ir.Block, hop func(ir.Block) ir.Block, otherwise ir.Block) {
	if otherwise == none {
		last := len(bounds) - 1
		bounds, otherwise = bounds[:last], hop(bounds[last])
	}
	switch b := r.at(hub); len(bounds) {
	case 0:
		b.Br(otherwise)
	case 1:
		b.CondBr(b.Compare(ir.EQ, r.selector(hub), r.labelValue(bounds[0])), hop(bounds[0]), otherwise)
	default:
		args := []ir.Value{r.selector(hub), otherwise.Value()}
		for _, bound := range bounds {
			args = append(args, r.labelValue(bound), hop(bound).Value())
		}
		b.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, args...)
	}
}

// endStep makes the function valid again. If the step may have added paths around the definition
// of a value, bypasses is set, and the step must have asked the graph for its dominators.
func (r *router) endStep(bypasses bool) {
	if int(r.firstHub) == len(r.f.Blocks) {
		return
	}
	r.g, r.before = r.before, r.g
	r.g.Reset(r.f)
	r.beginCarrying()
	r.carrySelectors()
	if bypasses {
		r.carryBypassed()
	}
	r.carryPhis()
	r.endCarrying()
}
