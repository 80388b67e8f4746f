// Gives each pixel the nearest of some shades, which a block loads only once.
#include "check.h"

constexpr int kShades = 128;  // Also the threads in a block.

__global__ void posterise(int count, const float* shades, float* pixels) {
  __shared__ float nearby[kShades];
  nearby[threadIdx.x] = shades[threadIdx.x];  // One load for each thread,
  __syncthreads();

  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p >= count) return;  // Only after the barrier.
  const float mine = pixels[p];
  float best = nearby[0];
  for (const float shade : nearby) {  // and 128 uses.
    if (fabsf(shade - mine) < fabsf(best - mine)) best = shade;
  }
  pixels[p] = best;
}

int main() {
  const int count = 500;
  float *shades, *pixels;
  check(hipMallocManaged(&shades, kShades * sizeof(float)));
  check(hipMallocManaged(&pixels, count * sizeof(float)));
  for (int s = 0; s < kShades; ++s) shades[s] = 5 * s;
  for (int p = 0; p < count; ++p) pixels[p] = p;
  posterise<<<4, kShades>>>(count, shades, pixels);
  check(hipDeviceSynchronize());
  for (int p = 0; p < count; ++p)
    assert(static_cast<int>(pixels[p]) == (p + 2) / 5 * 5);
  check(hipFree(shades));
  check(hipFree(pixels));
}
