#include "backends/runtime/settings.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

[[noreturn]] void refuse(const char* variable, const std::string& expected) {
  std::fprintf(stderr, "%s: error: %s=%s: expected %s\n", backEnd().tool, variable,
               std::getenv(variable), expected.c_str());
  _exit(2);
}

std::string text(const char* variable) {
  const char* value = std::getenv(variable);
  return value ? value : "";
}

std::vector<std::string> items(const std::string& list) {
  std::vector<std::string> result;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t comma = std::min(list.find(',', at), list.size());
    result.push_back(list.substr(at, comma - at));
    at = comma + 1;
  }
  return result;
}

// -1 unless the text is a whole number.
long parseNumber(const std::string& value) {
  char* end = nullptr;
  const long parsed = std::strtol(value.c_str(), &end, 10);
  return value.empty() || *end != '\0' ? -1 : parsed;
}

long number(const char* variable, long otherwise, long least, long most) {
  if (text(variable).empty()) return otherwise;
  const long value = parseNumber(text(variable));
  if (value < least || value > most)
    refuse(variable, format("a number from %ld to %ld", least, most));
  return value;
}

const Profile* chosenProfile() {
  std::string id = text("HIP_CPU_DEVICE");
  if (id.empty()) id = backEnd().defaultDevice;
  for (const Profile& device : hiplab::devices::kDevices) {
    if (device.isNvidia() && backEnd().runsMachineCode) continue;
    if (device.isSimulated() && strcasecmp(id.c_str(), device.id) == 0) return &device;
  }
  refuse("HIP_CPU_DEVICE", backEnd().runsMachineCode ? "an AMD GPU: mi50 or mi250x"
                                                     : hiplab::devices::simulatedIds());
}

// As on a GPU node, the list ends at the first entry that names no device.
void keepVisible(std::vector<int>& devices, const char* variable) {
  if (!std::getenv(variable)) return;
  std::vector<int> visible;
  for (const std::string& item : items(text(variable))) {
    const long index = parseNumber(item);
    if (index < 0 || index >= std::ssize(devices) || std::ranges::count(visible, devices[index]))
      break;
    visible.push_back(devices[index]);
  }
  devices = visible;
}

std::vector<int> visibleDevices(const Profile& model) {
  std::vector<int> devices(number("HIP_CPU_DEVICE_COUNT", 1, 0, kMaxDevices));
  std::iota(devices.begin(), devices.end(), 0);
  // A scheduler's choice among a node's real GPUs says nothing about one simulated device.
  if (text("HIP_CPU_DEVICE_COUNT").empty()) return devices;
  if (!model.isNvidia()) keepVisible(devices, "ROCR_VISIBLE_DEVICES");
  const bool hip = !model.isNvidia() && std::getenv("HIP_VISIBLE_DEVICES");
  keepVisible(devices, hip ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES");
  return devices;
}

int availableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int mpiRank() {
  for (const char* variable :
       {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "FLUX_TASK_RANK", "SLURM_PROCID"}) {
    if (const long rank = parseNumber(text(variable)); rank >= 0) return static_cast<int>(rank);
  }
  return 0;
}

int rounding() {
  const std::string direction = text("HIP_CPU_ROUNDING");
  if (direction == "up") return 1;
  if (direction == "down") return -1;
  if (!direction.empty() && direction != "nearest")
    refuse("HIP_CPU_ROUNDING", "nearest, up or down");
  return 0;
}

Settings read() {
  Settings result;
  result.profile = chosenProfile();
  result.devices = visibleDevices(*result.profile);
  result.workers = number("HIP_CPU_THREADS", availableCores(), 1, 1024);
  result.stackBytes = roundUp(number("HIP_CPU_STACK_KB", 64, 1, 65536), 64) * 1024;
  result.seed = number("HIP_CPU_SEED", 0, 0, INT32_MAX);
  result.reverses = number("HIP_CPU_REVERSE", 0, 0, 1) == 1;
  result.rounding = rounding();
  result.stallSeconds = number("HIP_CPU_STALL_SECONDS", 5, 0, 86400);
  result.rank = mpiRank();
  result.counters = number("HIP_CPU_COUNTERS", 0, 0, 1) == 1;
  result.listLeaks = number("HIP_CPU_LEAKS", 1, 0, 1) == 1;
  result.reportPath = text("HIP_CPU_REPORT");
  // The checkers establish where values come from on the CPU back end alone.
  if (!backEnd().runsMachineCode) result.valuesPath = text("HIP_CPU_VALUES");
  result.failingCall = number("HIP_CPU_FAIL_CALL", -1, 0, INT32_MAX);
  result.ignoredChecks = items(text("HIP_CPU_IGNORE"));
  for (const std::string& id : result.ignoredChecks) {
    if (!isIgnorable(id)) refuse("HIP_CPU_IGNORE", "a list of these: " + ignorableChecks());
  }
  if (backEnd().runsMachineCode) result.ignoredChecks.emplace_back(idOf(Check::GlobalMemoryRace));
  return result;
}

}  // namespace

bool checksEnabled = false;

[[gnu::weak]] const BackEnd& backEnd() {
  static constexpr BackEnd kCpu;
  return kCpu;
}

const Settings& settings() {
  // Never destroyed, as the destructors of a program's globals may still call the runtime.
  static const Settings* const instance = new Settings(read());
  return *instance;
}

std::string pathOfThisProcess(const std::string& pattern) {
  std::string path;
  for (std::string_view rest = pattern; !rest.empty();) {
    if (rest.starts_with("%p") || rest.starts_with("%r")) {
      path += std::to_string(rest[1] == 'p' ? getpid() : settings().rank);
      rest.remove_prefix(2);
    } else {
      path += rest[0];
      rest.remove_prefix(1);
    }
  }
  return path;
}

std::string deviceName() { return format("%s (%s)", profile().properties.name, backEnd().title); }

}  // namespace hipcpu
