#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"
#include "kernels.cuh"

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const float a = run.input<float>("a", 1)[0];
  const std::vector<float> x = run.input<float>("x", n);
  std::vector<float> y = run.input<float>("y", n);

  // x, and then y.
  const size_t bytes = n * sizeof(float);
  float* arrays = nullptr;
  hipStream_t stream = nullptr;
  CHECK(hipMalloc(&arrays, 2 * bytes));
  CHECK(hipStreamCreate(&stream));
  CHECK(hipMemcpy(arrays, x.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(arrays + n, y.data(), bytes, hipMemcpyHostToDevice));

  const double seconds =
      harness::fastest(repeats, [&] { CHECK(launchSaxpy(n, a, arrays, arrays + n, stream)); });

  CHECK(hipMemcpy(y.data(), arrays + n, bytes, hipMemcpyDeviceToHost));
  CHECK(hipStreamDestroy(stream));
  CHECK(hipFree(arrays));
  run.output("y", y);
  run.reportBandwidth("saxpy", 3.0 * bytes, seconds);
}
