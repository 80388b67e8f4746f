#include "backends/runtime/report/device_output.h"

#include <cstdio>
#include <mutex>
#include <string>

#include "backends/runtime/devices.h"

namespace hipcpu {
namespace {

std::recursive_mutex outputMutex;

std::string& pending() {
  static auto* const instance = new std::string;
  return *instance;
}

}  // namespace

void addDeviceOutput(std::string_view text) {
  const std::lock_guard lock(outputMutex);
  pending() += text;
  if (pending().size() >= limits.printfBytes) flushDeviceOutput();
}

void flushDeviceOutput() {
  const std::lock_guard lock(outputMutex);
  if (pending().empty()) return;
  std::fwrite(pending().data(), 1, pending().size(), stdout);
  pending().clear();
}

}  // namespace hipcpu
