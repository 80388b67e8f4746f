// Barriers, fences, shuffles and votes.
#pragma once

#include "collectives.h"
#include "launch.h"

#define HIPCPU_SITE int site = __builtin_LINE()

namespace hipcpu {

template <typename T>
[[gnu::always_inline]] inline T shuffle(Shuffle kind, Lanes lanes, T value, int operand, int width,
                                        int site) {
  constexpr Size kWords = (sizeof(T) + 7) / 8;
  unsigned long long words[kWords] = {};
  __builtin_memcpy(words, (const void*)&value, sizeof(T));
  for (Size i = 0; i < kWords; ++i) {
    words[i] = shuffleBits(kind, lanes, words[i], operand, width, site);
  }
  __builtin_memcpy((void*)&value, words, sizeof(T));
  return value;
}

template <typename T>
Ballot matchValue(Lanes lanes, T value, int site) {
  static_assert(sizeof(T) <= 8, "a match compares at most 8 bytes");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return match(lanes, bits, site);
}

inline bool unanimous(Ballot votes) { return votes.yes == votes.active; }

#ifdef __HIP_CPU_CUDA__
using Mask = unsigned;
#else
using Mask = unsigned long long;
#endif

template <typename M>
Lanes lanesOf(M mask) {
#ifndef __HIP_CPU_CUDA__
  static_assert(sizeof(M) == 8,
                "in HIP a lane mask has 64 bits: use the form without _sync and its mask");
#endif
  return namedLanes(static_cast<Mask>(mask));
}

}  // namespace hipcpu

[[gnu::always_inline]] inline void __syncthreads(HIPCPU_SITE) { hipcpu::barrier(site); }
inline int __syncthreads_count(int vote, HIPCPU_SITE) {
  return hipcpu::countingBarrier(vote != 0, site).yes;
}
inline int __syncthreads_or(int vote, HIPCPU_SITE) { return __syncthreads_count(vote, site) != 0; }
inline int __syncthreads_and(int vote, HIPCPU_SITE) {
  return __syncthreads_count(!vote, site) == 0;
}

inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_SHUFFLE(T, name, kind, Operand)                                                  \
  template <int = 0>                                                                            \
  T name##_sync(unsigned mask, T value, Operand operand, int width = warpSize, HIPCPU_SITE) {   \
    return hipcpu::shuffle(hipcpu::Shuffle::kind, hipcpu::lanesOf(mask), value, operand, width, \
                           site);                                                               \
  }
#else
#define HIPCPU_SHUFFLE(T, name, kind, Operand)                                               \
  template <int = 0>                                                                         \
  T name(T value, Operand operand, int width = warpSize, HIPCPU_SITE) {                      \
    return hipcpu::shuffle(hipcpu::Shuffle::kind, hipcpu::kConverged, value, operand, width, \
                           site);                                                            \
  }
#define HIPCPU_MASKED_SHUFFLE(name, kind, Operand)                                              \
  template <typename M, typename T>                                                             \
  T name(M mask, T value, Operand operand, int width = warpSize, HIPCPU_SITE) {                 \
    return hipcpu::shuffle(hipcpu::Shuffle::kind, hipcpu::lanesOf(mask), value, operand, width, \
                           site);                                                               \
  }
HIPCPU_MASKED_SHUFFLE(__shfl_sync, Index, int)
HIPCPU_MASKED_SHUFFLE(__shfl_up_sync, Up, unsigned)
HIPCPU_MASKED_SHUFFLE(__shfl_down_sync, Down, unsigned)
HIPCPU_MASKED_SHUFFLE(__shfl_xor_sync, Xor, int)
#undef HIPCPU_MASKED_SHUFFLE
#endif
// The headers of the 16-bit types use this too.
#define HIPCPU_SHUFFLES(T)                       \
  HIPCPU_SHUFFLE(T, __shfl, Index, int)          \
  HIPCPU_SHUFFLE(T, __shfl_up, Up, unsigned)     \
  HIPCPU_SHUFFLE(T, __shfl_down, Down, unsigned) \
  HIPCPU_SHUFFLE(T, __shfl_xor, Xor, int)
#define HIPCPU_REDUCTION(T, name, kind)                                                    \
  template <typename M>                                                                    \
  T name(M mask, T value, HIPCPU_SITE) {                                                   \
    return T(hipcpu::reduce(hipcpu::Reduction::kind, hipcpu::lanesOf(mask), value, site)); \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_SHUFFLES(int)
HIPCPU_SHUFFLES(unsigned)
HIPCPU_SHUFFLES(long)
HIPCPU_SHUFFLES(unsigned long)
HIPCPU_SHUFFLES(long long)
HIPCPU_SHUFFLES(unsigned long long)
HIPCPU_SHUFFLES(float)
HIPCPU_SHUFFLES(double)
HIPCPU_REDUCTION(int, __reduce_add_sync, Add)
HIPCPU_REDUCTION(int, __reduce_min_sync, Min)
HIPCPU_REDUCTION(int, __reduce_max_sync, Max)
HIPCPU_REDUCTION(unsigned, __reduce_add_sync, Add)
HIPCPU_REDUCTION(unsigned, __reduce_min_sync, Min)
HIPCPU_REDUCTION(unsigned, __reduce_max_sync, Max)
HIPCPU_REDUCTION(unsigned, __reduce_and_sync, And)
HIPCPU_REDUCTION(unsigned, __reduce_or_sync, Or)
HIPCPU_REDUCTION(unsigned, __reduce_xor_sync, Xor)
#undef HIPCPU_REDUCTION

template <typename M>
hipcpu::Mask __ballot_sync(M mask, int vote, HIPCPU_SITE) {
  return hipcpu::ballot(hipcpu::lanesOf(mask), vote != 0, site).yes;
}
template <typename M>
int __any_sync(M mask, int vote, HIPCPU_SITE) {
  return hipcpu::ballot(hipcpu::lanesOf(mask), vote != 0, site).yes != 0;
}
template <typename M>
int __all_sync(M mask, int vote, HIPCPU_SITE) {
  return hipcpu::unanimous(hipcpu::ballot(hipcpu::lanesOf(mask), vote != 0, site));
}
template <typename M, typename T>
hipcpu::Mask __match_any_sync(M mask, T value, HIPCPU_SITE) {
  return hipcpu::matchValue(hipcpu::lanesOf(mask), value, site).yes;
}
template <typename M, typename T>
hipcpu::Mask __match_all_sync(M mask, T value, int* same, HIPCPU_SITE) {
  const hipcpu::Ballot found = hipcpu::matchValue(hipcpu::lanesOf(mask), value, site);
  *same = hipcpu::unanimous(found);
  return hipcpu::unanimous(found) ? found.active : 0;
}
// ROCm 6.4 lacks these two by default, so a program may have its own.
template <int = 0>
hipcpu::Mask __activemask(HIPCPU_SITE) {
  return hipcpu::ballot(hipcpu::kConverged, true, site).active;
}
template <int = 0>
void __syncwarp(hipcpu::Mask mask = ~hipcpu::Mask{0}, HIPCPU_SITE) {
  hipcpu::ballot(hipcpu::namedLanes(mask), true, site);
}

#ifdef __HIP_CPU_CUDA__
inline int __uni_sync(unsigned mask, int vote, HIPCPU_SITE) {
  const hipcpu::Ballot votes = hipcpu::ballot(hipcpu::lanesOf(mask), vote != 0, site);
  return votes.yes == 0 || hipcpu::unanimous(votes);
}
#else
inline unsigned long long __ballot(int vote, HIPCPU_SITE) {
  return hipcpu::ballot(hipcpu::kConverged, vote != 0, site).yes;
}
inline unsigned long long __ballot64(int vote, HIPCPU_SITE) { return __ballot(vote, site); }
inline int __any(int vote, HIPCPU_SITE) { return __ballot(vote, site) != 0; }
inline int __all(int vote, HIPCPU_SITE) { return __ballot(!vote, site) == 0; }
template <typename T>
unsigned long long __match_any(T value, HIPCPU_SITE) {
  return hipcpu::matchValue(hipcpu::kConverged, value, site).yes;
}
template <typename T>
unsigned long long __match_all(T value, int* same, HIPCPU_SITE) {
  return __match_all_sync(hipcpu::kConverged, value, same, site);
}
inline unsigned __lane_id() { return hipcpu::laneId(); }
inline unsigned long long __lanemask_eq() { return 1ULL << __lane_id(); }
// Unlike PTX's registers of these names, ROCm's masks hold only the active lanes.
inline unsigned long long __lanemask_lt(HIPCPU_SITE) {
  return __ballot(1, site) & (__lanemask_eq() - 1);
}
inline unsigned long long __lanemask_gt(HIPCPU_SITE) {
  return __ballot(1, site) & ~1ULL << __lane_id();
}
inline unsigned __mbcnt_lo(unsigned mask, unsigned sum) {
  return sum + __builtin_popcountll(mask & (__lanemask_eq() - 1));
}
inline unsigned __mbcnt_hi(unsigned mask, unsigned sum) {
  return sum + __builtin_popcountll(mask & (__lanemask_eq() - 1) >> 32);
}

#ifndef __HIP_CPU_DEVICE_CHECK__
inline void __builtin_amdgcn_wave_barrier(HIPCPU_SITE) { __ballot(1, site); }
inline void __builtin_amdgcn_s_barrier(HIPCPU_SITE) { hipcpu::barrier(site); }
inline void __builtin_amdgcn_fence(int, const char*, ...) { __threadfence(); }
inline void __builtin_amdgcn_s_sleep(int) {}
inline void __builtin_amdgcn_sched_barrier(int) {}
inline unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
  return __mbcnt_lo(mask, sum);
}
inline unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) {
  return __mbcnt_hi(mask, sum);
}
inline unsigned long long __builtin_amdgcn_read_exec(HIPCPU_SITE) { return __ballot(1, site); }
inline unsigned long long __builtin_amdgcn_ballot_w64(bool vote, HIPCPU_SITE) {
  return __ballot(vote, site);
}
inline unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
inline int __builtin_amdgcn_readlane(int value, int lane, HIPCPU_SITE) {
  return __shfl(value, lane, warpSize, site);
}
inline int __builtin_amdgcn_readfirstlane(int value, HIPCPU_SITE) {
  return __shfl(value, __builtin_ctzll(__ballot(1, site)), warpSize, site);
}
inline int __builtin_amdgcn_ds_bpermute(int byteOffset, int value, HIPCPU_SITE) {
  return __shfl(value, byteOffset / 4, warpSize, site);
}
#endif
#endif
