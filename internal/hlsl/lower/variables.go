// Local, static and groupshared variables, and push and specialization constants.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *lowerer) variable(v *check.Var) place {
	p := &l.vars[v.ID]
	switch {
	case v.Storage == check.SpecConstant:
		return l.valuePlace(l.specConstant(v), v.Type)
	case p.kind != nowhere:
	case v.Storage == check.Shared:
		l.onlyIn(Compute, "groupshared memory")
		*p = l.global(v, l.Undef(l.storedType(v.Type)), sharedSpace)
	case v.Storage == check.Static, v.Storage == check.StaticLocal:
		*p = l.global(v, l.Zero(l.storedType(v.Type)), privateSpace)
	default: // Its own initializer reads it.
		return l.temporary(v.Type)
	}
	return *p
}

func (l *lowerer) global(v *check.Var, init ir.Value, space ir.AddrSpace) place {
	const mostBytes = 1 << 30
	t := l.storedType(v.Type)
	if types.Packed.LayOut(v.Type, 0).Size > mostBytes {
		l.source.Fail(v.At, "'%s' is too large: the limit is 1 GiB", v.Name)
	}
	if v.Type.Holds&types.Resources != 0 {
		init = l.Poison(t)
	}
	g := l.add(&ir.Global{Name: v.Name, Type: t, Init: init, Linkage: ir.Internal, Align: l.alignOf(t)}, space)
	return place{kind: inMemory, t: v.Type, v: g.Addr, stored: t, whole: true, shared: space == sharedSpace}
}

// bind makes a variable start as a copy of what is at a place. Only one that changes, or that may be
// indexed at run time, gets memory of its own.
func (l *lowerer) bind(v *check.Var, from place) {
	if !v.Mutated && from.readOnly && v.Type.IsAggregate() {
		l.vars[v.ID] = from
		return
	}
	value := l.load(from)
	p := l.valuePlace(value, v.Type)
	if v.Mutated || !value.IsConst() && l.formOf(v.Type).hasArray && v.Type.Holds&types.Resources == 0 {
		p = l.temporary(v.Type)
		l.store(p, value)
	}
	l.vars[v.ID] = p
}

func (l *lowerer) declare(v *check.Var) {
	switch {
	case v.Storage == check.StaticLocal:
		l.staticLocal(v)
	case v.Init == nil && v.Type.Innermost().Is(types.RayQuery):
		l.bind(v, l.valuePlace(l.newQueries(v.Type), v.Type))
	case v.Init == nil:
		// The fields that a shader forgets to set most often end up in an output, so they are zero.
		const mostZeroed = 64
		if l.vars[v.ID] = l.temporary(v.Type); v.Type.Kind == types.KindStruct && v.Type.Holds == types.Data && v.Type.Components <= mostZeroed {
			l.store(l.vars[v.ID], l.Zero(l.typeOf(v.Type)))
		}
	default:
		l.vars[v.ID] = place{}
		l.bind(v, l.placeOf(v.Init))
	}
}

// initialize gives a static variable its first value, where the builder is unless that is constant.
func (l *lowerer) initialize(v *check.Var) {
	switch value := l.value(v.Init); {
	case value.IsConst() && !v.Mutated:
		l.vars[v.ID] = l.valuePlace(value, v.Type)
	case value.IsConst() && l.vars[v.ID].kind == nowhere:
		l.vars[v.ID] = l.global(v, l.toStored(value), privateSpace)
	default:
		l.store(l.variable(v), value)
	}
}

func (l *lowerer) initializeStatics() {
	for _, v := range l.program.Globals {
		if v.Storage == check.Static && v.Init != nil && (v.Init.Op != check.Const || !v.Modifiers.Has(syntax.Const)) {
			l.at(v.At)
			l.initialize(v)
		}
	}
}

// staticLocal initializes a variable when control first reaches it.
func (l *lowerer) staticLocal(v *check.Var) {
	switch {
	case v.Init == nil:
	case l.isConstant(v.Init) && (l.vars[v.ID].kind != nowhere || l.value(v.Init).IsConst()):
		if l.vars[v.ID].kind == nowhere {
			l.initialize(v)
		}
	default:
		if l.started[v] == ir.None {
			if l.started == nil {
				l.started = map[*check.Var]ir.Value{}
			}
			flag := &ir.Global{Name: v.Name + ".started", Type: ir.I32, Init: l.i32(0), Linkage: ir.Internal}
			l.started[v] = l.add(flag, privateSpace).Addr
		}
		flag, align := l.started[v], l.alignOf(ir.I32)
		l.conditional(l.CompareConst(ir.EQ, l.Load(ir.I32, flag, align), 0), l.program.Void(), func() ir.Value {
			l.store(l.variable(v), l.value(v.Init))
			return l.Store(flag, l.i32(1), align)
		}, func() ir.Value { return ir.None })
	}
}

// isConstant reports whether e is made of constants alone.
func (l *lowerer) isConstant(e *check.Expr) bool {
	for ; e.Op == check.Binary; e = e.X {
		if !l.isConstant(e.Y) {
			return false
		}
	}
	switch e.Op {
	case check.Variable:
		return l.vars[e.N].kind == inValue && l.vars[e.N].v.IsConst()
	case check.Convert, check.Fill, check.Compose, check.Unary, check.Swizzle, check.Field:
		for x := e.X; x != nil; x = x.Next {
			if !l.isConstant(x) {
				return false
			}
		}
		return true
	}
	return e.Op == check.Const
}

// specConstant calls __spirv_SpecConstant, under the name that clang gives it for a type.
func (l *lowerer) specConstant(v *check.Var) ir.Value {
	fallback := l.value(v.Init)
	t, p := l.TypeOf(fallback), &l.vars[v.ID]
	if p.kind == nowhere {
		suffixes := [...]string{ir.I1: "b", ir.I16: "s", ir.I32: "i", ir.I64: "l", ir.Half: "Dh", ir.Float: "f", ir.Double: "d"}
		name := "_Z20__spirv_SpecConstanti" + suffixes[t]
		g := l.module.Lookup(name)
		if g == nil {
			g = l.add(&ir.Global{Name: name, Kind: ir.Function, Type: l.FuncType(t, ir.I32, t), Attrs: &withoutEffects}, 0)
		}
		*p = place{kind: inValue, v: g.Addr}
	}
	return l.CallFunc(l.GlobalOf(p.v), l.i32(int(v.Attrs.Get(types.ConstantID).Ints[0])), fallback)
}

var withoutEffects = ir.AttrList{Func: ir.Attrs{Flags: ir.NoUnwind | ir.WillReturn | ir.ReadNone}}

// pushConstants returns what a variable of push constants holds.
func (l *lowerer) pushConstants(v *check.Var) place {
	p := &l.vars[v.ID]
	if p.kind == nowhere {
		rule := layouts[l.Layout].storage
		g := &ir.Global{Name: v.Name, Type: l.bufferType(v.Type.Elem, rule, 0), Visibility: ir.Hidden, ExternallyInitialized: true}
		*p = place{kind: inBuffer, t: v.Type.Elem, v: l.add(g, pushSpace).Addr, rule: rule, readOnly: true}
	}
	return *p
}
