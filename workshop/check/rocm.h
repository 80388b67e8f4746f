#pragma once

#include <string>

// What the installed ROCm is and can do. That differs from site to site, above all for the MI50.
namespace hiplab {

/// Such as "6.3.4"; empty if there is no ROCm, or it does not say.
std::string rocmRelease();

/// False if rocBLAS has kernels for other architectures only. It would abort at the first call.
bool rocblasSupports(const std::string& architecture);

/// False where rocprof-compute has dropped the architecture.
bool computeProfilerSupports(const std::string& architecture);

/// Whether the GPU has counters of floating-point operations, and so a measured roofline.
bool countsOperations(const std::string& architecture);

}  // namespace hiplab
