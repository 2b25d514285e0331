package opencl

// OpenCL C's memory orders, scopes and fence flags, as SPIR-V's. Any of them may be a variable, as
// when a function passes its parameter on, and then the same tables are consulted at run time.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const (
	relaxed = spec.MemorySemanticsRelaxed
	acquire = spec.MemorySemanticsAcquire
	release = spec.MemorySemanticsRelease
	acqRel  = spec.MemorySemanticsAcquireRelease
	seqCst  = spec.MemorySemanticsSequentiallyConsistent
)

// An orderTable holds the semantics of memory_order_relaxed, consume, acquire, release, acq_rel and seq_cst.
type orderTable [6]spec.MemorySemantics

// An order that an access cannot have gives way to the part of it that the access can have.
var (
	updateOrders = orderTable{relaxed, acquire, acquire, release, acqRel, seqCst}
	loadOrders   = orderTable{relaxed, acquire, acquire, relaxed, acquire, seqCst}
	storeOrders  = orderTable{relaxed, relaxed, relaxed, release, release, seqCst}
)

// memoryScopes holds the scope of memory_scope_work_item, work_group, device, all_svm_devices and sub_group.
var memoryScopes = [...]spec.Scope{spec.ScopeInvocation, workgroup, device, spec.ScopeCrossDevice, subgroup}

// bits32 is a 32-bit operand, of which id is the part that is known only at run time, if there is one.
type bits32 struct {
	known uint32
	id    Word
}

func known[N ~uint32](n N) bits32 { return bits32{known: uint32(n)} }

// union returns the id of the bitwise or of parts.
func (c *call) union(parts ...bits32) Word {
	var all bits32
	for _, part := range parts {
		all.known |= part.known
		if all.id == 0 {
			all.id = part.id
		} else if part.id != 0 {
			all.id = c.Do(spec.OpBitwiseOr, ir.I32, all.id, part.id)
		}
	}
	switch {
	case all.id == 0:
		return c.U32(all.known)
	case all.known == 0:
		return all.id
	}
	return c.Do(spec.OpBitwiseOr, ir.I32, all.id, c.U32(all.known))
}

// lookUp returns table[argument i], or fallback if the call has no such argument. The entries fit
// five bits each, so at run time the table is one constant.
func lookUp[N ~uint32](c *call, i int, table []N, fallback N) bits32 {
	const width = 5
	if i >= len(c.args) {
		return known(fallback)
	}
	if n, ok := c.Uint(c.args[i]); ok {
		if n >= uint64(len(table)) {
			c.fail("argument %d, which is %d, is no memory order or scope", i+1, n)
		}
		return known(table[n])
	}
	var packed uint32
	for place, entry := range table {
		packed |= uint32(entry) << (width * place)
	}
	shift := c.Do(spec.OpIMul, ir.I32, c.integer(i, ir.I32), c.U32(width))
	entry := c.Do(spec.OpShiftRightLogical, ir.I32, c.U32(packed), shift)
	return bits32{id: c.Do(spec.OpBitwiseAnd, ir.I32, entry, c.U32(1<<width-1))}
}

// memoryScope returns the scope that argument i names, or fallback.
func (c *call) memoryScope(i int, fallback spec.Scope) Word {
	return c.union(lookUp(c, i, memoryScopes[:], fallback))
}

// fenced returns the kinds of memory that the cl_mem_fence_flags in argument i name.
func (c *call) fenced(i int) bits32 {
	const localAndGlobal, image = 3, 4 // As flags; their semantics are 8 and 9 bits higher.
	if flags, ok := c.Uint(c.args[i]); ok {
		return known(uint32(flags&localAndGlobal<<8 | flags&image<<9))
	}
	moved := func(mask, by uint32) bits32 {
		masked := c.Do(spec.OpBitwiseAnd, ir.I32, c.integer(i, ir.I32), c.U32(mask))
		return bits32{id: c.Do(spec.OpShiftLeftLogical, ir.I32, masked, c.U32(by))}
	}
	return bits32{id: c.union(moved(localAndGlobal, 8), moved(image, 9))}
}

// MemoryOf returns the kinds of memory that a pointer into space may reach.
func MemoryOf(space ir.AddrSpace) spec.MemorySemantics {
	switch space {
	case Local:
		return spec.MemorySemanticsWorkgroupMemory
	case Generic:
		return spec.MemorySemanticsWorkgroupMemory | spec.MemorySemanticsCrossWorkgroupMemory
	}
	return spec.MemorySemanticsCrossWorkgroupMemory
}
