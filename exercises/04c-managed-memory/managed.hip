// Takes steps of y = y + a * x. Each step has two stages, which pass on their work in `change`.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;

__global__ void scale(int n, float a, const float* x, float* change) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) change[i] = a * x[i];
}

// This stage still runs on the host.
void apply(int n, const float* change, float* y) {
  for (int i = 0; i < n; ++i) y[i] += change[i];
}

// TODO: give out memory that both the host and the device may use.
float* allocate(size_t bytes) { return static_cast<float*>(std::malloc(bytes)); }

void release(float* array) { std::free(array); }

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 24, 1 << 16);
  const int steps = run.option("-i", 10, 4);
  const float a = run.input<float>("a", 1)[0];
  const std::vector<float> givenX = run.input<float>("x", n);
  const std::vector<float> givenY = run.input<float>("y", n);
  std::vector<float> result(n);

  const size_t bytes = n * sizeof(float);
  float* x = allocate(bytes);
  float* y = allocate(bytes);
  float* change = allocate(bytes);
  for (int i = 0; i < n; ++i) {
    x[i] = givenX[i];
    y[i] = givenY[i];
  }

  const double start = harness::now();
  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double fastestStep = harness::fastest(steps, [&] {
    scale<<<blocks, kBlockSize>>>(n, a, x, change);
    CHECK(hipGetLastError());
    apply(n, change, y);
  });
  for (int i = 0; i < n; ++i) result[i] = y[i];
  const double total = harness::now() - start;

  release(x);
  release(y);
  release(change);
  run.output("y", result);
  run.reportBandwidth("fastest step", 3.0 * bytes, fastestStep);
  std::printf("%d steps and all page moves: %.3f ms\n", steps, 1e3 * total);
}
