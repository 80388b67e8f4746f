// One update of a model, in four stages: c = a; b = s c; c = a + b; next = b + s c.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kBlocks = 1024;  // Several for each compute unit.

// The elements of one thread: from `first` to just before `end`, in steps of `step`.
struct Share {
  int first, end, step;
};

__device__ Share ownShare(int n) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  return {thread, n, threads};  // Neighbouring threads take neighbouring elements.
}

// The stages hand their values on in registers, so each array crosses the memory bus once.
__global__ void allStages(int n, double s, const double* a, double* b, double* c, double* next) {
  const Share own = ownShare(n);
  for (int i = own.first; i < own.end; i += own.step) {
    const double value = a[i];
    const double scaled = s * value;
    const double sum = value + scaled;
    b[i] = scaled;
    c[i] = sum;
    next[i] = scaled + s * sum;
  }
}

void update(int n, double s, const double* a, double* b, double* c, double* next) {
  allStages<<<kBlocks, kBlockSize>>>(n, s, a, b, c, next);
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
