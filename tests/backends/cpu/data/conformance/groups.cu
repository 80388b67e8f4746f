#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "conformance.h"

namespace cg = cooperative_groups;

__device__ float real(int i) { return static_cast<int>(scramble(i)) / 977.0f; }
__device__ cg::thread_block_tile<32> warp() { return cg::tiled_partition<32>(cg::this_thread_block()); }
__device__ cg::coalesced_group third(int i) { return cg::labeled_partition(warp(), scramble(i) % 3); }
__device__ unsigned place(const cg::thread_group& group) { return group.thread_rank() * 1000 + group.size(); }
__device__ unsigned matchAll(int i) {
  int same = 0;
  const unsigned lanes = cg::tiled_partition<4>(warp()).match_all(i / 6, same);
  return lanes * 2 + same;
}

__global__ void gridPlaces(unsigned* out) {
  const cg::grid_group grid = cg::this_grid();
  out[grid.thread_rank()] = grid.size() + 7 * grid.block_rank() + 1000 * grid.num_blocks() + 10000 * grid.group_dim().y +
                            100000 * grid.block_index().y + 1000000 * grid.is_valid() + 10000000 * threadIdx.y;
}

// Each round reads what another block wrote in the one before.
__global__ void gridRounds(unsigned* even, unsigned* odd) {
  const cg::grid_group grid = cg::this_grid();
  const unsigned i = grid.thread_rank();
  even[i] = i + grid.is_valid();
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    odd[i] = 3 * even[(i + 70) % grid.size()];
    cg::sync(grid);
    even[i] += odd[grid.size() - 1 - i];
  }
}

__global__ void staged(const int* in, int* out) {
  __shared__ int words[100];
  __shared__ char bytes[7];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, words, 100, in, 90);
  cg::memcpy_async(block, bytes, reinterpret_cast<const char*>(in) + 5, 7);
  cg::wait(block);
  out[threadIdx.x] = words[89 - threadIdx.x] + bytes[threadIdx.x % 7];
}

int main() {
  EACH(unsigned, place(third(i)))
  EACH(unsigned, place(cg::binary_partition(warp(), scramble(i) & 64)))
  EACH(unsigned, place(cg::tiled_partition(third(i), 4)))
  EACH(unsigned, cg::tiled_partition(third(i), 4).shfl(i, 0))
  EACH(unsigned, third(i).meta_group_rank() + 100 * third(i).meta_group_size())
  EACH(unsigned, cg::binary_partition(warp(), i % 5 == 0 || i > 150).meta_group_rank() + 100 * cg::binary_partition(warp(), i % 5 == 0 || i > 150).meta_group_size())
  EACH(unsigned, cg::tiled_partition<8>(warp()).meta_group_rank() + 100 * warp().meta_group_size())
  EACH(unsigned, third(i).ballot(i % 2) + third(i).shfl_down(i, 2))
  EACH(unsigned, matchAll(i))
  EACH(float, cg::reduce(warp(), real(i), cg::plus<float>()))
  EACH(float, cg::reduce(cg::tiled_partition<8>(warp()), real(i), cg::plus<float>()))
  EACH(float, cg::reduce(third(i), real(i), cg::plus<float>()))
  EACH(int, cg::reduce(third(i), static_cast<int>(scramble(i)), cg::less<int>()))
  EACH(float, cg::inclusive_scan(warp(), real(i)))
  EACH(int, cg::exclusive_scan(third(i), i))
  EACH(int, cg::invoke_one_broadcast(warp(), [](int x) { return x / 32; }, i))

  Array<unsigned> places(6 * 24);
  gridPlaces<<<dim3(2, 3), dim3(4, 3, 2)>>>(places.data);
  show("places in the grid", places);

  Array<unsigned> even(4 * 64), odd(4 * 64);
  void* arguments[] = {&even.data, &odd.data};
  CODE(cudaLaunchCooperativeKernel((void*)gridRounds, 4, 64, arguments));
  show("rounds of the grid", even);

  Array<int> in(100), out(64);
  for (int i = 0; i < 100; ++i) in[i] = scramble(i) / 4;
  staged<<<1, 64>>>(in.data, out.data);
  show("staged copies", out);
}
