// What the parts of the sky survey share.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                    \
  do {                                                                                 \
    const hipError_t error = (call);                                                   \
    if (error == hipSuccess) break;                                                    \
    std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(error)); \
    std::exit(EXIT_FAILURE);                                                           \
  } while (0)

constexpr int kLevels = 20000;  // The camera's pixels range from 0 to kLevels - 1.

// A picture in device memory.
struct Image {
  unsigned short* pixels;
  size_t pitch;
  int width, height;

  __device__ unsigned short& at(int x, int y) const {
    return pixels[y * (pitch / sizeof *pixels) + x];  // The runtime chooses the pitch.
  }
};

struct Stars {
  unsigned pixels;          // How many are brighter than the threshold.
  unsigned long long flux;  // By how much, in all.
};

// The lowest level that at least `share` of the pixels do not exceed.
int levelAbove(Image image, double share);
Stars findStars(Image image, int threshold);
