static uniform int /* ERROR both 'static' and 'uniform' */ a;
row_major column_major float4x4 /* ERROR both 'row_major' and 'column_major' */ b;
unorm /* ERROR only floats */ int c;
groupshared Texture2D /* ERROR cannot hold */ d;
globallycoherent Texture2D /* ERROR only a writable resource */ e;
[[vk::/* ERROR does not bind */ binding(0)]] static int f;
[[vk::/* ERROR a global variable cannot have a 'vk::location' */ location(0)]] Texture2D g;
cbuffer C { float4 h : /* ERROR does not fit */ packoffset(c0.y); float3 i : packoffset(c1.y); };
struct S { groupshared int /* ERROR a field cannot be 'groupshared' */ j; };
void k(const out int /* ERROR both 'out' and 'const' */ x) {}
void l(static int /* ERROR a parameter cannot be 'static' */ x) {}
void m(nointerpolation centroid float /* ERROR both 'nointerpolation' and 'centroid' */ x) {}
[/* ERROR given twice */ numthreads(1, 1, 1)] [numthreads(2, 1, 1)] void n() {}

void o() {
  int x : /* ERROR a local variable cannot have a 'semantic' */ COLOR;
  in int /* ERROR a local variable cannot be 'in' */ y;
  [/* ERROR contradict */ unroll] [loop] for (;;) {}
}
