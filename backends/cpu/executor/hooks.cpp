// Checked code is compiled with -fsanitize=thread, but linked with these hooks in place of
// ThreadSanitizer's. The compiler calls one before each load and store.
#include <cstdio>
#include <cstring>

#include "backends/cpu/executor/accesses.h"

using namespace hipcpu;

namespace {

// Each common size and kind has its own copy of the checks, apart from the hook's quick way out.
template <std::size_t kBytes, Access kAccess>
[[gnu::noinline]] void checkFixed(Address address, Site site) {
  checkAccess({address, kBytes}, kAccess, site);
}

[[gnu::noinline]] void checkAny(Span span, Access access, Site site) {
  if (span.bytes != 0) checkAccess(span, access, site);
}

[[gnu::always_inline]] inline void checkRange(const volatile void* pointer, std::size_t bytes,
                                              Access access, Site site) {
  if (needsCheck(addressOf(pointer))) checkAny({addressOf(pointer), bytes}, access, site);
}

[[gnu::noinline]] void checkAligned(const volatile void* pointer, std::size_t bytes, Access access,
                                    Site site) {
  // The compiler promises 8-byte alignment at most.
  if (addressOf(pointer) % std::min<std::size_t>(bytes, 8) != 0)
    checkMisaligned({addressOf(pointer), bytes}, access);
  checkRange(pointer, bytes, access, site);
}

template <std::size_t kBytes, Access kAccess>
[[gnu::always_inline]] inline void checkPlain(const void* pointer, Site site) {
  if (addressOf(pointer) % kBytes != 0) [[unlikely]]
    return checkAligned(pointer, kBytes, kAccess, site);
  if (needsCheck(addressOf(pointer))) checkFixed<kBytes, kAccess>(addressOf(pointer), site);
}

// Adding nothing is a way to read.
template <typename T>
Access updateBy(T value, Access access) {
  return value == 0 ? Access::AtomicRead : access;
}

void noteFence() {
  if (runningBlock && runningBlock->checked) runningBlock->observer.noteSignalling();
}

}  // namespace

void hipcpu::noteAtomicUpdate(const volatile void* address, Size bytes, bool isSum) {
  const Access access = isSum ? Access::AtomicSum : Access::AtomicUpdate;
  checkAligned(address, bytes, access, __builtin_return_address(0));
}

#define CALLER __builtin_return_address(0)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define ACCESS_HOOKS(bytes)                                                                    \
  void __tsan_read##bytes(void* p) { checkPlain<bytes, Access::Read>(p, CALLER); }             \
  void __tsan_write##bytes(void* p) { checkPlain<bytes, Access::Write>(p, CALLER); }           \
  void __tsan_unaligned_read##bytes(void* p) { checkRange(p, bytes, Access::Read, CALLER); }   \
  void __tsan_unaligned_write##bytes(void* p) { checkRange(p, bytes, Access::Write, CALLER); } \
  void __tsan_volatile_read##bytes(void* p) {                                                  \
    checkRange(p, bytes, Access::VolatileRead, CALLER);                                        \
  }                                                                                            \
  void __tsan_volatile_write##bytes(void* p) {                                                 \
    checkRange(p, bytes, Access::VolatileWrite, CALLER);                                       \
  }                                                                                            \
  void __tsan_unaligned_volatile_read##bytes(void* p) {                                        \
    checkRange(p, bytes, Access::VolatileRead, CALLER);                                        \
  }                                                                                            \
  void __tsan_unaligned_volatile_write##bytes(void* p) {                                       \
    checkRange(p, bytes, Access::VolatileWrite, CALLER);                                       \
  }

#define UPDATE_HOOK(T, bits, name, access)                      \
  T __tsan_atomic##bits##_##name(volatile T* p, T value, int) { \
    checkAligned(p, sizeof(T), access, CALLER);                 \
    return __atomic_##name(p, value, __ATOMIC_SEQ_CST);         \
  }

// A failed attempt only reads, so that retries are not counted.
#define COMPARE_HOOK(T, bits, name)                                                            \
  bool __tsan_atomic##bits##_##name(volatile T* p, T* expected, T value, int, int) {           \
    checkAligned(p, sizeof(T), Access::AtomicRead, CALLER);                                    \
    const bool done = __atomic_compare_exchange_n(p, expected, value, false, __ATOMIC_SEQ_CST, \
                                                  __ATOMIC_SEQ_CST);                           \
    if (done) checkRange(const_cast<T*>(p), sizeof(T), Access::AtomicSwap, CALLER);            \
    return done;                                                                               \
  }

#define ATOMIC_HOOKS(T, bits)                                                                  \
  T __tsan_atomic##bits##_load(const volatile T* p, int) {                                     \
    checkAligned(p, sizeof(T), Access::AtomicRead, CALLER);                                    \
    return __atomic_load_n(p, __ATOMIC_SEQ_CST);                                               \
  }                                                                                            \
  T __tsan_atomic##bits##_exchange(volatile T* p, T value, int) {                              \
    checkAligned(p, sizeof(T), Access::AtomicSwap, CALLER);                                    \
    return __atomic_exchange_n(p, value, __ATOMIC_SEQ_CST);                                    \
  }                                                                                            \
  void __tsan_atomic##bits##_store(volatile T* p, T value, int) {                              \
    checkAligned(p, sizeof(T), Access::AtomicWrite, CALLER);                                   \
    __atomic_store_n(p, value, __ATOMIC_SEQ_CST);                                              \
  }                                                                                            \
  UPDATE_HOOK(T, bits, fetch_add, updateBy(value, Access::AtomicSum))                          \
  UPDATE_HOOK(T, bits, fetch_sub, updateBy(value, Access::AtomicSum))                          \
  UPDATE_HOOK(T, bits, fetch_and, Access::AtomicUpdate)                                        \
  UPDATE_HOOK(T, bits, fetch_or, updateBy(value, Access::AtomicUpdate))                        \
  UPDATE_HOOK(T, bits, fetch_xor, updateBy(value, Access::AtomicUpdate))                       \
  UPDATE_HOOK(T, bits, fetch_nand, Access::AtomicUpdate)                                       \
  COMPARE_HOOK(T, bits, compare_exchange_strong)                                               \
  COMPARE_HOOK(T, bits, compare_exchange_weak)                                                 \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* p, T expected, T value, int, int) { \
    __tsan_atomic##bits##_compare_exchange_strong(p, &expected, value, 0, 0);                  \
    return expected;                                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

void __tsan_init() { checksEnabled = true; }
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)
void __tsan_read_range(void* p, std::size_t bytes) {
  // Such as a float4 that is not declared with its alignment.
  if (bytes == 16 && needsCheck(addressOf(p)))
    return checkFixed<16, Access::Read>(addressOf(p), CALLER);
  checkRange(p, bytes, Access::Read, CALLER);
}
void __tsan_write_range(void* p, std::size_t bytes) { checkRange(p, bytes, Access::Write, CALLER); }
void __tsan_vptr_read(void* p) { checkRange(p, sizeof p, Access::Read, CALLER); }
void __tsan_vptr_update(void* p, void* /*table*/) {
  checkRange(p, sizeof p, Access::Write, CALLER);
}

ATOMIC_HOOKS(std::uint8_t, 8)
ATOMIC_HOOKS(std::uint16_t, 16)
ATOMIC_HOOKS(std::uint32_t, 32)
ATOMIC_HOOKS(std::uint64_t, 64)
void __tsan_atomic_thread_fence(int /*order*/) {
  noteFence();
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(int /*order*/) { noteFence(); }

// The prelude gives these names to the C library's functions.
void* hipcpu_memmove(void* to, const void* from, std::size_t bytes) {
  checkRange(from, bytes, Access::Read, CALLER);
  checkRange(to, bytes, Access::Write, CALLER);
  return std::memmove(to, from, bytes);
}

void* hipcpu_memset(void* to, int value, std::size_t bytes) {
  checkRange(to, bytes, Access::Write, CALLER);
  return std::memset(to, value, bytes);
}

int hipcpu_memcmp(const void* a, const void* b, std::size_t bytes) {
  checkRange(a, bytes, Access::Read, CALLER);
  checkRange(b, bytes, Access::Read, CALLER);
  return std::memcmp(a, b, bytes);
}

std::size_t hipcpu_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
  checkRange(from, size * count, Access::Read, CALLER);
  return std::fwrite(from, size, count, file);
}

std::size_t hipcpu_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
  checkRange(to, size * count, Access::Write, CALLER);
  return std::fread(to, size, count, file);
}

[[gnu::alias("hipcpu_memmove")]] void* hipcpu_memcpy(void*, const void*, std::size_t);
[[gnu::alias("hipcpu_memmove")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("hipcpu_memmove")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("hipcpu_memset")]] void* __tsan_memset(void*, int, std::size_t);

}  // extern "C"
