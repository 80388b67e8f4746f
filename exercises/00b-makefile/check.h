#pragma once

#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// Stops the program unless a HIP call succeeds.
#define CHECK(call)                                                                  \
  do {                                                                               \
    hipError_t status = (call);                                                      \
    if (status != hipSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(status)); \
      exit(1);                                                                       \
    }                                                                                \
  } while (0)
