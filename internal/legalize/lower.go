package legalize

// This file drives the lowering of a function. A rule takes one step: it builds the result from
// other instructions, of any types, and each of those is lowered in turn as it is built.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// lowerFunc makes f legal but for its traps, and reports whether it has any.
func (l *legalizer) lowerFunc(f *ir.Func) (traps bool) {
	l.Builder, l.traps, l.droppedTokens = f.Builder(ir.Entry), false, false
	l.pieces.reset()
	l.unfoldExpressions(f)
	hoistAllocas(f)
	var arrivals []ir.Value
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if b.Intercept == nil {
			l.Builder, b.Intercept = b, l.intercept
			arrivals = l.receiveParams()
			f.Refresh(v)
			b.From(v)
		}
		if l.inspect(f, v) == 0 {
			return v
		}
		if result := l.lower(v); result != ir.None {
			l.replace(v, result)
		}
		return ir.None
	})
	l.retypeParams(arrivals)
	if l.droppedTokens {
		l.dropConvergenceBundles()
	}
	f.RepairDebugRecords()
	return l.traps
}

// intercept takes each instruction that a rule builds.
func (l *legalizer) intercept(v ir.Value) ir.Value {
	l.Refresh(v)
	if known := l.simplify(v); known != ir.None {
		l.discard(v)
		return known
	}
	if l.inspect(l.Func, v) == 0 {
		return l.Place(v)
	}
	return l.lower(v)
}

// discard takes back the newest instruction, so that those which simplify drops cost no memory.
func (l *legalizer) discard(v ir.Value) {
	l.Func.Operands, l.Insts = l.Func.Operands[:l.Insts[v].Start], l.Insts[:v]
	if l.Locs != nil {
		l.Locs = l.Locs[:v]
	}
	delete(l.Metadata, v)
}

// lower builds what stands for v, which is in no block. It returns None if v gives no value.
func (l *legalizer) lower(v ir.Value) ir.Value {
	in := l.Insts[v]
	if rule := rules[in.Op]; rule != nil {
		return choose(in.Type != ir.Void, rule(l, v), ir.None)
	}
	if vector := l.splitVectorOf(v); vector != ir.NoType {
		return l.byLanes(v, vector)
	}
	switch operand := l.TypeOf(l.Args(v)[0]); {
	case in.Op == ir.OpGEP:
		return l.lowerGEP(v)
	case in.Op == ir.OpFreeze && l.isPromoted(in.Type):
		return l.Cast(ir.OpTrunc, l.Freeze(l.parts(l.Args(v)[0])[0]), in.Type)
	case in.Op == ir.OpFreeze, in.Op == ir.OpSelect, in.Op == ir.OpAnd, in.Op == ir.OpOr, in.Op == ir.OpXor:
		return l.byParts(v)
	case l.is(in.Type, brainFloat) || l.is(operand, brainFloat):
		return l.lowerBFloat(v)
	case in.Op.IsCast():
		return l.lowerCast(in.Op, l.Args(v)[0], in.Type)
	case l.isWide(operand):
		return l.lowerWide(v)
	}
	return l.lowerNarrow(v)
}

// rules holds the operations that do not treat each lane on its own.
var rules = [ir.NumOps]func(*legalizer, ir.Value) ir.Value{
	ir.OpRet:            (*legalizer).byCarriers,
	ir.OpSwitch:         (*legalizer).lowerSwitch,
	ir.OpBitCast:        (*legalizer).lowerBitCast,
	ir.OpPhi:            (*legalizer).byParts,
	ir.OpExtractElement: (*legalizer).lowerExtractElement,
	ir.OpInsertElement:  (*legalizer).lowerInsertElement,
	ir.OpShuffleVector:  (*legalizer).lowerShuffle,
	ir.OpExtractValue:   (*legalizer).byCarriers,
	ir.OpInsertValue:    (*legalizer).byCarriers,
	ir.OpAlloca:         (*legalizer).lowerAlloca,
	ir.OpLoad:           (*legalizer).lowerLoad,
	ir.OpStore:          (*legalizer).lowerStore,
	ir.OpAtomicRMW:      (*legalizer).lowerAtomic,
	ir.OpCmpXchg:        (*legalizer).lowerAtomic,
	ir.OpVAArg:          (*legalizer).byCarriers,
	ir.OpCall:           (*legalizer).lowerCall,
	ir.OpIntrinsic:      (*legalizer).lowerIntrinsic,
	ir.OpDebug:          (*legalizer).lowerDebug,
}

// like builds an instruction that differs from v in its type and operands.
func (l *legalizer) like(v ir.Value, t ir.Type, args ...ir.Value) ir.Value {
	in := l.Insts[v]
	in.Type = t
	return l.Intercept(l.derive(v, in, args...))
}

// derive returns a new instruction, in no block, with the place, metadata and call record of v.
func (l *legalizer) derive(v ir.Value, in ir.Inst, args ...ir.Value) ir.Value {
	if in.Op.IsCall() {
		in.Aux = l.AddCall(*l.Call(v))
	}
	derived := l.NewInst(in, args...)
	if l.Locs != nil {
		l.Locs[derived] = l.Loc
	}
	l.Attach(derived, l.Metadata[v]...)
	return derived
}

// byParts repeats v for each part of its result, on that part of each operand of the same type.
func (l *legalizer) byParts(v ir.Value) ir.Value {
	t, whole := l.Insts[v].Type, l.Args(v)
	args := slices.Clone(whole)
	return l.joinEach(t, func(i int, part ir.Type) ir.Value {
		for j, arg := range whole {
			if l.TypeOf(arg) == t {
				args[j] = l.parts(arg)[i]
			}
		}
		return l.like(v, part, args...)
	})
}

// byCarriers repeats v on the carriers of its operands and result.
func (l *legalizer) byCarriers(v ir.Value) ir.Value {
	t := l.Insts[v].Type
	return l.unpack(l.like(v, l.carrier(t), mapped(l.Args(v), l.pack)...), t)
}

// lowerDebug keeps a location that is one wider value, and makes one that is split unknown.
func (l *legalizer) lowerDebug(v ir.Value) ir.Value {
	return l.like(v, ir.Void, mapped(l.Args(v), func(location ir.Value) ir.Value {
		switch t := l.TypeOf(location); {
		case !l.is(t, illegal):
			return location
		case l.Kind(t) != ir.KindVector && l.Info(t).Bits-1 < limbBits:
			return l.parts(location)[0]
		}
		return l.Poison(ir.I32)
	})...)
}
