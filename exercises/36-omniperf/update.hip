// One update of a model, in four stages: c = a; b = s c; c = a + b; next = b + s c.
// TODO: this is far below its roof. Three things hold it down; find and mend them one by one.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kBlocks = 8;

// The elements of one thread: from `first` to just before `end`, in steps of `step`.
struct Share {
  int first, end, step;
};

__device__ Share ownShare(int n) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  const int length = (n + threads - 1) / threads;
  return {thread * length, min(n, (thread + 1) * length), 1};
}

__global__ void copy(int n, const double* a, double* c) {
  const Share own = ownShare(n);
  for (int i = own.first; i < own.end; i += own.step) c[i] = a[i];
}

__global__ void scale(int n, double s, const double* c, double* b) {
  const Share own = ownShare(n);
  for (int i = own.first; i < own.end; i += own.step) b[i] = s * c[i];
}

__global__ void add(int n, const double* a, const double* b, double* c) {
  const Share own = ownShare(n);
  for (int i = own.first; i < own.end; i += own.step) c[i] = a[i] + b[i];
}

__global__ void triad(int n, double s, const double* b, const double* c, double* next) {
  const Share own = ownShare(n);
  for (int i = own.first; i < own.end; i += own.step) next[i] = b[i] + s * c[i];
}

void update(int n, double s, const double* a, double* b, double* c, double* next) {
  copy<<<kBlocks, kBlockSize>>>(n, a, c);
  scale<<<kBlocks, kBlockSize>>>(n, s, c, b);
  add<<<kBlocks, kBlockSize>>>(n, a, b, c);
  triad<<<kBlocks, kBlockSize>>>(n, s, b, c, next);
  CHECK(hipGetLastError());
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 25, 1 << 16);
  const int repeats = run.option("-i", 3, 1);
  const double s = run.input<double>("scalar", 1)[0];
  std::vector<double> values = run.input<double>("a", n);

  const size_t bytes = n * sizeof(double);
  double *a = nullptr, *b = nullptr, *c = nullptr, *next = nullptr;
  for (double** array : {&a, &b, &c, &next}) CHECK(hipMalloc(array, bytes));
  CHECK(hipMemcpy(a, values.data(), bytes, hipMemcpyHostToDevice));

  const double seconds = harness::fastest(repeats, [&] { update(n, s, a, b, c, next); });

  const auto handBack = [&](const char* name, const double* array) {
    CHECK(hipMemcpy(values.data(), array, bytes, hipMemcpyDeviceToHost));
    run.output(name, values);
  };
  handBack("a", next);
  handBack("b", b);
  handBack("c", c);
  for (double* array : {a, b, c, next}) CHECK(hipFree(array));
  // An update must read one array and write three.
  run.reportBandwidth("update", 4.0 * bytes, seconds);
}
