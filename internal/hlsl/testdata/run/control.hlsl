#include "check.hlsli"

int classify(int x) {
  int result = 0;
  switch (x) {
    int shared;
    static const int tens[2] = {10, 10};
  case 0:
  case 1:
    shared = tens[x];
    result += shared;
  case 2: {
    result += 1;
    break;
  }
  default:
    result = -1;
  case 7:
    return result + 100;
  }
  return result;
}

int next() {
  static int counter = I(10);
  return counter++;
}

int firstAbove(int limit) {
  for (int i = 0;; i++)
    if (i * i > limit)
      return i;
}

[numthreads(1, 1, 1)]
void main() {
  CHECK(classify(I(1)) == 11 && classify(I(2)) == 1 && classify(I(7)) == 100 && classify(I(9)) == 99);
  CHECK(next() == 10 && next() == 11);
  CHECK(firstAbove(I(17)) == 5);

  int sum = 0;
  [loop] for (int i = 0, j = I(6); i < j; i++) {
    switch (i) {
    case 1: continue;
    case 2: break;
    default: sum += 100;
    }
    const int twice = 2 * i;
    sum += twice;
  }
  CHECK(sum == 428);

  int n = I(0);
  do {
    if (++n == 2)
      continue;
  } while (n < 2);
  do { n += WaveActiveSum(1); } while (false);
  CHECK(n == 3);
  while (int left = 5 - n)
    n++;
  CHECK(n == 5);
  if (int zero = n - 5)
    CHECK(false);
  else
    CHECK(zero == 0);
}
