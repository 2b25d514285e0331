package legalize

// This file removes the intrinsics that only inform an optimizer or a tool.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) firstArgument(c call) ir.Value { return c.args[0] }

// vanish leaves nothing. A result only ever goes to another hint.
func (l *legalizer) vanish(c call) ir.Value {
	if c.t == ir.Void {
		return ir.None
	}
	return l.Zero(c.t)
}

func (l *legalizer) expandExpectWithProbability(c call) ir.Value {
	return l.apply(ir.Expect, c.args[:2]...)
}

// expandIsConstant says yes to a number, but not to an address, which only a linker knows.
func (l *legalizer) expandIsConstant(c call) ir.Value {
	return l.Bool(c.args[0].IsConst() && l.ConstKind(c.args[0]) != ir.ConstGlobal)
}

// expandObjectSize gives the answer for an unknown object: 0 as a least size, and -1 as a greatest.
func (l *legalizer) expandObjectSize(c call) ir.Value {
	return l.SignedConst(c.t, choose[int64](l.IsZero(c.args[1]), -1, 0))
}

func (l *legalizer) dropToken(c call) ir.Value {
	l.droppedTokens = true
	return l.Zero(c.t)
}

// dropConvergenceBundles removes the bundles whose token has gone.
func (l *legalizer) dropConvergenceBundles() {
	for v := range l.All() {
		if !l.ConvergenceToken(v).IsConst() {
			continue
		}
		call := l.Call(v)
		call.Bundles = slices.DeleteFunc(slices.Clone(call.Bundles), func(b ir.Bundle) bool { return b.Tag == ir.ConvergenceTag })
		l.SetArgs(v, slices.DeleteFunc(l.Args(v), func(arg ir.Value) bool { return arg == l.Zero(ir.Token) })...)
	}
}
