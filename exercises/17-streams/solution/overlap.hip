// c = a + b, timed together with the copies, which take far longer than the kernel.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kChunks = 8;

__global__ void vectorAdd(int n, const float* a, const float* b, float* c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// One array on each side. Copies overlap only if the host's side is pinned.
struct Array {
  float* host = nullptr;
  float* device = nullptr;
};

// Within a stream, work keeps its order. Across streams, one chunk goes back while the next comes.
void addOnDevice(int n, Array a, Array b, Array c, const std::vector<hipStream_t>& streams) {
  const int chunk = (n + kChunks - 1) / kChunks;
  for (int start = 0; start < n; start += chunk) {
    hipStream_t stream = streams[start / chunk];
    const int count = std::min(chunk, n - start);
    const size_t bytes = count * sizeof(float);
    CHECK(hipMemcpyAsync(a.device + start, a.host + start, bytes, hipMemcpyHostToDevice, stream));
    CHECK(hipMemcpyAsync(b.device + start, b.host + start, bytes, hipMemcpyHostToDevice, stream));
    const int blocks = (count + kBlockSize - 1) / kBlockSize;
    vectorAdd<<<blocks, kBlockSize, 0, stream>>>(count, a.device + start, b.device + start,
                                                 c.device + start);
    CHECK(hipGetLastError());
    CHECK(hipMemcpyAsync(c.host + start, c.device + start, bytes, hipMemcpyDeviceToHost, stream));
  }
  CHECK(hipDeviceSynchronize());
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const size_t bytes = n * sizeof(float);
  Array a, b, c;
  for (Array* array : {&a, &b, &c}) {
    CHECK(hipHostMalloc(&array->host, bytes));
    CHECK(hipMalloc(&array->device, bytes));
  }
  std::copy_n(run.input<float>("a", n).data(), n, a.host);
  std::copy_n(run.input<float>("b", n).data(), n, b.host);
  std::vector<hipStream_t> streams(kChunks);
  for (hipStream_t& stream : streams) CHECK(hipStreamCreate(&stream));

  const double seconds = harness::fastest(repeats, [&] { addOnDevice(n, a, b, c, streams); });

  run.output("c", c.host, n);
  run.reportBandwidth("with copies", 3.0 * bytes, seconds);
  for (hipStream_t stream : streams) CHECK(hipStreamDestroy(stream));
  for (Array* array : {&a, &b, &c}) {
    CHECK(hipHostFree(array->host));
    CHECK(hipFree(array->device));
  }
}
