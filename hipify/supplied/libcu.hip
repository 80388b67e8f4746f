// The common parts of libcu++, in the namespace hipify_cuda. For NVIDIA GPUs that is libcu++
// itself.
#include <hip/hip_runtime.h>

// NOLINTBEGIN(misc-unused-using-decls,bugprone-macro-parentheses)

// hipify_copy: what every memcpy_async does. `count` threads share the work, in wide words.
template <size_t Width>
__host__ __device__ void hipify_copy_words(char* to, const char* from, size_t bytes, size_t rank,
                                           size_t count) {
  for (size_t word = rank; word < bytes / Width; word += count) {
    __builtin_memcpy(__builtin_assume_aligned(to + word * Width, Width),
                     __builtin_assume_aligned(from + word * Width, Width), Width);
  }
  for (size_t at = bytes / Width * Width + rank; at < bytes; at += count) to[at] = from[at];
}
// The size may promise an alignment, as cuda::aligned_size_t does.
template <typename Size>
__host__ __device__ constexpr auto hipify_promise(int /*preferred*/) -> decltype(+Size::align) {
  return Size::align < 16 ? Size::align : 16;
}
template <typename Size>
__host__ __device__ constexpr size_t hipify_promise(long /*otherwise*/) {
  return 1;
}
template <typename Size>
__host__ __device__ void hipify_copy(void* target, const void* source, Size bytes, size_t rank = 0,
                                     size_t count = 1) {
  char* to = static_cast<char*>(target);
  const char* from = static_cast<const char*>(source);
  constexpr size_t promised = hipify_promise<Size>(0);
  const size_t addresses = reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from);
  if (promised >= 4) return hipify_copy_words<promised>(to, from, bytes, rank, count);
  if (addresses % 16 == 0 && size_t(bytes) % 16 == 0)
    return hipify_copy_words<16>(to, from, bytes, rank, count);
  if (addresses % 4 == 0) return hipify_copy_words<4>(to, from, bytes, rank, count);
  hipify_copy_words<1>(to, from, bytes, rank, count);
}

// hipify_cuda: the namespace cuda, with its scopes and memory orders.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/atomic>
#include <cuda/barrier>
namespace hipify_cuda = cuda;
#else
#include <atomic>
#include <type_traits>
#include <utility>
namespace hipify_cuda {
enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};
namespace std {
using namespace ::std;
}  // namespace std
using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};
}  // namespace hipify_cuda
#endif

// hipify_cuda_utilities: the small functions of hipify_cuda that kernels cannot take from std.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/bit>
#include <cuda/std/span>
#include <cuda/std/utility>
#else
namespace hipify_cuda {
template <typename A, typename B>
__host__ __device__ constexpr typename ::std::common_type<A, B>::type ceil_div(A a, B b) {
  return a / b + (a % b != 0);
}
template <typename A, typename B>
__host__ __device__ constexpr typename ::std::common_type<A, B>::type round_up(A a, B b) {
  return ceil_div(a, b) * b;
}
template <typename A, typename B>
__host__ __device__ constexpr typename ::std::common_type<A, B>::type round_down(A a, B b) {
  return a / b * b;
}

#define HIPIFY_CHOICE(name, takes_second)                                                   \
  template <typename T = void>                                                              \
  struct name {                                                                             \
    __host__ __device__ constexpr T operator()(const T& a, const T& b) const {              \
      return takes_second ? b : a;                                                          \
    }                                                                                       \
  };                                                                                        \
  template <>                                                                               \
  struct name<void> {                                                                       \
    template <typename A, typename B, typename T = typename ::std::common_type<A, B>::type> \
    __host__ __device__ constexpr T operator()(const A& a, const B& b) const {              \
      return name<T>()(a, b);                                                               \
    }                                                                                       \
  };
HIPIFY_CHOICE(minimum, !(a < b))
HIPIFY_CHOICE(maximum, a < b)
#undef HIPIFY_CHOICE

// Clang knows the result of a device lambda on the host too.
template <typename Result, typename Function>
__host__ __device__ Function proclaim_return_type(Function function) {
  return function;
}

namespace std {
template <typename T>
using remove_cvref_t = typename ::std::remove_cv<typename ::std::remove_reference<T>::type>::type;

template <typename T, typename Value = T>
__host__ __device__ T exchange(T& object, Value&& value) {
  T old = static_cast<T&&>(object);
  object = static_cast<Value&&>(value);
  return old;
}
template <typename T>
__host__ __device__ void swap(T& a, T& b) noexcept {
  b = ::hipify_cuda::std::exchange(a, static_cast<T&&>(b));
}

template <typename To, typename From>
__host__ __device__ To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs types of one size");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}
template <typename T>
__host__ __device__ constexpr int popcount(T bits) {
  return __builtin_popcountll(bits);
}
template <typename T>
__host__ __device__ constexpr int bit_width(T bits) {
  return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}
template <typename T>
__host__ __device__ constexpr int countl_zero(T bits) {
  return 8 * sizeof(T) - bit_width(bits);
}
template <typename T>
__host__ __device__ constexpr int countr_zero(T bits) {
  return bits == 0 ? 8 * sizeof(T) : __builtin_ctzll(bits);
}
template <typename T>
__host__ __device__ constexpr bool has_single_bit(T bits) {
  return popcount(bits) == 1;
}
template <typename T>
__host__ __device__ constexpr T bit_floor(T bits) {
  return bits == 0 ? 0 : T(1) << (bit_width(bits) - 1);
}
template <typename T>
__host__ __device__ constexpr T bit_ceil(T bits) {
  return bits <= 1 ? 1 : T(1) << bit_width(bits - 1);
}

constexpr size_t dynamic_extent = ~size_t(0);

template <typename T, size_t Extent = dynamic_extent>
class span {
 public:
  using element_type = T;
  using value_type = typename ::std::remove_cv<T>::type;
  using size_type = size_t;
  using iterator = T*;
  static constexpr size_t extent = Extent;

  span() = default;
  __host__ __device__ constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  template <typename End, typename = typename ::std::enable_if<::std::is_pointer<End>::value>::type>
  __host__ __device__ constexpr span(T* first, End last) : span(first, size_t(last - first)) {}
  template <size_t Count>
  __host__ __device__ constexpr span(T (&array)[Count]) : span(array, Count) {}
  template <typename Range, typename = typename ::std::enable_if<::std::is_convertible<
                                decltype(::std::declval<Range&>().data()), T*>::value>::type>
  __host__ __device__ constexpr span(Range&& range) : span(range.data(), range.size()) {}

  __host__ __device__ constexpr T* data() const { return data_; }
  __host__ __device__ constexpr size_t size() const { return size_; }
  __host__ __device__ constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  __host__ __device__ constexpr bool empty() const { return size_ == 0; }
  __host__ __device__ constexpr T* begin() const { return data_; }
  __host__ __device__ constexpr T* end() const { return data_ + size_; }
  __host__ __device__ constexpr T& front() const { return data_[0]; }
  __host__ __device__ constexpr T& back() const { return data_[size_ - 1]; }
  __host__ __device__ constexpr T& operator[](size_t index) const { return data_[index]; }
  __host__ __device__ constexpr span<T> first(size_t count) const { return {data_, count}; }
  __host__ __device__ constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  __host__ __device__ constexpr span<T> subspan(size_t start, size_t count = dynamic_extent) const {
    return {data_ + start, count == dynamic_extent ? size_ - start : count};
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};
#ifdef __cpp_deduction_guides
template <typename Range>
span(Range&& range) -> span<typename ::std::remove_pointer<decltype(range.data())>::type>;
#endif
}  // namespace std
}  // namespace hipify_cuda
#endif

// hipify_cuda_math: complex and the mathematical functions of hipify_cuda. Clang has them in std.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/cmath>
#include <cuda/std/complex>
#else
#include <cmath>
#include <complex>
#endif

// hipify_cuda_atomics: atomic and atomic_ref for hipify_cuda.
#ifndef __HIP_PLATFORM_NVIDIA__
namespace hipify_cuda {
namespace details {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__HIP_CPU__)
#define HIPIFY_ATOMIC(on_device, on_host, ...)                                                   \
  __hip_atomic_##on_device(__VA_ARGS__, Scope == thread_scope_system ? __HIP_MEMORY_SCOPE_SYSTEM \
                                        : Scope == thread_scope_device                           \
                                            ? __HIP_MEMORY_SCOPE_AGENT                           \
                                            : __HIP_MEMORY_SCOPE_WORKGROUP)
#else
#define HIPIFY_ATOMIC(on_device, on_host, ...) __atomic_##on_host(__VA_ARGS__)
#endif

// It comes before each poll, and lets other wavefronts run.
__host__ __device__ inline void pause() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

template <size_t Size>
using word = typename ::std::conditional<
    (Size > 2), typename ::std::conditional<(Size > 4), unsigned long long, unsigned>::type,
    typename ::std::conditional<(Size > 1), unsigned short, unsigned char>::type>::type;

// The operations of atomic and atomic_ref. `Place` has the value's address.
template <typename T, thread_scope Scope, typename Place>
class operations : public Place {
  static_assert(sizeof(T) == sizeof(word<sizeof(T)>), "an atomic must have 1, 2, 4 or 8 bytes");
  using Word = word<sizeof(T)>;
  using Step = typename ::std::conditional<::std::is_pointer<T>::value, ptrdiff_t, T>::type;
  static constexpr memory_order strongest = memory_order_seq_cst;

 public:
  using value_type = T;
  using Place::Place;
  static constexpr bool is_always_lock_free = true;
  static constexpr size_t required_alignment = sizeof(T);

  __host__ __device__ bool is_lock_free() const { return true; }
  __host__ __device__ T load(memory_order order = strongest) const {
    return value(HIPIFY_ATOMIC(load, load_n, bits(), int(order)));
  }
  __host__ __device__ operator T() const { return load(); }
  __host__ __device__ void store(T desired, memory_order order = strongest) const {
    HIPIFY_ATOMIC(store, store_n, bits(), bits(desired), int(order));
  }
  __host__ __device__ T exchange(T desired, memory_order order = strongest) const {
    return value(HIPIFY_ATOMIC(exchange, exchange_n, bits(), bits(desired), int(order)));
  }
  __host__ __device__ bool compare_exchange_strong(T& expected, T desired, memory_order order,
                                                   memory_order on_failure) const {
    Word seen = bits(expected);
#if defined(__HIP_DEVICE_COMPILE__) || defined(__HIP_CPU__)
    const bool changed = HIPIFY_ATOMIC(compare_exchange_strong, , bits(), &seen, bits(desired),
                                       int(order), int(on_failure));
#else
    const bool changed = __atomic_compare_exchange_n(bits(), &seen, bits(desired), false,
                                                     int(order), int(on_failure));
#endif
    if (!changed) expected = value(seen);
    return changed;
  }
  __host__ __device__ bool compare_exchange_strong(T& expected, T desired,
                                                   memory_order order = strongest) const {
    return compare_exchange_strong(expected, desired, order,
                                   order == memory_order_release   ? memory_order_relaxed
                                   : order == memory_order_acq_rel ? memory_order_acquire
                                                                   : order);
  }
  template <typename... Orders>
  __host__ __device__ bool compare_exchange_weak(T& expected, T desired, Orders... orders) const {
    return compare_exchange_strong(expected, desired, orders...);
  }

  __host__ __device__ T fetch_add(Step step, memory_order order = strongest) const {
    return add(step, order, ::std::is_integral<T>());
  }
  __host__ __device__ T fetch_sub(Step step, memory_order order = strongest) const {
    return subtract(step, order, ::std::is_integral<T>());
  }
  __host__ __device__ T fetch_and(T mask, memory_order order = strongest) const {
    return value(HIPIFY_ATOMIC(fetch_and, fetch_and, bits(), bits(mask), int(order)));
  }
  __host__ __device__ T fetch_or(T mask, memory_order order = strongest) const {
    return value(HIPIFY_ATOMIC(fetch_or, fetch_or, bits(), bits(mask), int(order)));
  }
  __host__ __device__ T fetch_xor(T mask, memory_order order = strongest) const {
    return value(HIPIFY_ATOMIC(fetch_xor, fetch_xor, bits(), bits(mask), int(order)));
  }
  __host__ __device__ T fetch_min(T other, memory_order order = strongest) const {
    return update([=](T old) { return other < old ? other : old; }, order);
  }
  __host__ __device__ T fetch_max(T other, memory_order order = strongest) const {
    return update([=](T old) { return old < other ? other : old; }, order);
  }

  __host__ __device__ T operator++(int) const { return fetch_add(1); }
  __host__ __device__ T operator--(int) const { return fetch_sub(1); }
  __host__ __device__ T operator++() const { return fetch_add(1) + 1; }
  __host__ __device__ T operator--() const { return fetch_sub(1) - 1; }
  __host__ __device__ T operator+=(Step step) const { return fetch_add(step) + step; }
  __host__ __device__ T operator-=(Step step) const { return fetch_sub(step) - step; }
  __host__ __device__ T operator&=(T mask) const { return fetch_and(mask) & mask; }
  __host__ __device__ T operator|=(T mask) const { return fetch_or(mask) | mask; }
  __host__ __device__ T operator^=(T mask) const { return fetch_xor(mask) ^ mask; }

  // A waiter polls, so there is nobody to wake.
  __host__ __device__ void wait(T old, memory_order order = strongest) const {
    do {
      pause();
    } while (bits(load(order)) == bits(old));
  }
  __host__ __device__ void notify_one() const {}
  __host__ __device__ void notify_all() const {}

 private:
  __host__ __device__ Word* bits() const { return reinterpret_cast<Word*>(this->address()); }
  __host__ __device__ static Word bits(T value) {
    Word word;
    __builtin_memcpy(&word, &value, sizeof(T));
    return word;
  }
  __host__ __device__ static T value(Word word) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &word, sizeof(T));
    return value;
  }
  template <typename Change>
  __host__ __device__ T update(Change change, memory_order order) const {
    T old = load(memory_order_relaxed);
    while (!compare_exchange_strong(old, change(old), order, memory_order_relaxed)) {
    }
    return old;
  }
  __host__ __device__ T add(Step step, memory_order order, ::std::true_type /*integer*/) const {
    return value(HIPIFY_ATOMIC(fetch_add, fetch_add, bits(), Word(step), int(order)));
  }
  __host__ __device__ T add(Step step, memory_order order, ::std::false_type /*integer*/) const {
    return update([=](T old) { return old + step; }, order);
  }
  __host__ __device__ T subtract(Step step, memory_order order, ::std::true_type integer) const {
    return add(T(0 - Word(step)), order, integer);
  }
  __host__ __device__ T subtract(Step step, memory_order order, ::std::false_type integer) const {
    return add(-step, order, integer);
  }
};
#undef HIPIFY_ATOMIC

template <typename T>
class own_value {
 public:
  own_value() = default;
  own_value(const own_value&) = delete;
  __host__ __device__ constexpr own_value(T value) : value_(value) {}

 protected:
  __host__ __device__ T* address() const { return &value_; }

 private:
  alignas(sizeof(T)) mutable T value_;
};

template <typename T>
class others_value {
 public:
  __host__ __device__ explicit others_value(const volatile T& value)
      : address_(const_cast<T*>(&value)) {}

 protected:
  __host__ __device__ T* address() const { return address_; }

 private:
  T* address_;
};
}  // namespace details

template <typename T, thread_scope Scope = thread_scope_system>
struct atomic : details::operations<T, Scope, details::own_value<T>> {
  atomic() = default;
  __host__ __device__ constexpr atomic(T value)
      : details::operations<T, Scope, details::own_value<T>>(value) {}
  __host__ __device__ T operator=(T value) {
    this->store(value);
    return value;
  }
};

template <typename T, thread_scope Scope = thread_scope_system,
          typename Value = typename ::std::remove_cv<T>::type>
struct atomic_ref : details::operations<Value, Scope, details::others_value<Value>> {
  __host__ __device__ explicit atomic_ref(T& object)
      : details::operations<Value, Scope, details::others_value<Value>>(object) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  __host__ __device__ Value operator=(Value value) const {
    this->store(value);
    return value;
  }
};

__host__ __device__ inline void atomic_thread_fence(memory_order order,
                                                    thread_scope scope = thread_scope_system) {
  if (order == memory_order_relaxed || scope == thread_scope_thread) return;
#ifdef __HIP_DEVICE_COMPILE__
  if (scope == thread_scope_block) return __threadfence_block();
  scope == thread_scope_device ? __threadfence() : __threadfence_system();
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

namespace std {
using ::hipify_cuda::atomic;
using ::hipify_cuda::atomic_ref;
using ::hipify_cuda::atomic_thread_fence;
}  // namespace std
}  // namespace hipify_cuda
#endif

// hipify_cuda_barriers: barrier, latch and semaphores, made of hipify_cuda_atomics. Waiters poll.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/latch>
#include <cuda/semaphore>
#else
#include <new>
namespace hipify_cuda {
namespace details {
struct no_completion {
  __host__ __device__ void operator()() const {}
};

// The lanes of a wavefront run in step. This keeps the compiler from moving what one lane still has
// to do behind the loop in which the others wait for it.
__host__ __device__ inline void converge() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_wave_barrier();
#endif
}

// A barrier in one word: the phase, the arrivals that a phase expects, and those still missing.
template <thread_scope Scope>
struct phases {
  using Word = unsigned long long;
  static constexpr Word count_bits = 0x7fffffff;
  atomic_ref<Word, Scope> state;

  __host__ __device__ explicit phases(const Word& word) : state(const_cast<Word&>(word)) {}
  __host__ __device__ static constexpr Word start(Word expected) {
    return expected << 32 | expected;
  }
  template <typename Completion = no_completion>
  __host__ __device__ Word arrive(Word count, Word leaving, Completion&& completion = {}) const {
    const Word old = state.fetch_sub(leaving << 32 | count, memory_order_acq_rel);
    if ((old & count_bits) == count) {
      completion();
      state.fetch_add((1ULL << 63) + (old >> 32 & count_bits) - leaving, memory_order_release);
    }
    converge();
    return old;
  }
  __host__ __device__ bool is_over(bool parity) const {
    pause();
    return (state.load(memory_order_acquire) >> 63 != 0) != parity;
  }
};

template <typename Completion>
struct completion_holder {
  Completion completion_;
  __host__ __device__ void complete() { completion_(); }
};
template <>
struct completion_holder<no_completion> {
  completion_holder() = default;
  __host__ __device__ constexpr completion_holder(no_completion /*nothing*/) {}
  __host__ __device__ void complete() {}
};
}  // namespace details

template <thread_scope Scope, typename Completion = details::no_completion>
class barrier : details::completion_holder<Completion> {
  using Phases = details::phases<Scope>;

 public:
  using arrival_token = unsigned long long;

  barrier() = default;
  barrier(const barrier&) = delete;
  __host__ __device__ barrier(ptrdiff_t expected, Completion completion = Completion())
      : details::completion_holder<Completion>{completion}, state_(Phases::start(expected)) {}
  __host__ __device__ friend void init(barrier* place, ptrdiff_t expected) {
    new (place) barrier(expected);
  }
  __host__ __device__ friend void init(barrier* place, ptrdiff_t expected, Completion completion) {
    new (place) barrier(expected, completion);
  }
  __host__ __device__ static constexpr ptrdiff_t(max)() { return Phases::count_bits; }

  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1) {
    return Phases(state_).arrive(count, 0, [this] { this->complete(); });
  }
  __host__ __device__ void arrive_and_drop() {
    Phases(state_).arrive(1, 1, [this] { this->complete(); });
  }
  __host__ __device__ void wait_parity(bool parity) const {
    while (!Phases(state_).is_over(parity)) {
    }
  }
  __host__ __device__ void wait(arrival_token&& token) const { wait_parity(token >> 63); }
  __host__ __device__ void arrive_and_wait() { wait(arrive()); }

 private:
  unsigned long long state_;
};

template <thread_scope Scope>
class latch {
 public:
  __host__ __device__ constexpr latch(ptrdiff_t expected) : missing_(expected) {}
  __host__ __device__ static constexpr ptrdiff_t(max)() { return __PTRDIFF_MAX__; }
  __host__ __device__ void count_down(ptrdiff_t count = 1) {
    missing_.fetch_sub(count, memory_order_release);
    details::converge();
  }
  __host__ __device__ bool try_wait() const {
    details::pause();
    return missing_.load(memory_order_acquire) == 0;
  }
  __host__ __device__ void wait() const {
    while (!try_wait()) {
    }
  }
  __host__ __device__ void arrive_and_wait(ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

 private:
  atomic<ptrdiff_t, Scope> missing_;
};

template <thread_scope Scope, ptrdiff_t Most = __INT_MAX__>
class counting_semaphore {
 public:
  __host__ __device__ constexpr counting_semaphore(ptrdiff_t count = 0) : free_(count) {}
  __host__ __device__ static constexpr ptrdiff_t(max)() { return Most; }
  __host__ __device__ void release(ptrdiff_t count = 1) {
    free_.fetch_add(count, memory_order_release);
  }
  __host__ __device__ bool try_acquire() {
    ptrdiff_t seen = free_.load(memory_order_relaxed);
    while (seen > 0 && !free_.compare_exchange_strong(seen, seen - 1, memory_order_acquire)) {
    }
    return seen > 0;
  }
  __host__ __device__ void acquire() {
    do {
      details::pause();
    } while (!try_acquire());
  }

 private:
  atomic<ptrdiff_t, Scope> free_;
};
template <thread_scope Scope>
using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {
template <typename Completion = details::no_completion>
using barrier = ::hipify_cuda::barrier<thread_scope_system, Completion>;
using latch = ::hipify_cuda::latch<thread_scope_system>;
template <ptrdiff_t Most = __INT_MAX__>
using counting_semaphore = ::hipify_cuda::counting_semaphore<thread_scope_system, Most>;
using binary_semaphore = counting_semaphore<1>;
}  // namespace std
}  // namespace hipify_cuda
#endif

// hipify_cuda_copies: memcpy_async for hipify_cuda. The copy is done when the call returns.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/pipeline>
#else
namespace hipify_cuda {
enum class async_contract_fulfillment { none, async };

template <typename Size, typename Waiter>
__host__ __device__ async_contract_fulfillment memcpy_async(void* to, const void* from, Size bytes,
                                                            Waiter& /*barrier_or_pipeline*/) {
  hipify_copy(to, from, bytes);
  return async_contract_fulfillment::none;
}
template <typename Group, typename Size, typename Waiter>
__host__ __device__ async_contract_fulfillment memcpy_async(const Group& group, void* to,
                                                            const void* from, Size bytes,
                                                            Waiter& /*barrier_or_pipeline*/) {
  hipify_copy(to, from, bytes, group.thread_rank(), group.size());
  return async_contract_fulfillment::none;
}
}  // namespace hipify_cuda
#endif

// hipify_cuda_pipelines: pipelines, on hipify_cuda_barriers. A thread's own never has to wait.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/pipeline>
#else
namespace hipify_cuda {
enum class pipeline_role { producer, consumer };

template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  atomic<unsigned, Scope> members;
  atomic<unsigned, Scope> producers;
  // For each stage, how many commits and how many releases it has seen.
  atomic<unsigned, Scope> commits[Stages];
  atomic<unsigned, Scope> releases[Stages];
};

template <thread_scope Scope>
class pipeline {
  using Counter = atomic<unsigned, Scope>;

 public:
  template <unsigned char Stages>
  __host__ __device__ pipeline(pipeline_shared_state<Scope, Stages>& state, unsigned producers,
                               unsigned consumers)
      : members_(&state.members),
        commits_(state.commits),
        releases_(state.releases),
        stages_(Stages),
        producers_(producers),
        consumers_(consumers) {}

  __host__ __device__ void producer_acquire() {
    wait_for(releases_[head_ % stages_], head_ / stages_ * consumers_);
  }
  __host__ __device__ void producer_commit() { signal(commits_[head_++ % stages_]); }
  __host__ __device__ void consumer_wait() {
    wait_for(commits_[tail_ % stages_], (tail_ / stages_ + 1) * producers_);
  }
  __host__ __device__ void consumer_release() { signal(releases_[tail_++ % stages_]); }
  __host__ __device__ bool quit() { return members_->fetch_sub(1) == 1; }

 private:
  __host__ __device__ static void signal(Counter& counter) {
    counter.fetch_add(1, memory_order_release);
    details::converge();
  }
  __host__ __device__ static void wait_for(const Counter& counter, unsigned count) {
    do {
      details::pause();
    } while (static_cast<int>(counter.load(memory_order_acquire) - count) < 0);
  }

  Counter* members_;
  Counter* commits_;
  Counter* releases_;
  unsigned stages_;
  unsigned producers_;
  unsigned consumers_;
  unsigned head_ = 0;
  unsigned tail_ = 0;
};

template <>
struct pipeline<thread_scope_thread> {
  __host__ __device__ void producer_acquire() {}
  __host__ __device__ void producer_commit() {}
  __host__ __device__ void consumer_wait() {}
  __host__ __device__ void consumer_release() {}
  __host__ __device__ bool quit() { return true; }
};

__host__ __device__ inline pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <typename Group, thread_scope Scope, unsigned char Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group,
                                                  pipeline_shared_state<Scope, Stages>* state) {
  if (group.thread_rank() == 0) {
    state->members.store(group.size(), memory_order_relaxed);
    state->producers.store(0, memory_order_relaxed);
    for (unsigned stage = 0; stage < Stages; ++stage) {
      state->commits[stage].store(0, memory_order_relaxed);
      state->releases[stage].store(0, memory_order_relaxed);
    }
  }
  group.sync();
  return pipeline<Scope>(*state, group.size(), group.size());
}
template <typename Group, thread_scope Scope, unsigned char Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group,
                                                  pipeline_shared_state<Scope, Stages>* state,
                                                  size_t producers) {
  make_pipeline(group, state);
  return pipeline<Scope>(*state, producers, group.size() - producers);
}
template <typename Group, thread_scope Scope, unsigned char Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group,
                                                  pipeline_shared_state<Scope, Stages>* state,
                                                  pipeline_role role) {
  make_pipeline(group, state);
  if (role == pipeline_role::producer) state->producers.fetch_add(1, memory_order_relaxed);
  group.sync();
  const unsigned producers = state->producers.load(memory_order_relaxed);
  return pipeline<Scope>(*state, producers, group.size() - producers);
}

template <unsigned char Prior>
__host__ __device__ void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>& /*own*/) {}
template <typename Barrier>
__host__ __device__ void pipeline_producer_commit(pipeline<thread_scope_thread>& /*own*/,
                                                  Barrier& /*barrier*/) {}
}  // namespace hipify_cuda
#endif

// hipify_pipeline_primitives: __pipeline_memcpy_async and its kin. Each copy is done at once.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_pipeline_primitives.h>
#else
__device__ inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes,
                                               size_t zeros = 0) {
  hipify_copy(to, from, bytes - zeros);
  for (size_t at = bytes - zeros; at < bytes; ++at) static_cast<char*>(to)[at] = 0;
}
__device__ inline void __pipeline_commit() {}
__device__ inline void __pipeline_wait_prior(size_t /*prior*/) {}
__device__ inline void __pipeline_arrive_on(void* /*barrier*/) {}
#endif

// hipify_barrier_primitives: __mbarrier_arrive and its kin, on hipify_cuda_barriers.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_awbarrier_primitives.h>
#else
using __mbarrier_t = unsigned long long;
using __mbarrier_token_t = unsigned long long;
using hipify_phases = hipify_cuda::details::phases<hipify_cuda::thread_scope_block>;

__host__ __device__ inline unsigned __mbarrier_maximum_count() { return (1U << 14) - 1; }
__device__ inline void __mbarrier_init(__mbarrier_t* barrier, unsigned expected) {
  *barrier = hipify_phases::start(expected);
}
__device__ inline void __mbarrier_inval(__mbarrier_t* /*barrier*/) {}
__device__ inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return hipify_phases(*barrier).arrive(1, 0);
}
__device__ inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return hipify_phases(*barrier).arrive(1, 1);
}
__device__ inline bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) {
  return hipify_phases(*barrier).is_over(parity);
}
__device__ inline bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, token >> 63);
}
__device__ inline bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity,
                                                  unsigned /*most_nanoseconds*/) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
__device__ inline bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                           unsigned /*most_nanoseconds*/) {
  return __mbarrier_test_wait(barrier, token);
}
#endif
// NOLINTEND(misc-unused-using-decls,bugprone-macro-parentheses)
