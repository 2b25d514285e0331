package flowgen

import (
	"fmt"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

// Run interprets a program and returns the result of each lane. A nil policy is LLVM's.
func Run(m *ir.Module, name string, policy interp.Policy) ([]uint32, error) {
	machine := interp.New(m, interp.Options{Policy: policy, Intrinsics: operations()})
	values, err := machine.Dispatch(name, interp.Workgroup{Lanes: Lanes, WaveSize: WaveSize})
	results := make([]uint32, len(values))
	for lane, v := range values {
		if v.IsPoison() {
			return nil, fmt.Errorf("lane %d of %s returns poison", lane, name)
		}
		results[lane] = uint32(v.Uint())
	}
	return results, err
}

func operations() map[ir.Intrinsic]interp.Operation {
	sum := func(total uint64, c *interp.Call) uint64 { return total + c.Args[0].Uint() }
	zero := interp.Uint(0)
	return map[ir.Intrinsic]interp.Operation{
		ir.FlatThreadIDInGroup: interp.LaneOp(func(c *interp.Call) interp.Value { return interp.Uint(uint64(c.Lane.Index)) }),
		ir.GroupBarrierSync:    interp.Barrier(),

		ir.WaveSum:       reduction(sum, interp.Uint),
		ir.WaveCountBits: reduction(sum, interp.Uint),
		ir.WaveUMax: reduction(func(total uint64, c *interp.Call) uint64 { return max(total, c.Args[0].Uint()) },
			interp.Uint),
		ir.WaveBallot: reduction(func(total uint64, c *interp.Call) uint64 { return total | c.Args[0].Uint()<<c.Lane.InWave },
			func(mask uint64) interp.Value { return interp.Compose(interp.Uint(mask), zero, zero, zero) }),

		ir.WavePrefixSum: scan(sum, interp.Uint),
		ir.WaveIsFirstLane: scan(func(total uint64, _ *interp.Call) uint64 { return total + 1 },
			func(before uint64) interp.Value { return interp.Bool(before == 0) }),
	}
}

// reduction gives each lane the fold over all the lanes that are converged with it.
func reduction(fold func(uint64, *interp.Call) uint64, result func(uint64) interp.Value) interp.Operation {
	return interp.Collective(ir.ScopeSubgroup, func(calls []*interp.Call) error {
		var total uint64
		for _, c := range calls {
			total = fold(total, c)
		}
		for _, c := range calls {
			c.Result = result(total)
		}
		return nil
	})
}

// scan gives each lane the fold over those before it.
func scan(fold func(uint64, *interp.Call) uint64, result func(uint64) interp.Value) interp.Operation {
	return interp.Collective(ir.ScopeSubgroup, func(calls []*interp.Call) error {
		var total uint64
		for _, c := range calls {
			c.Result, total = result(total), fold(total, c)
		}
		return nil
	})
}
