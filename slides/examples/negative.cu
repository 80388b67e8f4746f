// A CUDA program with two kernels: it inverts a picture, and makes it black and
// white.
#include <cuda_runtime.h>

#include <cassert>

__global__ void invert(int* pixels) {
  pixels[threadIdx.x] = 255 - pixels[threadIdx.x];
}

__global__ void threshold(int* pixels) {
  pixels[threadIdx.x] = pixels[threadIdx.x] >= 128 ? 255 : 0;
}

int main() {
  int picture[256];
  for (int p = 0; p < 256; ++p) picture[p] = p;

  int* pixels;
  cudaMalloc(&pixels, sizeof picture);
  cudaMemcpy(pixels, picture, sizeof picture, cudaMemcpyHostToDevice);
  invert<<<1, 256>>>(pixels);
  threshold<<<1, 256>>>(pixels);
  cudaMemcpy(picture, pixels, sizeof picture, cudaMemcpyDeviceToHost);
  cudaFree(pixels);

  assert(picture[0] == 255 && picture[255] == 0);
}
