package legalize

// The rules are written for any operands, and many of those turn out to be constants: the high limb
// of an extended number, a shift by nothing. This file drops what that makes needless.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// simplify returns a value that exists and equals v, or None.
func (l *legalizer) simplify(v ir.Value) ir.Value {
	in, args := &l.Insts[v], l.Args(v)
	onIntegers := ir.OpAdd <= in.Op && in.Op <= ir.OpXor || ir.OpTrunc <= in.Op && in.Op <= ir.OpSExt || in.Op == ir.OpICmp
	if onIntegers && !slices.ContainsFunc(args, ir.Value.IsLocal) {
		if folded := (fold.Folder{Context: l.Context}).Inst(in, args); folded != ir.None {
			return folded
		}
	}
	switch in.Op {
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		if args[0].IsConst() {
			return l.identity(in.Op, args[1], args[0])
		}
		return l.identity(in.Op, args[0], args[1])
	case ir.OpSub, ir.OpShl, ir.OpLShr, ir.OpAShr:
		return l.identity(in.Op, args[0], args[1])
	case ir.OpICmp:
		if in.Predicate() == ir.ULT && (args[0] == args[1] || l.IsZero(args[1])) {
			return l.Zero(in.Type)
		}
	case ir.OpSelect:
		if holds, ok := l.Uint(args[0]); ok || args[1] == args[2] {
			return choose(holds != 0, args[1], args[2])
		}
	case ir.OpExtractValue, ir.OpExtractElement:
		if i, ok := l.Uint(args[1]); ok && len(args) == 2 {
			return l.Part(args[0], i)
		}
	}
	return ir.None
}

// identity returns the operand that an operation on x and y gives unchanged, or None.
func (l *legalizer) identity(op ir.Op, x, y ir.Value) ir.Value {
	n, known := l.Uint(y)
	switch width := l.width(l.TypeOf(y)); {
	case l.IsZero(y):
		return choose(op == ir.OpMul || op == ir.OpAnd, y, x)
	case l.IsZero(x) && op != ir.OpSub:
		return choose(op == ir.OpAdd || op == ir.OpOr || op == ir.OpXor, y, x)
	case known && (op == ir.OpMul && n == 1 || op == ir.OpAnd && width <= 64 && n == 1<<width-1):
		return x
	}
	return ir.None
}
