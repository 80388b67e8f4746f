#pragma once

#include "hipify/build_files/build_file.h"

namespace hipify {

/// Translates the flags and libraries of a setup.py. PyTorch's build for ROCm keeps the names
/// `CUDAExtension` and `"nvcc"`, and takes its GPUs from PYTORCH_ROCM_ARCH.
void translateSetupScript(BuildFile& file);

}  // namespace hipify
