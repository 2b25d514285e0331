#pragma once

// Report holds the number of checks, the last line that failed, and a zero. In Memory, word i holds i.
[[vk::binding(0)]] RWStructuredBuffer<uint> Report;

void check(bool ok, uint line) {
  InterlockedAdd(Report[0], 1);
  if (!ok)
    InterlockedMax(Report[1], line);
}

#define CHECK(...) check(all(__VA_ARGS__), __LINE__)
#define NEAR(a, b) CHECK(abs((a) - (b)) < 1e-3)

// These hide a number from the compiler in one of the two runs.
#define I(n) (int(n) + ZERO)
#define U(n) (uint(n) + ZERO)
#define F(n) (float(n) + ZERO)
