// How a failed check is reported.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

inline constexpr int kFailedCheckStatus = 86;

enum class Check {
  // The program can go on after these, so HIP_CPU_IGNORE may name them.
  HostMemoryInKernel,
  DeviceMemoryOnHost,
  WrongDevice,
  OutOfBounds,
  CopyDirection,
  CopySize,
  InvalidFree,
  UninitialisedDeviceMemory,
  UninitialisedSharedMemory,
  SharedMemoryRace,
  GlobalMemoryRace,
  DivergentBarrier,
  MissingSynchronisation,
  MisalignedAccess,
  HostCodeInKernel,
  // It cannot after these.
  NullPointer,
  UseAfterFree,
  MissingLaunch,
  TileSize,
  InvalidTexture,
  Assertion,
  Trap,
  Deadlock,
  Unsupported,
  Crash,
};

struct Note {
  Site site = nullptr;
  std::string text;
};

struct Failure {
  Check check;
  std::string message;
  std::string fix;  ///< An `@` stands for the dialect's prefix, here and in the other texts.
  std::vector<Note> notes;
  Site site = nullptr;  ///< By default, the innermost line of the program on the call stack.
  int thread = -1;      ///< By default, the running one.
};

const char* idOf(Check check);
bool isIgnorable(std::string_view id);
std::string ignorableChecks();

/// False without checks, and for a check that HIP_CPU_IGNORE names.
bool isActive(Check check);

/// Prints the failure, writes the run report and ends the program.
[[noreturn]] void fail(const Failure& failure);

/// Prints it as a warning.
void warn(const Failure& failure);

/// "thread (3,0,0)" and "block (1,0,0)", of the launch that the calling thread runs.
std::string threadName(unsigned thread);
std::string blockName(std::uint64_t block);

/// `text` with each `@` replaced by `hip` or `cuda`, whichever the program uses.
std::string inDialect(std::string_view text);

}  // namespace hipcpu
