// What the tests need of hlsl.h, which the packaged clangs lack.
typedef unsigned int uint;
typedef vector<uint, 2> uint2;
typedef vector<uint, 3> uint3;
typedef vector<int, 2> int2;
typedef vector<int, 4> int4;
typedef vector<float, 2> float2;
typedef vector<float, 3> float3;
typedef vector<float, 4> float4;
#define WaveActiveSum __builtin_hlsl_wave_active_sum
#define WaveIsFirstLane __builtin_hlsl_wave_is_first_lane
#define WaveGetLaneIndex __builtin_hlsl_wave_get_lane_index
#define WaveReadLaneAt __builtin_hlsl_wave_read_lane_at
#define WaveActiveCountBits __builtin_hlsl_wave_active_count_bits
#define GroupMemoryBarrierWithGroupSync __builtin_hlsl_group_memory_barrier_with_group_sync
#define NonUniformResourceIndex __builtin_hlsl_resource_nonuniformindex
#define dot __builtin_hlsl_dot
#define saturate __builtin_hlsl_elementwise_saturate
#define clip __builtin_hlsl_elementwise_clip
#define ddx __builtin_hlsl_elementwise_ddx_coarse

RWStructuredBuffer<uint> results : register(u0);
StructuredBuffer<uint> counting : register(t1); // 0, 1, 2, ...
