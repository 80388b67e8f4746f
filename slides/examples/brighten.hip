// A whole program: it makes a picture brighter.
#include "check.h"

__global__ void brighten(int count, float gain, float* pixels) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p < count) pixels[p] = fminf(gain * pixels[p], 1.0f);
}

int main() {
  const int count = 30 * 20;
  float picture[count];
  for (int p = 0; p < count; ++p) picture[p] = p / 1024.0f;

  float* pixels;
  check(hipMalloc(&pixels, sizeof picture));
  check(hipMemcpy(pixels, picture, sizeof picture, hipMemcpyHostToDevice));
  brighten<<<(count + 127) / 128, 128>>>(count, 2.0f, pixels);
  check(hipGetLastError());
  check(hipMemcpy(picture, pixels, sizeof picture, hipMemcpyDeviceToHost));
  check(hipFree(pixels));

  for (int p = 0; p < count; ++p) assert(picture[p] == (p < 512 ? p / 512.0f : 1.0f));
  printf("pixel 128 is %g, and pixel 599 is %g\n", picture[128], picture[599]);
}
