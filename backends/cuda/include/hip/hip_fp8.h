// HIP's 8-bit floats on CUDA's.
#pragma once

#include <cuda_fp8.h>

#include "hip/hip_bf16.h"
