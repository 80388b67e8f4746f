// Each lane reads its left neighbour's register.
#include "check.h"

__global__ void findEdges(const float* pixels, float* edges) {
  const float mine = pixels[threadIdx.x];
  const float left = __shfl_up(mine, 1);  // The first lane gets its own value.
  edges[threadIdx.x] = mine - left;
}

int main() {
  float *pixels, *edges;
  check(hipMallocManaged(&pixels, 32 * sizeof(float)));
  check(hipMallocManaged(&edges, 32 * sizeof(float)));
  for (int p = 0; p < 32; ++p) pixels[p] = p < 20 ? 1.0f : 4.0f;
  findEdges<<<1, 32>>>(pixels, edges);
  check(hipDeviceSynchronize());
  for (int p = 0; p < 32; ++p) assert(edges[p] == (p == 20 ? 3.0f : 0.0f));
  check(hipFree(pixels));
  check(hipFree(edges));
}
