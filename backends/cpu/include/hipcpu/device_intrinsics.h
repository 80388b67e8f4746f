// Integer, bit-cast, load and clock intrinsics.
#pragma once

#include <stdint.h>

#include "api_types.h"
#include "collectives.h"
#include "device_min_max.h"
#include "launch.h"

HIPCPU_FUNCTION HIPCPU_EITHER(unsigned, int) __popc(unsigned x) { return __builtin_popcount(x); }
HIPCPU_FUNCTION HIPCPU_EITHER(unsigned, int) __popcll(unsigned long long x) {
  return __builtin_popcountll(x);
}
HIPCPU_FUNCTION int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
HIPCPU_FUNCTION int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
HIPCPU_FUNCTION int __ffs(int x) { return __builtin_ffs(x); }
HIPCPU_FUNCTION int __ffsll(long long x) { return __builtin_ffsll(x); }

HIPCPU_FUNCTION unsigned long long __brevll(unsigned long long x) {
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  return __builtin_bswap64((x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f));
}
HIPCPU_FUNCTION unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

/// The place of the `offset`th set bit from `base`, upwards or downwards; all ones without one.
HIPCPU_FUNCTION HIPCPU_EITHER(int, unsigned) __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned place = base; place < 32; place += step) {
    if (mask >> place & 1) offset -= step;
    if (offset == 0) return place;
  }
  return ~0U;
}

namespace hipcpu {
constexpr unsigned long long joined(unsigned low, unsigned high) {
  return static_cast<unsigned long long>(high) << 32 | low;
}
constexpr long long low24(int x) { return static_cast<int>(static_cast<unsigned>(x) << 8) >> 8; }
}  // namespace hipcpu

HIPCPU_FUNCTION unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) {
    result |= (hipcpu::joined(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  }
  return result;
}
HIPCPU_FUNCTION unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
  return hipcpu::joined(low, high) << (by & 31) >> 32;
}
HIPCPU_FUNCTION unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) {
  return hipcpu::joined(low, high) << min(by, 32U) >> 32;
}
HIPCPU_FUNCTION unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
  return hipcpu::joined(low, high) >> (by & 31);
}
HIPCPU_FUNCTION unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) {
  return hipcpu::joined(low, high) >> min(by, 32U);
}

HIPCPU_FUNCTION int __mul24(int a, int b) { return int(hipcpu::low24(a) * hipcpu::low24(b)); }
HIPCPU_FUNCTION HIPCPU_EITHER(int, unsigned) __umul24(unsigned a, unsigned b) {
  return (a & 0xffffff) * (b & 0xffffff);
}
HIPCPU_FUNCTION int __mulhi(int a, int b) { return int(1LL * a * b >> 32); }
HIPCPU_FUNCTION unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
HIPCPU_FUNCTION long long __mul64hi(long long a, long long b) { return __int128_t(a) * b >> 64; }
HIPCPU_FUNCTION unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return __uint128_t(a) * b >> 64;
}
HIPCPU_FUNCTION int __hadd(int a, int b) { return int((1LL * a + b) >> 1); }
HIPCPU_FUNCTION int __rhadd(int a, int b) { return int((1LL + a + b) >> 1); }
HIPCPU_FUNCTION unsigned __uhadd(unsigned a, unsigned b) { return (1ULL * a + b) >> 1; }
HIPCPU_FUNCTION unsigned __urhadd(unsigned a, unsigned b) { return (1ULL + a + b) >> 1; }
HIPCPU_FUNCTION unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
HIPCPU_FUNCTION unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + max(a, b) - min(a, b);
}

HIPCPU_FUNCTION int __float_as_int(float x) { return HIPCPU_BIT_CAST(int, x); }
HIPCPU_FUNCTION unsigned __float_as_uint(float x) { return HIPCPU_BIT_CAST(unsigned, x); }
HIPCPU_FUNCTION float __int_as_float(int x) { return HIPCPU_BIT_CAST(float, x); }
HIPCPU_FUNCTION float __uint_as_float(unsigned x) { return HIPCPU_BIT_CAST(float, x); }
HIPCPU_FUNCTION long long __double_as_longlong(double x) { return HIPCPU_BIT_CAST(long long, x); }
HIPCPU_FUNCTION double __longlong_as_double(long long x) { return HIPCPU_BIT_CAST(double, x); }
HIPCPU_FUNCTION int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
HIPCPU_FUNCTION int __double2loint(double x) { return int(__double_as_longlong(x)); }
HIPCPU_FUNCTION double __hiloint2double(int high, int low) {
  return HIPCPU_BIT_CAST(double, hipcpu::joined(low, high));
}

HIPCPU_FUNCTION long long clock64() { return hipcpu::deviceClock(); }

// Cache hints change no value.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HIPCPU_LOAD(name)                                  \
  template <typename T>                                    \
  [[gnu::always_inline]] inline T name(const T* address) { \
    return *address;                                       \
  }
#define HIPCPU_STORE(name)                                       \
  template <typename T, typename V>                              \
  [[gnu::always_inline]] inline void name(T* address, V value) { \
    *address = value;                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_LOAD(__ldg)

#ifdef __HIP_CPU_CUDA__
HIPCPU_LOAD(__ldca)
HIPCPU_LOAD(__ldcg)
HIPCPU_LOAD(__ldcs)
HIPCPU_LOAD(__ldlu)
HIPCPU_LOAD(__ldcv)
HIPCPU_STORE(__stwb)
HIPCPU_STORE(__stcg)
HIPCPU_STORE(__stcs)
HIPCPU_STORE(__stwt)
[[noreturn]] inline void __trap() { hipcpu::trap(); }
inline void __nanosleep(unsigned) {}
#else
HIPCPU_FUNCTION long long wall_clock64() { return hipcpu::deviceClock(); }
HIPCPU_FUNCTION unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) {
  return x >> (offset & 31) & ((1U << (width & 31)) - 1);
}
HIPCPU_FUNCTION uint64_t __bitextract_u64(uint64_t x, unsigned offset, unsigned width) {
  return x >> (offset & 63) & ((1ULL << (width & 63)) - 1);
}
HIPCPU_FUNCTION unsigned __bitinsert_u32(unsigned x, unsigned bits, unsigned offset,
                                         unsigned width) {
  const unsigned field = ((1U << (width & 31)) - 1) << (offset & 31);
  return (x & ~field) | (bits << (offset & 31) & field);
}
HIPCPU_FUNCTION uint64_t __bitinsert_u64(uint64_t x, uint64_t bits, unsigned offset,
                                         unsigned width) {
  const uint64_t field = ((1ULL << (width & 63)) - 1) << (offset & 63);
  return (x & ~field) | (bits << (offset & 63) & field);
}
HIPCPU_FUNCTION unsigned __lastbit_u32_u64(uint64_t x) { return __builtin_ffsll(x) - 1; }
HIPCPU_FUNCTION long long __clock64() { return hipcpu::deviceClock(); }
HIPCPU_FUNCTION long long __clock() { return hipcpu::deviceClock(); }
#if !HIPCPU_HAS_BUILTIN(__builtin_nontemporal_load)
HIPCPU_LOAD(__builtin_nontemporal_load)
template <typename V, typename T>
[[gnu::always_inline]] inline void __builtin_nontemporal_store(V value, T* address) {
  *address = value;
}
#endif
#endif
#undef HIPCPU_STORE
#undef HIPCPU_LOAD
