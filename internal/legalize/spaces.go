package legalize

// This file moves the variables of address space 0, and each class of pointers to them:
//
//	to constants only                 the constant space
//	to variables only                 the global space
//	to the stack, or small constants  stays; each function copies the constants that it names
//	to the stack or any variable      the generic space

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) mustMove(g *ir.Global) bool {
	return g.Kind == ir.Variable && l.ConstType(g.Addr) == ir.Ptr && !isReserved(g) &&
		(l.target.PerThread == nil || !l.target.PerThread(g))
}

// canCast reports whether SPIR-V converts between two types of pointer.
func (l *legalizer) canCast(from, to ir.Type) bool {
	spaces := []ir.AddrSpace{l.ScalarInfo(from).Space, l.ScalarInfo(to).Space}
	generic := l.target.GenericSpace != 0 && slices.Contains(spaces, l.target.GenericSpace)
	return from == to || generic && !slices.Contains(spaces, l.target.ConstantSpace)
}

// A mover applies what a flow has found.
type mover struct {
	flow
	addresses map[ir.Value]ir.Value // of the variables, from old to new
	types     map[inSpace[ir.Type]]ir.Type
	consts    map[inSpace[ir.Value]]ir.Value
}

type inSpace[T any] struct {
	what  T
	space ir.AddrSpace
}

func (l *legalizer) moveVariables() {
	if l.target.GlobalSpace == 0 || !slices.ContainsFunc(l.module.Globals, l.mustMove) {
		return
	}
	m := &mover{
		flow: flow{
			legalizer: l, classes: map[*ir.Global]class{}, operands: map[*ir.Value]class{},
			roots: map[class]bool{}, casts: map[class]class{}, matched: map[*ir.Call]bool{},
			holding: map[ir.Type]bool{}, mentions: map[ir.Value]class{},
		},
		addresses: map[ir.Value]ir.Value{}, types: map[inSpace[ir.Type]]ir.Type{}, consts: map[inSpace[ir.Value]]ir.Value{},
	}
	taken := l.addressTaken()
	l.outlineCalled(func(g *ir.Global) bool { return m.holds(g.Type) && (taken[g] || g.IsKernel() || !g.Linkage.IsLocal()) })
	for _, f := range l.module.Funcs() {
		l.unfoldExpressions(f)
	}
	m.trace(taken)
	for _, g := range l.module.Globals {
		if l.mustMove(g) {
			m.relocate(g)
		}
	}
	for _, g := range l.module.Globals {
		m.retypeGlobal(g)
	}
	for _, f := range l.module.Funcs() {
		m.retypeFunc(f)
	}
	l.module.Substitute(func(c ir.Value) ir.Value { // What is left is in metadata and in LLVM's own lists.
		if moved, ok := m.addresses[c]; ok {
			return l.Expr(ir.Inst{Op: ir.OpAddrSpaceCast, Type: ir.Ptr}, moved)
		}
		return c
	})
}

// spaceOf returns where a class of pointers goes, and false if there is no space for it.
func (m *mover) spaceOf(c class) (space ir.AddrSpace, ok bool) {
	facts, generic := m.facts[m.find(c)], m.target.GenericSpace
	mustStay := facts&fixed != 0 || generic == 0
	switch {
	case facts&toVariable == 0:
		return 0, true
	case facts&toStack == 0:
		return choose(facts&(toMutable|unconstant) == 0, m.target.ConstantSpace, m.target.GlobalSpace), true
	case facts&(toMutable|escapes) == 0 && (mustStay || facts&uncopyable == 0):
		return 0, true
	}
	return generic, !mustStay
}

func (m *mover) space(c class) ir.AddrSpace {
	space, _ := m.spaceOf(c)
	return space
}

func (m *mover) relocate(g *ir.Global) {
	space, ok := m.spaceOf(m.classes[g])
	if !ok {
		diag.Errorf(g.Pos, "%s is in address space 0, and its address reaches code that takes it for one on the stack", g).
			WithRemedy("declare it in addrspace(%d), and give the pointers to it that space", m.target.GlobalSpace).Raise()
	}
	old := g.Addr
	m.Register(g, choose(space == 0 || space == m.target.ConstantSpace, m.target.ConstantSpace, m.target.GlobalSpace))
	m.addresses[old] = g.Addr
}

// typeIn returns t with its pointers into space 0 pointing into another.
func (m *mover) typeIn(t ir.Type, space ir.AddrSpace) ir.Type {
	key := inSpace[ir.Type]{t, space}
	switch {
	case space == 0 || !m.holds(t):
		return t
	case t == ir.Ptr:
		return m.Pointer(space)
	case m.types[key] == ir.NoType:
		info := *m.Info(t)
		info.Elem, info.Members = m.typeIn(info.Elem, space), mapped(info.Members, func(t ir.Type) ir.Type { return m.typeIn(t, space) })
		m.types[key] = m.Intern(info)
	}
	return m.types[key]
}

// constIn is typeIn for a constant.
func (m *mover) constIn(c ir.Value, space ir.AddrSpace) ir.Value {
	key := inSpace[ir.Value]{c, space}
	if space == 0 || m.mentions[c] == 0 && !m.holds(m.ConstType(c)) {
		return c
	}
	if m.consts[key] == ir.None {
		m.consts[key] = m.newConstIn(c, space)
	}
	return m.consts[key]
}

func (m *mover) newConstIn(c ir.Value, space ir.AddrSpace) ir.Value {
	t := m.typeIn(m.ConstType(c), space)
	operands := mapped(m.Context.Operands(c), func(c ir.Value) ir.Value { return m.constIn(c, space) })
	switch m.ConstKind(c) {
	case ir.ConstNull:
		return m.Zero(t)
	case ir.ConstUndef, ir.ConstPoison:
		return m.Undef(t)
	case ir.ConstAggregate:
		return m.Aggregate(t, operands)
	case ir.ConstExpr:
		in := m.ExprInst(c)
		if in.Type = t; in.Op != ir.OpAddrSpaceCast {
			return m.Expr(in, operands...)
		}
		c = operands[0]
	}
	if moved, ok := m.addresses[c]; ok {
		c = moved
	}
	if m.checkCast(m.ConstType(c), t); m.ConstType(c) == t {
		return c
	}
	return m.Expr(ir.Inst{Op: ir.OpAddrSpaceCast, Type: t}, c)
}

func (m *mover) checkCast(from, to ir.Type) {
	if !m.canCast(from, to) {
		diag.Errorf(m.Pos, "a pointer that may point to a variable of address space 0 would need a cast from %s to %s", m.TypeString(from), m.TypeString(to)).
			WithRemedy("declare the variable in the address space that it is used in").Raise()
	}
}

// typeOfLocal returns the new type of a value of g, or of its result.
func (m *mover) typeOfLocal(g *ir.Global, v ir.Value, t ir.Type) ir.Type {
	if c := m.local(g, v, t); !m.roots[c] {
		return m.typeIn(t, m.space(c))
	}
	return t
}

func (m *mover) retypeGlobal(g *ir.Global) {
	t := g.Type
	if m.Pos = g.Pos; g.Kind == ir.Function {
		info := *m.Info(t)
		info.Elem, info.Members = m.typeOfLocal(g, ir.None, info.Elem), slices.Clone(info.Members)
		for i, param := range info.Members {
			if !g.Attrs.OfParam(i).Has(ir.ByVal) {
				info.Members[i] = m.typeOfLocal(g, ir.Param(i), param)
			}
		}
		t = m.Intern(info)
	} else if !isReserved(g) {
		if t = m.typeIn(t, m.space(inMemory)); g.Init != ir.None {
			g.Init = m.constIn(g.Init, m.space(inMemory))
		}
	}
	if t != g.Type {
		g.Type, g.Hints = t, ir.NoType
	}
}

// retypeFunc gives the values of f the spaces of their classes.
func (m *mover) retypeFunc(f *ir.Func) {
	casts := map[ir.Value]ir.Type{} // for each root whose class has moved
	for v := range ir.Value(len(f.Insts)) {
		t := f.Insts[v].Type
		if c := m.local(f.Global, v, t); m.roots[c] && m.space(c) != 0 {
			casts[v] = m.typeIn(t, m.space(c))
		}
		f.Insts[v].Type = m.typeOfLocal(f.Global, v, t)
	}
	for v := range f.All() {
		m.Pos = f.Insts[v].Pos
		for i, args := 0, f.Args(v); i < len(args); i++ {
			if c := m.operands[&args[i]]; c != 0 {
				args[i] = m.constIn(args[i], m.space(c))
			}
		}
		if callee := calleeOf(f, v); callee != nil && m.matched[f.Call(v)] {
			f.Call(v).Type = callee.Type
		}
	}
	m.addCastsAndCopies(f, casts)
}

// addCastsAndCopies makes the uses of a root take its cast, and the uses of a variable whose class
// stays in space 0 take a copy of it.
func (m *mover) addCastsAndCopies(f *ir.Func, casts map[ir.Value]ir.Type) {
	standIns := map[ir.Value]ir.Value{}
	var atEntry []ir.Value // the parameters and variables among them
	for v := range f.All() {
		for i, arg := range f.Args(v) {
			if casts[arg] == ir.NoType && m.addresses[arg] == ir.None || namesStack(f, v) {
				continue
			}
			if standIns[arg] == ir.None {
				standIns[arg] = f.NewInst(ir.Inst{Type: cmp.Or(casts[arg], ir.Ptr)})
				if arg.IsConst() || f.OpOf(arg) == ir.OpParam {
					atEntry = append(atEntry, arg)
				}
			}
			f.Args(v)[i] = standIns[arg]
		}
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		for _, arg := range atEntry {
			if g := m.GlobalOf(arg); g != nil {
				f.Replace(standIns[arg], m.copyToStack(b, g.Addr, g.Type, g.Align))
			} else {
				f.Replace(standIns[arg], b.Cast(ir.OpAddrSpaceCast, arg, casts[arg]))
			}
		}
		atEntry = nil
		if standIn := standIns[v]; standIn != ir.None {
			f.Replace(standIn, b.Cast(ir.OpAddrSpaceCast, b.Place(v), casts[v]))
			return ir.None
		}
		return m.repair(b, v)
	})
}

// namesStack reports whether v is about a place on the stack itself, and not about a pointer to it.
func namesStack(f *ir.Func, v ir.Value) bool {
	id := f.IntrinsicOf(v)
	return f.OpOf(v) == ir.OpDebug || id == ir.LifetimeStart || id == ir.LifetimeEnd
}

// repair mends the instructions that do not take pointers of any space.
func (m *mover) repair(b *ir.Builder, v ir.Value) ir.Value {
	switch in := b.Insts[v]; in.Op {
	case ir.OpAddrSpaceCast:
		from := b.Args(v)[0]
		if b.TypeOf(from) == in.Type {
			return from
		}
		if m.Pos = in.Pos; m.space(m.casts[m.classes[b.Global]+class(v)]) != 0 {
			m.checkCast(b.TypeOf(from), in.Type)
		}
	case ir.OpCall:
		params := m.Info(b.Call(v).Type).Members
		for i, arg := range b.CallArgs(v) {
			if attrs := byValue(b.Func, v, i); attrs.Has(ir.ByVal) && i < len(params) && params[i] != b.TypeOf(arg) {
				copied := m.copyToStack(b, arg, attrs.Type, attrs.Align)
				b.CallArgs(v)[i] = copied
			}
		}
	}
	return v
}

func (m *mover) copyToStack(b *ir.Builder, from ir.Value, t ir.Type, align ir.Align) ir.Value {
	align = m.alignOf(align, t)
	to := b.Alloca(t, align)
	copied := b.Intrinsic(ir.MemCpy, ir.Void, to, from, m.Const(m.address(ir.Ptr), m.layout.Size(t)), m.Bool(false))
	b.Call(copied).Attrs = &ir.AttrList{Params: []ir.Attrs{{Align: align}, {Align: align}}}
	return to
}
