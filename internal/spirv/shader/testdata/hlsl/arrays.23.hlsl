// A local array of resources that a variable indexes, and long copies of a struct whose alignment is 1.
// WANT: 201 1 301 1 74 74 74 74
#include "prelude.hlsli"

RWStructuredBuffer<uint> banks[2] : register(u4);
RWStructuredBuffer<uint> plain : register(u5);
struct Long { uint words[75]; };

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  RWStructuredBuffer<uint> list[4] = {banks[0], plain, banks[1], plain};
  results[lane] = list[lane][1];
  Long a, b;
  for (uint i = 0; i < 74 + counting[1]; i++)
    a.words[i] = i;
  b = a;
  a.words[70 + lane] = 0;
  results[4 + lane] = b.words[70 + lane] + 4 - lane + a.words[70 + counting[lane]];
}
