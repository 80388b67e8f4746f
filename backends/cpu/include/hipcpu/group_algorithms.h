// CUDA's collective algorithms, which ROCm 6.4 lacks. Part of cooperative_groups.h.
#pragma once

HIPCPU_BEGIN_BOTH_SIDES

namespace cooperative_groups {

#define HIPCPU_OPERATOR(name, result)                 \
  template <typename T>                               \
  struct name {                                       \
    T operator()(T a, T b) const { return (result); } \
  };
HIPCPU_OPERATOR(plus, a + b)
HIPCPU_OPERATOR(less, b < a ? b : a)
HIPCPU_OPERATOR(greater, a < b ? b : a)
HIPCPU_OPERATOR(bit_and, a& b)
HIPCPU_OPERATOR(bit_or, a | b)
HIPCPU_OPERATOR(bit_xor, a ^ b)
#undef HIPCPU_OPERATOR

template <typename T, typename Operator = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Operator combine = {}) {
  for (unsigned by = 1; by < group.size(); by *= 2) {
    const T lower = group.shfl_up(value, by);
    if (by <= group.thread_rank()) value = combine(value, lower);
  }
  return value;
}

template <typename T, typename Operator = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Operator combine = {}) {
  const T lower = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : lower;
}

// The order of the operations is CUDA's, so that a sum of floats rounds alike.
template <unsigned N, typename Parent, typename T, typename Operator>
T reduce(const thread_block_tile<N, Parent>& tile, T value, Operator combine) {
  for (unsigned bit = N / 2; bit > 0; bit /= 2) value = combine(value, tile.shfl_xor(value, bit));
  return value;
}
template <typename T, typename Operator>
T reduce(const coalesced_group& group, T value, Operator combine) {
  if (group.size() == 32) return reduce(thread_block_tile<32>(group), value, combine);
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <typename Function, typename... Arguments>
void invoke_one(const thread_group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}
template <typename Function, typename... Arguments>
auto invoke_one_broadcast(const coalesced_group& group, Function&& function,
                          Arguments&&... arguments) {
  std::decay_t<decltype(function(static_cast<Arguments&&>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

namespace details {

template <typename Word>
void copyShare(const thread_group& group, void* to, const void* from, size_t bytes) {
  using Aliasing [[gnu::may_alias]] = Word;
  for (size_t i = group.thread_rank(); i < bytes / sizeof(Word); i += group.size()) {
    static_cast<Aliasing*>(to)[i] = static_cast<const Aliasing*>(from)[i];
  }
}

}  // namespace details

/// Each thread copies its share at once, so a read of another's share before `wait` is a race.
inline void memcpy_async(const thread_group& group, void* to, const void* from, size_t bytes) {
  if ((reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes) % 4 == 0) {
    details::copyShare<unsigned>(group, to, from, bytes);
  } else {
    details::copyShare<unsigned char>(group, to, from, bytes);
  }
}
template <typename T>
void memcpy_async(const thread_group& group, T* to, size_t toCount, const T* from,
                  size_t fromCount) {
  memcpy_async(group, to, from, sizeof(T) * min(toCount, fromCount));
}
inline void wait(const thread_group& group, HIPCPU_SITE) { group.sync(site); }
template <unsigned kStillPending>
void wait_prior(const thread_group& group, HIPCPU_SITE) {
  group.sync(site);
}

}  // namespace cooperative_groups

HIPCPU_END_BOTH_SIDES
