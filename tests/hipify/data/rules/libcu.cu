#include <cuda/barrier>
#include <cuda/std/limits>
int most = cuda::std::numeric_limits<int>::max();
__global__ void k(::cuda::atomic<int>* count, const float* from) {
  __shared__ cuda::barrier<cuda::thread_scope::thread_scope_block> barrier;  // expect: libcu
  __shared__ float to[4];
  cuda::memcpy_async(to, from, cuda::aligned_size_t<16>(16), barrier);  // expect: libcu
  __pipeline_commit();
  barrier.try_wait_for(barrier.arrive(), limit);  // expect: libcu
  cuda::std::mdspan view(from, 4);                // expect: libcu
  cuda::annotated_ptr<float> hint;                // expect: libcu
}
void others(bool cuda) { at::cuda::barrier(cuda); }
// gives: int most = std::numeric_limits<int>::max();
// gives: k(::hipify_cuda::atomic<int>* count
// gives: hipify_cuda::memcpy_async(to, from, hipify_cuda::aligned_size_t<16>(16), barrier);
// gives: inline void __pipeline_commit()
// gives: cuda::std::mdspan
// gives: at::cuda::barrier(cuda);
