// PROFILES ps_6_7
// HAS "waveops-include-helper-lanes"
// HAS @dx.op.isHelperLane.i1(i32 221)
// HAS !{i32 0, i64 524296}
[WaveOpsIncludeHelperLanes] [earlydepthstencil]
float4 main() : SV_Target { return WaveActiveCountBits(IsHelperLane()); }
