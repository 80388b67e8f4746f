// Counts bright pixels with a vote, on a wavefront of any width.
#include "check.h"

__global__ void countBright(const float* pixels, int* total) {
  const unsigned long long votes = __ballot(pixels[threadIdx.x] > 0.5f);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, __popcll(votes));
}

int main() {
  float* pixels;
  int* total;
  check(hipMallocManaged(&pixels, 256 * sizeof(float)));
  check(hipMallocManaged(&total, sizeof(int)));
  for (int p = 0; p < 256; ++p) pixels[p] = p < 90 ? 1.0f : 0.0f;
  *total = 0;
  countBright<<<1, 256>>>(pixels, total);
  check(hipDeviceSynchronize());
  assert(*total == 90);
  check(hipFree(pixels));
  check(hipFree(total));
}
