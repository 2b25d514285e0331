package legalize

// This file does arithmetic on i1 and on integers of odd widths, in the next wider type.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// wider returns the type in which to compute on a promoted integer or a boolean.
func (l *legalizer) wider(t ir.Type) ir.Type {
	if l.is(t, boolean) {
		return l.WithScalar(t, ir.I32)
	}
	return l.formOf(t).parts[0]
}

// lowerNarrow lowers an icmp or a binary operation.
func (l *legalizer) lowerNarrow(v ir.Value) ir.Value {
	in, args := l.Insts[v], l.Args(v)
	signed := in.Op == ir.OpSDiv || in.Op == ir.OpSRem || in.Op == ir.OpAShr || in.Op == ir.OpICmp && in.Predicate().IsSigned()
	wider := l.wider(l.TypeOf(args[0]))
	x := l.Cast(extension(signed), args[0], wider)
	y := l.Cast(extension(signed && in.Op != ir.OpAShr), args[1], wider)
	if in.Op == ir.OpICmp {
		return l.Compare(in.Predicate(), x, y)
	}
	result := l.Binary(in.Op, x, y)
	cannotGrow := in.Op == ir.OpUDiv || in.Op == ir.OpURem || in.Op == ir.OpLShr
	if cannotGrow && l.isPromoted(in.Type) {
		return l.join(in.Type, result)
	}
	return l.Cast(ir.OpTrunc, result, in.Type)
}

// lowerSwitch widens what a switch tests. No literal holds a wide integer, so a switch on one
// tests the number of the case that matches.
func (l *legalizer) lowerSwitch(v ir.Value) ir.Value {
	args := slices.Clone(l.Args(v))
	tested := args[0]
	if t := l.TypeOf(tested); !l.isWide(t) {
		args[0] = l.zext(tested, l.wider(t))
		for i := 2; i < len(args); i += 2 {
			args[i] = l.BigConst(l.wider(t), l.BigBits(args[i]))
		}
		return l.like(v, ir.Void, args...)
	}
	args[0] = l.Zero(ir.I32)
	for i := 2; i < len(args); i += 2 {
		number := l.Const(ir.I32, uint64(i/2))
		args[0], args[i] = l.Select(l.Compare(ir.EQ, tested, args[i]), number, args[0]), number
	}
	return l.like(v, ir.Void, args...)
}
