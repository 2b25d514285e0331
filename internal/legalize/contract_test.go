package legalize_test

// This file checks what the package promises a back end, without the package's own help.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
)

type contract struct {
	*ir.Module
	target          legalize.Target
	layout, natural *layout.Layout
}

// breach returns the first promise that m does not keep, or nil.
func breach(m *ir.Module, target legalize.Target) error {
	c := contract{m, target, layout.New(m, target.PointerBits), layout.Natural(m.Context, target.PointerBits)}
	for _, g := range m.Globals {
		switch {
		case g.Kind == ir.Alias:
			return fmt.Errorf("%s is an alias", g)
		case g.Kind == ir.Variable && !strings.HasPrefix(g.Name, "llvm.") && (m.SpaceOf(g) == 0 || !c.storable(g.Type)):
			return fmt.Errorf("%s has type %s in space %d", g, m.TypeString(g.Type), m.SpaceOf(g))
		case g.Kind == ir.Function && !c.legal(g.Type):
			return fmt.Errorf("%s has type %s", g, m.TypeString(g.Type))
		}
	}
	for _, f := range m.Funcs() {
		for v := range f.All() {
			if !c.allows(f, v) {
				return fmt.Errorf("%s holds: %s", f.Global, text.PrintInst(f, v))
			}
		}
	}
	return nil
}

func (c contract) legal(t ir.Type) bool {
	info := c.Info(t)
	switch {
	case info.Kind == ir.KindInt:
		return t <= ir.I64 || c.target.Int(info.Bits)
	case t == ir.BFloat:
		return c.target.BFloat
	case info.Kind == ir.KindVector && !c.target.Vector(info.Elem, int(info.Len)), info.Kind == ir.KindArray && info.Len == 0:
		return false
	}
	return t == ir.NoType || c.legal(info.Elem) && !slices.ContainsFunc(info.Members, func(t ir.Type) bool { return !c.legal(t) })
}

func (c contract) storable(t ir.Type) bool {
	info := c.Info(t)
	for i, member := range info.Members {
		if !c.storable(member) || c.layout.Offset(t, i) != c.natural.Offset(t, i) {
			return false
		}
	}
	return c.Scalar(t) != ir.I1 && c.legal(t) && c.layout.Size(t) == c.natural.Size(t) && (info.Kind != ir.KindArray || c.storable(info.Elem))
}

func (c contract) holdsExpression(v ir.Value) bool {
	return c.ConstKind(v) == ir.ConstExpr || slices.ContainsFunc(c.Operands(v), c.holdsExpression)
}

func (c contract) allows(f *ir.Func, v ir.Value) bool {
	in, args := f.Insts[v], f.Args(v)
	types := []ir.Type{in.Type}
	for _, arg := range args {
		types = append(types, f.TypeOf(arg))
	}
	if slices.ContainsFunc(types, func(t ir.Type) bool { return !c.legal(t) }) || slices.ContainsFunc(args, c.holdsExpression) {
		return false
	}
	boolean := slices.ContainsFunc(types, func(t ir.Type) bool { return c.Scalar(t) == ir.I1 })
	switch in.Op {
	case ir.OpIntrinsic, ir.OpAtomicRMW, ir.OpCmpXchg:
		return c.target.Native(f, v)
	case ir.OpLoad, ir.OpStore:
		accessed := types[len(types)-1]
		if in.Op == ir.OpLoad {
			accessed = in.Type
		}
		return c.storable(accessed) && (in.Atomic().Ordering == ir.NotAtomic || c.target.Native(f, v))
	case ir.OpAlloca, ir.OpGEP:
		return !boolean && c.storable(in.ElemType())
	case ir.OpCall:
		callee := f.Callee(v)
		return callee == nil || callee.Type == f.Call(v).Type && !callee.IsKernel()
	case ir.OpICmp:
		return c.Scalar(types[1]) != ir.I1 || in.Predicate() <= ir.NE
	case ir.OpAddrSpaceCast:
		spaces := []ir.AddrSpace{c.ScalarInfo(types[0]).Space, c.ScalarInfo(types[1]).Space}
		return slices.Contains(spaces, c.target.GenericSpace) && !slices.Contains(spaces, c.target.ConstantSpace)
	case ir.OpSwitch, ir.OpBitCast, ir.OpFPToSI, ir.OpFPToUI, ir.OpPtrToInt, ir.OpIntToPtr:
		return !boolean
	}
	return !boolean || in.Op < ir.OpAdd || in.Op > ir.OpAShr
}
