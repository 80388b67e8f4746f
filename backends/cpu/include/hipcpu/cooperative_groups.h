// Cooperative groups: the grid, blocks, tiles and coalesced groups.
#pragma once

#include "runtime.h"

HIPCPU_BEGIN_BOTH_SIDES

namespace cooperative_groups {

class coalesced_group;

namespace details {

/// Wide enough for the threads of a grid.
using Count = HIPCPU_EITHER(unsigned, unsigned long long);

inline Count volume(dim3 size) { return Count{size.x} * size.y * size.z; }
inline Count rankIn(dim3 size, uint3 index) {
  return index.x + size.x * (index.y + Count{size.y} * index.z);
}

}  // namespace details

/// The grid, a whole block, or some lanes of one wavefront.
class thread_group {
 public:
  void sync(HIPCPU_SITE) const {
    if (isGrid_) {
      hipcpu::gridBarrier(site);
    } else if (lanes_ == 0) {
      hipcpu::barrier(site);
    } else {
      hipcpu::ballot(lanes_, true, site);
    }
  }
  details::Count size() const {
    if (lanes_ != 0) return __builtin_popcountll(lanes_);
    return details::volume(blockDim) * (isGrid_ ? details::volume(gridDim) : 1);
  }
  details::Count num_threads() const { return size(); }
  details::Count thread_rank() const {
    if (lanes_ != 0) return __builtin_popcountll(lanes_ & ((1ULL << hipcpu::laneId()) - 1));
    const details::Count block = isGrid_ ? details::rankIn(gridDim, blockIdx) : 0;
    return block * details::volume(blockDim) + details::rankIn(blockDim, threadIdx);
  }
  bool is_valid() const { return !isGrid_ || hipcpu::isCooperativeLaunch(); }

 protected:
  explicit thread_group(hipcpu::Lanes lanes, bool isGrid = false)
      : lanes_(lanes), isGrid_(isGrid) {}

  friend coalesced_group tiled_partition(const thread_group& parent, unsigned size);

  hipcpu::Lanes lanes_;
  bool isGrid_;
};

class grid_group : public thread_group {
 public:
  grid_group() : thread_group(0, true) {}

  // ROCm's grid gives the size of a block here.
  static dim3 group_dim() { return HIPCPU_EITHER(blockDim, gridDim); }
#ifdef __HIP_CPU_CUDA__
  static dim3 dim_blocks() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
  static details::Count num_blocks() { return details::volume(gridDim); }
  static details::Count block_rank() { return details::rankIn(gridDim, blockIdx); }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
#endif
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group(0) {}

  static void sync(HIPCPU_SITE) { hipcpu::barrier(site); }
  static unsigned size() { return details::volume(blockDim); }
  static unsigned num_threads() { return size(); }
  static unsigned thread_rank() { return details::rankIn(blockDim, threadIdx); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(hipcpu::Lanes lanes, unsigned rank = 0, unsigned count = 1)
      : thread_group(lanes), rank_(rank), count_(count) {}

  unsigned size() const { return thread_group::size(); }
  unsigned num_threads() const { return size(); }
  unsigned thread_rank() const { return thread_group::thread_rank(); }
  unsigned meta_group_rank() const { return rank_; }
  unsigned meta_group_size() const { return count_; }

  template <typename T>
  T shfl(T value, unsigned rank, HIPCPU_SITE) const {
    return hipcpu::shuffle(hipcpu::Shuffle::Index, lanes_, value, laneOf(rank % size()), warpSize,
                           site);
  }
  template <typename T>
  T shfl_down(T value, unsigned by, HIPCPU_SITE) const {
    return shfl(value, thread_rank() + (by < size() - thread_rank() ? by : 0), site);
  }
  template <typename T>
  T shfl_up(T value, unsigned by, HIPCPU_SITE) const {
    return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0), site);
  }
  template <typename T>
  T shfl_xor(T value, unsigned bits, HIPCPU_SITE) const {
    return shfl(value, thread_rank() ^ ((thread_rank() ^ bits) < size() ? bits : 0), site);
  }
  int any(int vote, HIPCPU_SITE) const { return ballot(vote, site) != 0; }
  int all(int vote, HIPCPU_SITE) const { return ballot(!vote, site) == 0; }
  hipcpu::Mask ballot(int vote, HIPCPU_SITE) const {
    return byRank(hipcpu::ballot(lanes_, vote != 0, site).yes);
  }
  template <typename T>
  hipcpu::Mask match_any(T value, HIPCPU_SITE) const {
    return byRank(hipcpu::matchValue(lanes_, value, site).yes);
  }
  template <typename T>
  hipcpu::Mask match_all(T value, int& same, HIPCPU_SITE) const {
    const hipcpu::Ballot found = hipcpu::matchValue(lanes_, value, site);
    same = hipcpu::unanimous(found);
    return same ? byRank(found.active) : 0;
  }

 private:
  // CUDA numbers the parts by their side if there are two, and otherwise by their first lanes.
  template <typename Label>
  friend coalesced_group partitionBy(const coalesced_group& parent, Label label, int site) {
    const hipcpu::Lanes part = hipcpu::matchValue(parent.lanes_, label, site).yes;
#ifdef __HIP_CPU_CUDA__
    const unsigned first = __builtin_ctzll(part);
    const hipcpu::Lanes firsts = hipcpu::ballot(parent.lanes_, hipcpu::laneId() == first, site).yes;
    const unsigned count = __builtin_popcountll(firsts);
    if (std::is_same<Label, bool>::value && count == 2) return coalesced_group(part, !!label, 2);
    return coalesced_group(part, __builtin_popcountll(firsts & ((1ULL << first) - 1)), count);
#else
    return coalesced_group(part);
#endif
  }

  int laneOf(unsigned rank) const {
    const int first = __builtin_ctzll(lanes_);
    hipcpu::Lanes rest = lanes_ >> first;
    if ((rest & (rest + 1)) == 0) return first + static_cast<int>(rank);
    for (; rank > 0; --rank) rest &= rest - 1;
    return first + __builtin_ctzll(rest);
  }
  hipcpu::Mask byRank(hipcpu::Lanes lanes) const {
    hipcpu::Lanes ranks = 0;
    for (unsigned rank = 0; rank < size(); ++rank) ranks |= (lanes >> laneOf(rank) & 1) << rank;
    return ranks;
  }

  unsigned rank_, count_;
};

template <unsigned N, typename Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(N > 0 && N <= 8 * sizeof(hipcpu::Mask) && (N & (N - 1)) == 0,
                "a tile's size is a power of two, at most a wavefront");

 public:
  explicit thread_block_tile(const coalesced_group& lanes) : coalesced_group(lanes) {}
  template <typename Other>
  thread_block_tile(const thread_block_tile<N, Other>& other) : coalesced_group(other) {}

  static constexpr unsigned size() { return N; }
  static constexpr unsigned num_threads() { return N; }
};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }

inline coalesced_group coalesced_threads(HIPCPU_SITE) {
  return coalesced_group(hipcpu::ballot(hipcpu::kConverged, true, site).active);
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  hipcpu::Lanes lanes = hipcpu::tileLanes(size);
  const unsigned tile = parent.thread_rank() / size;
  if (parent.lanes_ != 0) {
    // The parent's lanes need not be neighbours.
    lanes = 0;
    unsigned rank = 0;
    for (hipcpu::Lanes rest = parent.lanes_; rest != 0; rest &= rest - 1) {
      if (rank++ / size == tile) lanes |= 1ULL << __builtin_ctzll(rest);
    }
  }
  return coalesced_group(lanes, tile, (parent.size() + size - 1) / size);
}

template <unsigned N, typename Parent>
thread_block_tile<N, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<N, Parent>(tiled_partition(parent, N));
}

inline coalesced_group binary_partition(const coalesced_group& parent, bool side, HIPCPU_SITE) {
  return partitionBy(parent, side, site);
}

inline thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }
inline void sync(const thread_group& group, HIPCPU_SITE) { group.sync(site); }
template <typename Group>
auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <typename Group>
auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

#ifdef __HIP_CPU_CUDA__
template <typename Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label, HIPCPU_SITE) {
  return partitionBy(parent, label, site);
}
inline void synchronize(const thread_group& group, HIPCPU_SITE) { group.sync(site); }
#else
using tiled_group = coalesced_group;
inline bool is_valid(const thread_group& group) { return group.is_valid(); }
#endif

}  // namespace cooperative_groups

HIPCPU_END_BOTH_SIDES

#ifdef __HIP_CPU_CUDA__
#include "group_algorithms.h"
#endif
