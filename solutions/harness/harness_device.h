// Error checking, and what the current device is and can do. The same file serves both dialects.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

#if !defined(__NVCC__) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))
#include <hip/hip_runtime.h>
#define HARNESS_HIP 1
#define HARNESS_API(name) hip##name
#else
#include <cuda_runtime.h>
#define HARNESS_HIP 0
#define HARNESS_API(name) cuda##name
#endif

// Stops the program unless a runtime, BLAS or MPI call succeeds.
#ifndef CHECK
#define CHECK(call) harness::check(call, #call, __FILE__, __LINE__)
#endif

namespace harness {

// Whether the CPU back end or the simulator stands in for the GPU.
inline bool isOnCpu() {
#ifdef __HIP_CPU__
  return true;
#else
  return std::getenv("HIPSIM") != nullptr;
#endif
}

inline void check(HARNESS_API(Error_t) status, const char* call, const char* file, int line) {
  if (status == HARNESS_API(Success)) return;
  std::fprintf(stderr, "%s:%d: error: %s failed: %s [%s]\n", file, line, call,
               HARNESS_API(GetErrorString)(status), HARNESS_API(GetErrorName)(status));
  std::exit(EXIT_FAILURE);
}

template <typename Status>
void check(Status status, const char* call, const char* file, int line) {
  if (static_cast<int>(status) == 0) return;
  std::fprintf(stderr, "%s:%d: error: %s failed: [status %d]\n", file, line, call,
               static_cast<int>(status));
  std::exit(EXIT_FAILURE);
}

// Peaks are in bytes or operations a second, and 0 where they are unknown.
struct Device {
  char name[256];
  char architecture[32];
  int wavefront;
  double cacheBytes;
  double bandwidth;
  double floatRate;
  double doubleRate;
  double doubleMatrixRate;
};

// What the runtime does not tell: fused multiply-adds per clock on one compute unit, transfers per
// memory clock, and any cache behind the L2.
struct Architecture {
  const char* name;
  int floats, doubles, matrixDoubles, transfers, lastCacheMiB;
};

inline constexpr Architecture kArchitectures[] = {
    {"gfx906", 64, 32, 32, 2, 0},     {"gfx908", 64, 32, 32, 2, 0}, {"gfx90a", 128, 64, 128, 2, 0},
    {"gfx942", 128, 64, 128, 4, 256}, {"sm_70", 64, 32, 32, 2, 0},  {"sm_75", 64, 2, 2, 2, 0},
    {"sm_80", 64, 32, 64, 2, 0},      {"sm_86", 128, 2, 2, 2, 0},   {"sm_89", 128, 2, 2, 2, 0},
    {"sm_90", 128, 64, 128, 2, 0}};

inline Device currentDevice() {
  Device device{};
  int id = 0;
  int clockKHz = 0;
  int memoryKHz = 0;
  CHECK(HARNESS_API(GetDevice)(&id));
#if HARNESS_HIP
  hipDeviceProp_t properties;
  CHECK(hipGetDeviceProperties(&properties, id));
  std::snprintf(device.architecture, sizeof device.architecture, "%.*s",
                static_cast<int>(std::strcspn(properties.gcnArchName, ":")),
                properties.gcnArchName);
  clockKHz = properties.clockRate;
  memoryKHz = properties.memoryClockRate;
#else
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, id));
  std::snprintf(device.architecture, sizeof device.architecture, "sm_%d%d", properties.major,
                properties.minor);
  CHECK(cudaDeviceGetAttribute(&clockKHz, cudaDevAttrClockRate, id));
  CHECK(cudaDeviceGetAttribute(&memoryKHz, cudaDevAttrMemoryClockRate, id));
#endif
  std::snprintf(device.name, sizeof device.name, "%s", properties.name);
  device.wavefront = properties.warpSize;
  if (isOnCpu()) return device;  // The profile's peaks are not this processor's.

  for (const Architecture& known : kArchitectures) {
    if (std::strcmp(known.name, device.architecture) != 0) continue;
    const double laneRate = 2e3 * clockKHz * properties.multiProcessorCount;
    device.cacheBytes = properties.l2CacheSize + known.lastCacheMiB * 1048576.0;
    device.bandwidth = 1e3 * memoryKHz * known.transfers * properties.memoryBusWidth / 8;
    device.floatRate = laneRate * known.floats;
    device.doubleRate = laneRate * known.doubles;
    device.doubleMatrixRate = laneRate * known.matrixDoubles;
  }
  return device;
}

}  // namespace harness
