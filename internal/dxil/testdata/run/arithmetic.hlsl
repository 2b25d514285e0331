// Arithmetic. Floats are cut to a few bits, away from where two devices could round them differently.
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<int> results : register(u1);

static uint next;
void put(int x) { results[next++] = x; }
void near(float x) { put(int(floor(x * 8 + 0.37))); }
void near(float3 v) { near(v.x); near(v.y); near(v.z); }

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
  next = 64 * i;
  uint u = i == 0 ? 0 : source[i];
  int s = int(source[i + 16] << 12) >> 8;
  put(countbits(u)); put(firstbitlow(u)); put(firstbithigh(u)); put(firstbithigh(s)); put(reversebits(u));
  put(abs(s)); put(clamp(s, -1000, 50000)); put(min(u, 99999u)); put(sign(s)); put(s / 7); put(s % 7); put(u >> i);
  put(dot(int2(s, 3), int2(5, u))); put(all(uint2(u, i % 2))); put(any(float2(i % 3, i % 2)));

  float x = (float(i) - 7.5) / 4, y = float(i % 5) - 2.25;
  float3 v = float3(x, y, 1), n = normalize(float3(1, x, 2));
  near(sin(x)); near(cos(x)); near(tanh(x)); near(atan2(y, x)); near(exp(x)); near(log(abs(x))); near(pow(abs(y), x));
  near(frac(x)); near(round(y)); near(ceil(x)); near(trunc(x)); near(fmod(x, y)); near(saturate(x)); near(rsqrt(abs(y)));
  near(lerp(x, y, 0.25)); near(step(x, y)); near(smoothstep(-1, 1, x)); near(length(v)); near(distance(v, n)); near(mad(x, y, x));
  near(cross(v, n)); near(reflect(v, n)); near(refract(normalize(v), n, 1.2)); near(faceforward(n, v, n));
  near(mul(float3x3(v, n, v.zxy), v));
}
