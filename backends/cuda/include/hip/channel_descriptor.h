// CUDA's runtime header has all of this.
#pragma once

#include "hip/hip_runtime_api.h"
