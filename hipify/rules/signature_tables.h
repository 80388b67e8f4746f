#pragma once

#include <array>
#include <string_view>

// The differences between a CUDA function's parameters and its HIP twin's that an edit can bridge.
namespace hipify::rules {

// An argument that CUDA takes as any type, through a template or a conversion, and HIP as one.
struct Cast {
  std::string_view function;
  std::size_t argument;
  std::string_view cast;
};

inline constexpr std::string_view kKernel = "reinterpret_cast<const void*>(";
inline constexpr std::string_view kAllocation = "(void**)(";
inline constexpr std::array kCasts{
    Cast{"cudaFuncSetAttribute", 0, kKernel}, Cast{"cudaFuncGetAttributes", 1, kKernel},
    Cast{"cudaFuncSetCacheConfig", 0, kKernel}, Cast{"cudaFuncSetSharedMemConfig", 0, kKernel},
    Cast{"cudaLaunchKernel", 0, kKernel},
    Cast{"cudaHostGetDevicePointer", 0, "reinterpret_cast<void**>("},
    Cast{"__ffsll", 0, "static_cast<long long>("},
    // ROCm 5.7 has no templates for these.
    Cast{"cudaMallocPitch", 0, kAllocation}, Cast{"cudaHostAlloc", 0, kAllocation},
    // cuTENSOR also takes CUDA's own data types, and hipTensor numbers its types as they do.
    Cast{"cutensorCreateTensorDescriptor", 5, "static_cast<hiptensorDataType_t>("},
    // CUDA takes these as pointers to const, and ROCm 6.4 does not.
    Cast{"nvrtcCompileProgram", 2, "(const char**)("},
    Cast{"nvrtcCreateProgram", 4, "(const char**)("},
    Cast{"nvrtcCreateProgram", 5, "(const char**)("}, Cast{"cuMemcpyHtoD", 1, "(void*)("},
    Cast{"cuMemcpyHtoDAsync", 1, "(void*)("}, Cast{"cublasGemmBatchedEx", 7, "(const void**)("},
    Cast{"cublasGemmBatchedEx", 10, "(const void**)("},
    Cast{"cublasGemmBatchedEx", 14, "(void**)("},
    Cast{"cublasSgetriBatched", 2, "(float* const*)("}, Cast{"cublasSgetriBatched", 4, "(int*)("},
    Cast{"cublasDgetriBatched", 2, "(double* const*)("}, Cast{"cublasDgetriBatched", 4, "(int*)("},
    Cast{"cublasSgetrsBatched", 4, "(float* const*)("},
    Cast{"cublasDgetrsBatched", 4, "(double* const*)("}};

// A call with `given` arguments, the rest of which CUDA has defaults for and HIP does not.
struct Default {
  std::string_view function;
  std::size_t given;
  std::string_view rest;
};

inline constexpr std::array kDefaults{
    Default{"cudaGraphInstantiate", 2, ", 0"},
    Default{"cudaGraphInstantiateWithFlags", 2, ", 0"},
    Default{"cudaMalloc3DArray", 3, ", 0"},
    Default{"cudaLaunchCooperativeKernel", 4, ", 0, nullptr"},
    Default{"cudaLaunchCooperativeKernel", 5, ", nullptr"},
    Default{"cudaMemcpy2DArrayToArray", 8, ", hipMemcpyDeviceToDevice"},
    Default{"cudaMemcpyToSymbolAsync", 3, ", 0, hipMemcpyHostToDevice"},
    Default{"cudaMemcpyToSymbolAsync", 4, ", hipMemcpyHostToDevice"},
    Default{"cudaMemcpyFromSymbolAsync", 3, ", 0, hipMemcpyDeviceToHost"},
    Default{"cudaMemcpyFromSymbolAsync", 4, ", hipMemcpyDeviceToHost"},
    Default{"cudaSignalExternalSemaphoresAsync", 3, ", nullptr"},
    Default{"cudaWaitExternalSemaphoresAsync", 3, ", nullptr"},
    Default{"cudaStreamWaitEvent", 2, ", 0"},  // ROCm 5.7 has none.
    Default{"cudaStreamGetCaptureInfo", 2, ", nullptr"}};

// In a call with `given` arguments, one that HIP lacks, which can go if it asks for nothing.
struct Extra {
  std::string_view function;
  std::size_t given;
  std::size_t argument;
};

inline constexpr std::array kExtras{Extra{"cuCtxCreate", 4, 1},
                                    Extra{"cuOccupancyMaxPotentialBlockSize", 6, 3},
                                    Extra{"cuOccupancyMaxPotentialBlockSizeWithFlags", 7, 3},
                                    Extra{"cudaGraphAddDependencies", 5, 3},
                                    Extra{"cudaGraphRemoveDependencies", 5, 3},
                                    Extra{"cudaGraphGetEdges", 5, 3},
                                    Extra{"cudaGraphAddNode", 6, 3},
                                    Extra{"cudaGraphNodeGetDependencies", 4, 2},
                                    Extra{"cudaGraphNodeGetDependentNodes", 4, 2},
                                    Extra{"surf1Dwrite", 4, 3},
                                    Extra{"surf2Dwrite", 5, 4},
                                    Extra{"surf3Dwrite", 6, 5},
                                    Extra{"surf2Dread", 5, 4},
                                    Extra{"surf3Dread", 6, 5}};

}  // namespace hipify::rules
