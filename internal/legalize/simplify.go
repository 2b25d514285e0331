package legalize

// The rules are written for any operands, and many of those turn out to be constants: the high limb
// of an extended number, a shift by nothing. This file drops what that makes needless.

import "github.com/spirea-gpu/spirea/internal/ir"

// simplify returns a value that exists and equals v, or None.
func (l *legalizer) simplify(v ir.Value) ir.Value {
	in, args := &l.Insts[v], l.Args(v)
	switch in.Op {
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		if args[0].IsConst() {
			return l.simplifyBinary(in.Op, in.Type, args[1], args[0])
		}
		return l.simplifyBinary(in.Op, in.Type, args[0], args[1])
	case ir.OpSub, ir.OpShl, ir.OpLShr, ir.OpAShr:
		return l.simplifyBinary(in.Op, in.Type, args[0], args[1])
	case ir.OpTrunc, ir.OpZExt:
		if n, ok := l.Uint(args[0]); ok {
			return l.Const(in.Type, n)
		}
	case ir.OpSExt:
		if n, ok := l.Sint(args[0]); ok && l.width(l.TypeOf(args[0])) <= 64 {
			return l.SignedConst(in.Type, n)
		}
	case ir.OpICmp:
		return l.simplifyCompare(in.Predicate(), in.Type, args[0], args[1])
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

func (l *legalizer) simplifyBinary(op ir.Op, t ir.Type, x, y ir.Value) ir.Value {
	isShift := op == ir.OpShl || op == ir.OpLShr || op == ir.OpAShr
	switch {
	case l.IsZero(y):
		return choose(op == ir.OpMul || op == ir.OpAnd, y, x)
	case l.IsZero(x) && op != ir.OpSub:
		return choose(op == ir.OpMul || op == ir.OpAnd || isShift, x, y)
	}
	b, ok := l.Uint(y)
	if !ok || l.width(t) > 64 {
		return ir.None
	}
	if op == ir.OpAnd && b == 1<<l.width(t)-1 || op == ir.OpMul && b == 1 {
		return x
	}
	a, ok := l.Uint(x)
	if !ok {
		return ir.None
	}
	signed, _ := l.Sint(x)
	return l.Const(t, [...]uint64{
		ir.OpAdd: a + b, ir.OpSub: a - b, ir.OpMul: a * b, ir.OpAnd: a & b, ir.OpOr: a | b, ir.OpXor: a ^ b,
		ir.OpShl: a << b, ir.OpLShr: a >> b, ir.OpAShr: uint64(signed >> b),
	}[op])
}

func (l *legalizer) simplifyCompare(p ir.Predicate, t ir.Type, x, y ir.Value) ir.Value {
	a, knownX := l.Uint(x)
	b, knownY := l.Uint(y)
	switch known := knownX && knownY; {
	case p == ir.ULT && (x == y || l.IsZero(y)):
		return l.Zero(t)
	case known && p == ir.ULT:
		return l.Bool(a < b)
	case known && (p == ir.EQ || p == ir.NE):
		return l.Bool(a == b == (p == ir.EQ))
	}
	return ir.None
}
