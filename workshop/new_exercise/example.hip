// The distance of each point (x, y) from the origin.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kThreads = 256;

__global__ void distances(int n, const float* x, const float* y, float* radius) {
  // TODO: find this thread's point, and store its distance in radius.
}

template <typename T>
T* copyToDevice(const std::vector<T>& host) {
  T* device = nullptr;
  CHECK(hipMalloc(&device, host.size() * sizeof(T)));
  CHECK(hipMemcpy(device, host.data(), host.size() * sizeof(T), hipMemcpyHostToDevice));
  return device;
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 24, 1 << 16);  // On a GPU, and without one.
  const std::vector<float> x = run.input<float>("x", n);
  const std::vector<float> y = run.input<float>("y", n);
  std::vector<float> radius(n);

  float* deviceX = copyToDevice(x);
  float* deviceY = copyToDevice(y);
  float* deviceRadius = copyToDevice(radius);
  const double seconds = harness::fastest(2, [&] {
    distances<<<(n + kThreads - 1) / kThreads, kThreads>>>(n, deviceX, deviceY, deviceRadius);
    CHECK(hipGetLastError());
  });
  CHECK(hipMemcpy(radius.data(), deviceRadius, n * sizeof(float), hipMemcpyDeviceToHost));
  for (float* array : {deviceX, deviceY, deviceRadius}) CHECK(hipFree(array));

  run.output("radius", radius);
  run.reportBandwidth("distances", 3.0 * n * sizeof(float), seconds);
}
