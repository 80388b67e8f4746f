// libcu.txt holds what this printed on an H100.
#include <cooperative_groups.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

#include "record.h"

namespace cg = cooperative_groups;
constexpr int kRounds = 7;

__device__ unsigned scrambled(unsigned n) { return n * 2654435761U >> 20; }

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> sum, least;
  cuda::std::atomic<unsigned long long> bits;
  cuda::atomic<double> halves;
  cuda::atomic<short> narrow;
  cuda::atomic<int*> pointer;
  float most;
  unsigned guarded;
  cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
};

__global__ void update(Totals* totals) {
  const int n = scrambled(threadIdx.x + blockIdx.x * kThreads);
  totals->sum += n;
  totals->sum.fetch_sub(3, cuda::memory_order_relaxed);
  totals->least.fetch_min(100 - n);
  totals->bits.fetch_xor(1ULL << n % 64, cuda::std::memory_order_acq_rel);
  totals->halves.fetch_add(n * 0.5);
  totals->narrow--;
  totals->pointer++;
  cuda::atomic_ref<float, cuda::thread_scope_device> most(totals->most);
  float seen = most.load(cuda::memory_order_relaxed);
  while (seen < n && !most.compare_exchange_weak(seen, n)) {
  }
  if (threadIdx.x % 64 == 0) {
    totals->lock.acquire();
    totals->guarded += n;
    totals->lock.release();
  }
}

__global__ void inspect(Totals* totals) {
  RECORD(totals->sum.load());
  RECORD(int(totals->least));
  RECORD(totals->bits.load());
  RECORD(totals->halves.load(cuda::memory_order_acquire));
  RECORD(totals->narrow.load());
  RECORD(totals->pointer.load());
  RECORD(totals->most + totals->guarded);
}

__global__ void utilities() {
  unsigned a = scrambled(threadIdx.x), b = threadIdx.x;
  cuda::std::swap(a, b);
  const cuda::std::array<unsigned, 3> three{a, b, a + b};
  const cuda::std::span<const unsigned> view(three);
  const auto both = cuda::std::make_tuple(a, 0.5F);
  const cuda::std::complex<float> z(a, 2);
  static_assert(cuda::std::is_same_v<cuda::std::remove_cvref_t<const int&>, int>);
  RECORD(view.subspan(1).back() + view.size_bytes() + cuda::std::get<0>(both));
  RECORD(cuda::std::bit_cast<unsigned>(cuda::std::numeric_limits<float>::max()) + cuda::std::bit_ceil(a));
  RECORD(cuda::std::popcount(b) << 16 | cuda::std::countl_zero(b) << 8 | cuda::std::countr_zero(a));
  RECORD(cuda::ceil_div(b, 7U) + cuda::round_up(a, 5U) + cuda::maximum<>()(a, b % 256));
  RECORD((z * z).real() + cuda::std::floor(cuda::std::sqrt(b + 0.5F)));
}

struct CountPhase {
  unsigned* phases;
  __device__ void operator()() const { ++*phases; }
};

#pragma nv_diag_suppress static_var_with_dynamic_init
__global__ void barriers(const unsigned* source) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::barrier<cuda::thread_scope_block, CountPhase> counting;
  __shared__ __mbarrier_t primitive;
  __shared__ alignas(8) char room[sizeof(cuda::latch<cuda::thread_scope_block>)];
  __shared__ alignas(16) unsigned staged[kThreads];
  __shared__ unsigned phases;
  auto* latch = reinterpret_cast<cuda::latch<cuda::thread_scope_block>*>(room);
  const unsigned t = threadIdx.x;
  if (t == 0) {
    phases = 0;
    init(&barrier, kThreads);
    init(&counting, kThreads, CountPhase{&phases});
    __mbarrier_init(&primitive, kThreads);
    new (latch) cuda::latch<cuda::thread_scope_block>(kThreads);
  }
  __syncthreads();

  unsigned sum = 0;
  for (int round = 0; round < kRounds; ++round) {
    cuda::memcpy_async(cg::this_thread_block(), staged, source + round * kThreads,
                       cuda::aligned_size_t<16>(sizeof staged), barrier);
    auto token = barrier.arrive();
    sum *= 3;
    barrier.wait(cuda::std::move(token));
    sum += staged[kThreads - 1 - t];
    barrier.arrive_and_wait();
  }
  RECORD(sum);

  __pipeline_memcpy_async(staged + t, source + t, 4, t % 2 * 2);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  const __mbarrier_token_t token = __mbarrier_arrive(&primitive);
  while (!__mbarrier_test_wait(&primitive, token)) {
  }
  RECORD(staged[t ^ 129]);
  latch->arrive_and_wait();

  // One wavefront leaves, and the rest go on without it.
  counting.arrive_and_wait();
  if (t < 64) return counting.arrive_and_drop();
  for (int round = 0; round < 3; ++round) counting.arrive_and_wait();
  RECORD(phases);
}

__global__ void pipelines(const unsigned* source) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> unifiedState;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 3> splitState;
  __shared__ unsigned staged[3][kThreads];
  const auto block = cg::this_thread_block();
  const unsigned t = threadIdx.x;

  cuda::pipeline<cuda::thread_scope_thread> own = cuda::make_pipeline();
  own.producer_acquire();
  cuda::memcpy_async(&staged[0][t], &source[t * 2], sizeof(unsigned), own);
  own.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(own);
  RECORD(staged[0][t]);
  own.consumer_release();

  auto unified = cuda::make_pipeline(block, &unifiedState);
  unsigned sum = 0;
  for (int round = 0, fetched = 0; round < kRounds; ++round) {
    for (; fetched < kRounds && fetched < round + 2; ++fetched) {
      unified.producer_acquire();
      cuda::memcpy_async(block, staged[fetched % 2], source + fetched * kThreads, sizeof staged[0], unified);
      unified.producer_commit();
    }
    unified.consumer_wait();
    sum = sum * 3 + staged[round % 2][t ^ 170];
    unified.consumer_release();
  }
  RECORD(sum);

  const bool produces = t < 64;
  auto split = cuda::make_pipeline(block, &splitState,
                                   produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int round = 0; round < kRounds; ++round) {
    if (produces) {
      split.producer_acquire();
      cuda::memcpy_async(&staged[round % 3][t * 4], source + round * 9 + t * 4, cuda::aligned_size_t<4>(16), split);
      split.producer_commit();
    } else {
      split.consumer_wait();
      sum = sum * 5 + staged[round % 3][t - 50];
      split.consumer_release();
    }
  }
  RECORD(sum);
}

int main() {
  static unsigned values[kRounds * kThreads];
  for (unsigned i = 0; i < kRounds * kThreads; ++i) values[i] = i * 2654435761U;
  static Totals start{};
  start.sum.store(11);
  ++start.sum;
  unsigned* source = nullptr;
  Totals* totals = nullptr;
  cudaMalloc(&source, sizeof values);
  cudaMalloc(&totals, sizeof start);
  cudaMemcpy(source, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemcpy(totals, &start, sizeof start, cudaMemcpyHostToDevice);
  update<<<kBlocks, kThreads>>>(totals);
  inspect<<<kBlocks, kThreads>>>(totals);
  utilities<<<kBlocks, kThreads>>>();
  barriers<<<kBlocks, kThreads>>>(source);
  pipelines<<<kBlocks, kThreads>>>(source);
  return printRecords();
}
