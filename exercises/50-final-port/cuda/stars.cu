// How much light is there above the sky's?
#include "survey.cuh"

constexpr int kBlocks = 108;

// The sum over the lanes of a warp.
__device__ unsigned warpSum(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(0xffffffff, value);
#else
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(0xffffffff, value, step);
  return value;
#endif
}

// A block takes one row at a time.
__global__ void addUpStars(Image image, int threshold, Stars* stars) {
  for (int y = blockIdx.x; y < image.height; y += kBlocks) {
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
  CHECK(cudaMalloc(&deviceStars, sizeof(Stars)));
  CHECK(cudaMemset(deviceStars, 0, sizeof(Stars)));
  int multiprocessors = 0;
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  addUpStars<<<multiprocessors, 64>>>(image, threshold, deviceStars);
  CHECK(cudaGetLastError());
  Stars stars;
  CHECK(cudaMemcpy(&stars, deviceStars, sizeof stars, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceStars));
  return stars;
}
