// The host and a kernel use the same pointer, to managed memory.
#include "check.h"

__global__ void applyGamma(float* levels) {
  levels[threadIdx.x] = sqrtf(levels[threadIdx.x]);
}

int main() {
  float* levels;
  check(hipMallocManaged(&levels, 256 * sizeof(float)));
  for (int v = 0; v < 256; ++v) levels[v] = v / 256.0f;  // On the host.

  applyGamma<<<1, 256>>>(levels);  // The pages move to the GPU.
  check(hipDeviceSynchronize());   // No copy waits for you now.

  printf("%g\n", levels[64]);  // The pages move back.
  assert(fabsf(levels[64] - 0.5f) < 1e-6f);
  check(hipFree(levels));
}
