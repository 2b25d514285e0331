// Several lanes: who runs when, and who executes a convergent operation together.
//
// Each lane runs alone until it reaches a collective operation. A Policy gives every lane a place in one order that
// all executions follow, so when a whole wave waits, no lane can still arrive where the earliest ones stand. Those are
// maximally converged. A convergence token only ever splits such a set: LLVM's static rules make lanes that hold the
// same token meet at the same place. Waves run one after another from barrier to barrier, so a missing barrier shows.

package interp

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Workgroup is the shape of a dispatch. Its last wave may be partial.
type Workgroup struct{ Lanes, WaveSize int }

// A Policy decides which lanes that reach an instruction are converged there.
type Policy interface {
	// Flow returns how places change in f.
	Flow(f *ir.Func) Flow
	// UsesTokens reports whether lanes must also hold the same convergence token.
	UsesTokens() bool
}

// A Place says how far a lane has come in one call of a function, and is empty at its entry. Lanes in the same block
// are converged if their places are equal. Places are ordered like words in a dictionary.
type Place []uint64

// An Edge is a branch that a lane takes.
type Edge struct {
	From, To  ir.Block
	Condition uint64 // of a conditional branch, or the selector of a switch
}

// A Flow returns the place after an edge, which must be later than the one before it. It may reuse that one's memory.
type Flow func(before Place, e Edge) Place

func (m *Machine) flowOf(f *ir.Func) Flow {
	if m.flows[f] == nil {
		m.flows[f] = m.options.Policy.Flow(f)
	}
	return m.flows[f]
}

func (m *Machine) runWorkgroup(f *ir.Func, shape Workgroup, given []Value) []*Lane {
	args := make([]Value, len(given))
	for i, arg := range given {
		args[i] = m.conform(f.TypeOf(ir.Param(i)), arg)
	}
	lanes := make([]*Lane, shape.Lanes)
	for i := range lanes {
		lanes[i] = &Lane{Index: i, Wave: i / shape.WaveSize, InWave: i % shape.WaveSize, alone: shape.Lanes == 1}
		m.lane = lanes[i]
		m.enter(f, args, 0)
	}
	for {
		for wave := range slices.Chunk(lanes, shape.WaveSize) {
			m.runWave(wave)
		}
		calls := earliest(lanes)
		if len(calls) == 0 {
			return lanes
		}
		if len(calls) < len(lanes) {
			m.lane = calls[0].Lane
			m.undefined("only %d of %d lanes reach the barrier together", len(calls), len(lanes))
		}
		m.finish(calls)
	}
}

// runWave runs a wave until it has finished, or its earliest lanes wait for the workgroup.
func (m *Machine) runWave(wave []*Lane) {
	for {
		for _, l := range wave {
			m.run(l)
		}
		calls := earliest(wave)
		if len(calls) == 0 || calls[0].operation.scope != ir.ScopeSubgroup {
			return
		}
		m.finish(calls)
	}
}

// earliest returns the calls of the converged lanes that wait at the earliest place.
func earliest(lanes []*Lane) []*Call {
	calls := make([]*Call, 0, len(lanes))
	for _, l := range lanes {
		if l.waiting == nil {
			continue
		}
		order := -1
		if len(calls) > 0 {
			order = compareProgress(l, calls[0].Lane)
		}
		if order < 0 {
			calls = append(calls[:0], l.waiting)
		} else if order == 0 && l.waiting.token == calls[0].token {
			calls = append(calls, l.waiting)
		}
	}
	return calls
}

// compareProgress orders two waiting lanes. Lanes that part at an indirect call are ordered by their callees.
func compareProgress(a, b *Lane) int {
	for i := range min(len(a.frames), len(b.frames)) {
		x, y := a.frames[i], b.frames[i]
		if x.f != y.f {
			return cmp.Compare(x.f.Global.Addr, y.f.Global.Addr)
		}
		if order := cmp.Or(slices.Compare(x.place, y.place), cmp.Compare(x.block, y.block), x.next-y.next); order != 0 {
			return order
		}
	}
	return len(a.frames) - len(b.frames)
}

// tokenOf returns the token that controls a call. One without a token belongs to the call of its function.
func (m *Machine) tokenOf(fr *frame, v ir.Value) uint64 {
	if token := fr.f.ConvergenceToken(v); token.IsLocal() && m.options.Policy.UsesTokens() {
		return fr.values[token].bits
	}
	return fr.instance
}

// newToken returns the token of a loop heart or an anchor: a hash of the token that controls it, and of its place,
// which counts the iterations. An anchor thus gathers as many lanes as it may.
func (m *Machine) newToken(fr *frame, v ir.Value) Value {
	token := mix(m.tokenOf(fr, v), uint64(v))
	for _, word := range fr.place {
		token = mix(token, word)
	}
	return Uint(token)
}

func mix(hash, word uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash = (hash + word + 1) * golden
	hash = (hash ^ hash>>32) * golden
	return hash ^ hash>>29
}
