// hipSOLVER on cuSOLVER: link with -lcusolver.
#pragma once

#include <cusolverDn.h>
#include <cusolverSp.h>

#include "hip_names/solver.h"
#include "hipblas/hipblas.h"
#include "hipsparse/hipsparse.h"
