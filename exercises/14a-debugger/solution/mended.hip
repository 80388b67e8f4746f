// The hailstone sequence halves an even number, and turns an odd number v into 3 v + 1. Each thread
// counts the steps from one start down to 1, and the host compares that with the published count.
#include <hip/hip_runtime.h>

#include <fstream>
#include <vector>

#include "harness_device.h"

constexpr int kBlockSize = 64;

struct Case {
  unsigned start;
  int published;
  int counted;
};

// A start fits in 32 bits, but the values on its way down need not.
__device__ unsigned long long successor(unsigned long long value) {
  if (value % 2 == 0) return value / 2;
  return 3 * value + 1;
}

__device__ int stepsToOne(unsigned start) {
  int steps = 0;
  unsigned long long value = start;
  while (value > 1) {
    value = successor(value);
    ++steps;
  }
  return steps;
}

__global__ void countSteps(int n, Case* cases) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int steps = stepsToOne(cases[i].start);
  cases[i].counted = steps;
}

int main() {
  std::ifstream file("starts.txt");
  std::vector<Case> cases;
  for (Case next = {}; file >> next.start >> next.published;) cases.push_back(next);
  if (cases.empty()) {
    fprintf(stderr, "starts.txt is missing, or holds no starts\n");
    return 2;
  }

  const int n = cases.size();
  const size_t bytes = n * sizeof(Case);
  Case* deviceCases = nullptr;
  CHECK(hipMalloc(&deviceCases, bytes));
  CHECK(hipMemcpy(deviceCases, cases.data(), bytes, hipMemcpyHostToDevice));
  countSteps<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(n, deviceCases);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(cases.data(), deviceCases, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceCases));

  int wrong = 0;
  for (const Case& each : cases) wrong += each.counted != each.published;
  printf("Wrong counts: %d of %d\n", wrong, n);
  return wrong == 0 ? 0 : 1;
}
