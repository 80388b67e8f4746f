// RMS normalisation of each row, y = x / sqrt(mean(x^2) + epsilon), as a PyTorch operator.
#include <hip/hip_runtime.h>

constexpr int kLanes = 32;  // The threads that share a row.
constexpr int kRowsPerBlock = 4;
constexpr float kEpsilon = 1e-6F;

// Every lane of a row gets the mean of a[i] * b[i].
__device__ float meanProduct(const float* a, const float* b, int columns) {
  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += kLanes) sum += a[i] * b[i];
  // A wavefront of 64 holds two rows. The width keeps each shuffle within its own row.
  for (int step = kLanes / 2; step > 0; step /= 2) sum += __shfl_down(sum, step, kLanes);
  return __shfl(sum, 0, kLanes) / columns;
}

// With dy, it writes the gradient. Without, it writes y.
__global__ void rmsNorm(const float* x, const float* dy, float* out, int rows, int columns) {
  const int row = blockIdx.x * kRowsPerBlock + threadIdx.y;
  // Spare rows repeat the last one, so that every lane takes part in the shuffles.
  const size_t first = static_cast<size_t>(row < rows ? row : rows - 1) * columns;
  const float scale = rsqrtf(meanProduct(x + first, x + first, columns) + kEpsilon);
  const float pull = dy ? scale * scale * meanProduct(x + first, dy + first, columns) : 0;
  if (row >= rows) return;
  for (size_t i = first + threadIdx.x; i < first + columns; i += kLanes) {
    out[i] = scale * (dy ? dy[i] - pull * x[i] : x[i]);
  }
}

extern "C" int rms_norm_backward(const float* x, const float* dy, float* out, int rows, int columns,
                                 hipStream_t stream) {
  const int blocks = (rows + kRowsPerBlock - 1) / kRowsPerBlock;
  rmsNorm<<<blocks, dim3(kLanes, kRowsPerBlock), 0, stream>>>(x, dy, out, rows, columns);
  return hipGetLastError();
}

extern "C" int rms_norm_forward(const float* x, float* y, int rows, int columns,
                                hipStream_t stream) {
  return rms_norm_backward(x, nullptr, y, rows, columns, stream);
}
