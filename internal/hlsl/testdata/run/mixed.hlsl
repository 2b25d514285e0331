#include "check.hlsli"

struct Source {
  uint first;
  RWStructuredBuffer<uint> words;
  uint2 more;
  uint at(uint i) { return words[first + i]; }
};

// The data is in the constant buffer, and the resource has its own binding.
[[vk::binding(2)]] cbuffer Constants {
  uint4 Before;
  [[vk::binding(1)]] Source From;
};

[numthreads(1, 1, 1)]
void main() {
  CHECK(From.first == 4 && From.more.y == 6 && From.at(I(3)) == 7);
}
