// HIP's constants on CUDA's.
#pragma once

#include <math_constants.h>

#include "hip/hip_runtime_api.h"
