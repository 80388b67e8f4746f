// Gravity between all pairs of n bodies. Step 1 of 4: one struct and one thread for each body.
// TODO: the kernel is not what makes this slow. Profile it, and remove what does.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr float kTimeStep = 0.01f;
constexpr float kSofteningSquared = 0.01f;  // Keeps the pull of close bodies finite.

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

__global__ void accelerate(int n, Body* bodies) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; ++j) {
    const float dx = bodies[j].x - bodies[i].x;
    const float dy = bodies[j].y - bodies[i].y;
    const float dz = bodies[j].z - bodies[i].z;
    const float inverse = rsqrtf(kSofteningSquared + dx * dx + dy * dy + dz * dz);
    const float strength = bodies[j].mass * inverse * inverse * inverse;
    ax += strength * dx;
    ay += strength * dy;
    az += strength * dz;
  }
  bodies[i].vx += kTimeStep * ax;
  bodies[i].vy += kTimeStep * ay;
  bodies[i].vz += kTimeStep * az;
}

void advance(Body& body) {
  body.x += kTimeStep * body.vx;
  body.y += kTimeStep * body.vy;
  body.z += kTimeStep * body.vz;
}

// Gives the seconds of the fastest step.
double simulate(std::vector<Body>& bodies, int steps) {
  const int n = bodies.size();
  const size_t bytes = n * sizeof(Body);
  Body* deviceBodies = nullptr;
  CHECK(hipMalloc(&deviceBodies, bytes));
  CHECK(hipMemcpy(deviceBodies, bodies.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(steps, [&] {
    accelerate<<<blocks, kBlockSize>>>(n, deviceBodies);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(bodies.data(), deviceBodies, bytes, hipMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i) {
      advance(bodies[i]);
      CHECK(hipMemcpy(deviceBodies + i, &bodies[i], sizeof(Body), hipMemcpyHostToDevice));
    }
  });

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
