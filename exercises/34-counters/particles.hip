// Moves particles along a line: position += timeStep * velocity.
// TODO: find out from the counters what this kernel wastes, and mend it. There are two faults.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 32;

struct Particle {
  float position, velocity;
  float mass, charge, history[12];
};

__global__ void drift(int n, float timeStep, Particle* particles) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) particles[i].position += timeStep * particles[i].velocity;
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 24, 1 << 14);
  const int steps = run.option("-i", 3, 1);
  const float timeStep = run.input<float>("a", 1)[0];
  const std::vector<float> velocities = run.input<float>("x", n);
  std::vector<float> positions = run.input<float>("y", n);

  std::vector<Particle> particles(n);
  for (int i = 0; i < n; ++i) particles[i] = {positions[i], velocities[i]};
  const size_t bytes = n * sizeof(Particle);
  Particle* deviceParticles = nullptr;
  CHECK(hipMalloc(&deviceParticles, bytes));
  CHECK(hipMemcpy(deviceParticles, particles.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(steps, [&] {
    drift<<<blocks, kBlockSize>>>(n, timeStep, deviceParticles);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(particles.data(), deviceParticles, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceParticles));
  for (int i = 0; i < n; ++i) positions[i] = particles[i].position;
  run.output("y", positions);
  run.reportBandwidth("drift", 3.0 * n * sizeof(float), seconds);
}
