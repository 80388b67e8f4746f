// hipBLAS, as ROCm 6.4 declares it.
#pragma once

// Programs test for this, as a translated helper_cuda.h does.
#define HIPBLAS_H

#include "blas_routines.h"
#include "complex.h"
#include "hipblas_types.h"

#define hipblasVersionMajor 2
#define hipblasVersionMinor 4
#define hipblasVersionPatch 0

using hipblasHandle_t = void*;
using hipblasInt8 = int8_t;
using hipblasStride = int64_t;

#ifdef HIPBLAS_USE_HIP_HALF
#include "half.h"
using hipblasHalf = __half;
#else
using hipblasHalf = uint16_t;
#endif

#ifdef HIPBLAS_USE_HIP_BFLOAT16
#include <hip/hip_bfloat16.h>
using hipblasBfloat16 = hip_bfloat16;
#else
struct hipblasBfloat16 {
  uint16_t data;
};
#endif

namespace hipcpu {
template <typename Real>
class BlasComplex {
 public:
  BlasComplex() = default;
  BlasComplex(Real real, Real imaginary = 0) : real_(real), imaginary_(imaginary) {}

  Real real() const { return real_; }
  Real imag() const { return imaginary_; }
  void real(Real value) { real_ = value; }
  void imag(Real value) { imaginary_ = value; }

 private:
  Real real_, imaginary_;
};
}  // namespace hipcpu

#ifdef ROCM_MATHLIBS_API_USE_HIP_COMPLEX
using hipblasComplex = hipFloatComplex;
using hipblasDoubleComplex = hipDoubleComplex;
#else
using hipblasComplex = hipcpu::BlasComplex<float>;
using hipblasDoubleComplex = hipcpu::BlasComplex<double>;
#endif

// The types of the table of routines.
namespace hipcpu::blas {
using Handle = hipblasHandle_t;
using Operation = hipblasOperation_t;
using Fill = hipblasFillMode_t;
using Diagonal = hipblasDiagType_t;
using Side = hipblasSideMode_t;
using PointerMode = hipblasPointerMode_t;
using AtomicsMode = hipblasAtomicsMode_t;
using MathMode = hipblasMath_t;
using Algorithm = hipblasGemmAlgo_t;
using Stride = hipblasStride;
using Half = hipblasHalf;
template <typename T>
using Input = T;

namespace v1 {
using FloatComplex = hipblasComplex;
using DoubleComplex = hipblasDoubleComplex;
using DataType = hipblasDatatype_t;
using ComputeType = hipblasDatatype_t;
}  // namespace v1

namespace v2 {
using FloatComplex = hipFloatComplex;
using DoubleComplex = hipDoubleComplex;
using DataType = hipDataType;
using ComputeType = hipblasComputeType_t;
}  // namespace v2
}  // namespace hipcpu::blas

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define HIPCPU_DECLARE(version, name, parameters, symbol)      \
  namespace hipcpu::blas::version {                            \
  extern "C" hipblasStatus_t name parameters __asm__(#symbol); \
  }                                                            \
  using hipcpu::blas::version::name;
#define HIPCPU_V1(name, parameters, work) \
  HIPCPU_DECLARE(v1, hipblas##name, parameters, hipblas##name)
#define HIPCPU_V2(name, parameters, work) \
  HIPCPU_DECLARE(v2, hipblas##name##_v2, parameters, hipblas##name##_v2)
#define HIPCPU_V2_BY_DEFAULT(name, parameters, work) \
  HIPCPU_DECLARE(v2, hipblas##name, parameters, hipblas##name##_v2)
// NOLINTEND(bugprone-macro-parentheses)

HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(HIPCPU_V1)
HIPCPU_BLAS_PLAIN_ROUTINES(HIPCPU_V1)
HIPCPU_BLAS_VERSIONED_ROUTINES(HIPCPU_V2)
#ifdef HIPBLAS_V2
HIPCPU_BLAS_VERSIONED_ROUTINES(HIPCPU_V2_BY_DEFAULT)
#else
HIPCPU_BLAS_VERSIONED_ROUTINES(HIPCPU_V1)
#endif
extern "C" const char* hipblasStatusToString(hipblasStatus_t status);

#undef HIPCPU_V2_BY_DEFAULT
#undef HIPCPU_V2
#undef HIPCPU_V1
#undef HIPCPU_DECLARE
