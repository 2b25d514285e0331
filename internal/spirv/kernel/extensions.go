package kernel

import "github.com/spirea-gpu/spirea/internal/spirv/spec"

// An Extension is one that the back end can emit.
type Extension struct {
	Extension spec.Extension
	Summary   string
}

// Extensions lists them. Of a renamed extension either name is taken, and one is listed.
var Extensions = [...]Extension{
	{spec.KHRShaderClock, "`clock_read_*` builtins"},
	{spec.KHRSubgroupRotate, "`sub_group_rotate` and `sub_group_clustered_rotate`"},
	{spec.INTELBlockingPipes, "blocking reads and writes of pipes"},
	{spec.INTELTernaryBitwiseFunction, "any bitwise function of three values"},

	// Debug information.
	{spec.KHRNonSemanticInfo, "debug information as NonSemantic.Shader.DebugInfo.100, before SPIR-V 1.6"},

	// Functions, linkage and memory.
	{spec.INTELFunctionPointers, "addresses of functions, and indirect calls"},
	{spec.INTELInlineAssembly, "inline assembly, for the driver to interpret"},
	{spec.INTELVariableLengthArray, "`alloca` of variable size, `llvm.stacksave` and `llvm.stackrestore`"},
	{spec.KHRLinkonceOdr, "`linkonce_odr` and `weak_odr` linkage"},
	{spec.AMDWeakLinkage, "`weak`, `linkonce` and `common` linkage"},
	{spec.EXTOptnone, "the `optnone` attribute"},
	{spec.KHRUntypedPointers, "pointers without pointees, and so without casts"},
	{spec.INTELUsmStorageClasses, "address spaces 5 (device) and 6 (host)"},
	{spec.INTELMaskedGatherScatter, "vectors of pointers, `llvm.masked.gather` and `llvm.masked.scatter`"},
	{spec.INTELMemoryAccessAliasing, "`!alias.scope` and `!noalias`"},
	{spec.INTELLongComposites, "aggregates past the limit of 65,535 words"},
	{spec.EXTRelaxedPrintfStringAddressSpace, "`printf` formats outside the constant address space"},

	// Instructions of LLVM and builtins of Khronos's extensions to OpenCL C.
	{spec.KHRExpectAssume, "`llvm.assume` and `llvm.expect`"},
	{spec.KHRNoIntegerWrapDecoration, "`nsw` and `nuw`"},
	{spec.KHRPoisonFreeze, "`poison` and `freeze`"},
	{spec.KHRAbort, "`llvm.trap`"},
	{spec.EXTArithmeticFence, "`llvm.arithmetic.fence`"},
	{spec.EXTLongVector, "vectors of any length"},
	{spec.KHRBitInstructions, "`llvm.bitreverse`, `bit_reverse` and the `bitfield_*` builtins"},
	{spec.KHRIntegerDotProduct, "`dot` and `dot_acc_sat` on integers"},
	{spec.KHRUniformGroupInstructions, "work-group products, and bitwise and logical reductions"},
	{spec.INTELSplitBarrier, "`intel_work_group_barrier_arrive` and `_wait`"},
	{spec.EXTShaderAtomicFloatAdd, "atomic addition of floats"},
	{spec.EXTShaderAtomicFloat16Add, "atomic addition of halves"},
	{spec.EXTShaderAtomicFloatMinMax, "atomic minimum and maximum of floats"},
	{spec.INTEL16bitAtomics, "atomics on `i16` and `bfloat`"},
	{spec.NVShaderAtomicFp16Vector, "atomics on vectors of halves"},
	{spec.INTELPredicatedIo, "`__spirv_PredicatedLoadINTEL` and `__spirv_PredicatedStoreINTEL`"},
	{spec.EXTImageRaw10Raw12, "the raw channel types of 10 and 12 bits"},
	{spec.EXTShaderImageInt64, "images of 64-bit integers"},

	// Kinds of number, and their arithmetic.
	{spec.INTELArbitraryPrecisionIntegers, "integers of any width, as they stand"},
	{spec.INTELArbitraryPrecisionFixedPoint, "`__spirv_Fixed*INTEL`"},
	{spec.INTELArbitraryPrecisionFloatingPoint, "`__spirv_ArbitraryFloat*INTEL`"},
	{spec.INTELInt4, "`i4`"},
	{spec.KHRBfloat16, "`bfloat` as a type"},
	{spec.INTELBfloat16Arithmetic, "arithmetic on `bfloat`"},
	{spec.INTELBfloat16Conversion, "conversions between `float` and bfloat16 in an `i16`"},
	{spec.INTELTensorFloat32Conversion, "`__spirv_RoundFToTF32INTEL`"},
	{spec.EXTFloat8, "conversions to and from E4M3 and E5M2"},
	{spec.EXTOcpMicroscalingTypes, "conversions to and from E2M1"},
	{spec.INTELFloat4, "E2M1 by Intel's number, and matrices of it"},
	{spec.INTELFpConversions, "clamping and stochastic conversions"},
	{spec.KHRCooperativeMatrix, "cooperative matrices"},
	{spec.INTELJointMatrix, "Intel's further instructions on cooperative matrices"},
	{spec.KHRFma, "`llvm.fma` and `fma` as an instruction of their own"},
	{spec.INTELSigmoid, "`__spirv_FSigmoidINTEL`"},
	{spec.KHRFloatControls, "execution modes for denormals and rounding, before SPIR-V 1.4"},
	{spec.KHRFloatControls2, "every fast-math flag, on every operation"},
	{spec.INTELFloatControls2, "further rounding modes, and modes of single functions"},
	{spec.INTELFpFastMathMode, "the `contract` and `reassoc` flags"},
	{spec.INTELFpMaxError, "`!fpmath` and `fpbuiltin-max-error`"},
	{spec.INTELRoundedDivideSqrt, "constrained division and square root with a rounding mode"},

	// Intel's graphics hardware.
	{spec.INTELSubgroups, "`intel_sub_group_*` shuffles and block access"},
	{spec.INTELMediaBlockIo, "`intel_sub_group_media_block_*`"},
	{spec.INTELSubgroupBufferPrefetch, "`intel_sub_group_block_prefetch_*`"},
	{spec.INTEL2dBlockIo, "`__spirv_Subgroup2DBlock*INTEL`"},
	{spec.INTELCacheControls, "the caching of single loads and stores, from metadata and annotations"},
	{spec.INTELSubgroupMatrixMultiplyAccumulate, "`__spirv_SubgroupMatrixMultiplyAccumulateINTEL`"},
	{spec.INTELSubgroupMatrixMultiplyAccumulateFloat4, "subgroup matrices of E2M1"},
	{spec.INTELSubgroupMatrixMultiplyAccumulateFloat8, "subgroup matrices of E4M3 and E5M2"},
	{spec.INTELSubgroupScaledMatrixMultiplyAccumulate, "`__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL`"},
	{spec.INTELSubgroupRequirements, "the primary subgroup size, which is `!intel_reqd_sub_group_size` of -1"},
	{spec.INTELDeviceBarrier, "barriers across all work-groups"},
	{spec.INTELDeviceSideAvcMotionEstimation, "`intel_sub_group_avc_*` and their types"},
	{spec.INTELBindlessImages, "`__spirv_ConvertHandleTo*INTEL`"},
	{spec.INTELVectorCompute, "the `VC*` attributes, buffer surfaces, and vectors of any length"},
	{spec.INTELMaximumRegisters, "`!MaximumRegisters`"},
	{spec.INTELHwThreadQueries, "the ids of the sub-device and of the hardware thread"},
	{spec.INTELTokenType, "`token` as a type"},
	{spec.INTELComplexFloatMulDiv, "`__spirv_ComplexFMulINTEL` and `__spirv_ComplexFDivINTEL`"},
	{spec.INTELUnstructuredLoopControls, "hints on loops that have no test at either end"},

	// FPGAs.
	{spec.INTELFpgaLoopControls, "loop hints for pipelining, and `ivdep` on single arrays"},
	{spec.INTELLoopFuse, "`!loop_fuse`"},
	{spec.INTELKernelAttributes, "`!max_work_group_size`, `!num_simd_work_items`, `!ip_interface` and the like"},
	{spec.INTELFpgaInvocationPipeliningAttributes, "`!initiation_interval`, `!max_concurrency` and `!pipeline_kernel`"},
	{spec.INTELFpgaClusterAttributes, "`!stall_enable` and `!stall_free`"},
	{spec.INTELFpgaDspControl, "`!prefer_dsp`"},
	{spec.INTELFpgaMemoryAttributes, "annotations such as `{memory:MLAB}` and `{numbanks:4}`"},
	{spec.INTELFpgaMemoryAccesses, "the annotations of load-store units, `{params:N}` and `{cache-size:N}`"},
	{spec.INTELFpgaLatencyControl, "latency labels and constraints on accesses"},
	{spec.INTELFpgaReg, "`__builtin_intel_fpga_reg`"},
	{spec.INTELFpgaArgumentInterfaces, "the interfaces of kernel arguments, in `!spirv.ParameterDecorations`"},
	{spec.INTELFpgaBufferLocation, "`!kernel_arg_buffer_location`"},
	{spec.INTELRuntimeAligned, "`!kernel_arg_runtime_aligned`"},
	{spec.INTELIoPipes, "`!io_pipe_id`"},
	{spec.INTELTaskSequence, "`__spirv_TaskSequence*INTEL`"},
	{spec.INTELGlobalVariableHostAccess, "the name by which the host reaches a variable"},
	{spec.INTELGlobalVariableFpgaDecorations, "when a variable is initialized, and whether it is in the register map"},
	{spec.INTELGlobalVariableDecorations, "host access and initialization of variables, by their earlier numbers"},
}
