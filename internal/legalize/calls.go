package legalize

// This file gives functions legal signatures, and makes calls agree with them. A signature follows
// from the types alone, so modules that are compiled apart still fit together.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *legalizer) isBuiltin(g *ir.Global) bool { return g.Body == nil && l.target.Builtin(g) }

func (l *legalizer) legalizeSignatures() {
	for _, g := range l.module.Globals {
		if g.Kind != ir.Function {
			continue
		}
		if t, attrs := l.signatureOf(g); t != g.Type || attrs != g.Attrs {
			g.Type, g.Attrs, g.Hints = t, attrs, ir.NoType
		}
	}
}

// signatureOf returns the legal type and attributes of a function.
func (l *legalizer) signatureOf(g *ir.Global) (ir.Type, *ir.AttrList) {
	l.Pos = g.Pos
	switch {
	case g.IsKernel() && g.Body != nil:
		return l.kernelSignature(g)
	case !l.is(g.Type, illegal) && !l.hasRepackedAttr(g.Attrs), l.isBuiltin(g):
		return g.Type, g.Attrs
	}
	info := l.Info(g.Type)
	return l.carriedSignature(g.Type), l.carriedAttrs(g.Attrs, info.Elem, info.Members)
}

func (l *legalizer) carriedSignature(t ir.Type) ir.Type {
	info := *l.Info(t)
	info.Elem, info.Members = l.carrier(info.Elem), mapped(info.Members, l.carrier)
	return l.Intern(info)
}

func (l *legalizer) hasRepackedAttr(attrs *ir.AttrList) bool {
	if attrs != nil {
		for i := range attrs.Params {
			if t := attrs.Params[i].Type; t != ir.NoType && l.is(t, repacked) {
				return true
			}
		}
	}
	return false
}

// carriedAttrs drops the attributes of what travels in a carrier, and names stored types in the others.
func (l *legalizer) carriedAttrs(attrs *ir.AttrList, result ir.Type, params []ir.Type) *ir.AttrList {
	carried := &ir.AttrList{Func: attrs.OfFunc(), Params: make([]ir.Attrs, len(params))}
	if !l.is(result, illegal) {
		carried.Result = attrs.OfResult()
	}
	for i, t := range params {
		if a := attrs.OfParam(i); !l.is(t, illegal) {
			if l.is(a.Type, repacked) {
				a.Type, a.Align = l.stored(a.Type), l.alignOf(a.Align, a.Type)
			}
			carried.Params[i] = a
		}
	}
	return carried
}

// receiveParams builds the value of each parameter whose type has changed. It returns, for each of
// those, the placeholder that stands for what now arrives.
func (l *legalizer) receiveParams() (arrivals []ir.Value) {
	for i, now := range l.Info(l.Global.Type).Members {
		param := ir.Param(i)
		if was := l.TypeOf(param); was != now {
			l.From(param)
			arrivals = setAt(arrivals, i, l.placeholder(now))
			if l.Global.IsKernel() {
				l.replace(param, l.receiveFromHost(arrivals[i], was))
			} else {
				l.replace(param, l.unpack(arrivals[i], was))
			}
		}
	}
	return arrivals
}

// retypeParams puts the parameters, which nothing uses any more, in the place of their arrivals.
func (l *legalizer) retypeParams(arrivals []ir.Value) {
	for i, arrival := range arrivals {
		if arrival != ir.None {
			l.Insts[ir.Param(i)].Type = l.TypeOf(arrival)
			l.Replace(arrival, ir.Param(i))
		}
	}
	l.Resolve()
}

// calleeOf returns the function that v calls, through any casts of its address, or nil.
func calleeOf(f *ir.Func, v ir.Value) *ir.Global {
	if f.Insts[v].Op != ir.OpCall {
		return nil
	}
	if g := f.GlobalOf(uncast(f.Context, f.Args(v)[0])); g != nil && g.Kind == ir.Function {
		return g
	}
	return nil
}

// uncast returns the address that constant casts of a pointer start from.
func uncast(c *ir.Context, v ir.Value) ir.Value {
	for c.ConstKind(v) == ir.ConstExpr && (c.ExprInst(v).Op == ir.OpBitCast || c.ExprInst(v).Op == ir.OpAddrSpaceCast) {
		v = c.Operands(v)[0]
	}
	return v
}

// inspectCall returns what is unusual in a call besides the types of its operands.
func (l *legalizer) inspectCall(f *ir.Func, v ir.Value) (found trait) {
	call, callee := f.Call(v), calleeOf(f, v)
	switch {
	case callee == nil:
	case callee.IsKernel() && callee.Body != nil:
		return callsKernel
	case callee.Type != call.Type, l.neverReturns(callee):
		return illegal
	}
	if l.hasRepackedAttr(call.Attrs) && (callee == nil || !l.isBuiltin(callee)) {
		return repacked
	}
	return 0
}

func (l *legalizer) lowerCall(v ir.Value) ir.Value {
	in, record, callee := l.Insts[v], *l.Call(v), calleeOf(l.Func, v)
	if callee != nil && l.is(callee.Type, illegal) {
		diag.Fail(l.Pos, "the builtin %s has a type that the target lacks: %s", callee, l.TypeString(callee.Type))
	}
	result, given := in.Type, l.CallArgs(v)
	operands := mapped(l.Args(v), l.pack)
	record.Type, record.Attrs = l.carriedSignature(record.Type), l.carriedAttrs(record.Attrs, result, mapped(given, l.TypeOf))
	if callee != nil && callee.Type != record.Type {
		if args, ok := l.bridgeArgs(operands[1:1+len(given)], l.carrier(result), callee.Type); ok {
			operands = slices.Concat(operands[:1], args, operands[1+len(given):])
			record.Type, record.Attrs = callee.Type, callee.Attrs
		} else {
			operands[0] = l.Freeze(operands[0]) // The call is then indirect, and may have any type.
		}
	}
	in.Type = l.Info(record.Type).Elem
	called := l.Place(l.derive(v, in, operands...))
	*l.Call(called) = record
	if callee != nil && l.neverReturns(callee) {
		l.Intrinsic(ir.Trap, ir.Void)
	}
	if result == ir.Void {
		return ir.None
	}
	return l.unpack(l.bridge(called, l.carrier(result)), result)
}

// bridgeArgs converts the arguments of a call to the parameters of a function of another type, if
// each can be, and the result can be converted back. Extra arguments go only to a variadic function.
func (l *legalizer) bridgeArgs(args []ir.Value, result, callee ir.Type) (bridged []ir.Value, ok bool) {
	info := l.Info(callee)
	for i, param := range info.Members {
		if i < len(args) && !l.canBridge(l.TypeOf(args[i]), param) {
			return nil, false
		}
	}
	if result != ir.Void && info.Elem != ir.Void && !l.canBridge(info.Elem, result) {
		return nil, false
	}
	for i, param := range info.Members {
		if i < len(args) {
			bridged = append(bridged, l.bridge(args[i], param))
		} else {
			bridged = append(bridged, l.Undef(param))
		}
	}
	if info.Variadic && len(args) > len(bridged) {
		bridged = append(bridged, args[len(bridged):]...)
	}
	return bridged, true
}

func (l *legalizer) canBridge(from, to ir.Type) bool {
	hasBits := func(t ir.Type) bool { return l.Kind(t) == ir.KindPointer || l.width(t) != 0 }
	switch kinds := [...]ir.TypeKind{l.Kind(from), l.Kind(to)}; {
	case from == to, kinds == [...]ir.TypeKind{ir.KindInt, ir.KindInt}:
		return true
	case kinds == [...]ir.TypeKind{ir.KindPointer, ir.KindPointer}:
		return l.canCast(from, to)
	}
	return hasBits(from) && hasBits(to) && l.layout.Bits(from) == l.layout.Bits(to)
}

// bridge gives x another type, as a register that held it would.
func (l *legalizer) bridge(x ir.Value, to ir.Type) ir.Value {
	switch from := l.TypeOf(x); {
	case from == to:
		return x
	case from == ir.Void:
		return l.Undef(to)
	case l.Kind(from) == ir.KindPointer && l.Kind(to) == ir.KindPointer:
		return l.Cast(ir.OpAddrSpaceCast, x, to)
	}
	return l.fromBits(l.zext(l.toBits(x), l.Int(uint32(l.layout.Bits(to)))), to)
}
