// The checkers, one file each. docs/checkers.md derives their tolerances.
#pragma once

#include <vector>

#include "checkers/problem.h"

namespace checkers {

Kernel vectorAddKernel();
Kernel saxpyKernel();
Kernel streamKernel();
Kernel reductionKernel();
Kernel nbodyKernel();
Kernel jacobiKernel();
Kernel jacobiMpiKernel();
Kernel dgemmKernel();
Kernel transposeKernel();
Kernel histogramKernel();

inline std::vector<Kernel> allKernels() {
  return {vectorAddKernel(), saxpyKernel(),    streamKernel(),    reductionKernel(),
          nbodyKernel(),     jacobiKernel(),   jacobiMpiKernel(), dgemmKernel(),
          transposeKernel(), histogramKernel()};
}

}  // namespace checkers
