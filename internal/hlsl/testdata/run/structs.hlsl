#include "check.hlsli"

struct Base {
  int a;
  int get() { return a; }
  void bump() { add(1); }
  void add(int n);
  static int make() { return Count; }
  static const int Count = 3;
};
void Base::add(int n) { this.a += n; }

struct Derived : Base {
  float2 b;
  bool flags[2];
  int get() { return Base::get() + 100; }
};

struct Bits {
  uint low : 3;
  uint high : 5;
  int sign : 4;
};

struct Number {
  int n;
  Number operator+(Number other) { Number sum = {n + other.n}; return sum; }
  int operator[](int i) { return n * i; }
  int operator()(int a, int b = 5) { return n + a + b; }
  bool operator<(Number other) { return n < other.n; }
};

enum Colour { Red, Green = 5, Blue };
enum class Side : uint { Left = 1, Right };
namespace outer { namespace inner { static const int depth = 2; int twice(int x) { return depth * x; } } }
namespace near { struct Thing { int n; }; int open(Thing t) { return t.n; } }

groupshared Base shared;
struct Counter { uint n; void hit() { InterlockedAdd(n, 2); } };
[[vk::binding(1)]] RWStructuredBuffer<Counter> Memory;

void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void halve(inout float2 v) { v /= 2; }
void fill(out int list[3]) { for (int i = 0; i < 3; i++) list[i] = i * i; }
int spoil(int list[3]) { list[I(0)] = 9; return list[0]; }

int which(int) { return 1; }
int which(uint) { return 2; }
int which(float) { return 3; }
int which(double) { return 4; }
int which(float3) { return 5; }
int which(Base) { return 6; }

[numthreads(1, 1, 1)]
void main() {
  Derived d = {I(1), 2, 3, true, 0};
  d.bump();
  CHECK(d.get() == 102 && ((Base)d).get() == 2 && Base::make() == 3 && d.flags[I(0)] && !d.flags[1]);
  CHECK((int4)d == int4(2, 2, 3, 1));
  d = (Derived)I(7);
  CHECK(d.a == 7 && d.b.y == 7 && d.flags[1]);
  float flat[] = {d.b, {1, int2(2, 3)}};
  CHECK(flat.Length == 5 && flat[I(4)] == 3);

  shared.a = I(4);
  shared.bump();
  Memory[3].hit();
  CHECK(shared.get() == 5 && Memory[3].n == 5);

  Bits bits = {U(9), 31, -3};
  bits.high += 2;
  CHECK(bits.low == 1 && bits.high == 1 && bits.sign == -3 && sizeof(Bits) == 8);

  Number one = {I(1)}, two = {2};
  CHECK((one + two)[4] == 12 && one(1) == 7 && one < two);
  CHECK(Blue == 6 && (uint)Side::Right == 2 && Side::Left != Side::Right && outer::inner::twice(I(4)) == 8);

  near::Thing thing = {I(3)};
  CHECK(open(thing) == 3);

  int list[3];
  fill(list);
  swap(list[I(1)], list[2]);
  CHECK(spoil(list) == 9 && list[0] == 0 && list[1] == 4 && list[2] == 1);
  int4 v = int4(I(5), 6, 7, 8);
  halve(v.wx);
  CHECK(v == int4(2, 6, 7, 4));

  CHECK(which(1) == 1 && which(1u) == 2 && which(1.0) == 3 && which(1.0L) == 4 && which((half)1) == 3);
  CHECK(which(int3(1, 2, 3)) == 5 && which(d) == 6 && which(Red) == 1 && which(true) == 1);
}
