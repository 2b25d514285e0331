package opencl

import "github.com/spirea-gpu/spirea/internal/spirv/spec"

// A barrierRow is a builtin whose arguments are fence flags and perhaps a memory scope.
type barrierRow struct {
	name  string
	op    spec.Op
	scope spec.Scope // of the threads that meet, and by default of the memory
	order spec.MemorySemantics
}

var barrierRows = [...]barrierRow{
	{"barrier", spec.OpControlBarrier, workgroup, seqCst},
	{"work_group_barrier", spec.OpControlBarrier, workgroup, seqCst},
	{"sub_group_barrier", spec.OpControlBarrier, subgroup, seqCst},
	{"intel_work_group_barrier_arrive", spec.OpControlBarrierArriveINTEL, workgroup, release},
	{"intel_work_group_barrier_wait", spec.OpControlBarrierWaitINTEL, workgroup, acquire},
	{"mem_fence", spec.OpMemoryBarrier, workgroup, acqRel},
	{"read_mem_fence", spec.OpMemoryBarrier, workgroup, acquire},
	{"write_mem_fence", spec.OpMemoryBarrier, workgroup, release},
}

func (r barrierRow) key() string { return r.name }

func barrierNamed(name string) form {
	if row := named(barrierRows[:], name); row != nil {
		return form{"v:i?i", row.lower}
	}
	if name == "atomic_work_item_fence" {
		return form{"v:iii", workItemFence}
	}
	return form{}
}

func (r *barrierRow) lower(c *call) Word {
	memory, order := c.fenced(0), r.order
	if memory == (bits32{}) {
		order = relaxed
	}
	operands := []Word{c.memoryScope(1, r.scope), c.union(memory, known(order))}
	if r.op == spec.OpMemoryBarrier {
		return c.do(r.op, operands...)
	}
	return c.do(r.op, c.scope(r.scope), operands[0], operands[1])
}

func workItemFence(c *call) Word {
	return c.do(spec.OpMemoryBarrier, c.memoryScope(2, device), c.union(c.fenced(0), lookUp(c, 1, updateOrders[:], seqCst)))
}
