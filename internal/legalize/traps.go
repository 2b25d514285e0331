package legalize

// A trap ends the thread. Dropping it would leave the unreachable that follows, from which a driver
// concludes that the check before it never fails. So it becomes a return, and each function on the
// way to the kernel tells its caller to return too.

import "github.com/spirea-gpu/spirea/internal/ir"

func (l *legalizer) expandUBSanTrap(call) ir.Value { return l.Intrinsic(ir.Trap, ir.Void) }

// deferTrap leaves a trap for returnFromTraps, which needs the whole module.
func (l *legalizer) deferTrap(c call) ir.Value {
	l.traps = true
	l.Place(c.v)
	return ir.None
}

// neverReturns reports whether another module promises that g does not return. If g ends in a trap
// it returns after all, so a call of it is followed by one.
func (l *legalizer) neverReturns(g *ir.Global) bool {
	return g.Body == nil && g.Attrs != nil && g.Attrs.Func.Has(ir.NoReturn) && !l.target.Builtin(g)
}

// returnFromTraps removes the traps from the functions that have any.
func (l *legalizer) returnFromTraps(trapping []*ir.Global) {
	if len(trapping) == 0 {
		return
	}
	callers := map[*ir.Global][]*ir.Global{}
	for f, v := range l.directCalls() {
		callers[f.Callee(v)] = append(callers[f.Callee(v)], f.Global)
	}
	stops, tells := map[*ir.Global]bool{}, map[*ir.Global]bool{}
	for i := 0; i < len(trapping); i++ {
		if g := trapping[i]; !stops[g] {
			stops[g], tells[g] = true, callers[g] != nil
			trapping = append(trapping, callers[g]...)
		}
	}
	taken := l.addressTaken()
	isVisible := func(g *ir.Global) bool { return !g.Linkage.IsLocal() || taken[g] }
	for stub, body := range l.outlineCalled(func(g *ir.Global) bool { return tells[g] && isVisible(g) }) {
		stops[body], tells[body] = true, true
		tells[stub] = false
	}
	for g := range stops {
		if g.Attrs = l.returningAttrs(g.Attrs); tells[g] && !isVisible(g) {
			info := *l.Info(g.Type)
			info.Elem = choose(info.Elem == ir.Void, ir.I1, l.Struct(ir.I1, choose(info.Elem == ir.Void, ir.I1, info.Elem)))
			g.Type, g.Hints, g.Attrs.Result = l.Intern(info), ir.NoType, ir.Attrs{}
		} else {
			tells[g] = false
		}
	}
	for _, f := range l.module.Funcs() {
		if stops[f.Global] {
			l.unwind(f, tells)
		}
	}
}

// returningAttrs returns a copy of attrs that does not promise never to return.
func (l *legalizer) returningAttrs(attrs *ir.AttrList) *ir.AttrList {
	copied := new(ir.AttrList)
	if attrs != nil {
		*copied = *attrs
	}
	copied.Func.Flags &^= ir.NoReturn
	return copied
}

// unwind makes f return at a trap, and after a call that met one. The functions that tell their
// callers so return an i1, or that and their value.
func (l *legalizer) unwind(f *ir.Func, tells map[*ir.Global]bool) {
	result := l.Info(f.Global.Type).Elem
	exit := ir.Entry
	leaveIf := func(b *ir.Builder, trapped ir.Value) {
		if exit == ir.Entry {
			exit = f.NewBlock()
		}
		rest := f.NewBlock()
		b.CondBr(trapped, exit, rest)
		b.Block = rest
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		switch callee := f.Callee(v); {
		case f.IntrinsicOf(v) == ir.Trap:
			leaveIf(b, l.Bool(true))
		case f.OpOf(v) == ir.OpRet && tells[f.Global] && result == ir.I1:
			b.Ret(l.Bool(false))
		case f.OpOf(v) == ir.OpRet && tells[f.Global]:
			b.Ret(b.Insert(l.Zero(result), f.Args(v)[0], 1))
		case tells[callee]:
			told := b.Copy(f, v, f.Args(v)...)
			record := f.Call(told)
			record.Type, record.Attrs, f.Insts[told].Type = callee.Type, l.returningAttrs(record.Attrs), l.Info(callee.Type).Elem
			record.Attrs.Result, f.Insts[told].Flags = ir.Attrs{}, 0
			if f.TypeOf(told) != ir.I1 {
				leaveIf(b, b.Extract(told, 0))
				return b.Extract(told, 1)
			}
			leaveIf(b, told)
		default:
			return v
		}
		return ir.None
	})
	switch b := f.Builder(exit); {
	case exit == ir.Entry:
	case result == ir.Void:
		b.Ret()
	case !tells[f.Global]:
		b.Ret(l.Zero(result))
	case result == ir.I1:
		b.Ret(l.Bool(true))
	default:
		b.Ret(b.Compose(result, l.Bool(true), l.Zero(l.Info(result).Members[1])))
	}
}
