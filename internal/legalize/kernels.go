package legalize

// The host passes a kernel the bytes of each argument, so a parameter must keep its size. And
// SPIR-V lets nothing call an entry point.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// kernelSignature takes an unusual parameter as the integer that stores it, or else as a struct by value.
func (l *legalizer) kernelSignature(g *ir.Global) (ir.Type, *ir.AttrList) {
	info := *l.Info(g.Type)
	unusual := func(t ir.Type) bool { return l.is(t, piecewise) }
	if !slices.ContainsFunc(info.Members, unusual) && !l.hasRepackedAttr(g.Attrs) && !l.is(info.Elem, illegal) {
		return g.Type, g.Attrs
	}
	attrs := l.carriedAttrs(g.Attrs, info.Elem, info.Members)
	info.Elem, info.Members = l.carrier(info.Elem), slices.Clone(info.Members)
	for i, t := range info.Members {
		if !unusual(t) {
			continue
		}
		stored := l.stored(t)
		if l.Kind(stored) == ir.KindInt {
			info.Members[i], attrs.Params[i] = stored, ir.Attrs{}
			continue
		}
		if l.Kind(stored) != ir.KindStruct {
			stored = l.Struct(stored)
		}
		info.Members[i], attrs.Params[i] = ir.Ptr, ir.Attrs{Flags: ir.ByVal, Type: stored, Align: l.layout.Align(t)}
	}
	return l.Intern(info), attrs
}

// receiveFromHost returns the value of type t that arrives as kernelSignature says.
func (l *legalizer) receiveFromHost(arrival ir.Value, t ir.Type) ir.Value {
	if l.TypeOf(arrival) == ir.Ptr {
		return l.Load(t, arrival, l.layout.Align(t))
	}
	return l.fromBits(l.zext(arrival, l.Int(uint32(l.layout.Bits(t)))), t)
}

func (l *legalizer) outlineCalledKernels() {
	l.outlineCalled(func(g *ir.Global) bool { return g.IsKernel() })
}
