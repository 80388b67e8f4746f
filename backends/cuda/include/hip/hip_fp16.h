// The types and functions of half precision have the same names in both dialects.
#pragma once

#include <cuda_fp16.h>

#include "hip/hip_runtime_api.h"
#include "hip_names/device.h"
