// CUDA's warp matrix functions.
#include <hip/hip_runtime.h>

#include "ptx_warps.hip"

// hipify_wmma: nvcuda::wmma, for groups of 32 lanes. Each lane holds the elements that it would on
// an H100. The products use shuffles and ordinary arithmetic, not the matrix cores.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <mma.h>
#else
#include <hip/hip_fp16.h>

#include <type_traits>
namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

namespace detail {

// How an element is stored, how many fit in a register, and how they are multiplied.
template <typename StoredType, int PerWord, typename ProductType, int PerStored = 1>
struct Format {
  using Stored = StoredType;
  using Product = ProductType;
  using Word = typename std::conditional<sizeof(Stored) == 8, double, uint32_t>::type;
  enum { kPerWord = PerWord, kPerStored = PerStored };
};
// The one type that is not named below is bfloat16, whose header not every ROCm has.
template <typename T>
struct Element : Format<T, 2, hipify_mma_halves<hipify_ptx_bf16> > {};
template <>
struct Element<__half> : Format<__half, 2, hipify_mma_halves<hipify_ptx_f16> > {};
template <>
struct Element<precision::tf32> : Format<float, 1, hipify_mma_tf32> {};
template <>
struct Element<double> : Format<double, 1, hipify_mma_f64> {};
template <>
struct Element<signed char> : Format<signed char, 4, hipify_mma_integers<8, int, int> > {};
template <>
struct Element<unsigned char>
    : Format<unsigned char, 4, hipify_mma_integers<8, unsigned, unsigned> > {};
template <>
struct Element<experimental::precision::s4> : Format<int, 8, hipify_mma_integers<4, int, int>, 8> {
};
template <>
struct Element<experimental::precision::u4>
    : Format<unsigned, 8, hipify_mma_integers<4, unsigned, unsigned>, 8> {};
template <>
struct Element<experimental::precision::b1> : Format<unsigned, 32, hipify_mma_bits<false>, 32> {};

// A product is made of tiles of up to 16 rows and 8 columns. A wide one is made transposed.
template <int M, int N>
struct Tiling {
  enum {
    kIsTransposed = M < N,
    kRows = M < N ? N : M,
    kColumns = M < N ? M : N,
    kTileRows = kRows < 16 ? 8 : 16,
    kSumsPerTile = kTileRows / 4,
    kTiles = M * N / (8 * kTileRows)
  };
};

// The place in memory of this lane's sum number `i`.
template <int M, int N>
__device__ inline size_t placeOfSum(int i, unsigned stride, layout_t layout) {
  using Tiles = Tiling<M, N>;
  const unsigned lane = hipify_lane();
  const int tile = i / Tiles::kSumsPerTile;
  const size_t row = (Tiles::kColumns == 8 ? 16 * tile : 0) + i / 2 % 2 * 8 + lane / 4;
  const size_t column = (Tiles::kColumns == 8 ? 0 : 8 * tile) + lane % 4 * 2 + i % 2;
  const bool isByRows = (layout == mem_row_major) != bool(Tiles::kIsTransposed);
  return isByRows ? row * stride + column : column * stride + row;
}

template <typename Sum>
__device__ inline Sum widen(Sum value) {
  return value;
}
__device__ inline float widen(__half value) { return __half2float(value); }
__device__ inline int64_t widen(int value) { return value; }

}  // namespace detail

template <typename Use, int M, int N, int K, typename T, typename Layout = void>
class alignas(8) fragment {
  enum {
    kDistinct = (std::is_same<Use, matrix_a>::value   ? M * K
                 : std::is_same<Use, matrix_b>::value ? K * N
                                                      : M * N) /
                32,
    // An operand of halves always has 16, and repeats them if fewer would do.
    kRepeats = std::is_same<T, __half>::value && !std::is_same<Use, accumulator>::value
  };

 public:
  using element_type = T;
  using storage_element_type = typename detail::Element<T>::Stored;
  enum { num_elements = kRepeats ? 16 : int(kDistinct) };
  enum { num_storage_elements = int(num_elements) / int(detail::Element<T>::kPerStored) };
  storage_element_type x[num_storage_elements];
};

__device__ inline float __float_to_tf32(float value) {
  return hipify_ptx_bits<float>(hipify_ptx_tf32<false>(value));
}

template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ inline void fill_fragment(fragment<Use, M, N, K, T, Layout>& matrix,
                                     const typename detail::Element<T>::Stored& value) {
  for (auto& element : matrix.x) element = value;
}
template <typename Use, int K, typename T, typename Layout,
          typename = typename std::enable_if<(K > 16) && !std::is_void<Layout>::value>::type>
__device__ inline void fill_fragment(fragment<Use, 8, 8, K, T, Layout>& matrix,
                                     const typename detail::Element<T>::Stored& value) {
  const unsigned mask = (1U << 32 / detail::Element<T>::kPerStored) - 1;
  matrix.x[0] = (value & mask) * (~0U / mask);
}

template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ inline void load_matrix_sync(
    fragment<Use, M, N, K, T, Layout>& matrix,
    const typename std::conditional<(K > 16), void, typename detail::Element<T>::Stored>::type*
        from,
    unsigned stride) {
  using Element = detail::Element<T>;
  using Tiles = detail::Tiling<M, N>;
  const bool isA = std::is_same<Use, matrix_a>::value;
  const bool isAlongK = isA == std::is_same<Layout, row_major>::value;
  const int perWord = Element::kPerWord;
  const int steps = K / (4 * perWord);
  const int words = (isA ? M : N) / 8 * steps;
  const int blocks = isA != bool(Tiles::kIsTransposed) ? Tiles::kTileRows / 8 : 1;
  const unsigned lane = hipify_lane();
  hipify_syncwarp();
#pragma unroll
  for (int i = 0; i < int(sizeof(matrix.x) / sizeof(matrix.x[0])); ++i) {
    const int word = i / perWord % words;
    const size_t line = (word / (blocks * steps) * blocks + word % blocks) * 8 + lane / 4;
    const size_t k = (word / blocks % steps * 4 + lane % 4) * perWord + i % perWord;
    const size_t place = isAlongK ? line * stride + k : k * stride + line;
    matrix.x[i] = hipify_ptx_load<typename Element::Stored>(
        static_cast<const typename Element::Stored*>(from) + place / Element::kPerStored);
  }
  hipify_syncwarp();
}

template <int M, int N, int K, typename T>
__device__ inline void load_matrix_sync(fragment<accumulator, M, N, K, T>& matrix, const T* from,
                                        unsigned stride, layout_t layout) {
  hipify_syncwarp();
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i) {
    matrix.x[i] = hipify_ptx_load<T>(from + detail::placeOfSum<M, N>(i, stride, layout));
  }
  hipify_syncwarp();
}

template <int M, int N, int K, typename T>
__device__ inline void store_matrix_sync(T* to, const fragment<accumulator, M, N, K, T>& matrix,
                                         unsigned stride, layout_t layout) {
  hipify_syncwarp();
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i) {
    hipify_ptx_store(to + detail::placeOfSum<M, N>(i, stride, layout), matrix.x[i]);
  }
  hipify_syncwarp();
}

namespace detail {

template <typename D, typename Sum>
__device__ inline D narrow(Sum sum, bool saturates) {
  if (!saturates) return D(sum);
  const Sum most = sizeof(D) == 2 ? 65504 : __FLT_MAX__;
  return D(sum != sum ? 0 : sum > most ? most : sum < -most ? -most : sum);
}
template <typename D>
__device__ inline D narrow(int64_t sum, bool saturates) {
  return saturates ? hipify_ptx_clamp<D>(sum) : D(sum);
}

template <typename Product, int M, int N, int K, typename D, typename A, typename B, typename C>
__device__ inline void multiply(fragment<accumulator, M, N, K, D>& d, const A& a, const B& b,
                                const C& c, bool saturates) {
  using Operand = Element<typename A::element_type>;
  using Word = typename Operand::Word;
  using Tiles = Tiling<M, N>;
  constexpr int kSteps = K / (4 * Operand::kPerWord);
  Word left[Tiles::kRows / 8 * kSteps];
  Word right[Tiles::kColumns / 8 * kSteps];
  __builtin_memcpy(left, Tiles::kIsTransposed ? &b.x[0] : &a.x[0], sizeof(left));
  __builtin_memcpy(right, Tiles::kIsTransposed ? &a.x[0] : &b.x[0], sizeof(right));
  decltype(widen(c.x[0])) sums[M * N / 32];
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i) sums[i] = widen(c.x[i]);
#pragma unroll
  for (int tile = 0; tile < Tiles::kTiles; ++tile) {
    const bool isBelow = Tiles::kColumns == 8;
    hipify_mma<Product, Tiles::kTileRows, kSteps>(sums + tile * Tiles::kSumsPerTile,
                                                  left + (isBelow ? tile * 2 * kSteps : 0),
                                                  right + (isBelow ? 0 : tile * kSteps));
  }
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i) d.x[i] = narrow<D>(sums[i], saturates);
}

}  // namespace detail

template <int M, int N, int K, typename D, typename T, typename LayoutA, typename LayoutB,
          typename C>
__device__ inline void mma_sync(fragment<accumulator, M, N, K, D>& d,
                                const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                                const fragment<matrix_b, M, N, K, T, LayoutB>& b,
                                const fragment<accumulator, M, N, K, C>& c,
                                bool saturates = false) {
  detail::multiply<typename detail::Element<T>::Product>(d, a, b, c, saturates);
}

__device__ inline void bmma_sync(
    fragment<accumulator, 8, 8, 128, int>& d,
    const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
    const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
    const fragment<accumulator, 8, 8, 128, int>& c,
    experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpAND) {
    detail::multiply<hipify_mma_bits<true> >(d, a, b, c, false);
  } else {
    detail::multiply<hipify_mma_bits<false> >(d, a, b, c, false);
  }
}

}  // namespace wmma
}  // namespace nvcuda
#endif
