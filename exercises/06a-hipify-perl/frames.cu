// frames SEED: makes up two frames of a video, and prints how much each band of rows has changed.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 128
#define HEIGHT 64
#define BANDS 4

#define GPU(call) check(cuda##call, __LINE__)

void check(cudaError_t status, int line) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s:%d: %s\n", __FILE__, line, cudaGetErrorString(status));
  exit(1);
}

__host__ __device__ void addTo(unsigned* total, unsigned value) {
#ifdef __CUDA_ARCH__
  atomicAdd(total, value);
#else
  *total += value;
#endif
}

// A pixel is four bytes: red, green, blue and alpha.
__device__ unsigned change(unsigned before, unsigned after) { return __vsadu4(before, after); }

__global__ void compare(const unsigned* before, const unsigned* after, unsigned* bands) {
  int i = blockIdx.x * WIDTH + threadIdx.x;
  addTo(&bands[blockIdx.x * BANDS / HEIGHT], change(before[i], after[i]));
}

int main(int argc, char** argv) {
  static unsigned frames[2 * WIDTH * HEIGHT];
  unsigned state = argc > 1 ? strtoul(argv[1], nullptr, 10) : 1;
  for (unsigned& pixel : frames) pixel = state = state * 1664525 + 1013904223;

  unsigned bands[BANDS];
  unsigned* deviceFrames;
  unsigned* deviceBands;
  GPU(Malloc(&deviceFrames, sizeof frames));
  GPU(Malloc(&deviceBands, sizeof bands));
  GPU(Memcpy(deviceFrames, frames, sizeof frames, cudaMemcpyHostToDevice));
  GPU(Memset(deviceBands, 0, sizeof bands));
  compare<<<HEIGHT, WIDTH>>>(deviceFrames, deviceFrames + WIDTH * HEIGHT, deviceBands);
  GPU(GetLastError());
  GPU(Memcpy(bands, deviceBands, sizeof bands, cudaMemcpyDeviceToHost));
  GPU(Free(deviceFrames));
  GPU(Free(deviceBands));

  unsigned total = 0;
  for (int band = 0; band < BANDS; ++band) {
    printf("band %d: %u\n", band, bands[band]);
    addTo(&total, bands[band]);
  }
  printf("total: %u\n", total);
  return 0;
}
