// Its default translation compiles with ROCm 5.7, 6.4 and 7.2.
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <cufft.h>
#include <curand.h>

__global__ void sum(float* values, int* counts, __half* halves) {
  float value = values[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  const unsigned votes = __ballot_sync(__activemask(), value > 0);
  __syncwarp();
  counts[0] = __popc(votes) + (__ffs(votes) - 1) + __any_sync(votes, 1) + __reduce_add_sync(~0U, 1);
  counts[1] = __match_any_sync(~0U, counts[2]) + __dp4a(1, 2, 3) + __vadd4(1, 2) + umin(1U, 2U);
  values[0] = __fadd_rd(value, 1) + __fmul_rn(value, 2) + __saturatef(value) + __ldcg(values);
  halves[0] = __hadd(__shfl_xor_sync(~0U, halves[1], 1), __float2half_rz(value));
  atomicAdd(halves, __int2half_rn(__half2int_rn(halves[2])));
  cooperative_groups::this_thread_block().sync();
}

void run(float* values, cudaStream_t stream, cudaEvent_t event, cublasHandle_t blas) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaFuncSetAttribute(sum, cudaFuncAttributePreferredSharedMemoryCarveout,
                       cudaSharedmemCarveoutMaxShared);
  cudaMallocHost(&values, 4);
  cudaHostAlloc(&values, 4, 0);
  size_t pitch = 0;
  cudaMallocPitch(&values, &pitch, 4, 1);
  CUmemAllocationProp allocation{};
  allocation.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  cudaStreamWaitEvent(stream, event);
  sum<<<properties.multiProcessorCount, properties.warpSize, 0, stream>>>(values, nullptr, nullptr);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, 1, 1, 1, values, values, 1, values, 1, values, values, 1);
  cufftHandle plan;
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
}

#include <mma.h>
__global__ void tensors(const half* a, float* c, unsigned* word) {
  nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major> left;
  nvcuda::wmma::fragment<nvcuda::wmma::matrix_b, 16, 16, 16, half, nvcuda::wmma::col_major> right;
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;
  nvcuda::wmma::load_matrix_sync(left, a, 16);
  nvcuda::wmma::load_matrix_sync(right, a, 16);
  nvcuda::wmma::fill_fragment(sum, 0);
  nvcuda::wmma::mma_sync(sum, left, right, sum);
  nvcuda::wmma::store_matrix_sync(c, sum, 16, nvcuda::wmma::mem_row_major);
  asm("add.cc.u32 %0, %0, 1; fma.rn.bf16x2 %0, %0, %0, %0; red.global.add.f32 [%1], 1.0;"
      : "+r"(*word) : "l"(c));
}
