#include <hip/hip_runtime.h>

#include <stdexcept>

#include "axpy.h"
#include "check.h"
#include "device_array.h"

namespace {

constexpr unsigned kBlockSize = 256;

__global__ void axpyKernel(size_t n, double a, const double* x, double* y) {
  const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

}  // namespace

std::vector<double> axpy(double a, const std::vector<double>& x, const std::vector<double>& y) {
  if (x.size() != y.size()) throw std::invalid_argument("axpy: x and y differ in length");
  if (x.empty()) return {};  // A launch of no blocks is an error.
  const DeviceArray<double> deviceX(x);
  const DeviceArray<double> deviceY(y);
  const unsigned blocks = (x.size() + kBlockSize - 1) / kBlockSize;
  axpyKernel<<<blocks, kBlockSize>>>(x.size(), a, deviceX.data(), deviceY.data());
  CHECK(hipGetLastError());
  return deviceY.toHost();
}
