// hipComplex and cuComplex.
#pragma once

#include "runtime.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
// CUDA scales the parts first. In ROCm, their squares may overflow.
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_SIZE_AND_QUOTIENT(T, f)                                       \
  __host__ __device__ inline T cuCabs##f(T##2 a) { return hypot(a.x, a.y); } \
  __host__ __device__ inline T##2 cuCdiv##f(T##2 a, T##2 b) {                \
    const T size = cuCabs##f(b);                                             \
    const T##2 turned = cuCmul##f(a, {b.x / size, -b.y / size});             \
    return {turned.x / size, turned.y / size};                               \
  }
#else
#define HIPCPU_SIZE_AND_QUOTIENT(T, f)                                                \
  __host__ __device__ inline T hipCsqabs##f(T##2 a) { return a.x * a.x + a.y * a.y; } \
  __host__ __device__ inline T hipCabs##f(T##2 a) { return sqrt(hipCsqabs##f(a)); }   \
  __host__ __device__ inline T##2 hipCdiv##f(T##2 a, T##2 b) {                        \
    const T##2 turned = hipCmul##f(a, hipConj##f(b));                                 \
    return {turned.x / hipCsqabs##f(b), turned.y / hipCsqabs##f(b)};                  \
  }
#endif
#define HIPCPU_COMPLEX(p, Name, T, f)                                                           \
  using p##Name = T##2;                                                                         \
  __host__ __device__ inline T##2 make_##p##Name(T real, T imaginary) {                         \
    return {real, imaginary};                                                                   \
  }                                                                                             \
  __host__ __device__ inline T p##Creal##f(T##2 a) { return a.x; }                              \
  __host__ __device__ inline T p##Cimag##f(T##2 a) { return a.y; }                              \
  __host__ __device__ inline T##2 p##Conj##f(T##2 a) { return {a.x, -a.y}; }                    \
  __host__ __device__ inline T##2 p##Cadd##f(T##2 a, T##2 b) { return {a.x + b.x, a.y + b.y}; } \
  __host__ __device__ inline T##2 p##Csub##f(T##2 a, T##2 b) { return {a.x - b.x, a.y - b.y}; } \
  __host__ __device__ inline T##2 p##Cmul##f(T##2 a, T##2 b) {                                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                      \
  }                                                                                             \
  __host__ __device__ inline T##2 p##Cfma##f(T##2 a, T##2 b, T##2 c) {                          \
    return {a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y};                          \
  }                                                                                             \
  HIPCPU_SIZE_AND_QUOTIENT(T, f)
#define HIPCPU_COMPLEX_TYPES(p)                                                      \
  HIPCPU_COMPLEX(p, FloatComplex, float, f)                                          \
  HIPCPU_COMPLEX(p, DoubleComplex, double, )                                         \
  using p##Complex = float2;                                                         \
  __host__ __device__ inline float2 make_##p##Complex(float real, float imaginary) { \
    return {real, imaginary};                                                        \
  }                                                                                  \
  __host__ __device__ inline double2 p##ComplexFloatToDouble(float2 a) {             \
    return make_double2(a.x, a.y);                                                   \
  }                                                                                  \
  __host__ __device__ inline float2 p##ComplexDoubleToFloat(double2 a) {             \
    return make_float2(a.x, a.y);                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __HIP_CPU_CUDA__
HIPCPU_COMPLEX_TYPES(cu)
#else
HIPCPU_COMPLEX_TYPES(hip)
#endif
#undef HIPCPU_COMPLEX_TYPES
#undef HIPCPU_COMPLEX
#undef HIPCPU_SIZE_AND_QUOTIENT
