#include "workshop/check/traffic.h"

#include <array>

#include "workshop/support/json.h"

namespace hiplab {
namespace {

double sumOfCounter(const JsonObject& report, std::string_view counter) {
  double sum = 0;
  for (const JsonObject& launch : report.objects("launches")) {
    sum += launch.object("counters").number(counter);
  }
  return sum;
}

constexpr double kSectorBytes = 32;

double storeTraffic(const JsonObject& report) {
  return kSectorBytes * sumOfCounter(report, "global_store_sectors");
}

double globalTraffic(const JsonObject& report) {
  return storeTraffic(report) + kSectorBytes * sumOfCounter(report, "global_load_sectors");
}

double bankConflicts(const JsonObject& report) {
  return sumOfCounter(report, "shared_load_bank_conflicts") +
         sumOfCounter(report, "shared_store_bank_conflicts");
}

double copiedBytes(const JsonObject& report) {
  const JsonObject totals = report.object("totals");
  return totals.number("bytes_to_device") + totals.number("bytes_to_host");
}

double exposedCopyBytes(const JsonObject& report) {
  // No other count could stand in for it, since overlap is all that this measure judges.
  if (!report.has("stream_model"))
    throw Error("this hipcc-cpu is too old to predict how copies overlap; use hiplab's own");
  return report.object("stream_model").number("exposed_copy_bytes");
}

constexpr std::array kMeasures{
    Measure{"global-traffic", "bytes of global memory traffic", globalTraffic},
    Measure{"store-traffic", "bytes of global memory traffic for stores", storeTraffic},
    Measure{"bank-conflicts", "shared memory bank conflicts", bankConflicts},
    Measure{"copied-bytes", "bytes copied between host and device", copiedBytes},
    Measure{"exposed-copy-bytes", "bytes of copies one after the other", exposedCopyBytes}};

}  // namespace

const Measure& findMeasure(const std::string& name) {
  Strings names;
  for (const Measure& measure : kMeasures) {
    if (measure.name == name) return measure;
    names.emplace_back(measure.name);
  }
  throw Error("\"measure\" is '", name,
              "' in exercise.json, but must be one of: ", join(names, ", "));
}

}  // namespace hiplab
