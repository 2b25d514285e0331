// A program with something for each kind of debug node. Work-item i gives 3i + 45.
#define TWICE(x) (2 * (x))
#define ONE 1

typedef struct node { struct node *next; int value; } node;
typedef struct { short low, high; union { float f; uint u; } either; } packet;
enum colour { RED = -1, GREEN = 7 };

constant int table[2][2] = {{1, 2}, {3, 4}};

static int total(const node *list) {
  int sum = 0;
  for (const node *at = list; at; at = at->next)
    sum += at->value;
  return sum;
}

#ifdef __OPENCL_CPP_VERSION__
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
namespace shapes {
struct base { int side; static constexpr int corners = 4; };
template <typename T, int N> class square : public base {
public:
  struct inner { T scale; } in;
  T area() const { return side * side * in.scale * N; }
};
template <typename... T> int count(T...) { return sizeof...(T); }
}
using namespace shapes;
using shapes::base;

static int extra(int &side) {
  square<int, 2> s;
  s.side = side;
  s.in.scale = 1;
  int base::*member = &base::side;
  auto less = [&](int n) { return s.area() - n; };
  return less(s.*member + base::corners + count(1, 2.0f));
}
#define EXTRA(side) extra(side)
#else
#define EXTRA(side) (side * 6)
#endif

kernel void compute(global int *__restrict out) {
  local volatile int shared[4];
  int i = get_global_id(0);
  node last = {0, i}, first = {&last, TWICE(i)};
  packet p = {ONE, 2, {0}};
  enum colour c = GREEN;
  int8 wide = (int8)(1);
  float2 narrow = (float2)(2.0f, 3.0f);
  int side = 4;
  shared[i] = table[1][1];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = total(&first) + p.low + p.high + c + wide.s7 + (int)narrow.y + shared[3 - i] + EXTRA(side) + 3;
#ifdef __OPENCL_CPP_VERSION__
  out[i] += 2;
#endif
}
#undef ONE
