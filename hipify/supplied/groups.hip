// CUDA's cooperative groups. HIP's own lack most collectives, and their coalesced groups span a
// whole wavefront. These keep to warps of 32 lanes, and combine values in the order that CUDA does.
#include <hip/hip_runtime.h>

#include "hipify/supplied/lanes.hip"
#include "hipify/supplied/libcu.hip"

// NOLINTBEGIN(misc-unused-using-decls,bugprone-macro-parentheses)

// hipify_groups: cooperative_groups. The grid, the block, tiles and coalesced groups.
#include <hip/hip_cooperative_groups.h>
#ifdef __HIP_PLATFORM_NVIDIA__
namespace hipify_groups = cooperative_groups;
#else
#include <type_traits>
namespace hipify_groups {
namespace details {
__device__ inline unsigned long long volume(dim3 size) { return 1ULL * size.x * size.y * size.z; }

__device__ inline unsigned long long rank_in(dim3 size, dim3 index) {
  return index.x + size.x * (index.y + 1ULL * size.y * index.z);
}

// The lane of the member that has this rank.
__device__ inline unsigned lane_of(unsigned lanes, unsigned rank) {
  if (lanes == ~0U) return rank;
  for (; rank > 0; --rank) lanes &= lanes - 1;
  return __builtin_ctz(lanes);
}

// Turns a bit for each lane into a bit for each rank.
__device__ inline unsigned by_rank(unsigned lanes, unsigned bits) {
  const unsigned from_first = lanes >> __builtin_ctz(lanes);
  if ((from_first & (from_first + 1)) == 0) return (bits & lanes) >> __builtin_ctz(lanes);
  unsigned ranks = 0;
  for (unsigned rank = 0; lanes != 0; lanes &= lanes - 1, ++rank) {
    ranks |= (bits >> __builtin_ctz(lanes) & 1) << rank;
  }
  return ranks;
}

}  // namespace details

class thread_group {
 public:
  __device__ explicit thread_group(unsigned lanes, bool is_grid = false)
      : lanes_(lanes), is_grid_(is_grid) {}
  __device__ void sync() const {
    if (lanes_ != 0) return hipify_syncwarp();
    is_grid_ ? ::cooperative_groups::this_grid().sync() : __syncthreads();
  }
  __device__ unsigned long long num_threads() const {
    if (lanes_ != 0) return __builtin_popcount(lanes_);
    return details::volume(blockDim) * (is_grid_ ? details::volume(gridDim) : 1);
  }
  __device__ unsigned long long size() const { return num_threads(); }
  __device__ unsigned long long thread_rank() const {
    if (lanes_ != 0) return __builtin_popcount(lanes_ & ((1U << hipify_lane()) - 1));
    const unsigned long long block = is_grid_ ? details::rank_in(gridDim, blockIdx) : 0;
    return block * details::volume(blockDim) + details::rank_in(blockDim, threadIdx);
  }
  // The members among the 32 lanes of this thread's warp; 0 for a block or the grid.
  __device__ unsigned lanes() const { return lanes_; }

 private:
  unsigned lanes_;
  bool is_grid_;
};

// The hardware cannot arrive without waiting, so a split barrier does both when it waits.
struct grid_group : thread_group {
  struct arrival_token {};
  __device__ grid_group() : thread_group(0, true) {}
  __device__ bool is_valid() const { return ::cooperative_groups::this_grid().is_valid(); }
  __device__ arrival_token barrier_arrive() const { return {}; }
  __device__ void barrier_wait(arrival_token&& /*token*/) const { sync(); }
  __device__ static dim3 group_dim() { return gridDim; }
  __device__ static dim3 dim_blocks() { return gridDim; }
  __device__ static dim3 block_index() { return blockIdx; }
  __device__ static unsigned long long num_blocks() { return details::volume(gridDim); }
  __device__ static unsigned long long block_rank() { return details::rank_in(gridDim, blockIdx); }
  __device__ static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  __device__ static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

struct thread_block : thread_group {
  struct arrival_token {};
  __device__ thread_block() : thread_group(0) {}
  __device__ static void sync() { __syncthreads(); }
  __device__ arrival_token barrier_arrive() const { return {}; }
  __device__ void barrier_wait(arrival_token&& /*token*/) const { sync(); }
  __device__ static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() { return details::rank_in(blockDim, threadIdx); }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 group_dim() { return blockDim; }
  __device__ static dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
 public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
      : thread_group(lanes), meta_rank_(rank), meta_size_(count) {}
  __device__ static void sync() { hipify_syncwarp(); }
  __device__ unsigned num_threads() const { return __builtin_popcount(lanes()); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    return __builtin_popcount(lanes() & ((1U << hipify_lane()) - 1));
  }
  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

  template <typename T>
  __device__ T shfl(HIPIFY_MAYBE_UNDEF T value, unsigned rank) const {
    return hipify_shfl(lanes(), value, details::lane_of(lanes(), rank % size()));
  }
  template <typename T>
  __device__ T shfl_down(HIPIFY_MAYBE_UNDEF T value, unsigned by) const {
    return shfl(value, thread_rank() + (by < size() - thread_rank() ? by : 0));
  }
  template <typename T>
  __device__ T shfl_up(HIPIFY_MAYBE_UNDEF T value, unsigned by) const {
    return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0));
  }
  __device__ int any(int predicate) const { return hipify_ballot(lanes(), predicate) != 0; }
  __device__ int all(int predicate) const { return hipify_ballot(lanes(), !predicate) == 0; }
  __device__ unsigned ballot(int predicate) const {
    return details::by_rank(lanes(), hipify_ballot(lanes(), predicate));
  }
  template <typename T>
  __device__ unsigned match_any(T value) const {
    return details::by_rank(lanes(), hipify_match_any(lanes(), value));
  }
  template <typename T>
  __device__ unsigned match_all(T value, int& same) const {
    same = hipify_match_any(lanes(), value) == hipify_ballot(lanes(), 1);
    return same ? details::by_rank(lanes(), lanes()) : 0;
  }

 private:
  unsigned meta_rank_;
  unsigned meta_size_;
};

namespace details {
template <unsigned Size>
struct small_tile : coalesced_group {
  template <typename Parent>
  __device__ small_tile(const Parent& /*parent*/, unsigned rank, unsigned count)
      : coalesced_group(~0U >> (32 - Size) << (hipify_lane() / Size * Size), rank, count) {}
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() { return hipify_lane() % Size; }

  template <typename T>
  __device__ T shfl(HIPIFY_MAYBE_UNDEF T value, int rank) const {
    return hipify_shfl(lanes(), value, rank & (Size - 1), Size);
  }
  template <typename T>
  __device__ T shfl_down(HIPIFY_MAYBE_UNDEF T value, unsigned by) const {
    return hipify_shfl_down(lanes(), value, by, Size);
  }
  template <typename T>
  __device__ T shfl_up(HIPIFY_MAYBE_UNDEF T value, unsigned by) const {
    return hipify_shfl_up(lanes(), value, by, Size);
  }
  template <typename T>
  __device__ T shfl_xor(HIPIFY_MAYBE_UNDEF T value, unsigned bits) const {
    return hipify_shfl_xor(lanes(), value, bits, Size);
  }
};

// A tile of several warps exchanges values through shared memory, with a slot for each warp.
template <unsigned Size>
class large_tile {
 public:
  template <typename Parent>
  __device__ large_tile(const Parent& parent, unsigned rank, unsigned count)
      : meta_rank_(rank), meta_size_(count) {
    parent.sync();
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

  // It holds whole wavefronts, so no lane waits for another of its own.
  __device__ static void sync() {
    if (Size == thread_block::size()) return __syncthreads();
    const unsigned ticket =
        __hip_atomic_fetch_add(arrivals(), 1U, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_WORKGROUP);
    do {
      __builtin_amdgcn_s_sleep(1);
    } while (__hip_atomic_load(arrivals(), __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) / Size ==
             ticket / Size);
  }
  // The value that lane `from` of the tile's warp number `warp` holds.
  template <typename T>
  __device__ static T exchange(T value, unsigned warp, unsigned from) {
    __shared__ unsigned slots[32][(sizeof(T) + 3) / 4];
    const unsigned own = thread_block::thread_rank() / 32;
    if (hipify_lane() == from) __builtin_memcpy(slots[own], &value, sizeof(T));
    sync();
    __builtin_memcpy(static_cast<void*>(&value), slots[own - own % (Size / 32) + warp], sizeof(T));
    sync();
    return value;
  }
  template <typename T>
  __device__ T shfl(HIPIFY_MAYBE_UNDEF T value, unsigned rank) const {
    return exchange(value, rank % Size / 32, rank % 32);
  }
  __device__ int any(int predicate) const {
    const unsigned votes = hipify_ballot(~0U, predicate);
    return hipify_ballot(~0U, exchange(votes, hipify_lane() % (Size / 32), 0) != 0) != 0;
  }
  __device__ int all(int predicate) const { return !any(!predicate); }

 private:
  __device__ static unsigned* arrivals() {
    __shared__ unsigned counts[1024 / Size];
    return counts + thread_block::thread_rank() / Size;
  }

  unsigned meta_rank_;
  unsigned meta_size_;
};

template <unsigned Size>
using tile = typename std::conditional<(Size > 32), large_tile<Size>, small_tile<Size> >::type;
}  // namespace details

template <unsigned Size, typename Parent = void>
struct thread_block_tile : details::tile<Size> {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "the size of a tile must be a power of two");
  __device__ thread_block_tile(const details::tile<Size>& tile) : details::tile<Size>(tile) {}
};

// Large tiles bring their own shared memory.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

__device__ inline grid_group this_grid() { return {}; }
__device__ inline thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*memory*/) {
  return {};
}
__device__ inline coalesced_group coalesced_threads() {
  return coalesced_group(hipify_activemask());
}

template <unsigned Size, typename Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return details::tile<Size>(parent, parent.thread_rank() / Size,
                             (parent.size() + Size - 1) / Size);
}
__device__ inline thread_block_tile<1> this_thread() {
  return details::small_tile<1>(thread_block(), 0, 1);
}
__device__ inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  unsigned lanes = parent.lanes();
  if (lanes == 0) {
    const unsigned left = thread_block::size() - thread_block::thread_rank() / 32 * 32;
    lanes = left < 32 ? (1U << left) - 1 : ~0U;
  }
  const unsigned rank = parent.thread_rank();
  const unsigned first = rank % 32 / size * size;
  const unsigned count = __builtin_popcount(lanes);
  const unsigned last = (first + size < count ? first + size : count) - 1;
  lanes &= (~0U << details::lane_of(lanes, first)) & (~0U >> (31 - details::lane_of(lanes, last)));
  return coalesced_group(lanes, rank / size, (parent.size() + size - 1) / size);
}

// Two sides are numbered by the predicate, and labels by their first lanes.
__device__ inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  const unsigned ones = hipify_ballot(parent.lanes(), side);
  const unsigned lanes = side ? ones : parent.lanes() & ~ones;
  return lanes == parent.lanes() ? coalesced_group(lanes) : coalesced_group(lanes, side, 2);
}
template <typename Label>
__device__ coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  const unsigned lanes = hipify_match_any(parent.lanes(), label);
  const unsigned first = __builtin_ctz(lanes);
  const unsigned firsts = hipify_ballot(parent.lanes(), hipify_lane() == first);
  return coalesced_group(lanes, __builtin_popcount(firsts & ((1U << first) - 1)),
                         __builtin_popcount(firsts));
}
__device__ inline coalesced_group labeled_partition(const coalesced_group& parent, bool label) {
  return binary_partition(parent, label);
}

#ifndef __HIP_CPU__
using ::cooperative_groups::multi_grid_group;
using ::cooperative_groups::this_multi_grid;
#endif

// CUDA 11 had large tiles here.
namespace experimental {
using hipify_groups::block_tile_memory;
using hipify_groups::this_thread_block;
using hipify_groups::tiled_partition;
}  // namespace experimental

template <typename Group>
__device__ void sync(const Group& group) {
  group.sync();
}
template <typename Group>
__device__ void synchronize(const Group& group) {
  group.sync();
}
template <typename Group>
__device__ auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <typename Group>
__device__ auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}
}  // namespace hipify_groups
#endif

// hipify_group_algorithms: reductions, scans and invoke_one for hipify_groups.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#else
#include <atomic>
namespace hipify_groups {
#define HIPIFY_OPERATION(name, result)                         \
  template <typename T>                                        \
  struct name {                                                \
    __device__ T operator()(T a, T b) const { return result; } \
  };
HIPIFY_OPERATION(plus, a + b)
HIPIFY_OPERATION(less, b < a ? b : a)
HIPIFY_OPERATION(greater, a < b ? b : a)
HIPIFY_OPERATION(bit_and, (a & b))
HIPIFY_OPERATION(bit_or, a | b)
HIPIFY_OPERATION(bit_xor, a ^ b)
#undef HIPIFY_OPERATION

template <typename T, typename Combine = plus<T> >
__device__ T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T before = group.shfl_up(value, step);
    if (group.thread_rank() >= step) value = combine(value, before);
  }
  return value;
}
template <unsigned Size, typename T, typename Combine = plus<T> >
__device__ T inclusive_scan(const details::small_tile<Size>& tile, T value, Combine combine = {}) {
  for (unsigned step = 1; step < Size; step *= 2) {
    const T before = tile.shfl_up(value, step);
    if (tile.thread_rank() >= step) value = combine(value, before);
  }
  return value;
}
template <unsigned Size, typename T, typename Combine = plus<T> >
__device__ T inclusive_scan(const details::large_tile<Size>& tile, T value, Combine combine = {}) {
  const auto warps = tiled_partition<Size / 32>(tile);
  value = inclusive_scan(tiled_partition<32>(tile), value, combine);
  const T totals = inclusive_scan(warps, tile.exchange(value, warps.thread_rank(), 31), combine);
  const int warp = tile.thread_rank() / 32;
  const T before = warps.shfl(totals, warp - 1);
  return warp == 0 ? value : combine(value, before);
}

template <typename Group, typename T, typename Combine = plus<T> >
__device__ T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : before;
}
template <unsigned Size, typename Parent, typename T, typename Combine = plus<T>,
          typename std::enable_if<(Size > 32), int>::type = 0>
__device__ T exclusive_scan(const thread_block_tile<Size, Parent>& tile, T value,
                            Combine combine = {}) {
  value = inclusive_scan(tile, value, combine);
  const unsigned warp = tile.thread_rank() / 32;
  const T earlier_warp = tile.exchange(value, warp == 0 ? 0 : warp - 1, 31);
  const T before = hipify_shfl_up(~0U, value, 1);
  return tile.thread_rank() == 0 ? T{} : hipify_lane() == 0 ? earlier_warp : before;
}

template <unsigned Size, typename T, typename Combine>
__device__ T reduce(const details::small_tile<Size>& tile, T value, Combine combine) {
  for (unsigned step = Size / 2; step > 0; step /= 2) {
    value = combine(value, tile.shfl_xor(value, step));
  }
  return value;
}
template <typename T, typename Combine>
__device__ T reduce(const coalesced_group& group, T value, Combine combine) {
  if (group.size() == 32) return reduce(tiled_partition<32>(group), value, combine);
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}
template <unsigned Size, typename T, typename Combine>
__device__ T reduce(const details::large_tile<Size>& tile, T value, Combine combine) {
  const auto warps = tiled_partition<Size / 32>(tile);
  value = reduce(tiled_partition<32>(tile), value, combine);
  return reduce(warps, tile.exchange(value, warps.thread_rank(), 0), combine);
}

namespace details {
template <typename Atomic, typename T, typename Combine>
__device__ T update(Atomic& target, T value, Combine combine) {
  auto old = target.load(std::memory_order_relaxed);
  while (!target.compare_exchange_weak(old, combine(old, value), std::memory_order_relaxed)) {
  }
  return old;
}

// Combines the group's total into `target`, and gives every member what that held before.
template <typename Group, typename Atomic, typename T, typename Combine>
__device__ T update_once(const Group& group, Atomic& target, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) value = update(target, value, combine);
  return group.shfl(value, 0);
}
}  // namespace details

template <typename Group, typename Atomic, typename T, typename Combine>
__device__ void reduce_update_async(const Group& group, Atomic&& target, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) details::update(target, value, combine);
}
template <typename Group, typename Atomic, typename T, typename Combine>
__device__ auto reduce_store_async(const Group& group, Atomic&& target, T value, Combine combine)
    -> decltype(target.store(value)) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) target.store(value, std::memory_order_relaxed);
}
template <typename Group, typename Target, typename T, typename Combine>
__device__ void reduce_store_async(const Group& group, Target* target, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) *target = value;
}
template <typename Group, typename Atomic, typename T, typename Combine = plus<T> >
__device__ T inclusive_scan_update(const Group& group, Atomic&& target, T value,
                                   Combine combine = {}) {
  const T old = details::update_once(group, target, value, combine);
  return combine(old, inclusive_scan(group, value, combine));
}
template <typename Group, typename Atomic, typename T, typename Combine = plus<T> >
__device__ T exclusive_scan_update(const Group& group, Atomic&& target, T value,
                                   Combine combine = {}) {
  const T old = details::update_once(group, target, value, combine);
  const T before = exclusive_scan(group, value, combine);
  return group.thread_rank() == 0 ? old : combine(old, before);
}

template <typename Group, typename Function, typename... Arguments>
__device__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}
template <typename Group, typename Function, typename... Arguments>
__device__ auto invoke_one_broadcast(const Group& group, Function&& function,
                                     Arguments&&... arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}
}  // namespace hipify_groups
#endif

// hipify_group_copies: memcpy_async for hipify_groups. The copy is done when the call returns.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cooperative_groups/memcpy_async.h>
#else
namespace hipify_groups {
template <typename Group, typename T, typename Bytes>
__device__ void memcpy_async(const Group& group, T* to, const T* from, const Bytes& bytes) {
  hipify_copy(to, from, bytes, group.thread_rank(), group.size());
}
template <typename Group, typename T, typename Room, typename Count>
__device__ void memcpy_async(const Group& group, T* to, const Room& room, const T* from,
                             const Count& count) {
  const size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
  hipify_copy(to, from, elements * sizeof(T), group.thread_rank(), group.size());
}
template <typename Group>
__device__ void wait(const Group& group) {
  group.sync();
}
template <unsigned Stages, typename Group>
__device__ void wait_prior(const Group& group) {
  group.sync();
}
}  // namespace hipify_groups
#endif
// NOLINTEND(misc-unused-using-decls,bugprone-macro-parentheses)
