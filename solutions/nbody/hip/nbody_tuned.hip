// Gravity between all pairs. Step 4 of 4: several bodies a thread, and an unrolled loop. Each read
// of the tile serves them all, so nearly every instruction left is arithmetic.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <vector>

#include "float_pair.h"
#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kPairs = 2;
constexpr int kBodiesPerThread = 2 * kPairs;
constexpr int kEnoughBlocks = 8192;
constexpr float kTimeStep = 0.01f;
constexpr float kSofteningSquared = 0.01f;  // Keeps the pull of close bodies finite.

struct Body {
  float x, y, z, mass, vx, vy, vz;
};

// A vector for each of two bodies, so that gfx90a can use its packed instructions.
struct VectorPair {
  FloatPair x, y, z;
};

// Of the orders of these operations that were timed on an H100, this one was the fastest.
__device__ void addPull(const VectorPair& self, const float4& other, VectorPair& acceleration) {
  const FloatPair dx = both(other.x) - self.x;
  const FloatPair dy = both(other.y) - self.y;
  const FloatPair dz = both(other.z) - self.z;
  const FloatPair square = both(kSofteningSquared) + dz * dz + dy * dy + dx * dx;
  const FloatPair inverse = {rsqrtf(square.x), rsqrtf(square.y)};
  const FloatPair strength = both(other.w) * (inverse * inverse * inverse);
  acceleration.z += strength * dz;
  acceleration.y += strength * dy;
  acceleration.x += strength * dx;
}

// Past the last body come massless ones, which pull at nothing.
__device__ float4 positionOf(int i, int n, const float4* positions) {
  if (i >= n) return make_float4(0, 0, 0, 0);
  return positions[i];
}

__device__ void kick(float4& velocity, float ax, float ay, float az) {
  atomicAdd(&velocity.x, kTimeStep * ax);
  atomicAdd(&velocity.y, kTimeStep * ay);
  atomicAdd(&velocity.z, kTimeStep * az);
}

__global__ void __launch_bounds__(kBlockSize)
    accelerate(int n, const float4* positions, float4* velocities) {
  __shared__ float4 tile[kBlockSize];
  const int first = blockIdx.x * kBlockSize * kBodiesPerThread + threadIdx.x;
  VectorPair self[kPairs];
  VectorPair pull[kPairs] = {};
  for (int p = 0; p < kPairs; ++p) {
    const int i = first + 2 * p * kBlockSize;
    const float4 one = positionOf(i, n, positions);
    const float4 two = positionOf(i + kBlockSize, n, positions);
    self[p] = {{one.x, two.x}, {one.y, two.y}, {one.z, two.z}};
  }
  // The blocks along y share out the tiles, so that even a few bodies keep the whole GPU busy.
  for (int start = blockIdx.y * kBlockSize; start < n; start += gridDim.y * kBlockSize) {
    tile[threadIdx.x] = positionOf(start + threadIdx.x, n, positions);
    __syncthreads();
#pragma unroll 16
    for (const float4& other : tile) {
      for (int p = 0; p < kPairs; ++p) addPull(self[p], other, pull[p]);
    }
    __syncthreads();
  }
  for (int p = 0; p < kPairs; ++p) {
    const int i = first + 2 * p * kBlockSize;
    const int j = i + kBlockSize;
    if (i < n) kick(velocities[i], pull[p].x.x, pull[p].y.x, pull[p].z.x);
    if (j < n) kick(velocities[j], pull[p].x.y, pull[p].y.y, pull[p].z.y);
  }
}

__global__ void advance(int n, float4* positions, const float4* velocities) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  positions[i].x += kTimeStep * velocities[i].x;
  positions[i].y += kTimeStep * velocities[i].y;
  positions[i].z += kTimeStep * velocities[i].z;
}

// Gives the seconds of the fastest step.
double simulate(std::vector<Body>& bodies, int steps) {
  const int n = bodies.size();
  // All positions, with the mass in w, and then all velocities.
  std::vector<float4> arrays(2 * bodies.size());
  for (int i = 0; i < n; ++i) {
    arrays[i] = make_float4(bodies[i].x, bodies[i].y, bodies[i].z, bodies[i].mass);
    arrays[n + i] = make_float4(bodies[i].vx, bodies[i].vy, bodies[i].vz, 0);
  }
  const size_t bytes = arrays.size() * sizeof(float4);
  float4* positions = nullptr;
  CHECK(hipMalloc(&positions, bytes));
  CHECK(hipMemcpy(positions, arrays.data(), bytes, hipMemcpyHostToDevice));
  float4* velocities = positions + n;

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const int groups = (blocks + kBodiesPerThread - 1) / kBodiesPerThread;
  const int shares = std::min(blocks, (kEnoughBlocks + groups - 1) / groups);
  const double seconds = harness::fastest(steps, [&] {
    accelerate<<<dim3(groups, shares), kBlockSize>>>(n, positions, velocities);
    CHECK(hipGetLastError());
    advance<<<blocks, kBlockSize>>>(n, positions, velocities);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(arrays.data(), positions, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(positions));
  for (int i = 0; i < n; ++i) {
    const float4 p = arrays[i];
    const float4 v = arrays[n + i];
    bodies[i] = {p.x, p.y, p.z, p.w, v.x, v.y, v.z};
  }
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
