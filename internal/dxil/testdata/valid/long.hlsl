// PROFILES ps_6_0
// HAS "UV" 0: float in register 0.xy
// HAS "Uv" 1: float in register 0.zw
// HAS "Uv" 19: float in register 9.zw
// A long signature has no name twice in a register.
struct Pair { float2 first, second; };
float4 main(Pair pairs[10] : UV) : SV_Target { return float4(pairs[0].second, pairs[9].first); }
