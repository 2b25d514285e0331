package opencl

// Reductions, scans and broadcasts over a work-group or a subgroup.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A combinerRow is the last word of a reduction's name, with its instructions for floats, signed and
// unsigned integers.
type combinerRow struct {
	name                string
	uniform, nonUniform [3]spec.Op
}

var combinerRows = [...]combinerRow{
	{"add", [3]spec.Op{spec.OpGroupFAdd, spec.OpGroupIAdd, spec.OpGroupIAdd},
		[3]spec.Op{spec.OpGroupNonUniformFAdd, spec.OpGroupNonUniformIAdd, spec.OpGroupNonUniformIAdd}},
	{"mul", [3]spec.Op{spec.OpGroupFMulKHR, spec.OpGroupIMulKHR, spec.OpGroupIMulKHR},
		[3]spec.Op{spec.OpGroupNonUniformFMul, spec.OpGroupNonUniformIMul, spec.OpGroupNonUniformIMul}},
	{"min", [3]spec.Op{spec.OpGroupFMin, spec.OpGroupSMin, spec.OpGroupUMin},
		[3]spec.Op{spec.OpGroupNonUniformFMin, spec.OpGroupNonUniformSMin, spec.OpGroupNonUniformUMin}},
	{"max", [3]spec.Op{spec.OpGroupFMax, spec.OpGroupSMax, spec.OpGroupUMax},
		[3]spec.Op{spec.OpGroupNonUniformFMax, spec.OpGroupNonUniformSMax, spec.OpGroupNonUniformUMax}},

	// These take only integers, and need no sign.
	{"and", [3]spec.Op{1: spec.OpGroupBitwiseAndKHR}, [3]spec.Op{1: spec.OpGroupNonUniformBitwiseAnd}},
	{"or", [3]spec.Op{1: spec.OpGroupBitwiseOrKHR}, [3]spec.Op{1: spec.OpGroupNonUniformBitwiseOr}},
	{"xor", [3]spec.Op{1: spec.OpGroupBitwiseXorKHR}, [3]spec.Op{1: spec.OpGroupNonUniformBitwiseXor}},
	{"logical_and", [3]spec.Op{1: spec.OpGroupLogicalAndKHR}, [3]spec.Op{1: spec.OpGroupNonUniformLogicalAnd}},
	{"logical_or", [3]spec.Op{1: spec.OpGroupLogicalOrKHR}, [3]spec.Op{1: spec.OpGroupNonUniformLogicalOr}},
	{"logical_xor", [3]spec.Op{1: spec.OpGroupLogicalXorKHR}, [3]spec.Op{1: spec.OpGroupNonUniformLogicalXor}},
}

// A collectiveRow is the rest of a reduction's name.
type collectiveRow struct {
	prefix    string
	scope     spec.Scope
	operation spec.GroupOperation
	uniform   bool
}

const (
	reduce    = spec.GroupOperationReduce
	inclusive = spec.GroupOperationInclusiveScan
	exclusive = spec.GroupOperationExclusiveScan
	clustered = spec.GroupOperationClusteredReduce
)

var collectiveRows = [...]collectiveRow{
	{"work_group_reduce_", workgroup, reduce, true},
	{"work_group_scan_inclusive_", workgroup, inclusive, true},
	{"work_group_scan_exclusive_", workgroup, exclusive, true},
	{"sub_group_reduce_", subgroup, reduce, true},
	{"sub_group_scan_inclusive_", subgroup, inclusive, true},
	{"sub_group_scan_exclusive_", subgroup, exclusive, true},
	{"sub_group_non_uniform_reduce_", subgroup, reduce, false},
	{"sub_group_non_uniform_scan_inclusive_", subgroup, inclusive, false},
	{"sub_group_non_uniform_scan_exclusive_", subgroup, exclusive, false},
	{"sub_group_clustered_reduce_", subgroup, clustered, false},
}

var groupRows = [...]special{
	{"work_group_broadcast", "T:Ti?ii", workGroupBroadcast},
	{"sub_group_non_uniform_broadcast", "T:Ti", nonUniformBroadcast},
	{"sub_group_ballot_bit_count", "i:Z", func(c *call) Word { return c.countBallot(reduce) }},
	{"sub_group_ballot_inclusive_scan", "i:Z", func(c *call) Word { return c.countBallot(inclusive) }},
	{"sub_group_ballot_exclusive_scan", "i:Z", func(c *call) Word { return c.countBallot(exclusive) }},
}

func (r combinerRow) key() string { return r.name }

func groupNamed(name string) form {
	for i := range collectiveRows {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "intel_"), collectiveRows[i].prefix); ok {
			if combiner := named(combinerRows[:], rest); combiner != nil {
				return collectiveRows[i].form(combiner)
			}
		}
	}
	return specialNamed(groupRows[:], name)
}

func (r *collectiveRow) form(combiner *combinerRow) form {
	ops, signature := combiner.nonUniform, signature("T:T")
	if r.uniform {
		ops = combiner.uniform
	}
	if ops[0] == 0 {
		ops[2], signature = ops[1], "Z:Z"
	}
	if r.operation == clustered {
		signature += "i"
	}
	logical := strings.HasPrefix(combiner.name, "logical_")
	return form{signature, func(c *call) Word {
		op, operands := bySign(c, c.result, 0, ops[0], ops[1], ops[2]), []Word{c.scope(r.scope), Word(r.operation), c.arg(0)}
		if r.operation == clustered {
			operands = append(operands, c.clusterSize(1))
		}
		if logical {
			operands[2] = c.boolean(0)
			return c.test(op, 1, operands...)
		}
		return c.do(op, operands...)
	}}
}

func workGroupBroadcast(c *call) Word {
	var place []Word
	for i := 1; i < len(c.args); i++ {
		place = append(place, c.integer(i, c.SizeT))
	}
	if len(place) > 1 {
		place[0] = c.Do(spec.OpCompositeConstruct, c.Vector(c.SizeT, len(place)), place...)
	}
	return c.do(spec.OpGroupBroadcast, c.scope(workgroup), c.arg(0), place[0])
}

// nonUniformBroadcast takes only a constant lane before version 1.5. A shuffle is its equivalent.
func nonUniformBroadcast(c *call) Word {
	op := spec.OpGroupNonUniformBroadcast
	if !c.args[1].IsConst() && c.Floor < spec.V15 {
		op = spec.OpGroupNonUniformShuffle
	}
	return c.do(op, c.scope(subgroup), c.arg(0), c.arg(1))
}

func (c *call) countBallot(operation spec.GroupOperation) Word {
	return c.do(spec.OpGroupNonUniformBallotBitCount, c.scope(subgroup), Word(operation), c.arg(0))
}
