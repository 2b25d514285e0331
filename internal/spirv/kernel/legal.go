package kernel

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Legal describes what Emit takes. An extension that is on makes more of the input legal as it stands.
func Legal(m *ir.Module, o *Options) legalize.Target {
	anyWidth, nibbles := o.Can(spec.CapabilityArbitraryPrecisionIntegersALTERA), o.Can(spec.CapabilityInt4TypeINTEL)
	anyLength := o.Can(spec.CapabilityVectorAnyINTEL) || o.Can(spec.CapabilityLongVectorEXT)
	pointerLanes := o.Can(spec.CapabilityMaskedGatherScatterINTEL)
	return legalize.Target{
		PointerBits: o.PointerBits,
		Int:         func(bits uint32) bool { return anyWidth || nibbles && bits == 4 },
		Vector: func(elem ir.Type, lanes int) bool {
			return (anyLength || opencl.IsVectorLength(lanes)) && (pointerLanes || m.Kind(elem) != ir.KindPointer)
		},
		BFloat:      o.Can(spec.CapabilityBFloat16TypeKHR),
		Native:      o.native,
		Builtin:     func(g *ir.Global) bool { return opencl.Resolve(m.Context, g) != nil },
		GlobalSpace: opencl.Global, ConstantSpace: opencl.Constant, GenericSpace: opencl.Generic,
	}
}

func (o *Options) native(f *ir.Func, v ir.Value) bool {
	switch in := &f.Insts[v]; in.Op {
	case ir.OpIntrinsic:
		return o.nativeIntrinsic(f, v)
	case ir.OpLoad:
		return isAtomicWord(f, in.Type)
	case ir.OpStore:
		return isAtomicWord(f, f.TypeOf(f.Args(v)[1]))
	case ir.OpCmpXchg:
		t := f.TypeOf(f.Args(v)[1])
		return t == ir.I32 || t == ir.I64
	case ir.OpAtomicRMW:
		return o.nativeUpdate(f, in.Atomic().Op, in.Type)
	case ir.OpFence:
		return true
	}
	return false
}

func isAtomicWord(f *ir.Func, t ir.Type) bool {
	info := f.Info(t)
	return info.Bits == 32 || info.Bits == 64
}

func (o *Options) nativeUpdate(f *ir.Func, op ir.RMWOp, t ir.Type) bool {
	if emit.Updates[op] == 0 || !op.IsFloat() {
		return emit.Updates[op] != 0 && isAtomicWord(f, t)
	}
	add := op == ir.RMWFAdd || op == ir.RMWFSub
	switch {
	case t == ir.Half && add:
		return o.Can(spec.CapabilityAtomicFloat16AddEXT) && o.Enabled(spec.EXTShaderAtomicFloatAdd)
	case t != ir.Half && t != ir.Float && t != ir.Double:
		return false
	case add:
		return o.Enabled(spec.EXTShaderAtomicFloatAdd)
	}
	return o.Enabled(spec.EXTShaderAtomicFloatMinMax)
}
