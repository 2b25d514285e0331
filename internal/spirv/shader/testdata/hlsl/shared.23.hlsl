// A transposition and a reduction in workgroup memory.
// WANT: 0 2 4 6 1 3 5 7 84
#include "prelude.hlsli"

struct Cell { float2 weights; uint count[2]; };
groupshared uint tile[4][2];
groupshared Cell cells[8];

[numthreads(2, 4, 1)]
void main(uint3 id : SV_GroupThreadID, uint lane : SV_GroupIndex) {
  tile[id.y][id.x] = lane;
  Cell mine = {float2(lane, 0), {0, 0}};
  mine.count[id.x] = 2 * lane;
  cells[lane] = mine;
  GroupMemoryBarrierWithGroupSync();
  results[lane] = tile[lane % 4][lane / 4];
  for (uint step = 4; step > 0; step /= 2) {
    if (lane < step) {
      cells[lane].weights += cells[lane + step].weights;
      for (uint i = 0; i < 2; i++)
        cells[lane].count[i] += cells[lane + step].count[i];
    }
    GroupMemoryBarrierWithGroupSync();
  }
  if (lane == 0)
    results[8] = (uint)cells[0].weights.x + cells[0].count[0] + cells[0].count[1];
}
