#include "backends/runtime/report/report.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "backends/runtime/api/failing_calls.h"
#include "backends/runtime/format.h"
#include "backends/runtime/observers/page_moves.h"
#include "backends/runtime/report/markers.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

bool writeFile(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (!file) return false;
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  const bool closed = std::fclose(file) == 0;
  return written && closed;
}

json::Object leakJson(const Leak& leak) {
  return {{"bytes", leak.bytes},
          {"allocations", leak.count},
          {"kind", leak.kind},
          {"file", leak.place.file},
          {"line", leak.place.line}};
}

json::Value errorJson(const ReportedError& error) {
  if (error.id.empty()) return {};
  return json::Object{{"id", error.id},
                      {"message", error.message},
                      {"file", error.place.file},
                      {"line", error.place.line},
                      {"kernel", error.kernel}};
}

}  // namespace

void saveOutput(const std::string& pattern, const std::string& text, const char* what,
                const char* variable) {
  const std::string path = pathOfThisProcess(pattern);
  const std::string partial = path + format(".%d.partial", getpid());
  if (writeFile(partial, text) && std::rename(partial.c_str(), path.c_str()) == 0) return;
  std::fprintf(stderr, "%s: error: cannot write the %s %s: %s; check %s\n", backEnd().tool, what,
               path.c_str(), std::strerror(errno), variable);
  std::remove(partial.c_str());
}

void writeReport(const ReportedError& error, const std::vector<Leak>& leaks) {
  if (!isReporting()) return;
  const std::lock_guard lock(trace().mutex);
  const Trace& events = trace();
  const json::Object device{{"profile", profile().id},
                            {"name", deviceName()},
                            {"arch", profile().architecture},
                            {"wavefront", profile().wavefront}};
  json::Object totals{{"launches", events.launches.count},
                      {"copies", events.copies.count},
                      {"threads", events.threads},
                      {"bytes_to_device", events.bytesToDevice},
                      {"bytes_to_host", events.bytesToHost}};
  if (settings().counters) {
    totals.add("managed_bytes_moved", managedBytesMoved());
    totals.add("managed_page_faults", managedPageFaults());
    totals.add("pinned_bytes_accessed", events.pinnedBytesAccessed);
  }
  const json::Object streamModel{{"exposed_copy_bytes", events.timeline.end()},
                                 {"exposed_threads", events.kernelTimeline.end()}};
  json::Object report{{"format", 1},
                      {"backend", backEnd().name},
                      {"checks", checksEnabled},
                      {"pid", getpid()},
                      {"rank", settings().rank},
                      {"device", device},
                      {"totals", totals},
                      {"events_dropped", events.dropped + markersDropped()},
                      {"launches", events.launches.items},
                      {"copies", events.copies.items},
                      {"synchronisations", events.synchronisations.items},
                      {"timings", events.timings.items},
                      {"api", events.calls.items},
                      {"stream_model", streamModel},
                      {"markers", markersJson()},
                      {"leaks", json::arrayOf(leaks, leakJson)},
                      {"error", errorJson(error)}};
  if (settings().failingCall >= 0) report.add("numbered_calls", numberedCallsJson());
  saveOutput(settings().reportPath, report.text() + '\n', "run report", "HIP_CPU_REPORT");
}

}  // namespace hipcpu
