// hipBLASLt on cuBLASLt: link with -lcublasLt.
#pragma once

#include <cublasLt.h>

#include "hipblas/hipblas.h"
