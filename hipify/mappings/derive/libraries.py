"""Which CUDA headers and names belong to each library, and which ROCm headers stand for them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str
    cuda_headers: str  # Glob patterns.
    names: str  # Matches the public names.
    hip_headers: str
    hip_prefix: str = "hip"
    roc_headers: str = ""


RUNTIME = (
    "hip/hip_runtime.h hip/hip_gl_interop.h hip/hip_math_constants.h hip/hiprtc.h "
    "hip/hip_fp16.h hip/hip_bf16.h hip/hip_fp8.h hip/hip_fp6.h hip/hip_fp4.h "
    "hip/hip_complex.h"
)

# A name goes to the first library that claims it.
LIBRARIES = [
    Library("rtc", "nvrtc.h", r"_?nvrtc|NVRTC_", RUNTIME),
    Library("complex", "cuComplex.h", r"(make_)?cu[A-Z]", RUNTIME, roc_headers="rocblas/rocblas.h"),
    Library(
        "driver",
        "cuda.h cudaGL.h cudaProfiler.h",
        r"cu[A-Z]|CU[a-zA-Z_]|CUDA_|cudaError_enum",
        RUNTIME,
    ),
    Library(
        "runtime",
        "cuda_runtime*.h cuda_gl_interop.h cuda_profiler_api.h driver_*.h *_types.h "
        "channel_descriptor.h math_constants.h cuda_device_runtime_api.h",
        r"(make_)?cuda[A-Z]|CUDA(RT)?_|CU_UUID|libraryPropertyType",
        RUNTIME,
        roc_headers="rocblas/rocblas.h",
    ),
    Library(
        "device",
        "cuda_[fb][pf]*.h crt/device_*.h crt/math_functions.h crt/sm_*_rt.h sm_*.h "
        "device_atomic_functions.h cuda_pipeline_primitives.h cuda_awbarrier_primitives.h",
        r"",
        RUNTIME,
    ),
    Library(
        "blas",
        "cublas*.h",
        r"cublas[A-Z]|CUBLAS(LT|XT)?_",
        "hipblas/hipblas.h hipblaslt/hipblaslt.h",
        roc_headers="rocblas/rocblas.h",
    ),
    Library(
        "rand",
        "curand*.h",
        r"curand|CURAND_",
        "hiprand/hiprand.h hiprand/hiprand_kernel.h hiprand/hiprand_mtgp32_host.h",
        roc_headers="rocrand/rocrand.h rocrand/rocrand_kernel.h",
    ),
    Library(
        "fft",
        "cufft.h cufftXt.h cudalibxt.h",
        r"cufft[A-Z]|CUFFT_|cudaLibXt",
        "hipfft/hipfft.h hipfft/hipfftXt.h",
    ),
    Library(
        "sparse",
        "cusparse.h",
        r"cusparse[A-Z]|CUSPARSE_|(bsr|csr|prune)\w*Info(_t)?$",
        "hipsparse/hipsparse.h",
        roc_headers="rocsparse/rocsparse.h",
    ),
    Library(
        "solver",
        "cusolver*.h",
        r"cusolver[A-Z_]|CUSOLVER(RF|DN)?_|(gesvdj|syevj)Info_t",
        "hipsolver/hipsolver.h",
        roc_headers="rocsolver/rocsolver.h",
    ),
    Library("dnn", "cudnn*.h", r"cudnn[A-Z]|CUDNN_", "miopen/miopen.h", "miopen"),
    Library("nccl", "nccl.h", r"nccl[A-Z]", "rccl/rccl.h", "nccl"),
    Library("nvtx", "nvtx3/nvToolsExt*.h", r"nvtx[A-Z]|NVTX_", "roctracer/roctx.h", "roctx"),
    Library("cub", "", r"", "hipcub/hipcub.hpp"),
    Library(
        "tensor", "cutensor.h cutensor/types.h", r"cutensor[A-Z]|CUTENSOR_", "hiptensor/hiptensor.h"
    ),
]

# Doxygen groups of the runtime and driver, and the kind that the statistics give them.
GROUP_KINDS = {
    "MEMORY_POOLS|MALLOC_ASYNC": "ordered_memory",
    "MEMOP": "stream_memory",
    "MEM(ORY)?(_DEPRECATED)?$": "memory",
    "_VA$": "virtual_memory",
    "CTX|CONTEXTS": "context",
    "DEVICE": "device",
    "THREAD": "thread",
    "ERROR": "error",
    "STREAM": "stream",
    "EVENT": "event",
    "EXTRES": "external_resource",
    "EXEC": "execution",
    "OCCUPANCY": "occupancy",
    "UNIFIED": "unified",
    "PEER": "peer",
    "GL": "openGL",
    "GRAPHICS|INTEROP": "graphics",
    "GRAPH": "graph",
    "TEX": "texture",
    "SURF": "surface",
    "VERSION": "version",
    "MODULE|LIBRARY": "module",
    "INITIALIZE": "init",
    "PROFILER": "profiler",
    "ENTRY_POINT": "driver_entry_point",
    "DRIVER": "driver_interact",
}
# For functions outside those groups.
NAME_KINDS = {
    "Texture|Channel": "texture",
    "Occupancy": "occupancy",
    "Launch|Conf|Arg": "execution",
}
