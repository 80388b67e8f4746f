// Ways to declare a kernel. Each one adds 1, when launched with <<<>>> and by its address.
#include <cstdio>
#include <type_traits>

struct Pair {
  int first, second;
};
template <typename A, typename B>
struct Both {
  using Type = A;
  A value;
};
template <typename T>
struct Box {
  T value;
};
__managed__ int total;
template <typename T>
__constant__ T table[2];

__global__ void none(void) { ++total; }
__global__ void unnamed(int, const Pair, unsigned long, Both<int, Box<float>>, int one) { total += one; }
__global__ void shadows(Pair Pair) { total += Pair.first; }
__global__ void itself(int itself) { total += itself; }
__global__ void arrays(const int rows[][2], const int (*more)[2], int (*)(int)) { total += rows[0][0] + more[0][1]; }
__global__ void references(int& sum, const int (&row)[2]) { sum += row[0]; }
__global__ void qualified(const int* const __restrict__ one, struct Pair pair) { total += *one * pair.first; }
__global__ void withDefault(int one = 1, int zero = 1 < 0);
__global__ void withDefault(int one, int zero) { total += one + zero; }
extern "C" __global__ void __launch_bounds__(64) plainC(int one) { total += one; }
static __global__ void loopFirst(int one) {
#pragma unroll
  for (int i = 0; i < one; ++i) ++total;
}

namespace inner {
template <typename T, int N = (2 > 1), typename = std::enable_if_t<std::is_integral<T>::value>>
__global__ void chosen(T one) { total += N * one; }
__global__ void defined(int one);
}  // namespace inner
__global__ void inner::defined(int one) { total += one; }

template <typename T, std::enable_if_t<std::is_floating_point<T>::value>* = nullptr>
__global__ void byKind(T) { ++total; }
template <typename T>
__global__ typename std::enable_if<std::is_integral<T>::value>::type byKind(T one) { total += one; }
template <typename... Values>
__global__ void pack(Values... values) { total += (values + ...); }
template <template <typename> class Holder, typename T, typename Both<int, T>::Type N>
__global__ void nested(Holder<T> holder, typename Both<T, T>::Type zero) { total += holder.value * N * table<T>[1] + zero; }
template <int N>
__global__ void special(int) { total += 100; }
template <>
__global__ void special<1>(int one) { total += one; }
template __global__ void special<2>(int);

template <typename... P, typename... A>
void byAddress(void (*kernel)(P...), A... arguments) {
  void* pointers[] = {&arguments..., nullptr};
  const void* erased = reinterpret_cast<const void*>(kernel);
  cudaLaunchKernel(erased, 1, 1, pointers);
  kernel<<<1, 1>>>(arguments...);
}

int main() {
  int(*rows)[2];
  cudaMallocManaged(&rows, sizeof *rows);
  rows[0][0] = 1, rows[0][1] = 0;
  const int* one = *rows;
  int* sum = &total;
  void* pointers[] = {&sum, &rows};
  cudaMemcpyToSymbol(table<int>, one, sizeof(int), sizeof(int));
  byAddress(none);
  byAddress(unnamed, 0, Pair{}, 0UL, Both<int, Box<float>>{}, 1);
  byAddress(shadows, Pair{1, 0});
  itself<<<1, 1>>>(1);
  arrays<<<1, 1>>>(rows, rows, NULL);
  references<<<1, 1>>>(total, *rows);
  cudaLaunchKernel(references, 1, 1, pointers);
  qualified<<<1, 1>>>(one, {1, 0});
  withDefault<<<1, 1>>>();
  byAddress(plainC, 1);
  loopFirst<<<1, 1>>>(1.0);
  inner::chosen<<<1, 1>>>(1L);
  byAddress(inner::chosen<short>, short{1});
  ::inner::defined<<<1, 1>>>(1);
  byKind<<<1, 1>>>(1.0);
  byKind<<<1, 1>>>(1);
  pack<<<1, 1>>>(3, -2L);
  byAddress(pack<int, long>, 3, -2L);
  nested<Box, int, 1><<<1, 1>>>(Box<int>{1}, 0);
  byAddress(nested<Box, int, 1>, Box<int>{1}, 0);
  special<1><<<1, 1>>>(1);
  byAddress(special<1>, 1);
  printf("%s ", cudaGetErrorName(cudaGetLastError()));
  cudaDeviceSynchronize();
  printf("%d\n", total);
  cudaFree(rows);
}
