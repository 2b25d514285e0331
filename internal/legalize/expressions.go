package legalize

// This file turns the constant expressions in a function into instructions. They go at the start of
// the entry block, so each is built once, whatever uses it.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) unfoldExpressions(f *ir.Func) {
	if l.catchUp(); l.scanConstants(f)&expression == 0 {
		return
	}
	blocks := f.Blocks
	b, unfolded := f.Builder(f.NewBlock()), map[ir.Value]ir.Value{}
	for _, block := range blocks {
		for _, v := range block.Insts {
			for i, arg := range f.Args(v) {
				if !arg.IsConst() || l.traitsOfConst(arg)&expression == 0 {
					continue
				}
				switch b.Pos = f.Insts[v].Pos; {
				case f.OpOf(v) == ir.OpDebug:
					arg = l.Poison(l.ConstType(arg))
				case i == 0 && calleeOf(f, v) != nil:
					arg = uncast(l.Context, arg)
				default:
					arg = l.unfold(b, arg, unfolded)
				}
				f.Args(v)[i] = arg
			}
		}
	}
	blocks[ir.Entry].Insts = append(f.Blocks[b.Block].Insts, blocks[ir.Entry].Insts...)
	f.Blocks = blocks
}

func (l *legalizer) unfold(b *ir.Builder, c ir.Value, unfolded map[ir.Value]ir.Value) ir.Value {
	if l.traitsOfConst(c)&expression == 0 {
		return c
	}
	if v, ok := unfolded[c]; ok {
		return v
	}
	t := l.ConstType(c)
	args := mapped(l.Context.Operands(c), func(part ir.Value) ir.Value { return l.unfold(b, part, unfolded) })
	if l.ConstKind(c) == ir.ConstAggregate {
		unfolded[c] = b.Compose(t, args...)
	} else if in := l.ExprInst(c); b.TypeOf(args[0]) == t && (in.Op == ir.OpBitCast || in.Op == ir.OpGEP && l.allZero(args[1:])) {
		unfolded[c] = args[0]
	} else {
		unfolded[c] = b.Emit(in, args...)
	}
	return unfolded[c]
}

func (l *legalizer) allZero(values []ir.Value) bool {
	return !slices.ContainsFunc(values, func(v ir.Value) bool { return !l.IsZero(v) })
}
