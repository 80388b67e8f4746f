// Two kernels that do the same work, and differ only in which thread takes which
// pixel.
#include "check.h"

constexpr int kSide = 256;

__global__ void threadPerRow(float* pixels) {
  for (int x = 0; x < kSide; ++x) pixels[threadIdx.x * kSide + x] *= 0.5f;
}

__global__ void threadPerColumn(float* pixels) {
  for (int y = 0; y < kSide; ++y) pixels[y * kSide + threadIdx.x] *= 0.5f;
}

int main() {
  float* pixels;
  check(hipMallocManaged(&pixels, kSide * kSide * sizeof(float)));
  for (int p = 0; p < kSide * kSide; ++p) pixels[p] = 4 * p;
  threadPerRow<<<1, kSide>>>(pixels);
  threadPerColumn<<<1, kSide>>>(pixels);
  check(hipDeviceSynchronize());
  for (int p = 0; p < kSide * kSide; ++p) assert(pixels[p] == p);
  check(hipFree(pixels));
}
