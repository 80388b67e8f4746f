// Gravity between all pairs of n bodies, with one struct for each body.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr float kTimeStep = 0.01f;
constexpr float kSofteningSquared = 0.01f;  // Keeps the pull of close bodies finite.

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

__device__ void addPull(const float4& self, const float4& other, float3& acceleration) {
  const float dx = other.x - self.x;
  const float dy = other.y - self.y;
  const float dz = other.z - self.z;
  const float inverse = rsqrtf(kSofteningSquared + dx * dx + dy * dy + dz * dz);
  const float strength = other.w * inverse * inverse * inverse;
  acceleration.x += strength * dx;
  acceleration.y += strength * dy;
  acceleration.z += strength * dz;
}

__device__ float4 stepped(float4 value, float dx, float dy, float dz) {
  return make_float4(value.x + kTimeStep * dx, value.y + kTimeStep * dy, value.z + kTimeStep * dz,
                     value.w);
}

__device__ float4 positionOf(const Body& b) { return make_float4(b.x, b.y, b.z, b.mass); }

// TODO: take an array of positions and an array of velocities, here and in advance.
__global__ void accelerate(int n, Body* bodies) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float4 self = positionOf(bodies[i]);
  float3 pull = make_float3(0, 0, 0);
  for (int j = 0; j < n; ++j) addPull(self, positionOf(bodies[j]), pull);
  bodies[i].vx += kTimeStep * pull.x;
  bodies[i].vy += kTimeStep * pull.y;
  bodies[i].vz += kTimeStep * pull.z;
}

__global__ void advance(int n, Body* bodies) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  bodies[i].x += kTimeStep * bodies[i].vx;
  bodies[i].y += kTimeStep * bodies[i].vy;
  bodies[i].z += kTimeStep * bodies[i].vz;
}

// Gives the seconds of the fastest step.
double simulate(std::vector<Body>& bodies, int steps) {
  const int n = bodies.size();
  // TODO: split the bodies into those arrays before the copy, and join them again after it.
  const size_t bytes = n * sizeof(Body);
  Body* deviceBodies = nullptr;
  CHECK(hipMalloc(&deviceBodies, bytes));
  CHECK(hipMemcpy(deviceBodies, bodies.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(steps, [&] {
    accelerate<<<blocks, kBlockSize>>>(n, deviceBodies);
    CHECK(hipGetLastError());
    advance<<<blocks, kBlockSize>>>(n, deviceBodies);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(bodies.data(), deviceBodies, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceBodies));
  return seconds;
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int steps = run.option("-i", 5, 1);
  for (const int n : run.sweep("-n", 1 << 16, 1 << 10)) {
    std::vector<Body> bodies = run.input<Body, float>("bodies", n);
    const double seconds = simulate(bodies, steps);
    run.output("bodies", bodies);
    // By convention, an interaction counts as 20 operations.
    run.reportFlops<float>("nbody", 20.0 * n * n, seconds);
    std::printf("%d bodies, %.3f billion interactions/s\n", n, 1e-9 * n * n / seconds);
  }
}
