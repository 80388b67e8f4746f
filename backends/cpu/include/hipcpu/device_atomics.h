// Atomic functions. Each is a template so that a program's own overload wins over it.
#pragma once

#include "collectives.h"

namespace hipcpu {

// The race check must not see this loop, or it would take it for a program's own lock.
template <typename T, typename Change>
#if !defined(__HIP_CPU_CHECKS__)
[[gnu::always_inline]]
#elif defined(__clang__)
[[clang::disable_sanitizer_instrumentation, gnu::noinline]]
#else
[[gnu::no_sanitize_thread, gnu::noinline]]
#endif
inline T retryUpdate(T* address, Change change) {
  T old;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  T next = change(old);
  while (
      !__atomic_compare_exchange(address, &old, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {
    next = change(old);
  }
  return old;
}

template <typename T, typename Change>
[[gnu::always_inline]] inline T atomicUpdate(T* address, [[maybe_unused]] bool isSum,
                                             Change change) {
#ifdef __HIP_CPU_CHECKS__
  noteAtomicUpdate(address, sizeof(T), isSum);
#endif
  return retryUpdate(address, change);
}

template <typename T>
[[gnu::always_inline]] inline T atomicSum(T* address, T value) {
  return atomicUpdate(address, true, [value](T old) -> T { return old + value; });
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and statements.
#define HIPCPU_SCOPED(T, name, parameters, ...) \
  template <int = 0>                            \
  T name parameters {                           \
    __VA_ARGS__;                                \
  }
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_ATOMIC(T, name, ...)            \
  HIPCPU_SCOPED(T, name, __VA_ARGS__)          \
  HIPCPU_SCOPED(T, name##_system, __VA_ARGS__) \
  HIPCPU_SCOPED(T, name##_block, __VA_ARGS__)
#else
#define HIPCPU_ATOMIC(T, name, ...) \
  HIPCPU_SCOPED(T, name, __VA_ARGS__) HIPCPU_SCOPED(T, name##_system, __VA_ARGS__)
#endif
#define HIPCPU_FETCH(T, name, operation) \
  HIPCPU_ATOMIC(T, name, (T * address, T value), return operation(address, value, __ATOMIC_SEQ_CST))
#define HIPCPU_UPDATE(Scopes, T, name, isSum, next) \
  Scopes(T, name, (T * address, T value),           \
         return hipcpu::atomicUpdate(address, isSum, [value](T old) -> T { return next; }))
#define HIPCPU_EXCHANGE(T)                                    \
  HIPCPU_ATOMIC(T, atomicExch, (T * address, T value), T old; \
                __atomic_exchange(address, &value, &old, __ATOMIC_SEQ_CST); return old)
#define HIPCPU_CAS(Scopes, T)                                                           \
  Scopes(T, atomicCAS, (T * address, T expected, T value),                              \
         __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_SEQ_CST, \
                                   __ATOMIC_SEQ_CST);                                   \
         return expected)
#define HIPCPU_MIN_MAX(Scopes, T, name)                                 \
  HIPCPU_UPDATE(Scopes, T, name##Min, false, value < old ? value : old) \
  HIPCPU_UPDATE(Scopes, T, name##Max, false, value > old ? value : old)
#define HIPCPU_BITWISE(T)                        \
  HIPCPU_FETCH(T, atomicAnd, __atomic_fetch_and) \
  HIPCPU_FETCH(T, atomicOr, __atomic_fetch_or)   \
  HIPCPU_FETCH(T, atomicXor, __atomic_fetch_xor)
#define HIPCPU_INTEGER(T)                        \
  HIPCPU_FETCH(T, atomicAdd, __atomic_fetch_add) \
  HIPCPU_BITWISE(T)                              \
  HIPCPU_MIN_MAX(HIPCPU_ATOMIC, T, atomic)       \
  HIPCPU_EXCHANGE(T)                             \
  HIPCPU_CAS(HIPCPU_ATOMIC, T)
#define HIPCPU_WRAPPING(Scopes)                                                \
  HIPCPU_UPDATE(Scopes, unsigned, atomicInc, true, old >= value ? 0 : old + 1) \
  HIPCPU_UPDATE(Scopes, unsigned, atomicDec, true, old == 0 || old > value ? value : old - 1)
#define HIPCPU_ROCM_FLOAT(T)                                        \
  HIPCPU_MIN_MAX(HIPCPU_ATOMIC, T, atomic)                          \
  HIPCPU_MIN_MAX(HIPCPU_SCOPED, T, safeAtomic)                      \
  HIPCPU_MIN_MAX(HIPCPU_SCOPED, T, unsafeAtomic)                    \
  HIPCPU_CAS(HIPCPU_ATOMIC, T)                                      \
  HIPCPU_UPDATE(HIPCPU_ATOMIC, T, atomicSub, true, old - value)     \
  HIPCPU_UPDATE(HIPCPU_SCOPED, T, safeAtomicAdd, true, old + value) \
  HIPCPU_UPDATE(HIPCPU_SCOPED, T, unsafeAtomicAdd, true, old + value)
// NOLINTEND(bugprone-macro-parentheses)

HIPCPU_INTEGER(int)
HIPCPU_INTEGER(unsigned)
HIPCPU_INTEGER(unsigned long long)
HIPCPU_FETCH(int, atomicSub, __atomic_fetch_sub)
HIPCPU_FETCH(unsigned, atomicSub, __atomic_fetch_sub)
HIPCPU_MIN_MAX(HIPCPU_ATOMIC, long long, atomic)
HIPCPU_UPDATE(HIPCPU_ATOMIC, float, atomicAdd, true, old + value)
HIPCPU_UPDATE(HIPCPU_ATOMIC, double, atomicAdd, true, old + value)
HIPCPU_EXCHANGE(float)
#ifdef __HIP_CPU_CUDA__
HIPCPU_WRAPPING(HIPCPU_ATOMIC)
HIPCPU_CAS(HIPCPU_SCOPED, unsigned short)
HIPCPU_BITWISE(long long)
#else
HIPCPU_WRAPPING(HIPCPU_SCOPED)
HIPCPU_INTEGER(unsigned long)
HIPCPU_FETCH(unsigned long, atomicSub, __atomic_fetch_sub)
HIPCPU_FETCH(unsigned long long, atomicSub, __atomic_fetch_sub)
HIPCPU_EXCHANGE(double)
HIPCPU_ROCM_FLOAT(float)
HIPCPU_ROCM_FLOAT(double)
HIPCPU_SCOPED(void, atomicAddNoRet, (float* address, float value), atomicAdd(address, value))
#endif

#undef HIPCPU_ROCM_FLOAT
#undef HIPCPU_WRAPPING
#undef HIPCPU_INTEGER
#undef HIPCPU_BITWISE
#undef HIPCPU_MIN_MAX
#undef HIPCPU_CAS
#undef HIPCPU_EXCHANGE
#undef HIPCPU_UPDATE
#undef HIPCPU_FETCH
#undef HIPCPU_ATOMIC
#undef HIPCPU_SCOPED

#if !defined(__HIP_CPU_CUDA__) && !defined(__HIP_CPU_DEVICE_CHECK__)
#include "device_scoped_atomics.h"
#endif
