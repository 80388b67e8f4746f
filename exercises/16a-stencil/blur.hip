// Blurs an image: each pixel becomes the mean of the square of pixels around it.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kRadius = 2;
constexpr int kSide = 2 * kRadius + 1;
constexpr int kBlockWidth = 32;
constexpr int kBlockHeight = 8;

// Beyond the image's edge, the nearest pixel stands in.
__device__ float pixelAt(int nx, int ny, const float* image, int x, int y) {
  return image[min(max(y, 0), ny - 1) * nx + min(max(x, 0), nx - 1)];
}

__global__ void blur(int nx, int ny, const float* image, float* blurred) {
  const int left = blockIdx.x * kBlockWidth;
  const int top = blockIdx.y * kBlockHeight;
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;

  // TODO: load what the block needs into shared memory once, and read it there.
  if (x >= nx || y >= ny) return;
  float sum = 0;
  for (int dy = -kRadius; dy <= kRadius; ++dy) {
    for (int dx = -kRadius; dx <= kRadius; ++dx) {
      sum += pixelAt(nx, ny, image, x + dx, y + dy);
    }
  }
  blurred[y * nx + x] = sum / (kSide * kSide);
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int nx = run.option("-x", 8192, 256);
  const int ny = run.option("-y", 8192, 128);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<float> image = run.input<float>("image", static_cast<size_t>(nx) * ny);
  std::vector<float> blurred(image.size());

  const size_t bytes = image.size() * sizeof(float);
  float* deviceImage = nullptr;
  float* deviceBlurred = nullptr;
  CHECK(hipMalloc(&deviceImage, bytes));
  CHECK(hipMalloc(&deviceBlurred, bytes));
  CHECK(hipMemcpy(deviceImage, image.data(), bytes, hipMemcpyHostToDevice));

  const dim3 blocks((nx + kBlockWidth - 1) / kBlockWidth, (ny + kBlockHeight - 1) / kBlockHeight);
  const double seconds = harness::fastest(repeats, [&] {
    blur<<<blocks, dim3(kBlockWidth, kBlockHeight)>>>(nx, ny, deviceImage, deviceBlurred);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(blurred.data(), deviceBlurred, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceImage));
  CHECK(hipFree(deviceBlurred));
  run.output("blurred", blurred);
  run.reportBandwidth("blur", 2.0 * bytes, seconds);
}
