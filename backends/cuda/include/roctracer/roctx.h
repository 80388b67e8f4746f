// ROCTX on NVTX, for C and C++.
#pragma once

#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__ 1
#endif

#define roctx_range_id_t nvtxRangeId_t
#define roctxMark nvtxMarkA
#define roctxMarkA nvtxMarkA
#define roctxRangePush nvtxRangePushA
#define roctxRangePushA nvtxRangePushA
#define roctxRangePop nvtxRangePop
#define roctxRangeStart nvtxRangeStartA
#define roctxRangeStartA nvtxRangeStartA
#define roctxRangeStop nvtxRangeEnd
