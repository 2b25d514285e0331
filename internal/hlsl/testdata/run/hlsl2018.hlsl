#include "check.hlsli"

static int calls;
bool counted(bool b) { calls++; return b; }
struct A { int x; };
struct B { float y; };

[numthreads(1, 1, 1)]
void main() {
  // Both sides of a logical operator and of ?: are evaluated, for each component.
  CHECK(!(counted(I(0)) && counted(true)));
  CHECK((I(1) ? true : counted(true)) && calls == 3);
  int2 v = int2(I(0), 3);
  CHECK((v ? 1.5 : v + 1) == float2(1, 1.5));
  CHECK((v || false) == bool2(false, true));

  for (int i = 0; i < I(3); i++) {}
  CHECK(i == 3);
  for (int i = 0; i < 1; i++) {}
  CHECK(i == 1);

  A a = {I(2)};
  B b = a;
  CHECK(b.y == 2);
}
