// HAS BuiltIn FrontFacing
// HAS OpLoad %bool
float4 main(bool front : SV_IsFrontFace) : SV_Target { return front ? 1 : 2; }
