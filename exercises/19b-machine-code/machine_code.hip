// Gravity between all pairs of n bodies, in single precision.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr float kTimeStep = 0.01f;

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

// A position's w is the body's mass. The 0.01 keeps the pull of close bodies finite.
// TODO: this loop has three costs that only its machine code shows.
__global__ void accelerate(int n, const float4* positions, float4* velocities) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int j = 0; j < n; ++j) {
    const float dx = positions[j].x - positions[i].x;
    const float dy = positions[j].y - positions[i].y;
    const float dz = positions[j].z - positions[i].z;
    const float squared = 0.01 + dx * dx + dy * dy + dz * dz;
    const float strength = positions[j].w / (squared * sqrtf(squared));
    velocities[i].x += kTimeStep * strength * dx;
    velocities[i].y += kTimeStep * strength * dy;
    velocities[i].z += kTimeStep * strength * dz;
  }
}

__global__ void advance(int n, float4* positions, const float4* velocities) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  positions[i].x += kTimeStep * velocities[i].x;
  positions[i].y += kTimeStep * velocities[i].y;
  positions[i].z += kTimeStep * velocities[i].z;
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 16, 256);
  const int steps = run.option("-i", 5, 1);
  std::vector<Body> bodies = run.input<Body, float>("bodies", n);
  std::vector<float4> state(2 * bodies.size());  // The positions, and then the velocities.
  for (int i = 0; i < n; ++i) {
    state[i] = make_float4(bodies[i].x, bodies[i].y, bodies[i].z, bodies[i].mass);
    state[n + i] = make_float4(bodies[i].vx, bodies[i].vy, bodies[i].vz, 0);
  }
  const size_t bytes = state.size() * sizeof(float4);
  float4* positions = nullptr;
  CHECK(hipMalloc(&positions, bytes));
  CHECK(hipMemcpy(positions, state.data(), bytes, hipMemcpyHostToDevice));
  float4* velocities = positions + n;

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(steps, [&] {
    accelerate<<<blocks, kBlockSize>>>(n, positions, velocities);
    CHECK(hipGetLastError());
    advance<<<blocks, kBlockSize>>>(n, positions, velocities);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(state.data(), positions, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(positions));
  for (int i = 0; i < n; ++i) {
    const float4 position = state[i], velocity = state[n + i];
    bodies[i] = {position.x, position.y, position.z, position.w,
                 velocity.x, velocity.y, velocity.z};
  }
  run.output("bodies", bodies);
  run.reportFlops<float>("nbody", 20.0 * n * n, seconds);
}
