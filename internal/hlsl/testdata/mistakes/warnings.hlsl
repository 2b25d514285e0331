#define TWICE 1
#define /* WARNING [-Wmacro-redefined] */ TWICE 2
#define NOTHING(x)
float /* WARNING is ignored */ uniformValue = 1;
int /* WARNING without returning */ partly(int i) { if (i) return 1; }
template <typename T> float once(T, float2 v) { return /* WARNING truncation */ v; }

[/* WARNING did you mean 'wavesize'? */ wavsize(8)] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  int i = /* WARNING implicit truncation of uint3 to int [-Wconversion] */ id;
  i = /* WARNING changes 1.5 to 1 */ 1.5;
  i = /* WARNING changes 4294967297 to 1 */ 4294967297;
  i = 0xFFFFFFFF, i = 2.0, i = (int)1.5;
  float3 v = (1, 2/* WARNING did you mean float3(...)? */ , 3);
  i /* WARNING did you mean '='? */ == 2;
  if (i /* WARNING did you mean '=='? */ = partly(i)) {}
  if ((i = once(1, 0) + once(1u, 0))) {}
  if (i) NOTHING(i);
  [/* WARNING only for a loop */ unroll] if (i) {}
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
  i = id;
#pragma dxc diagnostic pop
  i = /* WARNING truncation */ id;
}
