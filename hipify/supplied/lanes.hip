// CUDA's warp functions, for groups of 32 lanes. A wavefront holds one such group, or two.
#include <hip/hip_runtime.h>

// hipify_syncwarp: __syncwarp. Lanes run in step, so it only has to order their memory accesses.
__device__ inline void hipify_syncwarp([[maybe_unused]] unsigned mask = ~0U) {
#ifdef __HIP_PLATFORM_NVIDIA__
  __syncwarp(mask);
#else
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#endif
}

// hipify_lane: this thread's place in its group of 32 lanes.
__device__ inline unsigned hipify_lane() {
#ifdef __HIP_PLATFORM_NVIDIA__
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
#else
  return __lane_id() % 32;
#endif
}

// hipify_by_words: shuffles a value of any type, 32 bits at a time.
// A lane that no other reads may pass a value that was never set, if the compiler is told so.
#if __has_attribute(maybe_undef)
#define HIPIFY_MAYBE_UNDEF __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNDEF
#endif
template <typename T, typename Shuffle>
__device__ inline T hipify_by_words(T value, Shuffle shuffle) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int& word : words) word = shuffle(word);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// hipify_shfl: __shfl_sync within a group of 32 lanes.
template <typename T>
__device__ inline T hipify_shfl([[maybe_unused]] unsigned mask, HIPIFY_MAYBE_UNDEF T value,
                                int lane, int width = 32) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __shfl_sync(mask, value, lane, width);
#else
  return hipify_by_words(value, [=](int word) { return __shfl(word, lane, width); });
#endif
}

// hipify_shfl_up: __shfl_up_sync within a group of 32 lanes.
template <typename T>
__device__ inline T hipify_shfl_up([[maybe_unused]] unsigned mask, HIPIFY_MAYBE_UNDEF T value,
                                   unsigned distance, int width = 32) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __shfl_up_sync(mask, value, distance, width);
#else
  return hipify_by_words(value, [=](int word) { return __shfl_up(word, distance, width); });
#endif
}

// hipify_shfl_down: __shfl_down_sync within a group of 32 lanes.
template <typename T>
__device__ inline T hipify_shfl_down([[maybe_unused]] unsigned mask, HIPIFY_MAYBE_UNDEF T value,
                                     unsigned distance, int width = 32) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __shfl_down_sync(mask, value, distance, width);
#else
  return hipify_by_words(value, [=](int word) { return __shfl_down(word, distance, width); });
#endif
}

// hipify_shfl_xor: __shfl_xor_sync within a group of 32 lanes.
template <typename T>
__device__ inline T hipify_shfl_xor([[maybe_unused]] unsigned mask, HIPIFY_MAYBE_UNDEF T value,
                                    int bits, int width = 32) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __shfl_xor_sync(mask, value, bits, width);
#else
  return hipify_by_words(value, [=](int word) { return __shfl_xor(word, bits, width); });
#endif
}

// hipify_ballot: the votes of this thread's group of 32 lanes.
__device__ inline unsigned hipify_ballot(unsigned mask, int predicate) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __ballot_sync(mask, predicate);
#else
  return mask & static_cast<unsigned>(__ballot(predicate) >> (__lane_id() & 32));
#endif
}

// hipify_activemask: the active lanes in this thread's group of 32.
__device__ inline unsigned hipify_activemask() {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __activemask();
#else
  return hipify_ballot(~0U, 1);
#endif
}

// hipify_any: __any_sync within a group of 32 lanes.
__device__ inline int hipify_any(unsigned mask, int predicate) {
  return hipify_ballot(mask, predicate) != 0;
}

// hipify_all: __all_sync within a group of 32 lanes.
__device__ inline int hipify_all(unsigned mask, int predicate) {
  return hipify_ballot(mask, !predicate) == 0;
}

// hipify_uni: __uni_sync within a group of 32 lanes.
__device__ inline int hipify_uni(unsigned mask, int predicate) {
  const int any = hipify_any(mask, predicate);
  return hipify_all(mask, predicate) || !any;
}

// hipify_match_any: the lanes in a group of 32 whose value has the same bits as this thread's.
template <typename T>
__device__ inline unsigned hipify_match_any(unsigned mask, T value) {
  const unsigned lanes = hipify_ballot(mask, 1);
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  unsigned matches = 0;
  for (int lane = 0; lane < 32; ++lane) {
    if (hipify_shfl(mask, bits, lane) == bits) matches |= 1U << lane;
  }
  return matches & lanes;
}

// hipify_match_all: __match_all_sync within a group of 32 lanes.
template <typename T>
__device__ inline unsigned hipify_match_all(unsigned mask, T value, int* predicate) {
  const unsigned lanes = hipify_ballot(mask, 1);
  *predicate = hipify_match_any(mask, value) == lanes;
  return *predicate ? mask : 0;
}

// hipify_reduce: combines the values of the masked lanes in a group of 32.
template <typename T, typename Combine>
__device__ inline T hipify_reduce(unsigned mask, T value, Combine combine) {
  const unsigned others = hipify_ballot(mask, 1) & ~(1U << hipify_lane());
  T result = value;
  for (int lane = 0; lane < 32; ++lane) {
    const T theirs = hipify_shfl(mask, value, lane);
    if (others >> lane & 1) result = combine(result, theirs);
  }
  return result;
}

// hipify_reduce_add: __reduce_add_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_add(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return a + b; });
}

// hipify_reduce_min: __reduce_min_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_min(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return b < a ? b : a; });
}

// hipify_reduce_max: __reduce_max_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_max(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return a < b ? b : a; });
}

// hipify_reduce_and: __reduce_and_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_and(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return a & b; });
}

// hipify_reduce_or: __reduce_or_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_or(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return a | b; });
}

// hipify_reduce_xor: __reduce_xor_sync within a group of 32 lanes.
template <typename T>
__device__ inline auto hipify_reduce_xor(unsigned mask, T value) -> decltype(+value) {
  using Word = decltype(+value);
  return hipify_reduce(mask, +value, [](Word a, Word b) { return a ^ b; });
}

// hipify_device_attribute: hipDeviceGetAttribute, for a program whose warps have 32 lanes.
inline hipError_t hipify_device_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = 32;
  return status;
}
