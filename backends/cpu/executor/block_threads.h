// The state of one block's threads.
#pragma once

#include <cstdint>

#include "backends/cpu/include/hipcpu/collectives.h"
#include "backends/cpu/include/hipcpu/variables.h"
#include "backends/runtime/report/source_lines.h"
#include "backends/runtime/settings.h"

namespace hipcpu {

struct Thread {
  Region* region = nullptr;
  Site caller = nullptr;  ///< Where it waits, unless that is at a barrier.
  // What it brings to a wavefront operation.
  int site = 0;
  Lanes mask = 0;
  std::uint64_t value = 0;
};

/// A lane that is in none of these sets is running, or has finished.
struct Wavefront {
  unsigned firstThread = 0;
  Lanes ready = 0;
  Lanes atCollective = 0;  ///< Waiting in a shuffle, vote or other wavefront operation.
  Lanes atBarrier = 0;
  Lanes inLoop = 0;  ///< Has given way, in a loop that may be waiting for something.
};

struct Barrier {
  int site = 0;
  Site caller = nullptr;
  unsigned firstThread = 0;
  Votes votes{};
  bool spansGrid = false;
};

/// The latest wavefront operation. Its lanes all run on before the next one is resolved.
struct CollectiveResult {
  Lanes lanes = 0;
  Lanes nonZero = 0;
  std::uint64_t values[64] = {};
};

struct BlockThreads {
  unsigned count = 0;
  unsigned width = 0;  ///< Of a wavefront.
  unsigned wavefrontCount = 0;
  Barrier barrier;
  Votes releasedVotes{};
  Wavefront wavefronts[kMaxBlockThreads / 32];
  CollectiveResult collective;
  Thread threads[kMaxBlockThreads];
};

/// The lanes whose operation happens next, now that no lane of the wavefront can run. None, if it
/// has to wait for a lane that is in a loop.
Lanes nextActiveMask(const Wavefront& wavefront, const Thread* lanes);

}  // namespace hipcpu
