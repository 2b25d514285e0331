package emulate

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// The memory orders and scopes of OpenCL C, by their values.
var (
	orders = [...]ir.Ordering{ir.Monotonic, ir.Acquire, ir.Acquire, ir.Release, ir.AcqRel, ir.SeqCst}
	scopes = [...]ir.Scope{ir.ScopeThread, ir.ScopeWorkgroup, ir.ScopeDevice, ir.ScopeSystem, ir.ScopeSubgroup}
)

func halfAtomic(c *call) ir.Value {
	if c.result != ir.Half {
		return ir.None
	}
	return floatAtomic(c)
}

// floatAtomic gives an atomicrmw, which the legalizer turns into a compare-exchange loop.
func floatAtomic(c *call) ir.Value {
	atomic, value, ok := c.atomicOperands()
	if !ok || c.Kind(c.result) != ir.KindFloat || c.TypeOf(value) != c.result || c.Kind(c.TypeOf(c.args[0])) != ir.KindPointer {
		return ir.None
	}
	switch {
	case c.named("sub"):
		atomic.Op = ir.RMWFSub
	case c.named("min", "Min"):
		atomic.Op = ir.RMWFMin
	case c.named("max", "Max"):
		atomic.Op = ir.RMWFMax
	default:
		atomic.Op = ir.RMWFAdd
	}
	align := ir.AlignOf(uint64(c.Info(c.result).Bits / 8))
	return c.Emit(ir.Inst{Op: ir.OpAtomicRMW, Type: c.result, Sub: uint8(align), Aux: atomic.Aux()}, c.args[0], value)
}

// atomicOperands takes the strongest order, or the widest scope, for one that is not a constant.
func (c *call) atomicOperands() (atomic ir.Atomic, value ir.Value, ok bool) {
	atomic = ir.Atomic{Ordering: ir.SeqCst, Scope: ir.ScopeSystem}
	if !c.named("__spirv_") {
		if len(c.args) < 4 {
			atomic.Scope = ir.ScopeDevice
		} else if n, ok := c.Uint(c.args[3]); ok && n < uint64(len(scopes)) {
			atomic.Scope = scopes[n]
		}
		if n, ok := c.Uint(c.args[min(2, len(c.args)-1)]); ok && n < uint64(len(orders)) {
			atomic.Ordering = orders[n]
		}
		return atomic, c.args[1], true
	}
	if len(c.args) != 4 {
		return atomic, ir.None, false
	}
	if n, ok := c.Uint(c.args[1]); ok {
		atomic.Scope = ir.Scope(max(0, slices.Index(emit.Scopes[:], spec.Scope(n))))
	}
	if n, ok := c.Uint(c.args[2]); ok {
		const orderBits = 0x1F
		if i := slices.Index(emit.Orderings[ir.Monotonic:], spec.MemorySemantics(n&orderBits)); i >= 0 {
			atomic.Ordering = ir.Monotonic + ir.Ordering(i)
		}
	}
	return atomic, c.args[3], true
}
