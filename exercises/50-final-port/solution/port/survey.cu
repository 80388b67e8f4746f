// Finds the stars in a picture of the sky: survey [SEED [WIDTH [HEIGHT]]]
#include <vector>

#include "survey.cuh"

// Averages away the camera's noise.
__global__ void smooth(Image raw, Image smoothed) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= raw.width || y >= raw.height) return;
  const int beside = raw.at(max(x - 1, 0), y) + raw.at(min(x + 1, raw.width - 1), y);
  const int across = raw.at(x, max(y - 1, 0)) + raw.at(x, min(y + 1, raw.height - 1));
  smoothed.at(x, y) = (4 * raw.at(x, y) + beside + across) / 8;
}

Image newImage(int width, int height) {
  Image image = {nullptr, 0, width, height};
  CHECK(hipMallocPitch((void**)(&image.pixels), &image.pitch, width * sizeof(short), height));
  return image;
}

// A long exposure: a bright, noisy sky, with a star in one pixel of 64.
Image photograph(unsigned seed, int width, int height) {
  std::vector<unsigned short> pixels(static_cast<size_t>(width) * height);
  unsigned state = seed;
  const auto draw = [&](unsigned limit) {
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
  };
  const unsigned sky = 16400 + draw(1000);
  for (unsigned short& pixel : pixels) pixel = sky + draw(draw(64) == 0 ? kLevels - sky : 200);
  const Image image = newImage(width, height);
  const size_t rowBytes = width * sizeof(short);
  CHECK(hipMemcpy2D(image.pixels, image.pitch, pixels.data(), rowBytes, rowBytes, height,
                    hipMemcpyHostToDevice));
  return image;
}

int numberAt(int argc, char** argv, int position, int fallback, long largest) {
  if (position >= argc) return fallback;
  char* end = nullptr;
  const long number = std::strtol(argv[position], &end, 10);
  if (*end == '\0' && number >= 1 && number <= largest) return number;
  std::fprintf(stderr, "survey: %s is not a number from 1 to %ld\n", argv[position], largest);
  std::exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  const int seed = numberAt(argc, argv, 1, 1, 2000000000);
  const int width = numberAt(argc, argv, 2, 256, 16384);
  const int height = numberAt(argc, argv, 3, 48, 16384);
  const Image raw = photograph(seed, width, height);
  const Image smoothed = newImage(width, height);
  smooth<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(raw, smoothed);
  CHECK(hipGetLastError());

  const int threshold = levelAbove(smoothed, 0.95);
  const Stars stars = findStars(smoothed, threshold);
  std::printf("threshold %d, %u bright pixels, flux %llu\n", threshold, stars.pixels, stars.flux);
  CHECK(hipFree(raw.pixels));
  CHECK(hipFree(smoothed.pixels));
}
