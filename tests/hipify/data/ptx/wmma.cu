// Each shape, type and layout of WMMA. For every fragment it prints a hash of what each lane holds,
// so the order of the elements is checked too.
#include <cuda_bf16.h>
#include <mma.h>
#include <stdint.h>

#include <cstdio>
#include <cstring>
#include <type_traits>

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;
namespace precision = wmma::experimental::precision;

constexpr int kCells = 4096;  // Room for a matrix of each of two warps.
constexpr int kLanes = 64;

struct Memory {
  alignas(32) double a[kCells], b[kCells], c[kCells], d[kCells];
  alignas(32) unsigned char held[3][kLanes][64];
};

template <typename Fragment>
__device__ void show(const Fragment& fragment, unsigned char* place) {
  memcpy(place, fragment.x, sizeof(fragment.x[0]) * Fragment::num_storage_elements);
}

// The rows are `Stride` elements apart. `Variant` is the last argument of the product, if any.
template <int M, int N, int K, typename T, typename LayoutA, typename LayoutB, typename C,
          typename D, int Stride, int Variant>
__global__ void multiply(Memory* memory, wmma::layout_t layout) {
  wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, C> c;
  wmma::fragment<wmma::accumulator, M, N, K, D> d;
  using Stored = typename decltype(a)::storage_element_type;
  const int start = threadIdx.x / warpSize * kCells / 2;
  wmma::load_matrix_sync(a, reinterpret_cast<const Stored*>(memory->a + start), Stride);
  wmma::load_matrix_sync(b, reinterpret_cast<const Stored*>(memory->b + start), Stride);
  wmma::load_matrix_sync(c, reinterpret_cast<const C*>(memory->c + start), 40, layout);
  show(a, memory->held[0][threadIdx.x]);
  show(b, memory->held[1][threadIdx.x]);
  if constexpr (std::is_same_v<T, precision::b1>) {
    wmma::bmma_sync(d, a, b, c, wmma::experimental::bmmaBitOp(Variant));
  } else if constexpr (std::is_same_v<C, int>) {
    wmma::mma_sync(d, a, b, c, Variant);
  } else if constexpr (Variant == 1) {
    for (int i = 0; i < a.num_elements; ++i) a.x[i] = wmma::__float_to_tf32(a.x[i] * 1.0005f);
    wmma::fill_fragment(b, 2.0f);
    wmma::mma_sync(d, a, b, c);
  } else {
    wmma::mma_sync(d, a, b, c);
  }
  show(d, memory->held[2][threadIdx.x]);
  wmma::store_matrix_sync(reinterpret_cast<D*>(memory->d + start), d, 48, layout);
}

Memory* memory;
uint32_t state = 1;

uint32_t next() {
  state = state * 1664525 + 1013904223;
  return state >> 8;
}

// Sums of these numbers are exact in any order. The integers to add to are near their limits.
template <typename T>
void fill(double* cells, bool isAccumulator) {
  T* const values = reinterpret_cast<T*>(cells);
  for (size_t i = 0; i < kCells * 8 / sizeof(T); ++i) {
    if constexpr (!std::is_integral_v<T>) {
      const float size = (1 + next() % 8) * 0.5f;
      values[i] = T(next() % 2 ? size : -size);
    } else if (isAccumulator) {
      values[i] = 0x7fffff00 + next() % 512;
    } else {
      values[i] = next() << 8;
      values[i] ^= next();
    }
  }
}

uint32_t hashOf(const void* bytes, size_t count) {
  uint32_t hash = 2166136261;
  for (size_t i = 0; i < count; ++i) hash = (hash ^ static_cast<const uint8_t*>(bytes)[i]) * 16777619;
  return hash;
}

template <int M, int N, int K, typename T, typename LayoutA, typename LayoutB, typename C,
          typename D = C, int Stride = 48, int Variant = 0>
void check(const char* name, wmma::layout_t layout) {
  using Stored = typename wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA>::storage_element_type;
  memset(memory, 0, sizeof(Memory));
  fill<Stored>(memory->a, false);
  fill<Stored>(memory->b, false);
  fill<C>(memory->c, true);
  multiply<M, N, K, T, LayoutA, LayoutB, C, D, Stride, Variant><<<1, kLanes>>>(memory, layout);
  cudaDeviceSynchronize();
  printf("%dx%dx%d %s:", M, N, K, name);
  for (const auto& held : memory->held) printf(" %08x", hashOf(held, sizeof(held)));
  printf(" %08x\n", hashOf(memory->d, sizeof(memory->d)));
}

template <int M, int N>
void checkShape() {
  check<M, N, 16, half, row_major, col_major, float>("half to float", wmma::mem_row_major);
  check<M, N, 16, half, col_major, row_major, half>("half", wmma::mem_col_major);
  check<M, N, 16, __nv_bfloat16, row_major, row_major, float>("bfloat16", wmma::mem_col_major);
  check<M, N, 16, signed char, row_major, col_major, int>("s8", wmma::mem_row_major);
  check<M, N, 16, unsigned char, col_major, row_major, int, int, 48, 1>("u8", wmma::mem_col_major);
}

int main() {
  cudaMallocManaged(&memory, sizeof(Memory));
  checkShape<16, 16>();
  checkShape<32, 8>();
  checkShape<8, 32>();
  const wmma::layout_t rows = wmma::mem_row_major, columns = wmma::mem_col_major;
  check<16, 16, 16, half, col_major, col_major, half, float>("half plus half to float", rows);
  check<16, 16, 16, half, row_major, row_major, float, half>("half plus float to half", rows);
  using tf32 = wmma::precision::tf32;
  check<16, 16, 8, tf32, row_major, col_major, float>("tf32", rows);
  check<16, 16, 8, tf32, col_major, row_major, float, float, 48, 1>("tf32, rounded", columns);
  check<8, 8, 4, double, row_major, col_major, double>("double", rows);
  check<8, 8, 4, double, col_major, row_major, double>("double", columns);
  check<8, 8, 32, precision::s4, row_major, col_major, int, int, 64, 1>("s4", rows);
  check<8, 8, 32, precision::u4, row_major, col_major, int, int, 32>("u4", columns);
  check<8, 8, 128, precision::b1, row_major, col_major, int, int, 256, 1>("b1, xor", rows);
  check<8, 8, 128, precision::b1, row_major, col_major, int, int, 128, 2>("b1, and", columns);
  cudaFree(memory);
}
