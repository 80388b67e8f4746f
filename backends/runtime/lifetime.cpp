// What the runtime does before and after the program.
#include <unistd.h>

#include <cstdio>

#include "backends/cpu/include/hipcpu/launch.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/report/leaks.h"
#include "backends/runtime/report/report.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

pid_t originalProcess = 0;

[[gnu::constructor(101)]] void start() {
  originalProcess = getpid();
  now();  // The first call starts the clock.
  warpSize = static_cast<int>(profile().wavefront);
  catchCrashes();
}

// Runs after the destructors of the program's globals, which may free memory.
[[gnu::destructor(101)]] void finish() {
  if (getpid() != originalProcess) return;
  const bool listLeaks = checksEnabled && settings().listLeaks;
  if (!listLeaks && !isReporting()) return;
  const std::vector<Leak> leaks = findLeaks();
  std::fflush(stdout);
  if (listLeaks) printLeaks(leaks);
  writeReport({}, leaks);
}

}  // namespace

}  // namespace hipcpu
