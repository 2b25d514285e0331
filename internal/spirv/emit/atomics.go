package emit

import (
	"cmp"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Scopes holds the scope that each of the IR's stands for.
var Scopes = [...]spec.Scope{
	ir.ScopeSystem: spec.ScopeCrossDevice, ir.ScopeDevice: spec.ScopeDevice, ir.ScopeWorkgroup: spec.ScopeWorkgroup,
	ir.ScopeSubgroup: spec.ScopeSubgroup, ir.ScopeThread: spec.ScopeInvocation,
}

// Orderings holds the memory semantics of each ordering, without the kinds of memory.
var Orderings = [...]spec.MemorySemantics{
	ir.Acquire: spec.MemorySemanticsAcquire, ir.Release: spec.MemorySemanticsRelease,
	ir.AcqRel: spec.MemorySemanticsAcquireRelease, ir.SeqCst: spec.MemorySemanticsSequentiallyConsistent,
}

// Updates holds the instruction of each atomicrmw that has one. That of fsub takes the negated value.
var Updates = [len(ir.RMWNames)]spec.Op{
	ir.RMWXchg: spec.OpAtomicExchange, ir.RMWAdd: spec.OpAtomicIAdd, ir.RMWSub: spec.OpAtomicISub,
	ir.RMWAnd: spec.OpAtomicAnd, ir.RMWOr: spec.OpAtomicOr, ir.RMWXor: spec.OpAtomicXor,
	ir.RMWMax: spec.OpAtomicSMax, ir.RMWMin: spec.OpAtomicSMin, ir.RMWUMax: spec.OpAtomicUMax, ir.RMWUMin: spec.OpAtomicUMin,
	ir.RMWFAdd: spec.OpAtomicFAddEXT, ir.RMWFSub: spec.OpAtomicFAddEXT,
	ir.RMWFMax: spec.OpAtomicFMaxEXT, ir.RMWFMin: spec.OpAtomicFMinEXT,
}

// Atomic emits an atomic load or store, an atomicrmw or a cmpxchg, on a pointer that has the right
// pointee. semantics gives the id of the memory semantics for an ordering.
func (e *Emitter) Atomic(v ir.Value, pointer, scope Word, semantics func(ir.Ordering) Word) {
	e.AtomicAs(v, ir.NoType, pointer, scope, semantics)
}

// AtomicAs is Atomic for a pointee that is one OpBitcast away from the type of the values.
func (e *Emitter) AtomicAs(v ir.Value, pointee ir.Type, pointer, scope Word, semantics func(ir.Ordering) Word) {
	in, args := &e.F.Insts[v], e.F.Args(v)
	a, t := in.Atomic(), in.Type
	if in.Op != ir.OpLoad {
		t = e.TypeOf(args[1])
	}
	pointee = cmp.Or(pointee, t)
	given := func(id Word) Word { return e.Bitcast(id, t, pointee) }
	switch in.Op {
	case ir.OpLoad:
		e.setAtomic(v, pointee, spec.OpAtomicLoad, pointer, scope, semantics(a.Ordering))
	case ir.OpStore:
		e.AtomicStore(t, pointer, scope, semantics(a.Ordering), given(e.ID(args[1])))
	case ir.OpAtomicRMW:
		value := e.ID(args[1])
		if a.Op == ir.RMWFSub {
			value = e.Do(spec.OpFNegate, in.Type, value)
		}
		e.setAtomic(v, pointee, Updates[a.Op], pointer, scope, semantics(a.Ordering), given(value))
	case ir.OpCmpXchg:
		expected := given(e.ID(args[1]))
		old := e.Do(spec.OpAtomicCompareExchange, pointee, pointer, scope,
			semantics(atLeast(a.Ordering, a.Failure)), semantics(a.Failure), given(e.ID(args[2])), expected)
		e.Set(v, spec.OpCompositeConstruct, e.Bitcast(old, pointee, t), e.Do(spec.OpIEqual, ir.I1, old, expected))
	}
}

func (e *Emitter) setAtomic(v ir.Value, pointee ir.Type, op spec.Op, operands ...Word) {
	if pointee == e.F.Insts[v].Type {
		e.Set(v, op, operands...)
	} else {
		e.Set(v, spec.OpBitcast, e.Do(op, pointee, operands...))
	}
}

// Bitcast returns id, of type from, as a value of another type of the same width.
func (e *Emitter) Bitcast(id Word, from, to ir.Type) Word {
	if from == to {
		return id
	}
	return e.Do(spec.OpBitcast, to, id)
}

// atLeast strengthens the ordering of an exchange to that of its failure, as SPIR-V demands.
func atLeast(success, failure ir.Ordering) ir.Ordering {
	if success == ir.Release && failure == ir.Acquire {
		return ir.AcqRel
	}
	return max(success, failure)
}

// AtomicStore emits OpAtomicStore, which has no result type from which the module could tell what it needs.
func (e *Emitter) AtomicStore(t ir.Type, operands ...Word) {
	e.NeedAs(spec.OpAtomicExchange, e.Type(t))
	e.Op(spec.OpAtomicStore, operands...)
}
