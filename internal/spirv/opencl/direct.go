package opencl

import "github.com/spirea-gpu/spirea/internal/spirv/spec"

// A directRow is a builtin that is one instruction on its arguments, perhaps after a scope.
type directRow struct {
	name      string
	signature signature
	op        spec.Op
	scope     spec.Scope
}

const (
	noScope   = ^spec.Scope(0)
	device    = spec.ScopeDevice
	workgroup = spec.ScopeWorkgroup
	subgroup  = spec.ScopeSubgroup
)

var directRows = [...]directRow{
	// cl_khr_kernel_clock.
	{"clock_read_device", "i:", spec.OpReadClockKHR, device},
	{"clock_read_work_group", "i:", spec.OpReadClockKHR, workgroup},
	{"clock_read_sub_group", "i:", spec.OpReadClockKHR, subgroup},
	{"clock_read_hilo_device", "Z:", spec.OpReadClockKHR, device},
	{"clock_read_hilo_work_group", "Z:", spec.OpReadClockKHR, workgroup},
	{"clock_read_hilo_sub_group", "Z:", spec.OpReadClockKHR, subgroup},

	// Moving values within a subgroup.
	{"sub_group_rotate", "T:Ti", spec.OpGroupNonUniformRotateKHR, subgroup},
	{"sub_group_clustered_rotate", "T:Tii", spec.OpGroupNonUniformRotateKHR, subgroup},
	{"sub_group_shuffle", "T:Ti", spec.OpGroupNonUniformShuffle, subgroup},
	{"sub_group_shuffle_xor", "T:Ti", spec.OpGroupNonUniformShuffleXor, subgroup},
	{"sub_group_shuffle_up", "T:Ti", spec.OpGroupNonUniformShuffleUp, subgroup},
	{"sub_group_shuffle_down", "T:Ti", spec.OpGroupNonUniformShuffleDown, subgroup},
	{"sub_group_broadcast", "T:Ti", spec.OpGroupBroadcast, subgroup},
	{"sub_group_broadcast_first", "T:T", spec.OpGroupNonUniformBroadcastFirst, subgroup},
	{"intel_sub_group_broadcast", "T:Ti", spec.OpGroupBroadcast, subgroup},
	{"intel_sub_group_shuffle", "T:Ti", spec.OpSubgroupShuffleINTEL, noScope},
	{"intel_sub_group_shuffle_xor", "T:Ti", spec.OpSubgroupShuffleXorINTEL, noScope},
	{"intel_sub_group_shuffle_up", "T:TTi", spec.OpSubgroupShuffleUpINTEL, noScope},
	{"intel_sub_group_shuffle_down", "T:TTi", spec.OpSubgroupShuffleDownINTEL, noScope},

	// Votes and ballots.
	{"work_group_all", "i:i", spec.OpGroupAll, workgroup},
	{"work_group_any", "i:i", spec.OpGroupAny, workgroup},
	{"sub_group_all", "i:i", spec.OpGroupAll, subgroup},
	{"sub_group_any", "i:i", spec.OpGroupAny, subgroup},
	{"sub_group_elect", "i:", spec.OpGroupNonUniformElect, subgroup},
	{"sub_group_non_uniform_all", "i:i", spec.OpGroupNonUniformAll, subgroup},
	{"sub_group_non_uniform_any", "i:i", spec.OpGroupNonUniformAny, subgroup},
	{"sub_group_non_uniform_all_equal", "i:T", spec.OpGroupNonUniformAllEqual, subgroup},
	{"sub_group_ballot", "Z:i", spec.OpGroupNonUniformBallot, subgroup},
	{"sub_group_inverse_ballot", "i:Z", spec.OpGroupNonUniformInverseBallot, subgroup},
	{"sub_group_ballot_bit_extract", "i:Zi", spec.OpGroupNonUniformBallotBitExtract, subgroup},
	{"sub_group_ballot_find_lsb", "i:Z", spec.OpGroupNonUniformBallotFindLSB, subgroup},
	{"sub_group_ballot_find_msb", "i:Z", spec.OpGroupNonUniformBallotFindMSB, subgroup},

	// cl_khr_extended_bit_ops.
	{"bitfield_insert", "Z:ZZii", spec.OpBitFieldInsert, noScope},
	{"bitfield_extract_signed", "Z:Zii", spec.OpBitFieldSExtract, noScope},
	{"bitfield_extract_unsigned", "Z:Zii", spec.OpBitFieldUExtract, noScope},
	{"bit_reverse", "Z:Z", spec.OpBitReverse, noScope},

	// Pipes, as clang spells them. The last two arguments are the size and the alignment of a packet.
	{"__read_pipe_2", "i:y*ii", spec.OpReadPipe, noScope},
	{"__write_pipe_2", "i:Y*ii", spec.OpWritePipe, noScope},
	{"__read_pipe_2_bl", "v:y*ii", spec.OpReadPipeBlockingALTERA, noScope},
	{"__write_pipe_2_bl", "v:Y*ii", spec.OpWritePipeBlockingALTERA, noScope},
	{"__read_pipe_4", "i:yri*ii", spec.OpReservedReadPipe, noScope},
	{"__write_pipe_4", "i:Yri*ii", spec.OpReservedWritePipe, noScope},
	{"__reserve_read_pipe", "r:yiii", spec.OpReserveReadPipePackets, noScope},
	{"__reserve_write_pipe", "r:Yiii", spec.OpReserveWritePipePackets, noScope},
	{"__commit_read_pipe", "v:yrii", spec.OpCommitReadPipe, noScope},
	{"__commit_write_pipe", "v:Yrii", spec.OpCommitWritePipe, noScope},
	{"__work_group_reserve_read_pipe", "r:yiii", spec.OpGroupReserveReadPipePackets, workgroup},
	{"__work_group_reserve_write_pipe", "r:Yiii", spec.OpGroupReserveWritePipePackets, workgroup},
	{"__work_group_commit_read_pipe", "v:yrii", spec.OpGroupCommitReadPipe, workgroup},
	{"__work_group_commit_write_pipe", "v:Yrii", spec.OpGroupCommitWritePipe, workgroup},
	{"__sub_group_reserve_read_pipe", "r:yiii", spec.OpGroupReserveReadPipePackets, subgroup},
	{"__sub_group_reserve_write_pipe", "r:Yiii", spec.OpGroupReserveWritePipePackets, subgroup},
	{"__sub_group_commit_read_pipe", "v:yrii", spec.OpGroupCommitReadPipe, subgroup},
	{"__sub_group_commit_write_pipe", "v:Yrii", spec.OpGroupCommitWritePipe, subgroup},
	{"__get_pipe_num_packets_ro", "i:yii", spec.OpGetNumPipePackets, noScope},
	{"__get_pipe_num_packets_wo", "i:Yii", spec.OpGetNumPipePackets, noScope},
	{"__get_pipe_max_packets_ro", "i:yii", spec.OpGetMaxPipePackets, noScope},
	{"__get_pipe_max_packets_wo", "i:Yii", spec.OpGetMaxPipePackets, noScope},
	{"is_valid_reserve_id", "i:r", spec.OpIsValidReserveId, noScope},

	// Events and queues.
	{"get_default_queue", "Q:", spec.OpGetDefaultQueue, noScope},
	{"enqueue_marker", "i:Qi**", spec.OpEnqueueMarker, noScope},
	{"create_user_event", "E:", spec.OpCreateUserEvent, noScope},
	{"retain_event", "v:E", spec.OpRetainEvent, noScope},
	{"release_event", "v:E", spec.OpReleaseEvent, noScope},
	{"is_valid_event", "i:E", spec.OpIsValidEvent, noScope},
	{"set_user_event_status", "v:Ei", spec.OpSetUserEventStatus, noScope},
	{"capture_event_profiling_info", "v:Ei*", spec.OpCaptureEventProfilingInfo, noScope},
	{"wait_group_events", "v:i*", spec.OpGroupWaitEvents, workgroup},
}

func (r directRow) key() string { return r.name }

func directNamed(name string) form {
	if row := named(directRows[:], name); row != nil {
		return form{row.signature, row.lower}
	}
	return form{}
}

func (r *directRow) lower(c *call) Word {
	var buffer [8]Word
	operands := buffer[:0]
	if r.scope != noScope {
		operands = append(operands, c.scope(r.scope))
	}
	return c.instruction(r.op, operands)
}
