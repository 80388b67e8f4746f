// hipRTC on NVRTC: link with -lnvrtc.
#pragma once

#include <nvrtc.h>

#include "hip/hip_runtime_api.h"
#include "hip_names/rtc.h"
