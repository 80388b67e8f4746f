// groups.txt holds what this printed on an H100.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

#include "record.h"

namespace cg = cooperative_groups;

struct Pair {
  short key;
  short weight;
};
// It is not commutative, so the order of its operands shows.
struct Mix {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 3 + b; }
};

__device__ unsigned scrambled(unsigned n) { return (n + blockIdx.x * 977) * 2654435761U >> 20; }
__device__ unsigned place(cg::thread_group group) {
  group.sync();
  return group.size() * 1000 + group.thread_rank();
}
template <typename Group>
__device__ unsigned position(const Group& group) {
  return group.meta_group_size() << 24 | group.meta_group_rank() << 20 | group.size() << 10 | group.thread_rank();
}

__global__ void tiles() {
  const cg::thread_block block = cg::this_thread_block();
  const unsigned n = scrambled(block.thread_rank());
  const float x = 1.0F / (n + 1);
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto eight = cg::tiled_partition<8>(warp);
  RECORD(place(block) + block.dim_threads().y + block.thread_index().z + block.group_index().x);
  RECORD(position(warp));
  RECORD(position(eight));
  RECORD(place(eight) + place(cg::this_thread()));
  RECORD(place(cg::tiled_partition(block, 4)));
  RECORD(eight.shfl(n, 11) + eight.shfl_xor(n, 5));
  RECORD(eight.shfl_up(x, 3) + eight.shfl_down(x, 2));
  RECORD(warp.shfl_down(Pair{short(n), short(n / 3)}, 7));
  RECORD(warp.ballot(n % 3 == 0));
  RECORD(eight.ballot(n % 2) * 4 + eight.any(n % 11 == 0) * 2 + eight.all(n % 9 != 0));
  RECORD(eight.match_any(n % 3));
  int same = 0;
  const unsigned all = eight.match_all(block.thread_rank() / 12, same);
  RECORD(all * 2 + same);
  RECORD(cg::reduce(warp, x, cg::plus<float>()));
  RECORD(cg::reduce(eight, n, Mix()));
  RECORD(cg::reduce(warp, n, cg::less<unsigned>()) + cg::reduce(eight, n, cg::greater<unsigned>()));
  RECORD(cg::reduce(eight, n, cg::bit_xor<unsigned>()) + cg::reduce(eight, n, cg::bit_or<unsigned>()));
  RECORD(cg::inclusive_scan(warp, x));
  RECORD(cg::inclusive_scan(eight, n, Mix()));
  RECORD(cg::exclusive_scan(warp, n));
  RECORD(cg::exclusive_scan(eight, n, cg::greater<unsigned>()));
  RECORD(cg::invoke_one_broadcast(warp, [&](int add) { return warp.meta_group_rank() + add; }, 5));
}

__global__ void partitions() {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const unsigned n = scrambled(cg::this_thread_block().thread_rank());
  const float x = 1.0F / (n + 1);
  const cg::coalesced_group side = cg::binary_partition(warp, n % 3 == 0);
  const cg::coalesced_group labelled = cg::labeled_partition(warp, n % 5);
  RECORD(position(side));
  RECORD(position(labelled));
  RECORD(position(cg::binary_partition(warp, true)));
  RECORD(position(cg::labeled_partition(side, n % 4 * 0x100000000LL)));
  RECORD(side.shfl(n, 0) + side.shfl_up(n, 2) * 3 + side.shfl_down(n, 1) * 7);
  RECORD(side.ballot(n % 2) ^ side.match_any(n % 4) * 5);
  RECORD(cg::reduce(side, x, cg::plus<float>()));
  RECORD(cg::reduce(labelled, n, Mix()));
  RECORD(cg::exclusive_scan(labelled, n));
  RECORD(place(cg::tiled_partition(side, 4)));
  warp.sync();
  if (n % 4 != 1) {
    const cg::coalesced_group active = cg::coalesced_threads();
    RECORD(position(active));
    RECORD(cg::inclusive_scan(active, n));
  }
}

__global__ void largeTiles() {
  __shared__ cg::block_tile_memory<kThreads> memory;
  __shared__ unsigned passed[kThreads];
  const cg::thread_block block = cg::this_thread_block(memory);
  const unsigned n = scrambled(block.thread_rank());
  const auto half = cg::tiled_partition<128>(block);
  const auto quarter = cg::tiled_partition<64>(half);
  RECORD(position(half));
  RECORD(position(quarter));
  RECORD(position(cg::tiled_partition<16>(half)));
  RECORD(half.shfl(n, 77) + quarter.shfl(n, 33));
  RECORD(half.any(n % 200 == 3) * 2 + quarter.all(n % 100 != 7));
  RECORD(cg::reduce(half, 1.0F / (n + 1), cg::plus<float>()));
  RECORD(cg::inclusive_scan(half, n));
  RECORD(cg::exclusive_scan(quarter, n));
  // One tile waits while the other does not.
  if (half.meta_group_rank() == 1) {
    passed[block.thread_rank()] = n;
    half.sync();
    RECORD(passed[block.thread_rank() ^ 127]);
  }
}

__global__ void copies(const unsigned* source) {
  __shared__ alignas(16) unsigned staged[kThreads];
  __shared__ unsigned total;
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const unsigned rank = block.thread_rank();
  cg::memcpy_async(block, staged, source, sizeof staged);
  cg::wait(block);
  RECORD(staged[rank ^ 200]);
  block.sync();
  cg::memcpy_async(block, reinterpret_cast<char*>(staged) + 1, reinterpret_cast<const char*>(source) + 6, 301);
  cg::wait_prior<0>(block);
  RECORD(staged[rank]);
  block.sync();
  cg::memcpy_async(warp, staged + rank / 32 * 32, 20, source + 3, 32);
  cg::wait(warp);
  RECORD(staged[rank ^ 31]);

  cg::invoke_one(block, [&] { total = 5; });
  block.barrier_wait(block.barrier_arrive());
  cuda::atomic_ref<unsigned, cuda::thread_scope_block> sum(total);
  cg::reduce_update_async(warp, sum, scrambled(rank), cg::plus<unsigned>());
  block.sync();
  RECORD(sum.load());
  block.sync();
  if (warp.meta_group_rank() == 3) RECORD(cg::exclusive_scan_update(warp, sum, scrambled(rank)));
}

__global__ void wholeGrid(unsigned* values) {
  const cg::grid_group grid = cg::this_grid();
  values[grid.thread_rank()] = scrambled(grid.thread_rank());
  grid.sync();
  RECORD(values[grid.size() - 1 - grid.thread_rank()]);
  RECORD(grid.num_blocks() * 1000 + grid.block_rank() * 100 + grid.group_dim().x + grid.is_valid());
}

int main() {
  const dim3 block(16, 8, 2);
  unsigned* values = nullptr;
  cudaMalloc(&values, kBlocks * kThreads * sizeof *values);
  void* arguments[] = {&values};
  cudaLaunchCooperativeKernel((void*)wholeGrid, dim3(kBlocks), block, arguments, 0, 0);
  tiles<<<kBlocks, block>>>();
  partitions<<<kBlocks, block>>>();
  largeTiles<<<kBlocks, block>>>();
  copies<<<kBlocks, block>>>(values);
  return printRecords();
}
