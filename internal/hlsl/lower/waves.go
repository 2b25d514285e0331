// The intrinsics of waves, quads and groups.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

var waveRows = [...]intrinsic{
	{name: "WaveIsFirstLane", signature: "b", ids: ids{ir.WaveIsFirstLane}},
	{name: "WaveGetLaneIndex", signature: "u", ids: ids{ir.WaveLaneIndex}},
	{name: "WaveGetLaneCount", signature: "u", ids: ids{ir.WaveLaneCount}},
	{name: "GetGroupWaveIndex", signature: "u", ids: ids{ir.WaveID}, stages: Compute, model: 10},
	{name: "GetGroupWaveCount", signature: "u", ids: ids{ir.NumWaves}, stages: Compute, model: 10},
	{name: "IsHelperLane", signature: "b", expand: isHelperLane},

	{name: "WaveActiveAnyTrue", signature: "b b", ids: ids{ir.WaveAny}},
	{name: "WaveActiveAllTrue", signature: "b b", ids: ids{ir.WaveAll}},
	{name: "WaveActiveAllEqual", signature: "b* A*", ids: ids{ir.WaveAllEqual}},
	{name: "WaveActiveBallot", signature: "u4 b", ids: ids{ir.WaveBallot}},
	{name: "WaveActiveCountBits", signature: "u b", ids: ids{ir.WaveCountBits}},
	{name: "WavePrefixCountBits", signature: "u b", ids: ids{ir.WavePrefixCountBits}},
	{name: "WaveReadLaneAt", signature: "X X u", ids: ids{ir.WaveReadLane}, expand: eachVector, takes: whole},
	{name: "WaveReadLaneFirst", signature: "X X", ids: ids{ir.WaveReadFirst}, expand: eachVector, takes: whole},

	{name: "WaveActiveSum", signature: "N* N*", ids: ids{ir.WaveSum}},
	{name: "WaveActiveProduct", signature: "N* N*", ids: ids{ir.WaveProduct}},
	{name: "WaveActiveMin", signature: "N* N*", ids: ids{ir.WaveMin, ir.WaveMin, ir.WaveUMin}},
	{name: "WaveActiveMax", signature: "N* N*", ids: ids{ir.WaveMax, ir.WaveMax, ir.WaveUMax}},
	{name: "WaveActiveBitAnd", signature: "I* I*", ids: ids{ir.WaveAnd}},
	{name: "WaveActiveBitOr", signature: "I* I*", ids: ids{ir.WaveOr}},
	{name: "WaveActiveBitXor", signature: "I* I*", ids: ids{ir.WaveXor}},
	{name: "WavePrefixSum", signature: "N* N*", ids: ids{ir.WavePrefixSum}},
	{name: "WavePrefixProduct", signature: "N* N*", ids: ids{ir.WavePrefixProduct}},

	{name: "WaveMatch", signature: "u4 A*", expand: match, takes: whole, model: 5},
	{name: "WaveMultiPrefixSum", signature: "N* N* u4", ids: ids{ir.WaveMultiPrefixSum}, model: 5},
	{name: "WaveMultiPrefixProduct", signature: "N* N* u4", ids: ids{ir.WaveMultiPrefixProduct}, model: 5},
	{name: "WaveMultiPrefixBitAnd", signature: "I* I* u4", ids: ids{ir.WaveMultiPrefixAnd}, model: 5},
	{name: "WaveMultiPrefixBitOr", signature: "I* I* u4", ids: ids{ir.WaveMultiPrefixOr}, model: 5},
	{name: "WaveMultiPrefixBitXor", signature: "I* I* u4", ids: ids{ir.WaveMultiPrefixXor}, model: 5},
	{name: "WaveMultiPrefixCountBits", signature: "u b u4", expand: multiPrefixCount, model: 5},

	{name: "QuadReadAcrossX", signature: "A* A*", ids: ids{ir.QuadAcrossX}, stages: derives},
	{name: "QuadReadAcrossY", signature: "A* A*", ids: ids{ir.QuadAcrossY}, stages: derives},
	{name: "QuadReadAcrossDiagonal", signature: "A* A*", ids: ids{ir.QuadAcrossDiagonal}, stages: derives},
	{name: "QuadReadLaneAt", signature: "A* A* u", ids: ids{ir.QuadReadLane}, stages: derives},
	{name: "QuadAny", signature: "b b", expand: quadVote, n: int(ir.OpOr), stages: derives},
	{name: "QuadAll", signature: "b b", expand: quadVote, n: int(ir.OpAnd), stages: derives},

	{name: "GroupMemoryBarrier", signature: "v", ids: ids{ir.GroupBarrier}, stages: Compute},
	{name: "GroupMemoryBarrierWithGroupSync", signature: "v", ids: ids{ir.GroupBarrierSync}, stages: Compute},
	{name: "DeviceMemoryBarrier", signature: "v", ids: ids{ir.DeviceBarrier}},
	{name: "DeviceMemoryBarrierWithGroupSync", signature: "v", ids: ids{ir.DeviceBarrierSync}, stages: Compute},
	{name: "AllMemoryBarrier", signature: "v", ids: ids{ir.AllBarrier}, stages: Compute},
	{name: "AllMemoryBarrierWithGroupSync", signature: "v", ids: ids{ir.AllBarrierSync}, stages: Compute},
	{name: "Barrier", signature: "v X u", expand: barrier, takes: whole, model: 8},
}

func isHelperLane(c *call) ir.Value {
	if c.entry.stage != Pixel {
		return c.Bool(false)
	}
	return c.op(ir.IsHelperLane, ir.I1)
}

// eachVector applies an intrinsic to each scalar or vector in its first argument.
func eachVector(c *call) ir.Value {
	if c.t.Holds != types.Data {
		c.fail("%s cannot take %s", c.row.name, c.t)
	}
	c.limitParts(c.t)
	var apply func(v ir.Value) ir.Value
	apply = func(v ir.Value) ir.Value {
		t := c.TypeOf(v)
		if !c.Info(t).IsAggregate() {
			c.args[0] = v
			return c.op(c.id(), t, c.args[:c.count]...)
		}
		parts := make([]ir.Value, c.Info(t).NumParts())
		for i := range parts {
			parts[i] = apply(c.extract(v, i))
		}
		return c.gather(t, parts)
	}
	return apply(c.args[0])
}

// match finds the lanes that agree in every component.
func match(c *call) (mask ir.Value) {
	t := c.exprs[0].Type
	for i := range t.Components {
		agree := c.op(ir.WaveMatch, c.typeOf(c.t), c.toStored(c.component(c.args[0], t, i)))
		if i > 0 {
			agree = c.Binary(ir.OpAnd, mask, agree)
		}
		mask = agree
	}
	return mask
}

func multiPrefixCount(c *call) ir.Value {
	return c.same(ir.WaveMultiPrefixSum, c.toStored(c.args[0]), c.args[1])
}

func quadVote(c *call) ir.Value {
	v := c.args[0]
	for _, across := range [...]ir.Intrinsic{ir.QuadAcrossX, ir.QuadAcrossY} {
		v = c.Binary(ir.Op(c.row.n), v, c.same(across, v))
	}
	return v
}

// barrier takes the memory as flags or as a resource. It orders at least what it is asked to.
func barrier(c *call) ir.Value {
	const deviceMemory, groupMemory, groupSync = 1, 2, 1
	memory, known := uint64(deviceMemory), true
	if c.exprs[0].Type.IsNumeric() {
		memory, known = c.Uint(c.args[0])
	}
	semantics, stated := c.Uint(c.args[1])
	if !known || !stated {
		c.fail("the flags of Barrier must be constants")
	}
	if c.entry.stage != Compute {
		memory &^= groupMemory
	}
	id := [...]ir.Intrinsic{ir.GroupBarrier, ir.DeviceBarrier, ir.GroupBarrier, ir.AllBarrier}[memory&(deviceMemory|groupMemory)]
	if semantics&groupSync != 0 {
		c.onlyIn(Compute, "GROUP_SYNC")
		id++
	} else if memory&(deviceMemory|groupMemory) == 0 {
		return ir.None
	}
	return c.op(id, ir.Void)
}
