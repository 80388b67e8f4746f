// The library's symbols: hipBLAS's, with the binary interface of ROCm 6.4, and cuBLAS's.
#include "backends/cpu/include/hipcpu/blas_routines.h"
#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {

// The types of the table. An enum may hold any number, so it arrives as one.
using Handle = void*;
using Operation = int;
using Fill = int;
using Diagonal = int;
using Side = int;
using PointerMode = int;
using AtomicsMode = int;
using MathMode = int;
using Algorithm = int;
using DataType = int;
using ComputeType = int;
using Stride = std::int64_t;
template <typename T>
using Input = const T;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define DEFINE(dialect, symbol, name, parameters, work, ...)                                   \
  extern "C" int symbol parameters {                                                           \
    Request r(Dialect::dialect, name, __builtin_return_address(0) __VA_OPT__(, ) __VA_ARGS__); \
    work;                                                                                      \
    return r.answer();                                                                         \
  }
#define HIP(name, parameters, work) \
  DEFINE(Hip, hipblas##name, "hipblas" #name, parameters, work, handle)
#define HIP_V2(name, parameters, work) \
  DEFINE(HipV2, hipblas##name##_v2, "hipblas" #name, parameters, work, handle)
#define CUDA(name, parameters, work) \
  DEFINE(Cuda, cublas##name, "cublas" #name, parameters, work, handle)
#define BOTH_WITHOUT_HANDLE(name, parameters, work)             \
  DEFINE(Hip, hipblas##name, "hipblas" #name, parameters, work) \
  DEFINE(Cuda, cublas##name, "cublas" #name, parameters, work)
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-multi-level-implicit-pointer-conversion): `listed` says what they are.
HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(BOTH_WITHOUT_HANDLE)
HIPCPU_BLAS_PLAIN_ROUTINES(HIP)
HIPCPU_BLAS_VERSIONED_ROUTINES(HIP)
HIPCPU_BLAS_VERSIONED_ROUTINES(HIP_V2)
HIPCPU_BLAS_PLAIN_ROUTINES(CUDA)
HIPCPU_BLAS_VERSIONED_ROUTINES(CUDA)
HIPCPU_BLAS_CUDA_ROUTINES(CUDA)
// NOLINTEND(bugprone-multi-level-implicit-pointer-conversion)

}  // namespace hipcpu::blas
