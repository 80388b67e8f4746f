#pragma once

#include <hip/hip_runtime.h>

// Starts y = a * x + y on device arrays.
hipError_t launchSaxpy(int n, float a, const float* x, float* y, hipStream_t stream);
