// Lanes use shared memory with a stride, which decides how many meet in one bank.
#include "check.h"

template <int kStride>
__device__ void passThrough(float* pixels) {
  __shared__ float slots[64 * kStride];
  slots[threadIdx.x * kStride] = pixels[threadIdx.x];
  __syncthreads();
  pixels[threadIdx.x] = slots[(63 - threadIdx.x) * kStride];
}

__global__ void stride1(float* pixels) { passThrough<1>(pixels); }
__global__ void stride2(float* pixels) { passThrough<2>(pixels); }
__global__ void stride3(float* pixels) { passThrough<3>(pixels); }
__global__ void stride8(float* pixels) { passThrough<8>(pixels); }

int main() {
  float* pixels;
  check(hipMallocManaged(&pixels, 64 * sizeof(float)));
  for (int p = 0; p < 64; ++p) pixels[p] = p;
  stride1<<<1, 64>>>(pixels);
  stride2<<<1, 64>>>(pixels);
  stride3<<<1, 64>>>(pixels);
  stride8<<<1, 64>>>(pixels);
  stride1<<<1, 64>>>(pixels);
  check(hipDeviceSynchronize());
  for (int p = 0; p < 64; ++p) assert(pixels[p] == 63 - p);
  check(hipFree(pixels));
}
