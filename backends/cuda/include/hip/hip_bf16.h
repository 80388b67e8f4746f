// The functions of bfloat16 have the same names in both dialects, and its types do not.
#pragma once

#include <cuda_bf16.h>

#include "hip/hip_fp16.h"
