#pragma once

#include <string>
#include <vector>

#include "support/devices.h"
#include "support/process.h"

namespace hiplab {

/// How programs are compiled and where they run.
struct Backend {
  /// "cpu", "sim", "amd" or "nvidia".
  std::string kind;
  /// gfx90a or sm_80; on the CPU back end, the device profile.
  std::string architecture;
  /// The compiler's command; empty if it is missing.
  Strings compiler;
  /// Starts MPI programs; "{ranks}" stands for their count.
  Strings launcher;
  /// Why it was chosen.
  std::string reason;

  [[nodiscard]] bool isCpu() const { return kind == "cpu"; }
  [[nodiscard]] bool isSimulator() const { return kind == "sim"; }
  [[nodiscard]] bool hasGpu() const { return !isCpu() && !isSimulator(); }
  [[nodiscard]] bool compilesForAmd() const { return kind == "amd" || isSimulator(); }
  /// `command`, as it must be started on this back end.
  [[nodiscard]] Strings running(const Strings& command) const;
  /// The tools and flags of a back end other than the CPU's.
  [[nodiscard]] const devices::Vendor& vendor() const;
  /// "cpu, as mi250x", "sim, simulated gfx90a" or "amd, gfx90a".
  [[nodiscard]] std::string describe() const;
};

/// The architectures of the GPUs that this process could use, one for each.
Strings amdGpus();
Strings nvidiaGpus();
/// The GPU compiler for "amd" or "nvidia", or an empty string.
std::string findGpuCompiler(const std::string& kind);
/// rocgdb, cuda-gdb or gdb; an empty string if it is missing.
std::string findDebugger(const Backend& backend);

/// An empty argument falls back on HIPLAB_BACKEND or HIPLAB_ARCH, and then on what the machine
/// has. HIPLAB_COMPILER and HIPLAB_LAUNCHER replace the compiler and the launcher.
Backend chooseBackend(std::string kind = "", std::string architecture = "");
Backend cpuBackend(const std::string& device = "");

/// What programs need in their environment on this back end.
Environment runEnvironment(const Backend& backend);

}  // namespace hiplab
