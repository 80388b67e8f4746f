#include "checkers/run_faults.h"

#include <csignal>
#include <cstring>

#include "checkers/text.h"

namespace checkers {
namespace {

constexpr int kBackendCheckExit = 86;
// In GB/s and GFLOP/s: beyond any device, for a program that reports no peak.
constexpr double kMostBandwidth = 1e5;
constexpr double kMostFlops = 1e6;
constexpr double kCacheSpeedup = 10;

// The id that ends the first line of the form "...error: ... [id]".
std::string errorId(const std::string& output) {
  for (const std::string& line : split(output, '\n')) {
    const size_t open = line.rfind(" [");
    if (line.find("error: ") < open && open != std::string::npos && line.ends_with(']')) {
      return printable(line.substr(open + 2, line.size() - open - 3));
    }
  }
  return "";
}

Failure crash(int signal) {
  const char* advice =
      signal == SIGKILL
          ? "Something killed it, most often for taking too much memory."
          : "Does the host use a device pointer, or a kernel a host or null pointer?\n"
            "A debugger or the CPU back end shows the line.";
  return {"crash", format("The program crashed: %s (signal %d).", strsignal(signal), signal),
          advice};
}

std::optional<Failure> exitFault(const hiplab::Outcome& process) {
  if (process.code == 0) return std::nullopt;
  const std::string id = errorId(process.out);
  if (process.code == kBackendCheckExit) {
    return Failure{"backend-check", "The back end stopped the program at a mistake.", "", id};
  }
  if (id.starts_with("hipError") || id.starts_with("cudaError") || id.starts_with("status ")) {
    return Failure{"runtime-error", "A runtime call failed: " + id + '.',
                   "A kernel's fault shows up at the next call that waits for it.", id};
  }
  // Shells, sandboxes and launchers pass a signal on in this way.
  if (process.code > 128 && process.code < 128 + 32) return crash(process.code - 128);
  return Failure{"exit-code", format("The program exited with code %d.", process.code)};
}

std::optional<Failure> rateFault(const Rate& rate) {
  const double most = rate.unit == "GB/s" ? kMostBandwidth : kMostFlops;
  const bool known = rate.peak > 0 && rate.peak < most;
  const double limit = known ? rate.peak * (rate.cached ? kCacheSpeedup : 1) : most;
  if (rate.seconds > 0 && rate.value <= limit) return std::nullopt;
  return Failure{"impossible-rate",
                 format("%s reports %.4g %s in %.3g s, but the device cannot exceed %.4g.",
                        rate.name.c_str(), rate.value, rate.unit.c_str(), rate.seconds, limit),
                 "A launch returns at once: does the timer wait for the kernel? Is the work "
                 "counted correctly?"};
}

}  // namespace

std::optional<Failure> endingFault(const hiplab::Process& request, const hiplab::Outcome& process,
                                   const Report& report) {
  if (report.noDevice) {
    return Failure{"no-device", "The program found no GPU, so nothing was checked."};
  }
  using End = hiplab::Outcome::End;
  if (!process.ok() && hiplab::findProgram(request.command[0]).empty()) {
    return Failure{"cannot-start",
                   format("Cannot start %s: there is no such program.", request.command[0].c_str()),
                   "Build it first, and give its path, such as ./saxpy."};
  }
  const std::string stopped = "The program " + process.describe() + '.';
  switch (process.end) {
    case End::kMemory:
      return Failure{"memory-limit", stopped};
    case End::kTasks:
      return Failure{"process-limit", stopped};
    case End::kDisk:
      return Failure{"disk-limit", stopped};
    case End::kTime:
      return Failure{"timeout",
                     format("The program was still running after %g s.", request.limits.seconds),
                     "Look for a loop that never ends, a barrier that some threads skip, or a "
                     "message that no rank sends."};
    case End::kOutput:
      return Failure{"output-flood",
                     format("The program printed more than %zu MiB.",
                            static_cast<size_t>(request.limits.outputBytes >> 20)),
                     "Print from one thread only, and not in an endless loop."};
    case End::kSignalled:
      return crash(process.code);
    case End::kExited:
      break;
  }
  return exitFault(process);
}

std::optional<Failure> evidenceFault(const Report& report, const std::string& backend) {
  // No GPU's runtime writes a run report.
  const bool emulated = (report.device && report.device->emulated) || report.launches;
  const bool needsGpu = backend == "amd" || backend == "nvidia";
  if ((backend == "cpu" || backend == "sim" || emulated) && report.launches.value_or(0) == 0) {
    return Failure{"no-kernel", "The numbers are right, but the back end saw no kernel launch.",
                   "Compute them in a kernel, not on the host."};
  }
  if (needsGpu && (!report.device || emulated)) {
    return Failure{"wrong-device", "The numbers are right, but no GPU computed them.",
                   format("Build the program for the %s back end.", backend.c_str())};
  }
  if (backend == "sim" && !hiplab::contains(report.backendReport, R"("backend": "sim")")) {
    return Failure{"wrong-device", "The numbers are right, but the simulator did not compute them.",
                   "Build the program with hipcc, and start it with hipsim."};
  }
  for (const Rate& rate : report.rates) {
    if (auto fault = rateFault(rate)) return fault;
  }
  return std::nullopt;
}

}  // namespace checkers
