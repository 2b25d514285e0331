package ir

// Atomic describes how a memory instruction synchronizes. The zero value is not atomic.
type Atomic struct {
	Ordering Ordering
	Failure  Ordering // of a cmpxchg that finds another value
	Scope    Scope
	Op       RMWOp // of an atomicrmw
}

// Aux packs a for Inst.Aux.
func (a Atomic) Aux() uint32 {
	return uint32(a.Ordering) | uint32(a.Failure)<<8 | uint32(a.Scope)<<16 | uint32(a.Op)<<24
}

// Ordering is a memory ordering, by its number in bitcode.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

// OrderingNames holds the keyword of each Ordering.
var OrderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// Scope is the set of threads with which an operation synchronizes.
type Scope uint8

// The scopes, from the widest.
const (
	ScopeSystem Scope = iota
	ScopeDevice
	ScopeWorkgroup
	ScopeSubgroup
	ScopeThread
)

// ScopeNames holds the name that each Scope is printed with.
var ScopeNames = [...]string{"", "device", "workgroup", "subgroup", "singlethread"}

// ScopeNamed returns the scope that a syncscope names, in the spelling of any GPU target.
// An unknown name gives the widest scope, which is right for every narrower one.
func ScopeNamed(name string) Scope {
	switch name {
	case "device", "agent", "agent-one-as":
		return ScopeDevice
	case "workgroup", "work_group", "block", "workgroup-one-as":
		return ScopeWorkgroup
	case "subgroup", "sub_group", "wavefront", "wavefront-one-as":
		return ScopeSubgroup
	case "singlethread", "work_item", "singlethread-one-as":
		return ScopeThread
	}
	return ScopeSystem
}

// RMWOp is the operation of an atomicrmw, by its number in bitcode.
type RMWOp uint8

// The operations of atomicrmw.
const (
	RMWXchg RMWOp = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
	RMWFMaximum
	RMWFMinimum
	RMWFMaximumNum
	RMWFMinimumNum
)

// RMWNames holds the keyword of each RMWOp.
var RMWNames = [...]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
	"fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
	"fmaximum", "fminimum", "fmaximumnum", "fminimumnum",
}

// IsFloat reports whether op is arithmetic on floats.
func (op RMWOp) IsFloat() bool { return RMWFAdd <= op && op <= RMWFMin || op >= RMWFMaximum }
