// Gravity between all pairs of n bodies. Each GPU holds all the bodies, and moves its own part.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

#include "harness.h"

constexpr int kBlockSize = 128;
constexpr float kTimeStep = 0.01f;
constexpr float kSofteningSquared = 0.01f;

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

// Reads all n bodies, and writes those from first to just before end into next.
__global__ void moveBodies(int n, int first, int end, const Body* bodies, Body* next) {
  const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= end) return;
  Body self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; ++j) {
    const float dx = bodies[j].x - self.x;
    const float dy = bodies[j].y - self.y;
    const float dz = bodies[j].z - self.z;
    const float inverse = rsqrtf(kSofteningSquared + dx * dx + dy * dy + dz * dz);
    const float strength = bodies[j].mass * inverse * inverse * inverse;
    ax += strength * dx;
    ay += strength * dy;
    az += strength * dz;
  }
  self.vx += kTimeStep * ax;
  self.vy += kTimeStep * ay;
  self.vz += kTimeStep * az;
  self.x += kTimeStep * self.vx;
  self.y += kTimeStep * self.vy;
  self.z += kTimeStep * self.vz;
  next[i] = self;
}

// What one GPU has, and which bodies it moves.
struct Part {
  int device, first, end;
  hipStream_t stream;
  Body *bodies, *next;
};

// TODO: make a part for each GPU, with its stream and its arrays on that GPU.
std::vector<Part> shareOut(const std::vector<Body>& bodies) {
  const int n = bodies.size();
  const size_t bytes = n * sizeof(Body);
  Part part = {0, 0, n};
  CHECK(hipStreamCreate(&part.stream));
  CHECK(hipMalloc(&part.bodies, bytes));
  CHECK(hipMalloc(&part.next, bytes));
  CHECK(hipMemcpy(part.bodies, bodies.data(), bytes, hipMemcpyHostToDevice));
  return {part};
}

// TODO: let all the GPUs move their parts at the same time, and tell each other the result.
void step(int n, std::vector<Part>& parts) {
  for (Part& part : parts) {
    const int count = part.end - part.first;
    const int blocks = (count + kBlockSize - 1) / kBlockSize;
    moveBodies<<<blocks, kBlockSize, 0, part.stream>>>(n, part.first, part.end, part.bodies,
                                                       part.next);
    CHECK(hipGetLastError());
    CHECK(hipStreamSynchronize(part.stream));
    std::swap(part.bodies, part.next);
  }
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 18, 512);
  const int steps = run.option("-i", 5, 2);
  std::vector<Body> bodies = run.input<Body, float>("bodies", n);
  std::vector<Part> parts = shareOut(bodies);

  const double seconds = harness::fastest(steps, [&] { step(n, parts); });

  CHECK(hipMemcpy(bodies.data(), parts[0].bodies, n * sizeof(Body), hipMemcpyDeviceToHost));
  for (const Part& part : parts) {
    std::printf("GPU %d moves bodies %d to %d\n", part.device, part.first, part.end - 1);
    CHECK(hipSetDevice(part.device));
    CHECK(hipStreamDestroy(part.stream));
    CHECK(hipFree(part.bodies));
    CHECK(hipFree(part.next));
  }
  run.output("bodies", bodies);
  std::printf("%.3f ms for a step\n", 1e3 * seconds);
}
