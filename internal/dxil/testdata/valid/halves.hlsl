// PROFILES cs_6_2+16
// HAS [3 x half]
static const half weights[3] = {0.5, 0.25, 0.125};
RWStructuredBuffer<half> results;

[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex) { results[i] = weights[i]; }
