// Raw buffers, the bits of doubles, and atomics whose result does not depend on their order.
ByteAddressBuffer source : register(t0);
RWByteAddressBuffer results : register(u1);
RWBuffer<uint> texels : register(u3);

[numthreads(16, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint i = id.x;
  uint3 x = source.Load3(12 * i);
  results.Store3(64 + 32 * i, x.zxy);
  uint low, high;
  asuint(asdouble(x.x, 0x40000000 | x.y & 0xFFFFF) * 2, low, high);
  results.Store2(80 + 32 * i, uint2(low, high));
  results.Store<double>(88 + 32 * i, double(x.z));
  results.InterlockedAdd(0, x.x);
  results.InterlockedXor(4, x.y);
  results.InterlockedMax(8, x.z);
  results.InterlockedMin(12, int(x.z << 8));
  results.InterlockedOr(16, 1 << i);
  results.InterlockedCompareStore(1024 + 4 * i, i & 1, 7);
  InterlockedAdd(texels[i % 2], i);
}
