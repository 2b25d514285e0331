package emulate

import (
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// rotate reads from the lane that the specification of SPV_KHR_subgroup_rotate gives:
// ((lane + delta) & (size - 1)) + (lane & ~(size - 1)), where size is the cluster's or the subgroup's.
func rotate(c *call) ir.Value {
	scope := c.Const(ir.I32, uint64(spec.ScopeSubgroup))
	if c.named("__spirv_") {
		if len(c.args) == 0 || c.args[0] != scope {
			return ir.None
		}
		c.args = c.args[1:]
	}
	var size ir.Value
	switch {
	case c.takes(2, 1):
		size = c.spirv("BuiltInSubgroupMaxSize", ir.I32)
	case c.takes(3, 1):
		cluster, _ := c.Uint(c.args[2])
		if bits.OnesCount64(cluster) != 1 {
			return ir.None
		}
		size = c.Const(ir.I32, cluster)
	default:
		return ir.None
	}
	lane, mask := c.spirv("BuiltInSubgroupLocalInvocationId", ir.I32), c.BinaryConst(ir.OpSub, size, 1)
	within := c.Binary(ir.OpAnd, c.Binary(ir.OpAdd, lane, c.Resize(ir.OpSExt, c.args[1], ir.I32)), mask)
	source := c.Binary(ir.OpOr, within, c.Binary(ir.OpAnd, lane, c.Not(mask)))
	return c.spirv("GroupNonUniformShuffle", c.result, scope, c.args[0], source)
}
