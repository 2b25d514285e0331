package shader

// What the back end takes, and the extensions that it can use.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Extensions lists those that the back end can emit, each with what it is for.
var Extensions = [...]struct {
	Extension spec.Extension
	Summary   string
}{
	{spec.KHRMaximalReconvergence, "makes the driver promise the convergence that the IR states"},
	{spec.KHRComputeShaderDerivatives, "derivatives and implicit levels of detail in compute shaders"},
	{spec.KHR16bitStorage, "16-bit numbers in buffers, inputs and outputs before Vulkan 1.1"},
	{spec.KHRIntegerDotProduct, "`dot4add` as one instruction before Vulkan 1.3"},
	{spec.KHRStorageBufferStorageClass, "the StorageBuffer class before Vulkan 1.1"},
	{spec.EXTDemoteToHelperInvocation, "a `discard` that keeps derivatives defined before Vulkan 1.3"},
	{spec.EXTDescriptorIndexing, "unbounded and non-uniform arrays of resources before Vulkan 1.2"},
	{spec.EXTShaderAtomicFloatAdd, "`atomicrmw fadd` as one instruction"},
	{spec.EXTShaderAtomicFloatMinMax, "`atomicrmw fmin` and `fmax` as one instruction"},
	{spec.EXTShaderImageInt64, "images of 64-bit integers"},
	{spec.EXTShaderStencilExport, "the output FragStencilRefEXT"},
	{spec.KHRShaderDrawParameters, "the base vertex, the base instance and the draw index before Vulkan 1.1"},
	{spec.KHRPhysicalStorageBuffer, "addresses of the device before Vulkan 1.2"},
	{spec.KHRRayQuery, "`RayQuery`"},
	{spec.KHRShaderClock, "`vk::ReadClock`"},
	{spec.KHRNonSemanticInfo, "`printf`, `DebugBreak` and debug information before Vulkan 1.3"},
	{spec.KHRMultiview, "the view index before Vulkan 1.1"},
	{spec.KHRDeviceGroup, "the device index before Vulkan 1.1"},
	{spec.KHRFloatControls, "keeping infinities, NaNs and signed zeros before Vulkan 1.2"},
	{spec.KHRPostDepthCoverage, "coverage after the early tests"},
	{spec.KHRFragmentShadingRate, "the shading rate"},
	{spec.KHRFragmentShaderBarycentric, "barycentric coordinates"},
	{spec.EXTFragmentFullyCovered, "whether a pixel is fully covered"},
	{spec.EXTFragmentShaderInterlock, "rasterizer-ordered views"},
	{spec.EXTShaderViewportIndexLayer, "the layer and the viewport as outputs of a vertex before Vulkan 1.2"},
	{spec.EXTShaderSubgroupPartitioned, "`WaveMatch` and the `WaveMultiPrefix` operations"},
	{spec.AMDShaderEarlyAndLateFragmentTests, "tests both before and after a pixel shader"},
}

// Legal describes the back end to the legalizer.
func (p *Program) Legal() legalize.Target {
	return legalize.Target{
		Int: func(uint32) bool { return false },
		Vector: func(elem ir.Type, lanes int) bool {
			return isLegalLength(lanes) && p.source.Kind(elem) != ir.KindPointer
		},
		Native:         p.isNative,
		Builtin:        isSpecConstant,
		ExplicitLayout: true,
	}
}

func isLegalLength(lanes int) bool { return 2 <= lanes && lanes <= 4 }

func (p *Program) isNative(f *ir.Func, v ir.Value) bool {
	switch f.IntrinsicOf(v) {
	case ir.NotIntrinsic:
		return p.isNativeAtomic(f, v)
	case ir.ConvergenceEntry, ir.ConvergenceLoop, ir.ConvergenceAnchor, ir.StructuredGEP:
		return true
	}
	return hasRow(f, v) || logical.SplitsCopy(f, v)
}

func (p *Program) isNativeAtomic(f *ir.Func, v ir.Value) bool {
	in, args := &f.Insts[v], f.Args(v)
	t := in.Type
	if in.Op != ir.OpLoad {
		t = f.TypeOf(args[len(args)-1])
	}
	if t != ir.Float || in.Op != ir.OpAtomicRMW {
		return (t == ir.I32 || t == ir.I64) && (in.Op != ir.OpAtomicRMW || emit.Updates[in.Atomic().Op] != 0)
	}
	switch emit.Updates[in.Atomic().Op] {
	case spec.OpAtomicFAddEXT:
		return p.options.Can(spec.CapabilityAtomicFloat32AddEXT)
	case spec.OpAtomicFMinEXT, spec.OpAtomicFMaxEXT:
		return p.options.Can(spec.CapabilityAtomicFloat32MinMaxEXT)
	}
	return false
}
