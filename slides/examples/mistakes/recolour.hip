// Looks each pixel up in a palette. A signed char makes levels above 127 negative.
#include "../check.h"

__global__ void recolour(const signed char* levels, const float* palette,
                         float* out) {
  const int p = threadIdx.x;
  const signed char level = levels[p];
  out[p] = palette[level];
}

int main() {
  signed char* levels;
  float *palette, *out;
  check(hipMallocManaged(&levels, 64));
  check(hipMallocManaged(&palette, 256 * sizeof(float)));
  check(hipMallocManaged(&out, 64 * sizeof(float)));
  for (int p = 0; p < 64; ++p)
    levels[p] = static_cast<signed char>(p == 41 ? 254 : p);
  for (int level = 0; level < 256; ++level) palette[level] = level / 255.0f;
  recolour<<<1, 64>>>(levels, palette, out);
  check(hipDeviceSynchronize());
}
