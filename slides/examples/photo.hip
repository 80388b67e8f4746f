// photo [SIDE]: develops three pictures. The slides show its trace and its roofline.
#include "check.h"

__global__ void expose(float* pixels) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  pixels[p] = 0.5f * pixels[p] + 0.25f;
}

// The same arithmetic, but neighbouring threads work a whole row apart.
__global__ void exposeSideways(int side, float* pixels) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  const int turned = p % side * side + p / side;
  pixels[turned] = 0.5f * pixels[turned] + 0.25f;
}

// Much arithmetic for each byte.
__global__ void tone(float* pixels) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  float level = pixels[p];
#pragma unroll
  for (int round = 0; round < 256; ++round) level = 0.5f * level + 0.25f;
  pixels[p] = level;
}

int main(int argc, char** argv) {
  const int side = argc > 1 ? strtol(argv[1], nullptr, 10) : 32;
  assert(side > 0 && side % 16 == 0);
  const size_t count = static_cast<size_t>(side) * side;
  const size_t size = count * sizeof(float);
  float *picture, *pixels;
  check(hipHostMalloc(&picture, size));
  check(hipMalloc(&pixels, size));
  for (size_t p = 0; p < count; ++p) picture[p] = 1;

  for (int take = 0; take < 3; ++take) {
    check(hipMemcpy(pixels, picture, size, hipMemcpyHostToDevice));
    expose<<<count / 256, 256>>>(pixels);
    exposeSideways<<<count / 256, 256>>>(side, pixels);
    tone<<<count / 256, 256>>>(pixels);
    check(hipMemcpy(picture, pixels, size, hipMemcpyDeviceToHost));
  }
  assert(picture[0] == 0.5f && picture[count - 1] == 0.5f);
  check(hipHostFree(picture));
  check(hipFree(pixels));
}
