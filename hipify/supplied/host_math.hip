// Math functions that CUDA has on the host too, and HIP only on the device.
#include <hip/hip_runtime.h>

// hipify_rsqrt: 1 / sqrt(x).
template <typename T>
__host__ __device__ inline T hipify_rsqrt(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(T) == 4 ? rsqrtf(x) : rsqrt(double{x});
#else
  return static_cast<T>(1 / sqrt(double{x}));
#endif
}

// hipify_rcbrt: 1 / cbrt(x).
template <typename T>
__host__ __device__ inline T hipify_rcbrt(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(T) == 4 ? rcbrtf(x) : rcbrt(double{x});
#else
  return static_cast<T>(1 / cbrt(double{x}));
#endif
}

// hipify_sinpi: sin(pi x).
template <typename T>
__host__ __device__ inline T hipify_sinpi(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(T) == 4 ? sinpif(x) : sinpi(double{x});
#else
  const double turns = remainder(double{x}, 2.0);
  const double folded = fabs(turns) > 0.5 ? copysign(1.0, turns) - turns : turns;
  return static_cast<T>(sin(3.14159265358979323846 * folded));
#endif
}

// hipify_cospi: cos(pi x).
template <typename T>
__host__ __device__ inline T hipify_cospi(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(T) == 4 ? cospif(x) : cospi(double{x});
#else
  return static_cast<T>(hipify_sinpi(0.5 - fabs(remainder(double{x}, 2.0))));
#endif
}

// hipify_normcdf: the standard normal distribution function.
template <typename T>
__host__ __device__ inline T hipify_normcdf(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(T) == 4 ? normcdff(x) : normcdf(double{x});
#else
  return static_cast<T>(erfc(-x / sqrt(2.0)) / 2);
#endif
}
