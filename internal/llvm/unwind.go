package llvm

// Nothing unwinds on a GPU. An invoke is a call and then InvokeBranch, a landingpad is LandingPad,
// and a resume is OpUnreachable.

import "github.com/spirea-gpu/spirea/internal/ir"

// InvokeBranch returns the terminator that follows the call of an invoke, and its operands. It
// keeps the edge that is never taken, because phis name it.
func InvokeBranch(c *ir.Context, normal, unwind ir.Block) (ir.Inst, [3]ir.Value) {
	return ir.Inst{Op: ir.OpCondBr, Type: ir.Void}, [3]ir.Value{c.Bool(true), normal.Value(), unwind.Value()}
}

// LandingPad returns what stands for a landingpad of type t, and its one operand.
func LandingPad(c *ir.Context, t ir.Type) (ir.Inst, ir.Value) {
	return ir.Inst{Op: ir.OpFreeze, Type: t}, c.Poison(t)
}
