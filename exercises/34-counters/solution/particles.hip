// Moves particles along a line: position += timeStep * velocity.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;  // Whole wavefronts of 64.

// Each property has an array of its own, so a kernel fetches only those that it uses.
__global__ void drift(int n, float timeStep, const float* velocities, float* positions) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) positions[i] += timeStep * velocities[i];
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 24, 1 << 14);
  const int steps = run.option("-i", 3, 1);
  const float timeStep = run.input<float>("a", 1)[0];
  const std::vector<float> velocities = run.input<float>("x", n);
  std::vector<float> positions = run.input<float>("y", n);

  const size_t bytes = n * sizeof(float);
  float* deviceVelocities = nullptr;
  float* devicePositions = nullptr;
  CHECK(hipMalloc(&deviceVelocities, bytes));
  CHECK(hipMalloc(&devicePositions, bytes));
  CHECK(hipMemcpy(deviceVelocities, velocities.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(devicePositions, positions.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(steps, [&] {
    drift<<<blocks, kBlockSize>>>(n, timeStep, deviceVelocities, devicePositions);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(positions.data(), devicePositions, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceVelocities));
  CHECK(hipFree(devicePositions));
  run.output("y", positions);
  run.reportBandwidth("drift", 3.0 * n * sizeof(float), seconds);
}
