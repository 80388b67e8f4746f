// A block mirrors one row of a picture, through shared memory.
#include "check.h"

constexpr int kWidth = 256;

__global__ void mirror(float* pixels) {
  __shared__ float line[kWidth];  // One array for each block.
  float* row = pixels + blockIdx.x * kWidth;
  line[threadIdx.x] = row[threadIdx.x];
  __syncthreads();  // Wait until the whole block has written.
  row[threadIdx.x] = line[kWidth - 1 - threadIdx.x];
}

int main() {
  float* pixels;
  check(hipMallocManaged(&pixels, kWidth * sizeof(float)));
  for (int p = 0; p < kWidth; ++p) pixels[p] = p;
  mirror<<<1, kWidth>>>(pixels);
  check(hipDeviceSynchronize());
  for (int p = 0; p < kWidth; ++p) assert(pixels[p] == kWidth - 1 - p);
  check(hipFree(pixels));
}
