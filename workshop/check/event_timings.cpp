#include "workshop/check/event_timings.h"

#include <algorithm>
#include <map>
#include <set>

namespace hiplab {
namespace {

enum class Kind { kLaunch, kToDevice, kToHost };

struct Work {
  Kind kind;
  double bytes;
  double stream;
  bool isFirstOfKernel = false;
  bool isTimed = false;
};

struct Timing {
  Kind kind;
  double bytesPerSecond;
  bool isWarm;
};

struct Timeline {
  /// By the order in which the host asked for it.
  std::map<double, Work> work;
  std::vector<Timing> timings;
};

std::map<double, Work> workIn(const JsonObject& report) {
  std::map<double, Work> work;
  std::set<std::string> kernels;
  for (const JsonObject& launch : report.objects("launches")) {
    const JsonObject counters = launch.object("counters");
    work[launch.number("sequence")] = {
        Kind::kLaunch,
        counters.number("unique_bytes_read", 0) + counters.number("unique_bytes_written", 0),
        launch.number("stream"), kernels.insert(launch.string("kernel")).second};
  }
  for (const JsonObject& copy : report.objects("copies")) {
    const std::string kind = copy.string("kind");
    if (kind != "host_to_device" && kind != "device_to_host") continue;
    work[copy.number("sequence")] = {kind == "host_to_device" ? Kind::kToDevice : Kind::kToHost,
                                     copy.number("bytes"), copy.number("stream")};
  }
  return work;
}

void addTiming(const JsonObject& timing, Timeline& timeline) {
  const double stream = timing.number("stream");
  const double end = timing.number("end_sequence");
  std::vector<Work*> inside;
  for (auto next = timeline.work.upper_bound(timing.number("start_sequence"));
       next != timeline.work.end() && next->first < end; ++next) {
    Work& work = next->second;
    // The default stream and the others wait for each other.
    if (work.stream != stream && work.stream != 0 && stream != 0) continue;
    if (!inside.empty() && work.kind != inside[0]->kind) return;
    inside.push_back(&work);
  }
  const double seconds = 1e-9 * (timing.number("end_ns") - timing.number("start_ns"));
  if (inside.empty() || seconds <= 0) return;
  Timing result{inside[0]->kind, 0, true};
  for (Work* work : inside) {
    work->isTimed = true;
    result.bytesPerSecond += work->bytes / seconds;
    result.isWarm = result.isWarm && !work->isFirstOfKernel;
  }
  timeline.timings.push_back(result);
}

Timeline timelineOf(const Observation& run) {
  if (run.reports.empty()) return {};
  Timeline timeline{workIn(run.reports[0])};
  for (const JsonObject& timing : run.reports[0].objects("timings")) addTiming(timing, timeline);
  return timeline;
}

/// The best, the mean and the median of several timings all lie between the extremes.
bool bearsOut(const std::vector<Timing>& timings, Kind kind, const Bandwidth& reported) {
  constexpr double kTolerance = 0.01;
  const double rate = reported.bytes / reported.seconds;
  bool slower = false;
  bool faster = false;
  for (const Timing& timing : timings) {
    if (timing.kind != kind) continue;
    slower = slower || timing.bytesPerSecond <= (1 + kTolerance) * rate;
    faster = faster || timing.bytesPerSecond >= (1 - kTolerance) * rate;
  }
  return slower && faster;
}

}  // namespace

double timedLaunches(const Observation& run) {
  double launches = 0;
  for (const auto& [sequence, work] : timelineOf(run).work)
    launches += work.isTimed && work.kind == Kind::kLaunch ? 1 : 0;
  return launches;
}

double timedCopyBytes(const Observation& run) {
  double bytes = 0;
  for (const auto& [sequence, work] : timelineOf(run).work)
    bytes += work.isTimed && work.kind != Kind::kLaunch ? work.bytes : 0;
  return bytes;
}

double warmTimings(const Observation& run) {
  double count = 0;
  for (const Timing& timing : timelineOf(run).timings)
    count += timing.kind == Kind::kLaunch && timing.isWarm ? 1 : 0;
  return count;
}

double trueTimings(const Observation& run) {
  const std::vector<Timing> timings = timelineOf(run).timings;
  // A rate may fit two kinds of work, but stands for only one. So try each way to deal them out.
  std::set<std::set<Kind>> choices{std::set<Kind>()};
  std::size_t most = 0;
  for (const Bandwidth& reported : run.bandwidths) {
    const std::set<std::set<Kind>> earlier = choices;
    for (const Kind kind : {Kind::kLaunch, Kind::kToDevice, Kind::kToHost}) {
      if (!bearsOut(timings, kind, reported)) continue;
      for (std::set<Kind> kinds : earlier) {
        kinds.insert(kind);
        most = std::max(most, kinds.size());
        choices.insert(kinds);
      }
    }
  }
  return static_cast<double>(most);
}

}  // namespace hiplab
