package legalize

import "github.com/spirea-gpu/spirea/internal/ir"

// A Target says what a back end takes. Workers call its functions at the same time.
type Target struct {
	PointerBits int

	// Int reports whether an integer width is legal. Those of 1, 8, 16, 32 and 64 bits always are.
	Int func(bits uint32) bool

	// Vector reports whether a vector of a legal element is legal. That may be i1 or a pointer.
	Vector func(elem ir.Type, lanes int) bool

	// BFloat says that bfloat is a legal type. Otherwise its values travel as i16.
	BFloat bool

	// Native reports whether the back end translates v, whose types are all legal. It is asked about
	// intrinsics, atomic accesses, and arithmetic on bfloat. It may look at the types of the operands
	// and at those that are constants, but not at the instructions that give the others.
	Native func(f *ir.Func, v ir.Value) bool

	// Builtin reports whether the back end gives a declared function its meaning.
	Builtin func(g *ir.Global) bool

	// Variables leave address space 0 for ConstantSpace or GlobalSpace, unless GlobalSpace is 0.
	// A pointer that may point to one of them or to the stack moves to GenericSpace, unless that is 0.
	GlobalSpace, ConstantSpace, GenericSpace ir.AddrSpace

	// PerThread, if set, reports whether each thread has its own copy of a variable, which then stays in space 0.
	PerThread func(g *ir.Global) bool

	// ExplicitLayout says that the back end follows the module's data layout itself, and has a use
	// for arrays of no elements. Otherwise types in memory are given OpenCL's natural layout.
	ExplicitLayout bool
}
