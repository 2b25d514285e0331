#include "check.hlsli"

struct Item { uint a; uint3 b; bool on; uint list[2]; };

[[vk::binding(1)]] RWByteAddressBuffer Bytes;
[[vk::binding(2)]] cbuffer Constants {
  uint First : packoffset(c1.y);
  uint2 Pair : packoffset(c0.z);
  Item Items[2] : packoffset(c2);
};
[[vk::binding(3), vk::counter_binding(4)]] RWStructuredBuffer<Item> List;

struct Writer {
  RWStructuredBuffer<Item> to;
  void put(Item item) { to[to.IncrementCounter()] = item; }
};

Writer writerFor(uint n) {
  Writer unused;
  if (n > 9)
    return unused;
  Writer writer = {List};
  return writer;
}

uint second(Item item) { return item.list[I(1)]; }
groupshared uint tally;

[numthreads(1, 1, 1)]
void main() {
  CHECK(First == 5 && Pair.y == 3 && Items[I(1)].b.z == 27 && second(Items[I(1)]) == 36 && Items[0].on);

  Item item = Bytes.Load<Item>(I(40));
  CHECK(item.a == 10 && item.b.x == 11 && item.on && item.list[1] == 16 && sizeof(Item) == 28);
  CHECK(Bytes.Load3(I(8)) == uint3(2, 3, 4));
  CHECK(Bytes.Load<uint2x2>(0) == uint2x2(0, 2, 1, 3));
  Bytes.Store(I(800), item);
  Bytes.Store<double>(I(832), 1.5);
  CHECK(Bytes.Load(816) == 1 && Bytes.Load(836) == 0x3FF80000);

  Writer writer = writerFor(U(1));
  writer.put(item);
  writer.put(Items[0]);
  uint count, stride;
  List.GetDimensions(count, stride);
  CHECK(count == 8 && stride == 32 && List[1].list[1] == 20 && List.DecrementCounter() == 1);
  Bytes.GetDimensions(count);
  CHECK(count == 1024);

  uint old;
  tally = U(5);
  InterlockedMax(tally, 9, old);
  InterlockedCompareStore(tally, 9, 11);
  CHECK(old == 5 && tally == 11);
  Bytes.InterlockedMin(I(900), -1, old);
  Bytes.InterlockedMin(I(904), 0xFFFFFFFFu);
  InterlockedXor(List[0].b.y, 1);
  CHECK(old == 225 && Bytes.Load<int>(900) == -1 && Bytes.Load(904) == 226 && List[0].b.y == 13);
}
