// Adds two vectors, and times each part: the copies to the device, the kernel and the copy back.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;

__global__ void add(int n, const float* a, const float* b, float* c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// TODO: time with two events, in place of the host's clock.
struct Timer {
  double start;
};

Timer startTimer() {
  Timer timer = {};
  timer.start = harness::now();
  return timer;
}

// Gives the seconds since startTimer.
double stopTimer(Timer timer) { return harness::now() - timer.start; }

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 18);
  [[maybe_unused]] const int repeats = run.option("-i", 10, 1);
  const std::vector<float> a = run.input<float>("a", n);
  const std::vector<float> b = run.input<float>("b", n);
  std::vector<float> c(n);

  const size_t bytes = n * sizeof(float);
  float* deviceA = nullptr;
  float* deviceB = nullptr;
  float* deviceC = nullptr;
  CHECK(hipMalloc(&deviceA, bytes));
  CHECK(hipMalloc(&deviceB, bytes));
  CHECK(hipMalloc(&deviceC, bytes));

  Timer timer = startTimer();
  CHECK(hipMemcpy(deviceA, a.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(deviceB, b.data(), bytes, hipMemcpyHostToDevice));
  const double toDevice = stopTimer(timer);

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  // TODO: warm up, and then find the time of one launch from `repeats` launches.
  timer = startTimer();
  add<<<blocks, kBlockSize>>>(n, deviceA, deviceB, deviceC);
  CHECK(hipGetLastError());
  const double kernel = stopTimer(timer);

  timer = startTimer();
  CHECK(hipMemcpy(c.data(), deviceC, bytes, hipMemcpyDeviceToHost));
  const double toHost = stopTimer(timer);

  CHECK(hipFree(deviceA));
  CHECK(hipFree(deviceB));
  CHECK(hipFree(deviceC));
  run.output("c", c);
  run.reportBandwidth("to device", 2.0 * bytes, toDevice);
  run.reportBandwidth("kernel", 3.0 * bytes, kernel);
  run.reportBandwidth("to host", bytes, toHost);
}
