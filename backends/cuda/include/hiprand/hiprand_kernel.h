// hipRAND's device functions on cuRAND's.
#pragma once

#include <curand_kernel.h>

#include "hiprand/hiprand.h"
