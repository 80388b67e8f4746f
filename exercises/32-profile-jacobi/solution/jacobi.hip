// Laplace's equation on a 2-D grid whose outer ring is fixed. Each sweep replaces every inner cell
// by the average of its neighbours; the residual is the 2-norm of the change.
#include <hip/hip_runtime.h>

#include <cmath>
#include <utility>
#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kCells = 8;

// Thread 0 gets the sum over its block.
__device__ double blockSum(double value) {
  __shared__ double values[kBlockSize];
  values[threadIdx.x] = value;
  for (unsigned half = kBlockSize / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) values[threadIdx.x] += values[threadIdx.x + half];
  }
  return values[threadIdx.x];
}

// A thread walks down kCells cells of a column, so neighbouring threads read neighbouring cells.
__global__ void sweep(int nx, int ny, const double* __restrict__ u, double* __restrict__ next,
                      double* partials) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int first = 1 + blockIdx.y * kCells;
  double squares = 0;
  if (x > 0 && x < nx - 1) {
    double before = u[(first - 1) * nx + x];
    double centre = u[first * nx + x];
#pragma unroll
    for (int cell = 0; cell < kCells; ++cell) {
      if (first + cell >= ny - 1) break;
      const int i = (first + cell) * nx + x;
      const double after = u[i + nx];
      const double average = 0.25 * (u[i - 1] + u[i + 1] + before + after);
      next[i] = average;
      squares += (average - centre) * (average - centre);
      before = centre;
      centre = after;
    }
  }
  squares = blockSum(squares);
  if (threadIdx.x == 0) partials[blockIdx.y * gridDim.x + blockIdx.x] = squares;
}

// A second kernel, since atomics on one double would make every block wait its turn.
__global__ void addPartials(int count, const double* partials, double* total) {
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    sum += partials[i];
  }
  sum = blockSum(sum);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int nx = run.option("-x", 8192, 256);
  const int ny = run.option("-y", 8192, 128);
  const int sweeps = run.option("-i", 100, 5);
  if (nx < 3 || ny < 3) run.refuse("-x and -y", "must be at least 3");
  std::vector<double> grid = run.input<double>("u", static_cast<size_t>(nx) * ny);
  std::vector<double> residuals(sweeps);

  const dim3 blocks((nx + kBlockSize - 1) / kBlockSize, (ny - 2 + kCells - 1) / kCells);
  const int count = blocks.x * blocks.y;
  const size_t bytes = grid.size() * sizeof(double);
  double* u = nullptr;
  double* next = nullptr;
  double* partials = nullptr;
  double* squares = nullptr;
  CHECK(hipMalloc(&u, bytes));
  CHECK(hipMalloc(&next, bytes));
  CHECK(hipMalloc(&partials, count * sizeof(double)));
  CHECK(hipMalloc(&squares, sweeps * sizeof(double)));
  CHECK(hipMemcpy(u, grid.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(next, u, bytes, hipMemcpyDeviceToDevice));  // Both need the outer ring.
  CHECK(hipMemset(squares, 0, sweeps * sizeof(double)));

  // The residuals stay on the device, so that the host never waits between sweeps.
  const double seconds = harness::fastest(1, [&] {
    for (int i = 0; i < sweeps; ++i) {
      sweep<<<blocks, kBlockSize>>>(nx, ny, u, next, partials);
      CHECK(hipGetLastError());
      addPartials<<<blocks.x, kBlockSize>>>(count, partials, squares + i);
      CHECK(hipGetLastError());
      std::swap(u, next);
    }
  });

  CHECK(hipMemcpy(grid.data(), u, bytes, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(residuals.data(), squares, sweeps * sizeof(double), hipMemcpyDeviceToHost));
  for (double* array : {u, next, partials, squares}) CHECK(hipFree(array));
  for (double& residual : residuals) residual = std::sqrt(residual);
  run.output("u", grid);
  run.output("residual", residuals);
  run.reportBandwidth("jacobi", 2.0 * (nx - 2) * (ny - 2) * sizeof(double), seconds / sweeps);
  std::printf("residual %.6e after %d sweeps\n", residuals.back(), sweeps);
}
