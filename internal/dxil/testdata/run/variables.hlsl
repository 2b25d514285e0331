// Local, static and groupshared memory that holds several types of scalar.
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> results : register(u1);

struct Mixed { float2 point2; uint counts[3]; bool flag; };
static const Mixed table[2] = { { 1.5, 2.5, 3, 4, 5, true }, { 6.5, 7.5, 8, 9, 10, false } };
static uint history[4] = { 1, 2, 3, 4 };
groupshared Mixed cells[16];
groupshared uint total;

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i == 0) total = 0;
  Mixed local[3] = { table[0], table[1], table[i % 2] };
  local[i % 3].counts[source[i] % 3] = source[i + 16];
  local[(i + 1) % 3].point2[i % 2] = i;
  cells[i] = local[source[i + 32] % 3];
  history[i % 4] += i;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(total, cells[i].counts[1]);
  GroupMemoryBarrierWithGroupSync();
  Mixed other = cells[15 - i];
  uint sum = other.flag;
  for (uint k = 0; k <= i % 3; k++) {
    switch (other.counts[k] % 3) {
    case 0: sum += other.counts[k]; break;
    case 1: continue;
    default: sum *= 3;
    }
  }
  results[4 * i] = sum;
  results[4 * i + 1] = other.point2.x * 2 + other.point2.y * 64;
  results[4 * i + 2] = history[source[i] % 4];
  results[4 * i + 3] = total;
}
