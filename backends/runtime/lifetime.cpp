#include "backends/runtime/lifetime.h"

#include <unistd.h>

#include <cstdio>

#include "backends/runtime/process.h"
#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/record/recording.h"
#include "backends/runtime/report/crashes.h"
#include "backends/runtime/report/device_output.h"
#include "backends/runtime/report/leaks.h"
#include "backends/runtime/report/report.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

pid_t originalProcess = 0;
unsigned users = 0;

}  // namespace

void attach() {
  if (users++ != 0) return;
  originalProcess = getpid();
  now();  // The first call starts the clock.
  settings();
  catchCrashes();
}

void detach() {
  if (--users != 0) return;
  // Work that the program never waited for may still hold a mistake.
  scheduler().catchUp();
  flushDeviceOutput();
  // gdb may lose track of a thread that dies with its process.
  if (isBeingDebugged()) scheduler().stopWorkers();
  if (getpid() != originalProcess) return;
  recordExit();
  const bool listLeaks = checksEnabled && settings().listLeaks;
  if (!listLeaks && !isReporting()) return;
  const std::vector<Leak> leaks = findLeaks();
  std::fflush(stdout);
  if (listLeaks) printLeaks(leaks);
  writeReport({}, leaks);
}

}  // namespace hipcpu
