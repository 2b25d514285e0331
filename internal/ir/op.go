package ir

// Op is an instruction's operation. The comments give the operands, and what Inst.Sub and Inst.Aux hold.
//
// Readers turn invoke into a call and `br i1 true`, landingpad into frozen poison and resume into
// unreachable, since nothing unwinds on a GPU.
type Op uint8

// The operations.
const (
	OpInvalid Op = iota // Insts[0], and a place that a reader has reserved
	OpParam             // in no block

	OpRet         // [value] or []
	OpBr          // [block]
	OpCondBr      // [condition, block, block]
	OpSwitch      // [value, default block, (constant, block)...]
	OpUnreachable // []

	OpFNeg // [x]

	OpAdd // [x, y], and so on to OpFRem
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem

	OpTrunc // [x], and so on to OpAddrSpaceCast
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt // also ptrtoaddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast

	OpICmp   // [x, y]; Predicate
	OpFCmp   // [x, y]; Predicate
	OpSelect // [condition, x, y]
	OpPhi    // [(value, block)...], one pair for each edge, so a block may repeat
	OpFreeze // [x]

	OpExtractElement // [vector, index]
	OpInsertElement  // [vector, value, index]
	OpShuffleVector  // [x, y, constant mask]
	OpExtractValue   // [aggregate, i32 constant...]
	OpInsertValue    // [aggregate, value, i32 constant...]

	OpGEP       // [pointer, index...]; ElemType
	OpAlloca    // [count]; Align, ElemType
	OpLoad      // [pointer]; Align, Atomic
	OpStore     // [pointer, value]; Align, Atomic
	OpAtomicRMW // [pointer, value]; Align, Atomic
	OpCmpXchg   // [pointer, expected, new]; Align, Atomic
	OpFence     // []; Atomic
	OpVAArg     // [list]

	OpCall      // [callee, argument..., bundle input...]; Func.Call
	OpIntrinsic // [argument..., bundle input...]; Func.Call

	// OpDebug is a debug record: [variable or label, expression, location...]; DebugKind. The first
	// two are metadata (the second NoMD for a label). The locations keep no value alive, need not be
	// dominated by it, and must not change what any pass does.
	OpDebug

	NumOps
)

// OpNames holds the keyword of each Op.
var OpNames = [NumOps]string{
	"invalid", "parameter", "ret", "br", "br", "switch", "unreachable", "fneg",
	"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
	"fadd", "fsub", "fmul", "fdiv", "frem",
	"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
	"ptrtoint", "inttoptr", "bitcast", "addrspacecast",
	"icmp", "fcmp", "select", "phi", "freeze",
	"extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue",
	"getelementptr", "alloca", "load", "store", "atomicrmw", "cmpxchg", "fence", "va_arg",
	"call", "call", "debug record",
}

func (op Op) String() string { return OpNames[op] }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return OpRet <= op && op <= OpUnreachable }

// IsBinary reports whether op is arithmetic on two operands of the result's type.
func (op Op) IsBinary() bool { return OpAdd <= op && op <= OpFRem }

// IsCast reports whether op converts its one operand.
func (op Op) IsCast() bool { return OpTrunc <= op && op <= OpAddrSpaceCast }

// IsCall reports whether op has a Call.
func (op Op) IsCall() bool { return op == OpCall || op == OpIntrinsic }

// IsPure reports whether op only computes a value from its operands. Division counts, though it
// must not be moved to where its divisor may be zero.
func (op Op) IsPure() bool { return OpFNeg <= op && op <= OpGEP }

// Flags refine an instruction.
type Flags uint16

// The flags. Readers drop nneg, disjoint, samesign and nusw, which no target can use.
const (
	NoUnsignedWrap Flags = 1 << iota
	NoSignedWrap
	Exact
	InBounds
	Volatile
	WeakExchange
	Reassoc
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc

	FastMath = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
)

// FlagNames holds the keyword of each flag, by the number of its bit.
var FlagNames = [...]string{
	"nuw", "nsw", "exact", "inbounds", "volatile", "weak",
	"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn",
}

// Predicate is a comparison, by LLVM's number. In those of floats, the bits from the lowest up stand
// for equal, greater, less and unordered.
type Predicate uint8

// The predicates of fcmp.
const (
	FFalse Predicate = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUNO
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FTrue
)

// The predicates of icmp.
const (
	EQ Predicate = 32 + iota
	NE
	UGT
	UGE
	ULT
	ULE
	SGT
	SGE
	SLT
	SLE
)

// PredicateNames holds the keyword of each Predicate.
var PredicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	EQ: "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// IsSigned reports whether p orders signed integers.
func (p Predicate) IsSigned() bool { return p >= SGT }

// DebugKind is the kind of a debug record. Readers take an assignment record as a value record.
type DebugKind uint8

// The kinds of debug record.
const (
	DebugValue DebugKind = iota
	DebugDeclare
	DebugLabel
)
