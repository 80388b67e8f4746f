// The variables that a kernel sees. This file is built with debug information, for gdb.
#include "backends/cpu/include/hipcpu/launch.h"

__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread dim3 blockDim;
__thread dim3 gridDim;
__thread int warpSize = 64;
__thread hipcpu::RowEnd hipcpu::rowEnd;
__thread hipcpu::Turns hipcpu::turnsLeft = hipcpu::Turns{1};
