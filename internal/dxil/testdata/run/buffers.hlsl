// Members of structured and constant buffers, at constant and at varying indices.
struct Item { uint4 head; uint tail[3]; uint last; uint64_t wide; uint2 pair; };
StructuredBuffer<Item> items : register(t0);
RWStructuredBuffer<Item> results : register(u1);
cbuffer Constants : register(b2) { uint first; uint2 second; uint4 rows[4]; uint singles[3]; };
RWBuffer<uint> texels : register(u3);

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Item item = items[i];
  item.head = item.head.wzyx + rows[i % 4];
  item.last = items[15 - i].tail[i % 3] ^ rows[1][i % 4] ^ singles[i % 3];
  item.wide = item.wide * 3 + first;
  item.pair += second.yx;
  results[i] = item;
  results[i + 16].tail[(i + 1) % 3] = item.head[i % 4];
  texels[i] = texels[i] + item.last;
}
