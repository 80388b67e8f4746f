// What the slides' examples do about an error.
#pragma once

#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>

inline void check(hipError_t status) {
  if (status == hipSuccess) return;
  fprintf(stderr, "HIP error: %s\n", hipGetErrorString(status));
  exit(1);
}
