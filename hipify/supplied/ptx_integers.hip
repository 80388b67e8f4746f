// PTX's integer and bit instructions. A type parameter is the instruction's type.
#include <hip/hip_runtime.h>

// hipify_ptx_bits: a value's bits as another type of the same size.
template <typename To, typename From>
__device__ inline To hipify_ptx_bits(From value) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To result;
  __builtin_memcpy(static_cast<void*>(&result), &value, sizeof(To));
  return result;
}

// hipify_ptx_assign: stores a 64-bit register in an integer or a pointer.
template <typename T>
__device__ inline void hipify_ptx_assign(T& variable, uint64_t value) {
  variable = (T)value;  // NOLINT(performance-no-int-to-ptr)
}

// hipify_ptx_is_signed: whether an integer type has a sign.
template <typename T>
__host__ __device__ constexpr bool hipify_ptx_is_signed() {
  return T(-1) < T(1);
}

// hipify_ptx_clamp: the value of type To that is nearest to an integer.
template <typename To, typename From>
__device__ inline To hipify_ptx_clamp(From value) {
  const uint64_t most = ~0ULL >> (64 - 8 * sizeof(To) + hipify_ptx_is_signed<To>());
  const int64_t least = hipify_ptx_is_signed<To>() ? int64_t(~most) : 0;
  if (value > 0) return To(uint64_t(value) > most ? most : uint64_t(value));
  return To(int64_t(value) < least ? least : int64_t(value));
}

// hipify_ptx_mul_hi: the upper half of a product.
template <typename T>
__device__ inline T hipify_ptx_mul_hi(T a, T b) {
  if (sizeof(T) < 8) return T(uint64_t(a) * uint64_t(b) >> 8 * sizeof(T) % 64);
  return hipify_ptx_is_signed<T>() ? T(__mul64hi(a, b)) : T(__umul64hi(a, b));
}

// hipify_ptx_mul24: the whole product of the low 24 bits of two words.
template <typename T>
__device__ inline int64_t hipify_ptx_mul24(T a, T b) {
  return int64_t(T(uint32_t(a) << 8) >> 8) * int64_t(T(uint32_t(b) << 8) >> 8);
}

// hipify_ptx_distance: |a - b|, which wraps around like an unsigned number.
template <typename T>
__device__ inline uint64_t hipify_ptx_distance(T a, T b) {
  return a < b ? uint64_t(b) - uint64_t(a) : uint64_t(a) - uint64_t(b);
}

// hipify_ptx_div: a quotient. Dividing by zero gives all ones.
template <typename T>
__device__ inline T hipify_ptx_div(T a, T b) {
  if (b == 0) return T(-1);
  return hipify_ptx_is_signed<T>() && b == T(-1) ? T(0 - uint64_t(a)) : T(a / b);
}

// hipify_ptx_rem: a remainder. Dividing by zero gives all ones.
template <typename T>
__device__ inline T hipify_ptx_rem(T a, T b) {
  if (b == 0) return T(-1);
  return hipify_ptx_is_signed<T>() && b == T(-1) ? T(0) : T(a % b);
}

// hipify_ptx_min: the lesser of two integers.
template <typename T>
__device__ inline T hipify_ptx_min(T a, T b) {
  return b < a ? b : a;
}

// hipify_ptx_max: the greater of two integers.
template <typename T>
__device__ inline T hipify_ptx_max(T a, T b) {
  return a < b ? b : a;
}

// hipify_ptx_dot: adds the products of the parts of `a`, of type A, and of `b`, of type B.
template <typename A, typename B>
__device__ inline uint32_t hipify_ptx_dot(uint32_t a, uint32_t b, uint32_t sum) {
  for (unsigned part = 0; part < 4 / sizeof(A); ++part) {
    sum += A(a >> part * 8 * sizeof(A)) * B(b >> part * 8);
  }
  return sum;
}

// hipify_ptx_carry: this thread's carry flag. One asm statement may set it and another, in another
// function, read it, and only shared memory outlives a function. Where the compiler inlines both,
// the flag passes in a register.
__device__ inline bool& hipify_ptx_carry() {
  __shared__ bool flags[1024];
  return flags[threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)];
}

// hipify_ptx_add_cc: a + b + carry, of unsigned words, which sets the carry flag.
template <typename T>
__device__ inline T hipify_ptx_add_cc(T a, T b, bool carry = false) {
#ifdef __AMDGCN__
  // Clang 22 folds (x + y) + 0 + carry into one instruction, whose carry includes that of x + y.
  // This hides where the terms come from.
  asm("" : "+v"(a));
  asm("" : "+v"(b));
#endif
  const T partial = a + b;
  const T sum = partial + carry;
  hipify_ptx_carry() = partial < a || sum < partial;
  return sum;
}

// hipify_ptx_sub_cc: a - b. As in NVIDIA's hardware, the carry flag is set if nothing is borrowed.
template <typename T>
__device__ inline T hipify_ptx_sub_cc(T a, T b, bool carry = true) {
  return hipify_ptx_add_cc<T>(a, ~b, carry);
}

// hipify_ptx_shl: a shift to the left by any count.
template <typename T>
__device__ inline T hipify_ptx_shl(T value, uint32_t count) {
  return count < 8 * sizeof(T) ? T(value << count) : T(0);
}

// hipify_ptx_shr: a shift to the right by any count.
template <typename T>
__device__ inline T hipify_ptx_shr(T value, uint32_t count) {
  const uint32_t top = 8 * sizeof(T) - 1;
  return count <= top ? T(value >> count) : T(value >> top >> 1);
}

// hipify_ptx_shf: shifts a pair of words to the right by up to 32 bits, and gives the low one.
__device__ inline uint32_t hipify_ptx_shf(uint32_t low, uint32_t high, uint32_t count) {
  return uint32_t((uint64_t(high) << 32 | low) >> count);
}

// hipify_ptx_bfind: the place of the highest bit that is no sign, or its distance from the top.
template <bool FromTop, typename T>
__device__ inline uint32_t hipify_ptx_bfind(T value) {
  const uint64_t bits = hipify_ptx_is_signed<T>() && int64_t(value) < 0 ? ~value : value;
  if (bits == 0) return ~0U;
  const uint32_t place = 63 - __clzll(bits);
  return FromTop ? 8 * sizeof(T) - 1 - place : place;
}

// hipify_ptx_fns: the place of the nth set bit from `base`, upwards or, if n is negative, down.
__device__ inline uint32_t hipify_ptx_fns(uint32_t mask, uint32_t base, int32_t n) {
  if (n == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
  const int step = n > 0 ? 1 : -1;
  for (uint32_t place = base; place < 32; place += step) {
    if ((mask >> place & 1) != 0) n -= step;
    if (n == 0) return place;
  }
  return ~0U;
}

// hipify_ptx_low_bits: a mask of the lowest `count` bits.
__device__ inline uint64_t hipify_ptx_low_bits(uint32_t count) {
  return count < 64 ? (1ULL << count) - 1 : ~0ULL;
}

// hipify_ptx_extend: the lowest `count` bits, with their sign if the type has one.
template <typename T>
__device__ inline T hipify_ptx_extend(T value, uint32_t count) {
  if (count == 0 || count >= 8 * sizeof(T)) return count == 0 ? 0 : value;
  const uint32_t unused = 8 * sizeof(T) - count;
  return T(uint64_t(value) << unused) >> unused;
}

// hipify_ptx_bfe: extracts a field of bits.
template <typename T>
__device__ inline T hipify_ptx_bfe(T word, uint32_t first, uint32_t count) {
  return hipify_ptx_extend(hipify_ptx_shr(word, first & 255), count & 255);
}

// hipify_ptx_bfi: inserts a field of bits.
template <typename T>
__device__ inline T hipify_ptx_bfi(T field, T word, uint32_t first, uint32_t count) {
  const T mask = hipify_ptx_shl(T(hipify_ptx_low_bits(count & 255)), first & 255);
  return (word & ~mask) | (hipify_ptx_shl(field, first & 255) & mask);
}

// hipify_ptx_lop3: `table` lists the result for each combination of three bits.
__device__ inline uint32_t hipify_ptx_lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

// hipify_ptx_prmt: picks four of eight bytes, or their signs.
__device__ inline uint32_t hipify_ptx_prmt(uint32_t low, uint32_t high, uint32_t picks) {
  uint32_t result = 0;
  for (int place = 0; place < 4; ++place, picks >>= 4) {
    const uint32_t byte = (picks & 4 ? high : low) >> (picks & 3) * 8 & 255;
    result |= (picks & 8 ? (byte >> 7) * 255 : byte) << place * 8;
  }
  return result;
}

// hipify_ptx_pack: shifts `rest` up, and puts two saturated fields below it.
template <int Bits, bool IsSigned>
__device__ inline uint32_t hipify_ptx_pack(int32_t high, int32_t low, uint32_t rest = 0) {
  const int32_t most = (1 << (Bits - IsSigned)) - 1;
  const int32_t values[] = {high, low};
  for (const int32_t value : values) {
    const int32_t field = hipify_ptx_max(hipify_ptx_min(value, most), IsSigned ? ~most : 0);
    rest = rest << Bits | (field & ((1 << Bits) - 1));
  }
  return rest;
}

// hipify_ptx_video: a SIMD video instruction, on parts of types A and B. Each digit of `aPicks` and
// `bPicks` names a part of the pair (a, b). The results in `mask` are added to c, or put into it.
template <typename A, typename B, bool Adds, typename Operation>
__device__ inline uint32_t hipify_ptx_video(Operation operation, uint32_t a, uint32_t b, uint32_t c,
                                            uint32_t aPicks, uint32_t bPicks, uint32_t mask) {
  const uint32_t width = 8 * sizeof(A);
  const uint64_t pair = uint64_t(b) << 32 | a;
  for (uint32_t part = 0; part < 4 / sizeof(A); ++part, aPicks >>= 4, bPicks >>= 4) {
    if ((mask >> part & 1) == 0) continue;
    const uint32_t result =
        operation(A(pair >> (aPicks & 15) * width), B(pair >> (bPicks & 15) * width));
    c = Adds ? c + result : hipify_ptx_bfi(result, c, part * width, width);
  }
  return c;
}
