// Constant buffers, push and specialization constants. The uniform buffer counts too, and the push constants from 100.
// WANT: 4 8 12 20 101 102 42
#include "prelude.hlsli"

cbuffer Scene : register(b2) { uint first; uint spread[3]; vector<uint, 4> rows[2]; }
struct Push { uint a; uint list[2]; };
[[vk::push_constant]] Push push;
[[vk::constant_id(7)]] const uint answer = 1;

[numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  results[lane] = spread[lane] + first;
  if (lane < 2)
    results[4 + lane] = push.list[lane];
  else
    results[3] = rows[lane - 1].x;
  results[6] = answer;
}
