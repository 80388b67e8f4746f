// The data types of HIP's libraries on CUDA's.
#pragma once

#include <library_types.h>

#include "hip/hip_runtime_api.h"
