// The CPU back end's run report, and the traces of rocprof and of PyTorch's profiler.
#include <cmath>

#include "workshop/profile/readers/readers.h"
#include "workshop/support/json.h"

namespace hiplab::profile {
namespace {

std::int64_t nanoseconds(const JsonObject& event, std::string_view key, double value) {
  if (value < 0 || value > 4e18) event.fail(key, "must be a time that is not negative");
  return std::llround(value);
}

void readRunReport(const JsonObject& report, Recording& recording) {
  report.requireFormat(1);
  recording.simulated = report.string("backend", "") == "sim";
  recording.tools.insert(recording.simulated ? "hipsim" : "the CPU back end");
  recording.modelled = true;
  recording.device = printable(report.object("device").string("profile"));
  const auto add = [&](const JsonObject& event, Activity activity, std::string name) -> Span& {
    const std::int64_t start = nanoseconds(event, "start_ns", event.number("start_ns"));
    const std::int64_t ns = nanoseconds(event, "end_ns", event.number("end_ns") - start);
    const std::string lane =
        activity == Activity::kApi
            ? "host"
            : concat("GPU ", event.number("device", 0), ", stream ", event.number("stream", 0));
    return recording.trace.emplace_back(Span{activity, std::move(name), start, ns, lane,
                                             concat("rank ", report.number("rank", 0))});
  };
  for (const JsonObject& launch : report.objects("launches")) {
    const std::string kernel = kernelName(launch.string("kernel"));
    add(launch, Activity::kKernel, kernel);
    const JsonObject counters = launch.object("counters");
    for (const std::string& name : counters.keys()) {
      if (name != "sector_bytes") recording.count(kernel, printable(name), counters.number(name));
    }
  }
  for (const JsonObject& copy : report.objects("copies")) {
    add(copy, Activity::kCopy, copyName(copy.string("kind"))).bytes = copy.number("bytes");
  }
  for (const JsonObject& call : report.objects("api")) {
    add(call, Activity::kApi, printable(call.string("name")));
  }
  if (report.number("events_dropped", 0) > 0) {
    recording.notes.insert("The run was too long to record in full; its last events are missing.");
  }
}

/// rocprof writes most numbers as strings.
std::optional<double> looseNumber(const json::Object& object, llvm::StringRef key) {
  if (const auto text = object.getString(key)) return parseNumber(*text);
  return object.getNumber(key);
}

/// Its "process ids" are sections: markers, copies, HIP, HSA, and from 6 on the GPUs.
void readRocprofTrace(const JsonObject& trace, Recording& recording) {
  constexpr int kFirstGpu = 6;
  constexpr int kFirstBarriers = kFirstGpu + 512;
  recording.tools.insert("rocprof");
  for (const JsonObject& event : trace.objects("traceEvents")) {
    const double section = looseNumber(event.raw(), "pid").value_or(kFirstBarriers);
    if (event.string("ph", "") != "X" || section >= kFirstBarriers) continue;
    const Activity activity = section == 0           ? Activity::kMarker
                              : section == 1         ? Activity::kCopy
                              : section >= kFirstGpu ? Activity::kKernel
                                                     : Activity::kApi;
    const auto time = [&](const char* key) {
      return 1e3 * looseNumber(event.raw(), key).value_or(-1);
    };
    const JsonObject details = event.object("args");
    const double ns = looseNumber(details.raw(), "DurationNs").value_or(time("dur"));
    const std::string name = event.string("name");
    const double lane = looseNumber(event.raw(), "tid").value_or(0);
    recording.trace.push_back(
        {activity, activity == Activity::kCopy ? copyName(name) : kernelName(name),
         nanoseconds(event, "ts", time("ts")), nanoseconds(event, "dur", ns),
         activity == Activity::kKernel ? concat("GPU ", section - kFirstGpu, ", queue ", lane)
                                       : concat("section ", section, ", thread ", lane)});
  }
}

/// A ROCm build of PyTorch uses the same categories. Its operators are left out, since they nest.
void readPyTorchTrace(const JsonObject& trace, Recording& recording) {
  static const std::map<std::string, Activity> kCategories{
      {"kernel", Activity::kKernel},   {"gpu_memcpy", Activity::kCopy},
      {"gpu_memset", Activity::kCopy}, {"cuda_runtime", Activity::kApi},
      {"cuda_driver", Activity::kApi}, {"user_annotation", Activity::kMarker}};
  recording.tools.insert("PyTorch's profiler");
  const std::vector<JsonObject> devices = trace.objects("deviceProperties");
  if (!devices.empty()) recording.device = printable(devices[0].string("name", ""));
  for (const JsonObject& event : trace.objects("traceEvents")) {
    const auto category = kCategories.find(lowerCase(event.string("cat", "")));
    if (event.string("ph", "") != "X" || category == kCategories.end()) continue;
    const Activity activity = category->second;
    const std::string name = event.string("name");
    const auto lane = std::llround(looseNumber(event.raw(), "tid").value_or(0));
    const bool isOnGpu = activity == Activity::kKernel || activity == Activity::kCopy;
    recording.trace.push_back(
        {.activity = activity,
         // A copy's name is like "Memcpy HtoD (Pinned -> Device)".
         .name = activity == Activity::kCopy     ? copyName(name.substr(0, name.find(" (")))
                 : activity == Activity::kKernel ? kernelName(name)
                                                 : printable(name),
         .startNs = nanoseconds(event, "ts", 1e3 * event.number("ts")),
         .ns = nanoseconds(event, "dur", 1e3 * event.number("dur")),
         .lane = isOnGpu ? concat("GPU ", looseNumber(event.raw(), "pid").value_or(0), ", stream ",
                                  lane)
                         : concat("thread ", lane),
         .bytes = event.object("args").number("bytes", 0)});
  }
}

}  // namespace

bool readJsonFile(std::string_view text, const std::string& path, Recording& recording) {
  const bool isReport = contains(text, "\"launches\"") && contains(text, "\"totals\"");
  const bool isTrace = contains(text, "\"traceEvents\"");
  if (isReport) {
    readRunReport(JsonObject::parse(text, path), recording);
  } else if (isTrace && contains(text, "\"deviceProperties\"")) {
    readPyTorchTrace(JsonObject::parse(text, path), recording);
  } else if (isTrace && contains(text, "\"sort_index\"")) {
    readRocprofTrace(JsonObject::parse(text, path), recording);
  } else {
    return false;
  }
  return true;
}

}  // namespace hiplab::profile
