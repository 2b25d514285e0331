struct S { int a; float b; };
enum E { A };
enum class K { X };
cbuffer C { float4 constant; };
Texture2D t;

void f(float4 v, S s, E e) {
  v./* ERROR repeats a component */ xx = 1;
  /* ERROR in a constant buffer */ constant = 1;
  t/* ERROR is read-only */ [int2(0, 0)] = 1;
  float3 longer = v./* ERROR cannot convert float2 to float3 */ xy;
  S filled = /* ERROR write the cast (S) */ 0;
  v = /* ERROR has 4 components, and this gives 3 */ float4(1, 2, 3);
  v /* ERROR needs integers */ << 1;
  bool same = s /* ERROR no operator '==' */ == s;
  e/* ERROR cannot be applied to E */ ++;
  int k = K::/* ERROR cannot convert K to int */ X;
  v[/* ERROR outside float4 */ 4];
  if (/* ERROR use any() or all() */ v) {}
  v /* ERROR use and() or or() */ && v;
  /* ERROR must be in a loop */ continue;
  switch (s.a) { case 1: /* ERROR this case twice */ case 1: case /* ERROR expected an integer */ 1.5: break; }
  int none/* ERROR must be positive */ [0];
  return /* ERROR is void */ 1;
}
