#include "check.hlsli"

template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <> bool larger<bool>(bool a, bool b) { return false; }
template <typename T, int N> T total(vector<T, N> v) { T sum = 0; for (int i = 0; i < N; i++) sum += v[i]; return sum; }
template <typename T, uint N> uint lengthOf(T list[N]) { return N; }
template <typename To, typename From> To as(From x) { return (To)x; }

template <uint N> struct Factorial { static const uint value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const uint value = 1; };

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };

template <bool On, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using Type = T; };
template <typename T> typename EnableIf<Same<T, int>::value, int>::Type pick(T) { return 1; }
template <typename T> typename EnableIf<!Same<T, int>::value, int>::Type pick(T) { return 2; }

template <typename T, int N = 2> struct Stack {
  T items[N];
  int size;
  void push(T item);
  T top() { return items[size - 1]; }
  template <typename U> U topAs() { return (U)top(); }
  void neverUsed() { items.nonsense(); }
};
template <typename T, int N> void Stack<T, N>::push(T item) { items[size++] = item; }
template <typename T> using Pair = Stack<vector<T, 2>>;
template <typename T> static const T half_of_five = T(5) / T(2);

[numthreads(1, 1, 1)]
void main() {
  CHECK(larger(I(2), 3) == 3 && larger(F(2.5), 1) == 2.5 && larger<uint>(I(-1), 1) > 9 && !larger(true, true));
  CHECK(total(int3(I(1), 2, 3)) == 6 && total(float2(F(0.5), 1)) == 1.5);
  float list[Factorial<3>::value];
  CHECK(lengthOf(list) == 6 && as<int>(F(2.5)) == 2);
  CHECK(Same<int, int>::value && !Same<int, uint>::value && pick(I(1)) == 1 && pick(F(1)) == 2);
  Pair<float> stack = (Pair<float>)0;
  stack.push(float2(F(1.5), 2));
  CHECK(stack.topAs<int2>() == int2(1, 2));
  CHECK(half_of_five<int> == 2 && half_of_five<float> == 2.5);
}
