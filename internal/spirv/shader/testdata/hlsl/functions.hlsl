// Methods, inout parameters, static variables, tables, and resources that are passed and chosen.
// WANT: 37 51 77 105 22 -1
#include "prelude.hlsli"

static const uint primes[4] = {2, 3, 5, 7};
static uint calls = 10;

struct Stack {
  uint items[4];
  uint size;
  void push(uint x) { items[size++] = x; calls++; }
  uint pop() { return items[--size]; }
};

void swap(inout uint a, inout uint b) { uint t = a; a = b; b = t; }
uint sum(uint list[4], uint n) { uint s = 0; for (uint i = 0; i < n; i++) s += list[i]; return s; }
void put(RWStructuredBuffer<uint> to, uint i, uint x) { to[i] = x; }

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Stack s = {{0, 0, 0, 0}, 0};
  for (uint i = 0; i <= id.x; i++)
    s.push(primes[counting[i]]);
  swap(s.items[0], s.items[id.x]);
  put(results, id.x, 10 * s.items[0] + sum(s.items, s.size) + calls + 2 * s.pop());
  if (id.x == 1) {
    results[4] = calls + 10;
    results[5] = -(int)counting[7] % 3;
  }
}
