package ir

// The target-independent intrinsics.
const (
	NotIntrinsic Intrinsic = iota

	Abs
	SMin
	SMax
	UMin
	UMax
	SCmp
	UCmp
	Ctpop
	BitReverse
	BSwap
	Ctlz
	Cttz
	FShl
	FShr
	SAddSat
	UAddSat
	SSubSat
	USubSat
	SShlSat
	UShlSat
	CLMul
	SAddOverflow
	UAddOverflow
	SSubOverflow
	USubOverflow
	SMulOverflow
	UMulOverflow
	SMulFix
	UMulFix
	SMulFixSat
	UMulFixSat
	SDivFix
	UDivFix
	SDivFixSat
	UDivFixSat

	BitwiseFunction // three operands and a truth table, as in SPV_INTEL_ternary_bitwise_function

	FAbs
	Sqrt
	Floor
	Ceil
	Trunc
	Rint
	NearbyInt
	Round
	RoundEven
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Exp
	Exp2
	Exp10
	Log
	Log2
	Log10
	Canonicalize
	ArithmeticFence
	Atan2
	Pow
	CopySign
	MinNum
	MaxNum
	Minimum
	Maximum
	MinimumNum
	MaximumNum
	FMA
	FMulAdd
	PowI
	Ldexp
	Frexp
	Modf
	SinCos
	SinCosPi
	IsFPClass
	LRound
	LLRound
	LRint
	LLRint
	FPToSISat
	FPToUISat
	FPTruncRound
	ConvertToFP16
	ConvertFromFP16

	ReduceAdd
	ReduceMul
	ReduceAnd
	ReduceOr
	ReduceXor
	ReduceSMin
	ReduceSMax
	ReduceUMin
	ReduceUMax
	ReduceFAdd
	ReduceFMul
	ReduceFMin
	ReduceFMax
	ReduceFMinimum
	ReduceFMaximum
	VectorReverse
	VectorExtract
	VectorInsert
	StepVector

	MemCpy
	MemCpyInline
	MemMove
	MemSet
	MemSetInline
	MaskedLoad
	MaskedStore
	MaskedGather
	MaskedScatter
	MaskedExpandLoad
	MaskedCompressStore
	PtrMask
	StackSave
	StackRestore
	StructuredGEP
	StructuredAlloca

	LifetimeStart
	LifetimeEnd
	Assume
	Expect
	ExpectWithProbability
	IsConstant
	ObjectSize
	SSACopy
	LaunderInvariantGroup
	StripInvariantGroup
	ThreadLocalAddress
	InvariantStart
	InvariantEnd
	NoAliasScopeDecl
	Prefetch
	Annotation
	PtrAnnotation
	VarAnnotation
	DoNothing
	SideEffect
	FakeUse
	PseudoProbe
	InstrProfIncrement
	InstrProfIncrementStep
	InstrProfValueProfile

	Trap
	DebugTrap
	UBSanTrap
	ConvergenceEntry
	ConvergenceLoop
	ConvergenceAnchor

	StrictFAdd
	StrictFSub
	StrictFMul
	StrictFDiv
	StrictFRem
	StrictPow
	StrictAtan2
	StrictFMA
	StrictFMulAdd
	StrictSqrt
	StrictRint
	StrictNearbyInt
	StrictSin
	StrictCos
	StrictTan
	StrictAsin
	StrictAcos
	StrictAtan
	StrictSinh
	StrictCosh
	StrictTanh
	StrictExp
	StrictExp2
	StrictLog
	StrictLog2
	StrictLog10
	StrictFloor
	StrictCeil
	StrictTrunc
	StrictRound
	StrictRoundEven
	StrictMinNum
	StrictMaxNum
	StrictMinimum
	StrictMaximum
	StrictPowI
	StrictLdexp
	StrictFPToSI
	StrictFPToUI
	StrictLRound
	StrictLLRound
	StrictLRint
	StrictLLRint
	StrictSIToFP
	StrictUIToFP
	StrictFPTrunc
	StrictFPExt
	StrictFCmp
	StrictFCmpS

	numGeneralIntrinsics
)

var generalIntrinsics = [numGeneralIntrinsics]IntrinsicInfo{
	// Integers.
	Abs:          {"abs", "I:0b", pure},
	SMin:         {"smin", "I:00", pure},
	SMax:         {"smax", "I:00", pure},
	UMin:         {"umin", "I:00", pure},
	UMax:         {"umax", "I:00", pure},
	SCmp:         {"scmp", "I:I1", pure},
	UCmp:         {"ucmp", "I:I1", pure},
	Ctpop:        {"ctpop", "I:0", pure},
	BitReverse:   {"bitreverse", "I:0", pure},
	BSwap:        {"bswap", "I:0", pure},
	Ctlz:         {"ctlz", "I:0b", pure},
	Cttz:         {"cttz", "I:0b", pure},
	FShl:         {"fshl", "I:000", pure},
	FShr:         {"fshr", "I:000", pure},
	SAddSat:      {"sadd.sat", "I:00", pure},
	UAddSat:      {"uadd.sat", "I:00", pure},
	SSubSat:      {"ssub.sat", "I:00", pure},
	USubSat:      {"usub.sat", "I:00", pure},
	SShlSat:      {"sshl.sat", "I:00", pure},
	UShlSat:      {"ushl.sat", "I:00", pure},
	CLMul:        {"clmul", "I:00", pure},
	SAddOverflow: {"sadd.with.overflow", "o:I0", pure},
	UAddOverflow: {"uadd.with.overflow", "o:I0", pure},
	SSubOverflow: {"ssub.with.overflow", "o:I0", pure},
	USubOverflow: {"usub.with.overflow", "o:I0", pure},
	SMulOverflow: {"smul.with.overflow", "o:I0", pure},
	UMulOverflow: {"umul.with.overflow", "o:I0", pure},
	SMulFix:      {"smul.fix", "I:00k", pure},
	UMulFix:      {"umul.fix", "I:00k", pure},
	SMulFixSat:   {"smul.fix.sat", "I:00k", pure},
	UMulFixSat:   {"umul.fix.sat", "I:00k", pure},
	SDivFix:      {"sdiv.fix", "I:00k", pure},
	UDivFix:      {"udiv.fix", "I:00k", pure},
	SDivFixSat:   {"sdiv.fix.sat", "I:00k", pure},
	UDivFixSat:   {"udiv.fix.sat", "I:00k", pure},

	BitwiseFunction: {"spv.bitwise.function", "I:000k", pure},

	// Floats.
	FAbs:            {"fabs", "F:0", pure},
	Sqrt:            {"sqrt", "F:0", pure},
	Floor:           {"floor", "F:0", pure},
	Ceil:            {"ceil", "F:0", pure},
	Trunc:           {"trunc", "F:0", pure},
	Rint:            {"rint", "F:0", pure},
	NearbyInt:       {"nearbyint", "F:0", pure},
	Round:           {"round", "F:0", pure},
	RoundEven:       {"roundeven", "F:0", pure},
	Sin:             {"sin", "F:0", pure},
	Cos:             {"cos", "F:0", pure},
	Tan:             {"tan", "F:0", pure},
	Asin:            {"asin", "F:0", pure},
	Acos:            {"acos", "F:0", pure},
	Atan:            {"atan", "F:0", pure},
	Sinh:            {"sinh", "F:0", pure},
	Cosh:            {"cosh", "F:0", pure},
	Tanh:            {"tanh", "F:0", pure},
	Exp:             {"exp", "F:0", pure},
	Exp2:            {"exp2", "F:0", pure},
	Exp10:           {"exp10", "F:0", pure},
	Log:             {"log", "F:0", pure},
	Log2:            {"log2", "F:0", pure},
	Log10:           {"log10", "F:0", pure},
	Canonicalize:    {"canonicalize", "F:0", pure},
	ArithmeticFence: {"arithmetic.fence", "F:0", pure},
	Atan2:           {"atan2", "F:00", pure},
	Pow:             {"pow", "F:00", pure},
	CopySign:        {"copysign", "F:00", pure},
	MinNum:          {"minnum", "F:00", pure},
	MaxNum:          {"maxnum", "F:00", pure},
	Minimum:         {"minimum", "F:00", pure},
	Maximum:         {"maximum", "F:00", pure},
	MinimumNum:      {"minimumnum", "F:00", pure},
	MaximumNum:      {"maximumnum", "F:00", pure},
	FMA:             {"fma", "F:000", pure},
	FMulAdd:         {"fmuladd", "F:000", pure},
	PowI:            {"powi", "F:0I", pure},
	Ldexp:           {"ldexp", "F:0I", pure},
	Frexp:           {"frexp", "S:f", pure},
	Modf:            {"modf", "t:F", pure},
	SinCos:          {"sincos", "t:F", pure},
	SinCosPi:        {"sincospi", "t:F", pure},
	IsFPClass:       {"is.fpclass", "m:Fk", pure},
	LRound:          {"lround", "I:F", pure},
	LLRound:         {"llround", "I:F", pure},
	LRint:           {"lrint", "I:F", pure},
	LLRint:          {"llrint", "I:F", pure},
	FPToSISat:       {"fptosi.sat", "I:F", pure},
	FPToUISat:       {"fptoui.sat", "I:F", pure},
	FPTruncRound:    {"fptrunc.round", "F:Fd", pure},
	ConvertToFP16:   {"convert.to.fp16", "i:F", pure},
	ConvertFromFP16: {"convert.from.fp16", "F:i", pure},

	// Vectors.
	ReduceAdd:      {"vector.reduce.add", "e:I", pure},
	ReduceMul:      {"vector.reduce.mul", "e:I", pure},
	ReduceAnd:      {"vector.reduce.and", "e:I", pure},
	ReduceOr:       {"vector.reduce.or", "e:I", pure},
	ReduceXor:      {"vector.reduce.xor", "e:I", pure},
	ReduceSMin:     {"vector.reduce.smin", "e:I", pure},
	ReduceSMax:     {"vector.reduce.smax", "e:I", pure},
	ReduceUMin:     {"vector.reduce.umin", "e:I", pure},
	ReduceUMax:     {"vector.reduce.umax", "e:I", pure},
	ReduceFAdd:     {"vector.reduce.fadd", "e:eF", pure},
	ReduceFMul:     {"vector.reduce.fmul", "e:eF", pure},
	ReduceFMin:     {"vector.reduce.fmin", "e:F", pure},
	ReduceFMax:     {"vector.reduce.fmax", "e:F", pure},
	ReduceFMinimum: {"vector.reduce.fminimum", "e:F", pure},
	ReduceFMaximum: {"vector.reduce.fmaximum", "e:F", pure},
	VectorReverse:  {"vector.reverse", "V:0", pure},
	VectorExtract:  {"vector.extract", "V:Vk", pure},
	VectorInsert:   {"vector.insert", "V:0Vk", pure},
	StepVector:     {"stepvector", "V:", pure},

	// Memory. Masked access has its alignment on the pointer's attributes, as since LLVM 22.
	MemCpy:              {"memcpy", "v:PPIb", effects},
	MemCpyInline:        {"memcpy.inline", "v:PPIb", effects},
	MemMove:             {"memmove", "v:PPIb", effects},
	MemSet:              {"memset", "v:PiIb", effects},
	MemSetInline:        {"memset.inline", "v:PiIb", effects},
	MaskedLoad:          {"masked.load", "V:Pm0", reads},
	MaskedStore:         {"masked.store", "v:VPm", effects},
	MaskedGather:        {"masked.gather", "V:Pm0", reads},
	MaskedScatter:       {"masked.scatter", "v:VPm", effects},
	MaskedExpandLoad:    {"masked.expandload", "V:pm0", reads},
	MaskedCompressStore: {"masked.compressstore", "v:Vpm", effects},
	PtrMask:             {"ptrmask", "P:0I", pure},
	StackSave:           {"stacksave", "P:", effects},
	StackRestore:        {"stackrestore", "v:P", effects},
	StructuredGEP:       {"structured.gep", "P:0*", pure},
	StructuredAlloca:    {"structured.alloca", "P:", effects},

	// Hints. The lifetime markers have no size, as since LLVM 22.
	LifetimeStart:          {"lifetime.start", "v:P", effects},
	LifetimeEnd:            {"lifetime.end", "v:P", effects},
	Assume:                 {"assume", "v:i", effects},
	Expect:                 {"expect", "I:00", pure},
	ExpectWithProbability:  {"expect.with.probability", "I:00f", pure},
	IsConstant:             {"is.constant", "i:A", pure},
	ObjectSize:             {"objectsize", "I:Pbbb", pure},
	SSACopy:                {"ssa.copy", "A:0", pure},
	LaunderInvariantGroup:  {"launder.invariant.group", "P:0", pure},
	StripInvariantGroup:    {"strip.invariant.group", "P:0", pure},
	ThreadLocalAddress:     {"threadlocal.address", "P:0", pure},
	InvariantStart:         {"invariant.start", "p:kP", effects},
	InvariantEnd:           {"invariant.end", "v:pkP", effects},
	NoAliasScopeDecl:       {"experimental.noalias.scope.decl", "v:d", effects},
	Prefetch:               {"prefetch", "v:Pkkk", effects},
	Annotation:             {"annotation", "I:0P1i", effects},
	PtrAnnotation:          {"ptr.annotation", "P:0P1i*", effects},
	VarAnnotation:          {"var.annotation", "v:PP1i*", effects},
	DoNothing:              {"donothing", "v:", effects},
	SideEffect:             {"sideeffect", "v:", effects},
	FakeUse:                {"fake.use", "v:*", effects},
	PseudoProbe:            {"pseudoprobe", "v:*", effects},
	InstrProfIncrement:     {"instrprof.increment", "v:*", effects},
	InstrProfIncrementStep: {"instrprof.increment.step", "v:*", effects},
	InstrProfValueProfile:  {"instrprof.value.profile", "v:*", effects},

	// Control.
	Trap:              {"trap", "v:", effects},
	DebugTrap:         {"debugtrap", "v:", effects},
	UBSanTrap:         {"ubsantrap", "v:k", effects},
	ConvergenceEntry:  {"experimental.convergence.entry", "c:", pure | Convergent},
	ConvergenceLoop:   {"experimental.convergence.loop", "c:", pure | Convergent},
	ConvergenceAnchor: {"experimental.convergence.anchor", "c:", pure | Convergent},

	// Constrained floating point. The last metadata is the exception behaviour, and one before it the rounding.
	StrictFAdd:      {"experimental.constrained.fadd", "F:00dd", effects},
	StrictFSub:      {"experimental.constrained.fsub", "F:00dd", effects},
	StrictFMul:      {"experimental.constrained.fmul", "F:00dd", effects},
	StrictFDiv:      {"experimental.constrained.fdiv", "F:00dd", effects},
	StrictFRem:      {"experimental.constrained.frem", "F:00dd", effects},
	StrictPow:       {"experimental.constrained.pow", "F:00dd", effects},
	StrictAtan2:     {"experimental.constrained.atan2", "F:00dd", effects},
	StrictFMA:       {"experimental.constrained.fma", "F:000dd", effects},
	StrictFMulAdd:   {"experimental.constrained.fmuladd", "F:000dd", effects},
	StrictSqrt:      {"experimental.constrained.sqrt", "F:0dd", effects},
	StrictRint:      {"experimental.constrained.rint", "F:0dd", effects},
	StrictNearbyInt: {"experimental.constrained.nearbyint", "F:0dd", effects},
	StrictSin:       {"experimental.constrained.sin", "F:0dd", effects},
	StrictCos:       {"experimental.constrained.cos", "F:0dd", effects},
	StrictTan:       {"experimental.constrained.tan", "F:0dd", effects},
	StrictAsin:      {"experimental.constrained.asin", "F:0dd", effects},
	StrictAcos:      {"experimental.constrained.acos", "F:0dd", effects},
	StrictAtan:      {"experimental.constrained.atan", "F:0dd", effects},
	StrictSinh:      {"experimental.constrained.sinh", "F:0dd", effects},
	StrictCosh:      {"experimental.constrained.cosh", "F:0dd", effects},
	StrictTanh:      {"experimental.constrained.tanh", "F:0dd", effects},
	StrictExp:       {"experimental.constrained.exp", "F:0dd", effects},
	StrictExp2:      {"experimental.constrained.exp2", "F:0dd", effects},
	StrictLog:       {"experimental.constrained.log", "F:0dd", effects},
	StrictLog2:      {"experimental.constrained.log2", "F:0dd", effects},
	StrictLog10:     {"experimental.constrained.log10", "F:0dd", effects},
	StrictFloor:     {"experimental.constrained.floor", "F:0d", effects},
	StrictCeil:      {"experimental.constrained.ceil", "F:0d", effects},
	StrictTrunc:     {"experimental.constrained.trunc", "F:0d", effects},
	StrictRound:     {"experimental.constrained.round", "F:0d", effects},
	StrictRoundEven: {"experimental.constrained.roundeven", "F:0d", effects},
	StrictMinNum:    {"experimental.constrained.minnum", "F:00d", effects},
	StrictMaxNum:    {"experimental.constrained.maxnum", "F:00d", effects},
	StrictMinimum:   {"experimental.constrained.minimum", "F:00d", effects},
	StrictMaximum:   {"experimental.constrained.maximum", "F:00d", effects},
	StrictPowI:      {"experimental.constrained.powi", "F:0idd", effects},
	StrictLdexp:     {"experimental.constrained.ldexp", "F:0Idd", effects},
	StrictFPToSI:    {"experimental.constrained.fptosi", "I:Fd", effects},
	StrictFPToUI:    {"experimental.constrained.fptoui", "I:Fd", effects},
	StrictLRound:    {"experimental.constrained.lround", "I:Fd", effects},
	StrictLLRound:   {"experimental.constrained.llround", "I:Fd", effects},
	StrictLRint:     {"experimental.constrained.lrint", "I:Fdd", effects},
	StrictLLRint:    {"experimental.constrained.llrint", "I:Fdd", effects},
	StrictSIToFP:    {"experimental.constrained.sitofp", "F:Idd", effects},
	StrictUIToFP:    {"experimental.constrained.uitofp", "F:Idd", effects},
	StrictFPTrunc:   {"experimental.constrained.fptrunc", "F:Fdd", effects},
	StrictFPExt:     {"experimental.constrained.fpext", "F:Fd", effects},
	StrictFCmp:      {"experimental.constrained.fcmp", "m:F0dd", effects},
	StrictFCmpS:     {"experimental.constrained.fcmps", "m:F0dd", effects},
}
