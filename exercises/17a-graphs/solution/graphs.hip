// Jacobi sweeps on a grid so small that launching a kernel takes longer than running it.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <utility>
#include <vector>

#include "harness.h"

constexpr int kBlockSize = 128;

// The arrays are on the device.
struct Solver {
  int nx, ny;
  double *u, *next;
  double* squares;  // The sum of the squared changes in the current sweep.
  double* residuals;
};

// Each inner cell becomes the average of its neighbours.
__global__ void sweep(int nx, int ny, const double* u, double* next, double* squares) {
  __shared__ double sums[kBlockSize];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = i % nx, y = i / nx;
  double change = 0;
  if (x > 0 && x < nx - 1 && y > 0 && y < ny - 1) {
    const double average = 0.25 * (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]);
    change = average - u[i];
    next[i] = average;
  }
  sums[threadIdx.x] = change * change;
  for (unsigned half = kBlockSize / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(squares, sums[0]);
}

// The sweep's number is kept on the device, because a graph's arguments never change.
__global__ void keepResidual(double* squares, double* residuals, int* number) {
  residuals[(*number)++] = sqrt(*squares);
  *squares = 0;
}

void queueSweep(Solver& s, int* number, hipStream_t stream) {
  const int blocks = (s.nx * s.ny + kBlockSize - 1) / kBlockSize;
  sweep<<<blocks, kBlockSize, 0, stream>>>(s.nx, s.ny, s.u, s.next, s.squares);
  CHECK(hipGetLastError());
  keepResidual<<<1, 1, 0, stream>>>(s.squares, s.residuals, number);
  CHECK(hipGetLastError());
  std::swap(s.u, s.next);
}

void solve(Solver& s, int sweeps, hipStream_t stream) {
  constexpr int kBatch = 4;  // It is even, so that u and next end a replay as they began it.
  int* number = nullptr;
  CHECK(hipMalloc(&number, sizeof(int)));
  CHECK(hipMemsetAsync(number, 0, sizeof(int), stream));

  hipGraph_t graph;
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (int i = 0; i < kBatch; ++i) queueSweep(s, number, stream);  // Nothing runs yet.
  CHECK(hipStreamEndCapture(stream, &graph));
  hipGraphExec_t batch;
  CHECK(hipGraphInstantiateWithFlags(&batch, graph, 0));

  for (int i = 0; i < sweeps / kBatch; ++i) CHECK(hipGraphLaunch(batch, stream));
  for (int i = 0; i < sweeps % kBatch; ++i) queueSweep(s, number, stream);
  CHECK(hipStreamSynchronize(stream));
  CHECK(hipGraphExecDestroy(batch));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipFree(number));
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  Solver s = {run.option("-x", 64, 16), run.option("-y", 64, 16)};
  const int sweeps = run.option("-i", 10000, 100);
  std::vector<double> grid = run.input<double>("u", static_cast<size_t>(s.nx) * s.ny);
  std::vector<double> residuals(sweeps);
  const size_t bytes = grid.size() * sizeof(double);
  for (double** array : {&s.u, &s.next}) {  // Both need the fixed outer ring.
    CHECK(hipMalloc(array, bytes));
    CHECK(hipMemcpy(*array, grid.data(), bytes, hipMemcpyHostToDevice));
  }
  CHECK(hipMalloc(&s.squares, sizeof(double)));
  CHECK(hipMemset(s.squares, 0, sizeof(double)));
  CHECK(hipMalloc(&s.residuals, sweeps * sizeof(double)));
  hipStream_t stream;
  CHECK(hipStreamCreate(&stream));

  const double seconds = harness::fastest(1, [&] { solve(s, sweeps, stream); });

  CHECK(hipMemcpy(grid.data(), s.u, bytes, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(residuals.data(), s.residuals, sweeps * sizeof(double), hipMemcpyDeviceToHost));
  CHECK(hipStreamDestroy(stream));
  for (double* array : {s.u, s.next, s.squares, s.residuals}) CHECK(hipFree(array));
  run.output("u", grid);
  run.output("residual", residuals);
  std::printf("residual %.6e after %d sweeps of %.2f us each\n", residuals.back(), sweeps,
              1e6 * seconds / sweeps);
}
