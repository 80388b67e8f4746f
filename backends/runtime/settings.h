// The simulated device, and what the environment asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/devices.h"

namespace hipcpu {

inline constexpr unsigned kMaxBlockThreads = 1024;
inline constexpr int kMaxDevices = 16;

using Profile = hiplab::devices::Device;

/// The product that this copy of the runtime is part of.
struct BackEnd {
  const char* name = "cpu";
  const char* tool = "hipcc-cpu";
  const char* title = "CPU back end";
  const char* defaultDevice = hiplab::devices::kDefaultDevice;
  bool runsMachineCode = false;  ///< AMD's, in which an atomic store looks like any other.
  int rocmRelease = 6;           ///< The one whose behaviour the program expects.
};
/// The simulator has a definition of its own.
const BackEnd& backEnd();

struct Settings {
  const Profile* profile = nullptr;
  std::vector<int> devices;  ///< The physical index of each visible device.
  unsigned workers = 1;
  std::size_t stackBytes = 0;
  std::uint64_t seed = 0;  ///< 0 runs commands in the order in which they were queued.
  bool reverses = false;   ///< Whether blocks and threads start from the last.
  int rounding = 0;        ///< In kernels: 1 is upwards, -1 is downwards.
  unsigned stallSeconds = 0;
  int rank = 0;
  bool counters = false;
  bool listLeaks = true;
  std::string reportPath;
  std::string valuesPath;
  long failingCall = -1;  ///< Counts from 1. With 0 the calls are numbered, and none fails.
  std::vector<std::string> ignoredChecks;
};

/// Read on first use. A bad value ends the program with status 2.
const Settings& settings();
inline const Profile& profile() { return *settings().profile; }
/// The simulated device, as the program sees it.
std::string deviceName();
/// `pattern` with %p as the process and %r as the MPI rank.
std::string pathOfThisProcess(const std::string& pattern);
inline bool isReporting() { return !settings().reportPath.empty(); }

/// Whether any part of the program was compiled with checks.
extern bool checksEnabled;

}  // namespace hipcpu
