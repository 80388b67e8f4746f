#include <hip/hip_runtime.h>
#include "kernels.cuh"

constexpr int kBlockSize = 256;

__global__ void saxpy(int n, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

hipError_t launchSaxpy(int n, float a, const float* x, float* y, hipStream_t stream) {
  saxpy<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize, 0, stream>>>(n, a, x, y);
  return hipGetLastError();
}
