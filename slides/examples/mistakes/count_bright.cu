// Counts bright pixels with a vote. It is right only where a warp has 32 lanes.
#include <cuda_runtime.h>

#include <cstdio>

__global__ void countBright(const float* pixels, int* total) {
  const unsigned votes = __ballot_sync(0xffffffff, pixels[threadIdx.x] > 0.5f);
  if (threadIdx.x % 32 == 0) atomicAdd(total, __popc(votes));
}

int main() {
  float* pixels;
  int* total;
  cudaMallocManaged(&pixels, 256 * sizeof(float));
  cudaMallocManaged(&total, sizeof(int));
  for (int p = 0; p < 256; ++p) pixels[p] = p < 90 ? 1.0f : 0.0f;
  *total = 0;
  countBright<<<1, 256>>>(pixels, total);
  cudaDeviceSynchronize();
  printf("%d bright pixels\n", *total);
  cudaFree(pixels);
  cudaFree(total);
}
