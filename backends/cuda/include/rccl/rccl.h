// RCCL has NCCL's names: link with -lnccl.
#pragma once

#include <nccl.h>

#include "hip/hip_runtime_api.h"
