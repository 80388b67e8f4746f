// summary.json and trace.json.
#include <algorithm>

#include "workshop/profile/report/report.h"
#include "workshop/support/json.h"

namespace hiplab::profile {
namespace {

json::Object objectOf(const std::map<std::string, double>& figures) {
  json::Object object;
  for (const auto& [name, value] : figures) object[name] = value;
  return object;
}

json::Object objectOf(const Kernel& kernel) {
  json::Object object{
      {"name", kernel.name}, {"calls", kernel.calls}, {"counters", objectOf(kernel.others)}};
  const auto add = [&](const char* key, Figure figure) {
    if (figure) object[key] = *figure;
  };
  add("total_ns", kernel.ns);
  add("memory_bytes", kernel.memoryBytes);
  add("sector_bytes", kernel.sectorBytes);
  add("sectors_per_request", kernel.sectorsPerRequest);
  add("bank_conflicts", kernel.bankConflicts);
  add("flops", kernel.flops);
  add("registers", kernel.registers);
  add("shared_bytes", kernel.sharedBytes);
  add("scratch_bytes", kernel.scratchBytes);
  if (kernel.flops) {
    object["precision"] = lowerCase(nameOf(kernel.precision));
    object["flops_assumed"] = kernel.flopsAssumed;
  }
  return object;
}

json::Array arrayOf(const Recording& recording, Activity activity) {
  json::Array array;
  for (const auto& [name, total] : recording.totals(activity)) {
    json::Object object{{"name", name}, {"calls", total.calls}};
    if (!recording.modelled) object["total_ns"] = total.ns;
    if (total.bytes > 0) object["bytes"] = total.bytes;
    array.push_back(std::move(object));
  }
  return array;
}

const char* categoryOf(Activity activity) {
  if (activity == Activity::kKernel) return "kernels";
  if (activity == Activity::kCopy) return "copies";
  return activity == Activity::kApi ? "API calls" : "markers";
}

}  // namespace

std::string formatSummary(const Report& report) {
  const Recording& recording = report.recording;
  json::Array kernels;
  for (const Kernel& kernel : report.kernels) kernels.push_back(objectOf(kernel));
  json::Array resources;
  for (const Resources& each : report.resources) {
    json::Object object = objectOf(each.figures);
    object["kernel"] = each.kernel;
    object["architecture"] = each.architecture;
    resources.push_back(std::move(object));
  }
  json::Value ceilings = nullptr;
  if (report.ceilings) {
    ceilings = json::Object{{"name", report.ceilings->name},
                            {"bytes_per_second", report.ceilings->bandwidth},
                            {"fp32_per_second", report.ceilings->fp32},
                            {"fp64_per_second", report.ceilings->fp64}};
  }
  return formatJson(
      json::Object{{"format", 1},
                   {"modelled", recording.modelled},
                   {"simulated", recording.simulated},
                   {"tools", jsonArray({recording.tools.begin(), recording.tools.end()})},
                   {"device", std::string(trim(recording.device))},
                   {"ceilings", std::move(ceilings)},
                   {"kernels", std::move(kernels)},
                   {"copies", arrayOf(recording, Activity::kCopy)},
                   {"api", arrayOf(recording, Activity::kApi)},
                   {"markers", arrayOf(recording, Activity::kMarker)},
                   {"resources", std::move(resources)},
                   {"notes", jsonArray({recording.notes.begin(), recording.notes.end()})}});
}

std::string formatTrace(const Recording& recording) {
  std::vector<Span> spans = recording.timeline();
  if (std::ranges::none_of(spans, [](const Span& span) { return span.ns > 0; })) return "";
  // Of two that start together, the one that encloses the other comes first.
  std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.startNs, -span.ns); });
  std::string text = R"({"displayTimeUnit":"ns","traceEvents":[)";
  llvm::raw_string_ostream stream(text);
  const char* separator = "\n";
  const auto write = [&](json::Object event) {
    stream << std::exchange(separator, ",\n") << json::Value(std::move(event));
  };
  std::map<std::string, int> processes;
  std::map<std::string, int> lanes;
  for (const Span& span : spans) {
    const std::string lane = concat(categoryOf(span.activity), ": ", span.lane);
    const auto [process, newProcess] = processes.emplace(span.process, processes.size() + 1);
    const auto [thread, newLane] =
        lanes.emplace(concat(span.process, '/', lane), lanes.size() + 1000);
    const auto event = [&, pid = process->second, tid = thread->second](const char* phase,
                                                                        const std::string& name) {
      return json::Object{{"ph", phase}, {"name", name}, {"pid", pid}, {"tid", tid}};
    };
    const auto label = [&](const char* kind, const std::string& name) {
      json::Object metadata = event("M", kind);
      metadata["args"] = json::Object{{"name", name}};
      write(std::move(metadata));
    };
    if (newProcess) {
      label("process_name", concat(span.process.empty() ? "program" : span.process,
                                   recording.simulated  ? " (simulated: not a GPU's times)"
                                   : recording.modelled ? " (CPU back end: not a GPU's times)"
                                                        : ""));
    }
    if (newLane) label("thread_name", lane);
    json::Object slice = event("X", span.name);
    slice["cat"] = categoryOf(span.activity);
    slice["ts"] = static_cast<double>(span.startNs - spans[0].startNs) / 1e3;
    slice["dur"] = static_cast<double>(span.ns) / 1e3;
    if (span.bytes > 0) slice["args"] = json::Object{{"bytes", span.bytes}};
    write(std::move(slice));
  }
  stream << "\n]}\n";
  return text;
}

}  // namespace hiplab::profile
