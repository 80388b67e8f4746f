// How much light is there above the sky's?
#include "survey.cuh"

// Each lane gets the sum over its group of 32.
__device__ unsigned warpSum(unsigned value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor(value, step, 32);
  return value;
}

// A block takes one row at a time.
__global__ void addUpStars(Image image, int threshold, Stars* stars) {
  for (int y = blockIdx.x; y < image.height; y += gridDim.x) {
    unsigned pixels = 0, flux = 0;
    for (int x = threadIdx.x; x < image.width; x += blockDim.x) {
      const int excess = image.at(x, y) - threshold;
      if (excess <= 0) continue;
      ++pixels;
      flux += excess;
    }
    pixels = warpSum(pixels);
    flux = warpSum(flux);
    const int lane = threadIdx.x % 32;
    if (lane == 0) atomicAdd(&stars->pixels, pixels);
    if (lane == 1) atomicAdd(&stars->flux, flux);
  }
}

Stars findStars(Image image, int threshold) {
  Stars* deviceStars = nullptr;
  CHECK(hipMalloc(&deviceStars, sizeof(Stars)));
  CHECK(hipMemset(deviceStars, 0, sizeof(Stars)));
  int multiprocessors = 0;
  CHECK(hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, 0));
  addUpStars<<<multiprocessors, 64>>>(image, threshold, deviceStars);
  CHECK(hipGetLastError());
  Stars stars;
  CHECK(hipMemcpy(&stars, deviceStars, sizeof stars, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceStars));
  return stars;
}
