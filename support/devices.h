// The GPUs that the project knows. A new one is an entry in support/devices.json, whose keys are
// the members below; cmake/Devices.cmake turns that file into constants.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hiplab::devices {

/// A vendor's tools.
struct Vendor {
  const char *title, *compiler, *debugger, *blas;
  const char* homeVariable;  ///< Names the toolkit's folder, if that is not `home`.
  const char* home;
  const char* exampleArchitecture;
  /// For every build, apart by spaces. Flushing denormals makes rsqrtf one instruction.
  const char* flags;
};

/// The published rates. FP32 counts packed arithmetic, which compilers do emit.
struct Peaks {
  double gigabytesPerSecond, fp32Gflops, fp64Gflops;
};

/// What the CPU back end needs to stand in for a device.
struct Properties {
  const char* name;
  int major, minor;
  int computeUnits, threadsPerUnit, blocksPerUnit;
  int maxBlockZ, maxGridYZ;
  int memoryGiB, cacheMiB;
  std::size_t constantBytes, sharedPerBlock, sharedPerUnit;
  int clockKilohertz, memoryKilohertz, busBits;
};

struct Device {
  const char* id;
  const char* title;
  const char* architecture;  ///< Alone, it stands for the first device that has it.
  unsigned wavefront;
  std::size_t maxSharedBytes;  ///< For a block, after any opt-in.
  Peaks peaks;                 ///< Optional.
  Properties properties;       ///< Optional.
  /// Optional: what CUDA programs use and this GPU does not have, apart by spaces. The words are
  /// those of hipify/rules/gpu_feature.cpp.
  const char* lacks;

  [[nodiscard]] constexpr bool isNvidia() const {
    return std::string_view(architecture).starts_with("sm_");
  }
  [[nodiscard]] constexpr bool hasPeaks() const { return peaks.gigabytesPerSecond > 0; }
  [[nodiscard]] constexpr bool isSimulated() const { return properties.computeUnits > 0; }
  [[nodiscard]] constexpr std::size_t memoryBytes() const {
    return static_cast<std::size_t>(properties.memoryGiB) << 30;
  }
};

// Defines kDefaultDevice, kAmd, kNvidia and kDevices.
#include "support/devices.inc"

/// The devices of the CPU back end, for a message: "mi50, mi250x or a100".
inline std::string simulatedIds() {
  std::string list;
  for (const Device& device : kDevices) {
    if (!device.isSimulated()) continue;
    if (!list.empty()) list += ", ";
    list += device.id;
  }
  return list.replace(list.rfind(','), 1, " or");
}

}  // namespace hiplab::devices
