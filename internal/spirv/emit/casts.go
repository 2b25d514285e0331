package emit

// Pointers that differ only in their pointees meet through casts at the use.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// castCache remembers recent casts. One serves the rest of its block, and one in the entry block
// serves the whole function.
type castCache struct {
	entries      [256]cast
	block, entry uint32 // stamps that no earlier block had
}

type cast struct {
	value ir.Value
	to    ir.Type
	block uint32
	id    uint32
}

// As returns the id of v as a value of type t, which differs from its own at most in the pointee.
func (e *Emitter) As(v ir.Value, t ir.Type) Word {
	if v.IsLocal() && e.F.Insts[v].Type == t {
		return e.ID(v)
	}
	if id := e.withoutCast(v, t); id != 0 {
		return id
	}
	// The slot depends on no index that workers race for, since a miss costs an instruction.
	slot := &e.casts.entries[0]
	if v.IsLocal() {
		slot = &e.casts.entries[uint8(v)]
	}
	if slot.value != v || slot.to != t || slot.block != e.casts.block && slot.block != e.casts.entry {
		*slot = cast{v, t, e.casts.block, e.Reserve(1)}
		e.cast(v, t, module.Local(slot.id))
	}
	return module.Local(slot.id)
}

// withoutCast is As where that needs no instruction, and else 0.
func (e *Emitter) withoutCast(v ir.Value, t ir.Type) Word {
	switch {
	case e.TypeOf(v) == t:
		return e.ID(v)
	case v.IsLocal() && e.values[v].originType == t:
		return module.Local(e.values[v].origin)
	case e.ConstKind(v) == ir.ConstNull, e.IsUndef(v):
		return e.ConstantAs(v, t)
	}
	return 0
}

func (e *Emitter) cast(v ir.Value, t ir.Type, id Word) {
	e.mustCast(e.TypeOf(v), t)
	e.Op(spec.OpBitcast, e.Type(t), id, e.ID(v))
}

func (e *Emitter) mustCast(from, to ir.Type) {
	a, b := e.ScalarInfo(from), e.ScalarInfo(to)
	if a.Kind != ir.KindPointer || b.Kind != ir.KindPointer || a.Space != b.Space {
		e.Fail("a value of type %s is used as %s, and SPIR-V cannot convert it", e.TypeString(from), e.TypeString(to))
	}
}

// edgeCasts are the casts that phis need, each at the end of a predecessor.
type edgeCasts struct {
	byPred scratch.Groups[ir.Block, edgeCast]
	found  []edgeCast
	ids    map[[2]ir.Value]Word // by phi and predecessor
	seen   []ir.Value           // by block: the last phi that named it
}

type edgeCast struct {
	phi, value ir.Value
	pred       ir.Block
}

func (e *Emitter) planEdgeCasts() {
	f, edges := e.F, &e.edges
	edges.found = edges.found[:0]
	scratch.Zero(&edges.seen, len(f.Blocks))
	for b := range ir.Block(len(f.Blocks)) {
		for _, phi := range f.Phis(b) {
			if e.ScalarInfo(f.Insts[phi].Type).Kind == ir.KindPointer {
				e.findEdgeCasts(phi)
			}
		}
	}
	clear(edges.seen)
	edges.ids = nil
	if len(edges.found) == 0 {
		return
	}
	edges.ids = make(map[[2]ir.Value]Word, len(edges.found))
	edges.byPred.Reset(len(f.Blocks))
	for _, c := range edges.found {
		edges.byPred.Count(c.pred)
		edges.ids[[2]ir.Value{c.phi, c.pred.Value()}] = e.Temp()
	}
	edges.byPred.Allot()
	for _, c := range edges.found {
		edges.byPred.Add(c.pred, c)
	}
}

func (e *Emitter) findEdgeCasts(phi ir.Value) {
	t, args := e.F.Insts[phi].Type, e.F.Args(phi)
	for i := 0; i < len(args); i += 2 {
		if pred := args[i+1].Block(); e.firstEdge(phi, pred) && e.withoutCast(args[i], t) == 0 {
			e.edges.found = append(e.edges.found, edgeCast{phi, args[i], pred})
		}
	}
}

// firstEdge reports whether phi names pred for the first time. SPIR-V lists a predecessor once.
func (e *Emitter) firstEdge(phi ir.Value, pred ir.Block) bool {
	first := e.edges.seen[pred] != phi
	e.edges.seen[pred] = phi
	return first
}

func (e *Emitter) emitEdgeCasts(b ir.Block) {
	if e.edges.ids == nil {
		return
	}
	for _, c := range e.edges.byPred.Of(b) {
		e.cast(c.value, e.F.Insts[c.phi].Type, e.edges.ids[[2]ir.Value{c.phi, b.Value()}])
	}
}
