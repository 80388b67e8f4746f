// Threads append to one list, with an atomic counter.
#include "check.h"

__global__ void listStars(int count, const float* sky, int* found, int* stars) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p < count && sky[p] > 0.9f) {
    const int slot = atomicAdd(found, 1);  // The value before the addition.
    stars[slot] = p;
  }
}

int main() {
  const int count = 1000;
  float* sky;
  int *found, *stars;
  check(hipMallocManaged(&sky, count * sizeof(float)));
  check(hipMallocManaged(&found, sizeof(int)));
  check(hipMallocManaged(&stars, count * sizeof(int)));
  for (int p = 0; p < count; ++p) sky[p] = p % 10 == 3 ? 1.0f : 0.1f;
  *found = 0;

  listStars<<<8, 128>>>(count, sky, found, stars);
  check(hipDeviceSynchronize());

  assert(*found == 100);
  for (int slot = 0; slot < *found; ++slot) {
    assert(sky[stars[slot]] == 1.0f);
    sky[stars[slot]] = 0;  // A star that is listed twice now fails.
  }
  check(hipFree(sky));
  check(hipFree(found));
  check(hipFree(stars));
}
