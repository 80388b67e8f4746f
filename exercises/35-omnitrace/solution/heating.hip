// Heats cells at fixed rates: temperature += timeStep * rate, in every step.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"
#include "model_io.h"

constexpr int kBlockSize = 256;

__global__ void heat(int n, float timeStep, const float* rates, float* temperatures) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) temperatures[i] += timeStep * rates[i];
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 22, 1 << 14);
  const int steps = run.option("-i", 50, 5);
  const float timeStep = run.input<float>("a", 1)[0];
  const Archive rates(run.input<float>("x", n));
  std::vector<float> temperatures = run.input<float>("y", n);
  Journal journal;

  const size_t bytes = n * sizeof(float);
  float* deviceRates = nullptr;
  float* deviceTemperatures = nullptr;
  CHECK(hipMalloc(&deviceRates, bytes));
  CHECK(hipMalloc(&deviceTemperatures, bytes));
  CHECK(hipMemcpy(deviceTemperatures, temperatures.data(), bytes, hipMemcpyHostToDevice));
  // values() decodes the whole archive, and the rates never change: do it once.
  CHECK(hipMemcpy(deviceRates, rates.values().data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double start = harness::now();
  for (int step = 0; step < steps; ++step) {
    heat<<<blocks, kBlockSize>>>(n, timeStep, deviceRates, deviceTemperatures);
    CHECK(hipGetLastError());
    float probe = 0;
    CHECK(hipMemcpy(&probe, deviceTemperatures, sizeof probe, hipMemcpyDeviceToHost));
    journal.formatAndAppendEntry(step, probe);
  }
  const double seconds = harness::now() - start;

  CHECK(hipMemcpy(temperatures.data(), deviceTemperatures, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceRates));
  CHECK(hipFree(deviceTemperatures));
  run.output("y", temperatures);
  run.reportBandwidth("step", 3.0 * bytes, seconds / steps);
  journal.printLastEntry();
}
