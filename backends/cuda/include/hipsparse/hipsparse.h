// hipSPARSE on cuSPARSE: link with -lcusparse.
#pragma once

#include <cusparse.h>

#include "hip/hip_complex.h"
#include "hip_names/sparse.h"
