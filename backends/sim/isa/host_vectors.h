// Runs loops over the 64 lanes with the widest vector instructions that the host has.
#pragma once

#include <array>

#include "backends/sim/isa/instruction.h"

// Stands before a loop whose lanes do not depend on each other.
#if defined(__clang__)
#define HIPSIM_INDEPENDENT_LANES _Pragma("clang loop vectorize(assume_safety)")
#else
#define HIPSIM_INDEPENDENT_LANES _Pragma("GCC ivdep")
#endif

namespace hipsim {

enum class HostVectors { Sse2, Avx2, Avx512 };

/// The best that the processor has, or less if HIPSIM_VECTORS asks for that.
HostVectors hostVectors();

/// One function, compiled for each kind of host.
template <auto Function>
struct Versions;

template <typename... Arguments, void (*Function)(Arguments...)>
struct Versions<Function> {
  [[gnu::flatten]] static void sse2(Arguments... arguments) { Function(arguments...); }
  [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,popcnt")]] static void avx2(
      Arguments... arguments) {
    Function(arguments...);
  }
  [[gnu::flatten, gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx512cd,fma,bmi,bmi2,popcnt")]]
  static void avx512(Arguments... arguments) {
    Function(arguments...);
  }
};

template <auto Function>
auto fastest() {
  using Each = Versions<Function>;
  const HostVectors best = hostVectors();
  return best == HostVectors::Avx512 ? Each::avx512
         : best == HostVectors::Avx2 ? Each::avx2
                                     : Each::sse2;
}

/// Makes the host keep denormals, and round as a field of the MODE register says.
class HostRounding {
 public:
  explicit HostRounding(u32 rounding) : saved_(__builtin_ia32_stmxcsr()) {
    constexpr u32 kNearestUpDownZero[] = {0x0000, 0x4000, 0x2000, 0x6000};
    __builtin_ia32_ldmxcsr(kExceptionsMasked | kNearestUpDownZero[rounding]);
  }
  static void flushDenormals(bool flushes) {
    constexpr u32 kFlushInputsAndResults = 0x8040;
    __builtin_ia32_ldmxcsr(kExceptionsMasked | (flushes ? kFlushInputsAndResults : 0));
  }
  ~HostRounding() { __builtin_ia32_ldmxcsr(saved_); }
  HostRounding(const HostRounding&) = delete;
  HostRounding& operator=(const HostRounding&) = delete;

 private:
  static constexpr u32 kExceptionsMasked = 0x1f80;
  u32 saved_;
};

// A mask is taken in halves, so that its bits line up with dwords.
alignas(64) inline constexpr std::array<u32, 32> kLaneBits = [] {
  std::array<u32, 32> bits{};
  for (unsigned i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
  return bits;
}();

inline void broadcast(u32* to, u32 value) {
  for (unsigned lane = 0; lane < kLanes; ++lane) to[lane] = value;
}

inline void expandMask(u32* to, u64 mask) {
  for (unsigned first = 0; first < kLanes; first += 32, to += 32) {
    const u32 half = mask >> first;
    for (unsigned i = 0; i < 32; ++i) to[i] = half & kLaneBits[i];
  }
}

/// Each flag is all ones or zero.
inline u64 collectMask(const u32* flags) {
  u32 low = 0;
  u32 high = 0;
  for (unsigned i = 0; i < 32; ++i) {
    low |= flags[i] & kLaneBits[i];
    high |= flags[32 + i] & kLaneBits[i];
  }
  return u64{high} << 32 | low;
}

inline void copyLanes(u32* __restrict to, const u32* __restrict from, u64 lanes) {
  if (lanes == kAllLanes) {
    HIPSIM_INDEPENDENT_LANES
    for (unsigned lane = 0; lane < kLanes; ++lane) to[lane] = from[lane];
    return;
  }
  for (unsigned first = 0; first < kLanes; first += 32, to += 32, from += 32) {
    const u32 half = lanes >> first;
    for (unsigned i = 0; i < 32; ++i) {
      const u32 taken = (half & kLaneBits[i]) != 0 ? ~0U : 0;
      to[i] = (from[i] & taken) | (to[i] & ~taken);
    }
  }
}

}  // namespace hipsim
