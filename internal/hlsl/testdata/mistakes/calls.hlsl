struct S { int a; };
void shade(float3 normal, S s) {}
void shade(float3 normal) {}
void either(int a, float b) {}
void either(float a, int b) {}
void give(out int a) { a = 1; }
void defaults(int a = 1, int /* ERROR needs a default */ b) {}
int /* ERROR has no return statement */ nothing() {}
template <typename T> T second(T x) { return x./* ERROR in the instance 'int second<int>(int)' */ y; }
struct V { void /* ERROR '+=' cannot be overloaded */ operator+=(V v) {} };
void again() { /* ERROR is recursive */ again(); }
Texture2D t;
SamplerState plain;

void f(int i) {
  /* ERROR there is void shade(float3, S), but argument 2 is int */ shade(1, 2);
  /* ERROR there is void shade(float3), which takes another number */ shade();
  /* ERROR is ambiguous */ either(i, i);
  give(/* ERROR cannot write */ 1);
  t./* ERROR there is float SampleCmp(SamplerComparisonState, float2, float */ SampleCmp(plain, 0, 0);
  /* ERROR takes no template arguments */ sin<float>(1);
  second(i);
}
// ----
// What depends on the profile is reported for each call.
[numthreads(1, 1, 1)] void main() {
  /* ERROR WaveMatch needs shader model 6.5 */ WaveMatch(1);
  /* ERROR ends in _6_4 */ dot4add_u8packed(1, 2, 3);
  /* ERROR only for pixel shaders */ clip(1);
}
// ----
[numthreads(1, 1, 1)] void main() { /* ERROR only for mesh or ray-tracing stages */ DispatchRaysIndex(); }
