package structurize

// Carrying values through hubs. Selectors, the inputs of phis, and values whose definition no longer
// dominates a use are all found by one walk back from the use, which places phis where paths meet.
// Some graphs need a quadratic number of those, so past a budget values go through allocas.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A source says what a variable holds on an edge: a value, or else what it holds at the start of a block.
type source func(from, to ir.Block) (ir.Value, ir.Block)

// A place is where in a block an instruction is added.
type place uint8

const (
	amongPhis place = iota
	afterPhis
	beforeTerminator
)

type addition struct {
	block ir.Block
	place place
	value ir.Value
}

type carrier struct {
	variable uint32 // counts the variables, so that one table serves them all
	kind     ir.Type
	source   source
	atStart  []held // by Block
	given    []held // by Block: what it gives to the current phi

	budget    int
	unfilled  []addition
	phis      []ir.Value // that may turn out to have one input
	additions []addition
	operands  []ir.Value
	homes     []ir.Block // by Value
}

type held struct {
	variable uint32
	value    ir.Value
}

func (r *router) beginCarrying() {
	const stepsPerInstruction, leastSteps = 8, 4096
	r.budget = stepsPerInstruction*len(r.f.Insts) + leastSteps
	r.variable, r.phis, r.additions = 0, r.phis[:0], r.additions[:0]
	byBlock(r.f, &r.atStart)
	byBlock(r.f, &r.given)
}

func (r *router) beginVariable(t ir.Type, from source) {
	r.variable++
	r.kind, r.source = t, from
}

// valueAt returns the current variable at the start of b. fillPhis completes it.
func (r *router) valueAt(b ir.Block) ir.Value {
	for r.atStart[b].variable != r.variable {
		r.budget--
		preds := r.g.Preds(b)
		if len(preds) > 1 {
			phi := addition{b, amongPhis, r.f.NewInst(ir.Inst{Op: ir.OpPhi, Type: r.kind, Pos: r.f.Global.Pos})}
			r.unfilled, r.additions = append(r.unfilled, phi), append(r.additions, phi)
			r.atStart[b] = held{r.variable, phi.value}
			break
		}
		var v ir.Value
		if v, b = r.source(preds[0], b); v != ir.None {
			return v
		}
	}
	return r.atStart[b].value
}

func (r *router) valueOn(from, to ir.Block) ir.Value {
	v, b := r.source(from, to)
	if v == ir.None {
		return r.valueAt(b)
	}
	return v
}

func (r *router) fillPhis() {
	for len(r.unfilled) > 0 {
		phi := scratch.Pop(&r.unfilled)
		r.operands = r.operands[:0]
		for _, pred := range r.g.Preds(phi.block) {
			r.operands = append(r.operands, r.valueOn(pred, phi.block), pred.Value())
		}
		r.budget -= len(r.operands) / 2
		r.f.SetArgs(phi.value, r.operands...)
		r.phis = append(r.phis, phi.value)
	}
}

func (r *router) carrySelectors() {
	if len(r.selectors) == 0 {
		return
	}
	labels := make(map[edge]ir.Block, len(r.labels))
	for _, l := range r.labels {
		labels[l.edge] = l.bound
	}
	r.beginVariable(ir.I32, func(from, to ir.Block) (ir.Value, ir.Block) {
		if bound, ok := labels[edge{from, to}]; ok {
			return r.labelValue(bound), none
		}
		return ir.None, from
	})
	for _, s := range r.selectors {
		r.f.Replace(s.value, r.valueAt(s.hub))
	}
	r.fillPhis()
}

// carryPhis gives new inputs to the phis of each block that is now reached through a hub.
func (r *router) carryPhis() {
	f := r.f
	var earliest int // No hub before this rank is on the way from any input.
	fromInputs := func(from, _ ir.Block) (ir.Value, ir.Block) {
		switch {
		case r.given[from].variable == r.variable:
			return r.given[from].value, none
		case r.isHub(from) && (r.hubsAreHeaders || r.g.Rank(from) >= earliest):
			return ir.None, from
		}
		return f.Undef(r.kind), none
	}
	for b := range r.firstHub {
		phis := f.Phis(b)
		if len(phis) == 0 || !slices.ContainsFunc(r.g.Preds(b), r.isHub) {
			continue
		}
		for _, phi := range phis {
			if r.budget < 0 {
				r.spillPhi(phi, b)
				continue
			}
			r.beginVariable(f.Insts[phi].Type, fromInputs)
			earliest = len(f.Blocks)
			for input := range slices.Chunk(f.Args(phi), 2) {
				r.given[input[1].Block()] = held{r.variable, input[0]}
				earliest = min(earliest, r.g.Rank(input[1].Block()))
			}
			r.unfilled = append(r.unfilled, addition{block: b, value: phi})
			r.fillPhis()
		}
	}
}

func (r *router) spillPhi(phi ir.Value, b ir.Block) {
	f := r.f
	slot := r.newSlot(phi)
	for input := range slices.Chunk(slices.Clone(f.Args(phi)), 2) {
		r.add(input[1].Block(), beforeTerminator, ir.Inst{Op: ir.OpStore, Type: ir.Void}, slot, input[0])
	}
	f.Replace(phi, r.add(b, afterPhis, ir.Inst{Op: ir.OpLoad, Type: f.Insts[phi].Type}, slot))
}

func (r *router) newSlot(v ir.Value) ir.Value {
	slot := ir.Inst{Op: ir.OpAlloca, Type: ir.Ptr, Aux: uint32(r.f.Insts[v].Type)}
	return r.add(ir.Entry, amongPhis, slot, r.f.Const(ir.I32, 1))
}

func (r *router) add(b ir.Block, where place, in ir.Inst, args ...ir.Value) ir.Value {
	in.Pos = r.f.Global.Pos
	v := r.f.NewInst(in, args...)
	r.additions = append(r.additions, addition{b, where, v})
	return v
}

// endCarrying drops the phis that have one input, and puts the additions in their blocks.
func (r *router) endCarrying() {
	f := r.f
	for _, phi := range slices.Backward(r.phis) {
		if only := r.onlyInput(phi); only != ir.None {
			f.Replace(phi, only)
		}
	}
	slices.SortStableFunc(r.additions, func(a, b addition) int {
		return 4*(int(a.block)-int(b.block)) + int(a.place) - int(b.place)
	})
	rest := r.additions
	for b := range ir.Block(len(f.Blocks)) {
		n := 0
		for n < len(rest) && rest[n].block == b {
			n++
		}
		r.mendBlock(b, rest[:n])
		rest = rest[n:]
	}
	f.Resolve()
}

func (r *router) onlyInput(phi ir.Value) ir.Value {
	only, undefined := ir.None, ir.None
	for input := range slices.Chunk(r.f.Refresh(phi), 2) {
		switch v := input[0]; {
		case r.f.IsUndef(v):
			undefined = v
		case only == ir.None && v != phi:
			only = v
		case v != only && v != phi:
			return ir.None
		}
	}
	switch {
	case only == ir.None:
		return undefined
	case undefined != ir.None && only.IsLocal():
		return ir.None // It may not dominate the phi.
	}
	return only
}

func (r *router) mendBlock(b ir.Block, additions []addition) {
	f := r.f
	old, phis := f.Blocks[b].Insts, len(f.Phis(b))
	replaced := func(v ir.Value) bool { return f.Current(v) != v }
	if len(additions) == 0 && !slices.ContainsFunc(old[:phis], replaced) {
		return
	}
	insts := make([]ir.Value, 0, len(old)+len(additions))
	last := len(old) - 1
	for where, part := range [...][]ir.Value{amongPhis: old[:phis], afterPhis: nil, beforeTerminator: old[phis:last]} {
		insts = append(insts, part...)
		for ; len(additions) > 0 && additions[0].place == place(where); additions = additions[1:] {
			insts = append(insts, additions[0].value)
		}
	}
	f.Blocks[b].Insts = append(slices.DeleteFunc(insts, replaced), old[last])
}
