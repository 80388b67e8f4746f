// Other ways to write what the programs here use. nvcc compiles this, and so must ROCm its translation.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/functional>
#include <cuda/semaphore>
#include <cuda/std/cmath>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <nvtx3/nvtx3.hpp>

using namespace cooperative_groups;
using cuda::atomic_ref;
using Counter = cuda::atomic<unsigned, cuda::thread_scope_device>;

enum class Colour : char { red, green };
struct alignas(8) Range {
  int first, last;
};

__device__ Counter tickets{5};
__device__ cuda::std::atomic<bool> finished;
__device__ cuda::atomic<Colour> colour;
__device__ cuda::counting_semaphore<cuda::thread_scope_device, 4> seats(4);

template <typename Group>
__device__ float total(const Group& group, volatile float* values) {
  float own = values[thread_rank(group)];
  own += group.shfl_down(values[0] + 0, 1);
  return cooperative_groups::reduce(group, own, [](float a, float b) { return a + b; });
}

template <unsigned Size, typename Parent>
__device__ int lead(thread_block_tile<Size, Parent> tile, int value) {
  static_assert(tile.size() == Size);
  __shared__ int slots[thread_block_tile<Size, Parent>::size()];
  sync(tile);
  return tile.shfl(value, 0) + slots[0];
}

__global__ void groups(float* values, __half* halves, double2* pairs) {
  thread_block block = this_thread_block();
  const thread_block_tile<16> tile = tiled_partition<16>(block);
  thread_group any = tiled_partition(block, 8);
  coalesced_group active = coalesced_threads();
  values[0] = total(tile, values) + total(active, values) + lead(tile, 1) + group_size(any);
  halves[0] = cooperative_groups::reduce(tile, halves[block.thread_rank()], plus<__half>());
  pairs[0] = tile.shfl_xor(pairs[1], 1);
  values[1] = labeled_partition(active, values + threadIdx.x % 2).size();
  values[2] = exclusive_scan_update(tile, tickets, 1U);
  reduce_store_async(tile, values + 3, values[4], greater<float>());
}

#pragma nv_diag_suppress static_var_with_dynamic_init
__global__ void atomics(cuda::std::span<Range> ranges, size_t* sizes, float* values) {
  __shared__ Counter counters[4];
  __shared__ cuda::barrier<cuda::thread_scope_block> stages[2];
  if (threadIdx.x < 2) init(stages + threadIdx.x, blockDim.x);
  counters[threadIdx.x % 4] = tickets++;
  finished = true;
  finished.notify_all();
  colour.exchange(Colour::red);
  Range seen{};
  atomic_ref<Range>(ranges[0]).compare_exchange_strong(seen, Range{1, 2}, cuda::std::memory_order_acq_rel);
  cuda::atomic_ref deduced(sizes[0]);
  deduced.fetch_max(7);
  cuda::std::atomic_ref<float>{values[0]} += 1;
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
  cuda::barrier<cuda::thread_scope_block>::arrival_token token = stages[0].arrive(2);
  stages[0].wait(std::move(token));
  if (seats.try_acquire()) seats.release();
  const cuda::std::optional<int> maybe(3);
  values[1] = cuda::minimum<float>{}(*maybe, cuda::std::fabs(values[2]));
}

void launch(Range* ranges) {
  NVTX3_FUNC_RANGE();
  nvtx3::scoped_range range{"launch"};
  atomics<<<1, 64>>>({ranges, 4}, nullptr, nullptr);
}
