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
		PerThread:   isVectorVariable,
		GlobalSpace: opencl.Global, ConstantSpace: opencl.Constant, GenericSpace: opencl.Generic,
	}
}

func (o *Options) native(f *ir.Func, v ir.Value) bool {
	switch in := &f.Insts[v]; in.Op {
	case ir.OpIntrinsic:
		return o.nativeIntrinsic(f, v)
	case ir.OpLoad:
		return o.isAtomicWord(f, in.Type)
	case ir.OpStore:
		return o.isAtomicWord(f, f.TypeOf(f.Args(v)[1]))
	case ir.OpCmpXchg:
		t := f.TypeOf(f.Args(v)[1])
		return f.Kind(t) == ir.KindInt && o.isAtomicWord(f, t)
	case ir.OpAtomicRMW:
		return o.nativeUpdate(f, in.Atomic().Op, in.Type)
	case ir.OpFence:
		return true
	}
	return o.Can(spec.CapabilityBFloat16ArithmeticINTEL)
}

func (o *Options) isAtomicWord(f *ir.Func, t ir.Type) bool {
	bits := f.Info(t).Bits
	return bits == 32 || bits == 64 || (t == ir.I16 || t == ir.BFloat) && o.Enabled(spec.INTEL16bitAtomics)
}

func (o *Options) nativeUpdate(f *ir.Func, op ir.RMWOp, t ir.Type) bool {
	if emit.Updates[op] == 0 || !op.IsFloat() {
		return emit.Updates[op] != 0 && o.isAtomicWord(f, t)
	}
	adds, extension := op == ir.RMWFAdd || op == ir.RMWFSub, spec.EXTShaderAtomicFloatMinMax
	if adds {
		extension = spec.EXTShaderAtomicFloatAdd
	}
	switch lanes := f.Lanes(t); {
	case !o.Enabled(extension):
		return false
	case t == ir.Half:
		return !adds || o.Enabled(spec.EXTShaderAtomicFloat16Add)
	case f.Scalar(t) == ir.Half:
		return (lanes == 2 || lanes == 4) && o.Can(spec.CapabilityAtomicFloat16VectorNV)
	}
	return o.isAtomicWord(f, t)
}
