#include "workshop/check/measures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "workshop/check/event_timings.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr double kSectorBytes = 32;

/// The launches of the program's own kernels. A library's routines are not counted.
std::vector<JsonObject> kernelLaunches(const Observation& run) {
  std::vector<JsonObject> launches;
  for (const JsonObject& report : run.reports) {
    for (const JsonObject& launch : report.objects("launches")) {
      if (!launch.boolean("library")) launches.push_back(launch);
    }
  }
  return launches;
}

double sumOf(const Observation& run, std::string_view group, std::string_view name) {
  double sum = 0;
  for (const JsonObject& launch : kernelLaunches(run)) sum += launch.object(group).number(name);
  return sum;
}

double counter(const Observation& run, std::string_view name) {
  return sumOf(run, "counters", name);
}

double total(const Observation& run, std::string_view name) {
  double sum = 0;
  for (const JsonObject& report : run.reports) sum += report.object("totals").number(name, 0);
  return sum;
}

double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

double storeTraffic(const Observation& run) {
  return kSectorBytes * counter(run, "global_store_sectors");
}

double globalTraffic(const Observation& run) {
  return storeTraffic(run) + kSectorBytes * counter(run, "global_load_sectors");
}

double bankConflicts(const Observation& run) {
  return counter(run, "shared_load_bank_conflicts") + counter(run, "shared_store_bank_conflicts");
}

/// What crosses between host and device although the program asks for no copy.
double uncopiedBytes(const Observation& run) {
  return total(run, "managed_bytes_moved") + total(run, "pinned_bytes_accessed");
}

double copiedBytes(const Observation& run) {
  return total(run, "bytes_to_device") + total(run, "bytes_to_host") + uncopiedBytes(run);
}

double exposedCopyBytes(const Observation& run) {
  double bytes = uncopiedBytes(run);
  for (const JsonObject& report : run.reports) {
    // No other count could stand in for it, since overlap is all that this measure judges.
    if (!report.has("stream_model"))
      throw Error("this hipcc-cpu is too old to predict how copies overlap; use hiplab's own");
    bytes += report.object("stream_model").number("exposed_copy_bytes");
  }
  return bytes;
}

/// Launches follow each other, and each lasts as long as its `busiest` part.
double sideBySide(const Observation& run, std::string_view busiest) {
  return ratio(sumOf(run, "work", "accesses"), sumOf(run, "work", busiest));
}

double blockSize(const Observation& run) {
  double mostAccesses = 0;
  double threads = 0;
  for (const JsonObject& launch : kernelLaunches(run)) {
    const double accesses = launch.object("work").number("accesses");
    if (accesses <= mostAccesses) continue;
    mostAccesses = accesses;
    std::vector<double> extent;
    json::Path::Root root;
    if (launch.has("block")) fromJSON(*launch.raw().get("block"), extent, root);
    threads = std::accumulate(extent.begin(), extent.end(), 1.0, std::multiplies());
  }
  return threads;
}

double sharedLoadsPerWavefront(const Observation& run) {
  if (run.reports.empty()) return 0;
  const double wavefronts =
      total(run, "threads") / run.reports[0].object("device").number("wavefront");
  return ratio(counter(run, "shared_load_requests"), wavefronts);
}

double mostDistinctBytesStored(const Observation& run) {
  double most = 0;
  for (const JsonObject& launch : kernelLaunches(run))
    most = std::max(most, launch.object("counters").number("unique_bytes_written"));
  return most;
}

/// Pairs the reported bandwidths, in order, with runs of launches that move that many bytes.
double trueBandwidths(const Observation& run) {
  constexpr double kTolerance = 0.05;
  std::vector<double> moved;
  for (const JsonObject& launch : kernelLaunches(run)) {
    const JsonObject counters = launch.object("counters");
    moved.push_back(counters.number("unique_bytes_read") + counters.number("unique_bytes_written"));
  }
  double matches = 0;
  std::size_t unpaired = 0;
  for (const Bandwidth& bandwidth : run.bandwidths) {
    const double reported = bandwidth.bytes;
    double sum = 0;
    for (std::size_t first = unpaired, last = unpaired; last < moved.size(); ++last) {
      sum += moved[last];
      while (first <= last && sum > (1 + kTolerance) * reported) sum -= moved[first++];
      if (first > last || sum < (1 - kTolerance) * reported) continue;
      ++matches;
      unpaired = last + 1;
      break;
    }
  }
  return matches;
}

/// The calls of the runtime whose names hold one of `parts`.
double callsOf(const Observation& run, const Strings& parts) {
  double calls = 0;
  for (const JsonObject& report : run.reports) {
    for (const JsonObject& call : report.objects("api")) {
      const std::string name = call.string("name");
      calls += std::ranges::any_of(parts, [&](const auto& part) { return contains(name, part); });
    }
  }
  return calls;
}

/// Putting a kernel into a graph costs the host about as much as launching it.
double launchCalls(const Observation& run) { return callsOf(run, {"Launch", "AddKernelNode"}); }

double workingDevices(const Observation& run) {
  std::map<double, double> accessesOf;
  double most = 0;
  for (const JsonObject& launch : kernelLaunches(run)) {
    double& accesses = accessesOf[launch.number("device")];
    accesses += launch.object("work").number("accesses");
    most = std::max(most, accesses);
  }
  return ratio(sumOf(run, "work", "accesses"), most);
}

double overlappingDevices(const Observation& run) {
  double chain = 0;
  for (const JsonObject& report : run.reports)
    chain = std::max(chain, report.object("stream_model").number("exposed_threads"));
  return ratio(total(run, "threads"), chain);
}

/// The simulator's counters are those of an average wavefront.
double instructions(const Observation& run, std::string_view name) {
  double sum = 0;
  for (const JsonObject& launch : kernelLaunches(run)) {
    const JsonObject counters = launch.object("counters");
    sum += counters.number(name) * counters.number("Wavefronts");
  }
  return std::round(sum);
}

/// Over the launches; both are 0 if there is none.
std::ranges::min_max_result<double> rangeOfResource(const Observation& run, std::string_view name) {
  std::vector<double> values;
  for (const JsonObject& launch : kernelLaunches(run))
    values.push_back(launch.object("resources").number(name));
  return values.empty() ? std::ranges::min_max_result<double>{} : std::ranges::minmax(values);
}

using Run = const Observation&;
using enum Measure::Counter;

constexpr std::array kMeasures{
    Measure{"global-traffic", "bytes of global memory traffic", globalTraffic},
    Measure{"store-traffic", "bytes of global memory traffic for stores", storeTraffic},
    Measure{"bank-conflicts", "shared memory bank conflicts", bankConflicts},
    Measure{"copied-bytes", "bytes copied between host and device", copiedBytes},
    Measure{"exposed-copy-bytes", "bytes of copies one after the other", exposedCopyBytes},
    Measure{"page-moves", "bytes of managed memory moved between host and device",
            [](Run run) { return total(run, "managed_bytes_moved"); }},
    Measure{"page-faults", "page fault(s) in managed memory",
            [](Run run) { return total(run, "managed_page_faults"); }},
    Measure{"working-threads", "thread(s) at work side by side",
            [](Run run) { return sideBySide(run, "busiest_thread"); }},
    Measure{"working-lanes", "lane(s) at work in a wavefront",
            [](Run run) { return sideBySide(run, "busiest_lanes"); }},
    Measure{"working-blocks", "block(s) at work side by side",
            [](Run run) { return sideBySide(run, "busiest_block"); }},
    Measure{"block-size", "threads in a block", blockSize},
    Measure{"bytes-stored", "bytes stored in global memory",
            [](Run run) { return counter(run, "global_bytes_written"); }},
    Measure{"bytes-loaded", "bytes loaded from global memory",
            [](Run run) { return counter(run, "global_bytes_read"); }},
    Measure{"distinct-bytes-read", "different bytes of global memory read",
            [](Run run) { return counter(run, "unique_bytes_read"); }},
    Measure{"distinct-bytes-stored", "different bytes of global memory written by one launch",
            mostDistinctBytesStored},
    Measure{"stores-per-byte", "stores to each byte",
            [](Run run) {
              return ratio(counter(run, "global_bytes_written"),
                           counter(run, "unique_bytes_written"));
            }},
    Measure{"shared-bytes-read", "bytes read from shared memory",
            [](Run run) { return counter(run, "shared_bytes_read"); }},
    Measure{"shared-loads-per-wavefront", "loads from shared memory for each wavefront",
            sharedLoadsPerWavefront},
    Measure{"global-atomics", "atomics in global memory",
            [](Run run) { return counter(run, "global_atomics"); }},
    Measure{"atomics", "atomics", [](Run run) { return counter(run, "atomics"); }},
    Measure{"atomics-per-thread", "atomic(s) for each thread",
            [](Run run) { return ratio(counter(run, "atomics"), total(run, "threads")); }},
    Measure{"shuffles", "shuffles", [](Run run) { return sumOf(run, "work", "shuffles"); }, kCpu},
    Measure{"barriers", "barriers", [](Run run) { return counter(run, "barriers"); }},
    Measure{"launches", "launches",
            [](Run run) { return static_cast<double>(kernelLaunches(run).size()); }},
    Measure{"launch-calls", "calls by the host that launch or add to a graph", launchCalls},
    Measure{"graph-launches", "launch(es) of a graph",
            [](Run run) { return callsOf(run, {"GraphLaunch"}); }},
    Measure{"working-devices", "device(s) with a full share of the work", workingDevices},
    Measure{"overlapping-devices", "device(s) at work at the same time", overlappingDevices},
    Measure{"scratch-bytes", "bytes of scratch memory for each thread",
            [](Run run) { return rangeOfResource(run, "scratch_bytes").max; }, kSimulator},
    Measure{"resident-wavefronts", "wavefronts that fit on a compute unit",
            [](Run run) { return rangeOfResource(run, "wavefronts_per_unit").min; }, kSimulator},
    Measure{"vector-instructions", "vector ALU instructions",
            [](Run run) { return instructions(run, "VALUInsts"); }, kSimulator},
    Measure{"matrix-instructions", "matrix instructions",
            [](Run run) { return instructions(run, "MFMAInsts"); }, kSimulator},
    Measure{"fp64-operations", "operations in double precision",
            [](Run run) { return counter(run, "FLOPs_F64"); }, kSimulator},
    Measure{"library-calls", "calls of a library's routines",
            [](Run run) { return total(run, "launches") - kernelLaunches(run).size(); }},
    Measure{"timed-launches", "launch(es) timed with events, apart from copies", timedLaunches},
    Measure{"warm-timings", "timing(s) of a kernel that had run before", warmTimings},
    Measure{"timed-copy-bytes", "bytes of copies timed with events, apart from other work",
            timedCopyBytes},
    Measure{"true-timings", "reported bandwidth(s) that the events bear out", trueTimings},
    Measure{"true-bandwidths", "reported bandwidth(s) with the bytes that the kernel moves",
            trueBandwidths}};

}  // namespace

Strings measureNames() {
  Strings names;
  for (const Measure& measure : kMeasures) names.emplace_back(measure.name);
  return names;
}

const Measure& findMeasure(const std::string& name) {
  for (const Measure& measure : kMeasures) {
    if (measure.name == name) return measure;
  }
  throw Error("\"measure\" is '", name,
              "' in exercise.json, but must be one of: ", join(measureNames(), ", "));
}

}  // namespace hiplab
