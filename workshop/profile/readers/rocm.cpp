// The CSV files of rocprof, rocprofv3 and rocprof-compute (Omniperf).
#include <array>
#include <cctype>
#include <set>
#include <tuple>

#include "support/files.h"
#include "workshop/profile/readers/readers.h"

namespace hiplab::profile {
namespace {

const Column kKernel{"kernelname"};
const Column kStart{"starttimestamp", "beginns"};
const Column kEnd{"endtimestamp", "endns"};

Span spanOf(const Table& table, const CsvRow& row, Activity activity, std::string name) {
  const std::int64_t start = table.nanoseconds(row, kStart);
  const std::int64_t end = table.nanoseconds(row, kEnd);
  if (end < start) table.fail(row, "this ends before it starts. Delete the row, or profile again");
  const bool onHost = activity == Activity::kApi || activity == Activity::kMarker;
  const std::string agent = table.text(row, {"agentid", "gpuid"});
  const std::string queue = table.text(row, {"queueid", "streamid"});
  const std::string lane = onHost ? concat("thread ", table.text(row, {"threadid"}))
                                  : concat(agent, agent.empty() ? "" : ", ", "queue ", queue);
  // rocprofv3 writes a set of files for each process, all with one prefix.
  std::string process = fileName(table.path());
  process = process.substr(0, process.find_first_of("_."));
  return {activity, std::move(name), start, end - start, printable(lane), printable(process)};
}

void readResources(const Table& table, const CsvRow& row, const std::string& kernel,
                   Recording& recording) {
  const auto read = [&](const char* counter, Column column) {
    if (!table.has(column)) return;
    if (const auto n = table.value(row, *table.find(column))) recording.count(kernel, counter, *n);
  };
  read("registers", {"vgprcount", "archvgpr", "vgpr"});
  read("shared_bytes", {"ldsblocksize", "groupsegmentsize", "ldsperworkgroup", "lds"});
  read("scratch_bytes", {"scratchsize", "privatesegmentsize", "scratchperworkitem", "scr"});
}

/// rocprofv3 gives each pass over the counters a folder, with its own copy of the traces.
std::vector<Span>& traceFor(const Table& table, Recording& recording) {
  const std::string folder = fileName(parentPath(table.path()));
  const bool pass = folder.starts_with("pmc_") || folder.starts_with("pass_");
  return pass ? recording.passes[folder] : recording.trace;
}

void readKernelTrace(const Table& table, Recording& recording) {
  recording.tools.insert("rocprofv3");
  for (const CsvRow* row : table.rows()) {
    const std::string kernel = kernelName(table.name(*row, kKernel));
    traceFor(table, recording).push_back(spanOf(table, *row, Activity::kKernel, kernel));
    readResources(table, *row, kernel, recording);
  }
}

void readApiTrace(const Table& table, Recording& recording) {
  recording.tools.insert("rocprofv3");
  for (const CsvRow* row : table.rows()) {
    const bool marker = contains(table.text(*row, {"domain"}), "MARKER");
    traceFor(table, recording)
        .push_back(spanOf(table, *row, marker ? Activity::kMarker : Activity::kApi,
                          printable(table.name(*row, {"function"}))));
  }
}

void readCopyTrace(const Table& table, Recording& recording) {
  recording.tools.insert("rocprofv3");
  for (const CsvRow* row : table.rows()) {
    const std::string name = copyName(table.text(*row, {"direction"}));
    traceFor(table, recording).push_back(spanOf(table, *row, Activity::kCopy, name));
  }
}

/// A row for each counter of each launch, or several where the hardware has many of that counter.
void readCounterCollection(const Table& table, Recording& recording) {
  recording.tools.insert("rocprofv3");
  std::map<std::tuple<std::string, std::string, std::string>, double> values;
  std::set<std::string> launches;
  std::set<std::string> counters;
  std::vector<Span> spans;
  for (const CsvRow* row : table.rows()) {
    const std::string kernel = kernelName(table.name(*row, kKernel));
    const std::string launch = concat(table.text(*row, {"processid"}), ' ',
                                      table.text(*row, {"dispatchid", "correlationid"}));
    const std::string counter = printable(table.name(*row, {"countername"}));
    if (const auto value = table.value(*row, *table.find({"countervalue"}))) {
      values[{kernel, counter, launch}] += *value;
    }
    counters.insert(counter);
    if (!launches.insert(launch).second) continue;
    readResources(table, *row, kernel, recording);
    spans.push_back(table.has(kStart) ? spanOf(table, *row, Activity::kKernel, kernel)
                                      : Span{.name = kernel});
  }
  for (const auto& [key, value] : values) recording.count(get<0>(key), get<1>(key), value);
  std::vector<Span>& pass = recording.passes[join({counters.begin(), counters.end()}, " ")];
  pass.insert(pass.end(), spans.begin(), spans.end());
}

/// Any column that does not describe the launch. Those that end in "[3]" are parts of a sum that
/// has its own column.
bool isCounter(const std::string& column) {
  static const Strings kOthers = split(
      "index kernelname dispatchid gpuid queueid queueindex pid tid gridsize workgroupsize obj "
      "ldsperworkgroup scratchperworkitem archvgpr accumvgpr sgpr wavesize correlationid node "
      "starttimestamp endtimestamp dispatchns beginns endns completens durationns kernelid "
      "grd wgr lds scr vgpr fbar sig",
      ' ');
  std::string key = columnKey(column);
  key.erase(key.find_last_not_of("0123456789") + 1);  // Joined passes number their repeats.
  return !key.empty() && !contains(kOthers, key) && !contains(column, "[");
}

/// rocprof's results.csv and rocprof-compute's pmc_perf.csv: a row for each launch.
void readDispatches(const Table& table, Recording& recording) {
  recording.tools.insert(table.has({"dispatchid"}) ? "rocprof-compute" : "rocprof");
  std::vector<std::size_t> counters;
  std::string pass = table.has(kStart) ? "" : std::string(1000, ' ');  // Untimed passes come last.
  for (std::size_t i = 0; i < table.header().size(); ++i) {
    if (!isCounter(table.header()[i]) || !table.hasNumbers(i)) continue;
    counters.push_back(i);
    pass += table.header()[i];
  }
  for (const CsvRow* row : table.rows()) {
    const std::string kernel = kernelName(table.name(*row, kKernel));
    recording.passes[pass].push_back(
        table.has(kStart) ? spanOf(table, *row, Activity::kKernel, kernel) : Span{.name = kernel});
    readResources(table, *row, kernel, recording);
    for (const std::size_t i : counters) {
      const std::string counter = printable(trim(table.header()[i]));
      if (const auto value = table.value(*row, i)) recording.count(kernel, counter, *value);
    }
  }
}

/// All statistics files have one header, so the file's name says what they count; failing that,
/// the shape of a row's name does.
std::optional<Activity> activityOf(const std::string& path, const std::string& name) {
  const std::string file = columnKey(fileName(path));
  const auto named = [&](const char* end) { return file.ends_with(concat(end, "statscsv")); };
  if (named("domain") || named("memoryallocation") || named("scratchmemory")) return std::nullopt;
  if (named("kernel") || path.ends_with(".stats.csv")) return Activity::kKernel;
  if (named("copy")) return Activity::kCopy;
  if (named("markerapi")) return Activity::kMarker;
  const bool call = name.starts_with("hsa_") || name.starts_with("__hip") ||
                    (name.starts_with("hip") && std::isupper(name[3]) != 0 && !contains(name, "("));
  return call || named("api") ? Activity::kApi : Activity::kKernel;
}

void readStatistics(const Table& table, Recording& recording) {
  recording.tools.insert(table.has({"minns"}) ? "rocprofv3" : "rocprof");
  if (&traceFor(table, recording) != &recording.trace) return;
  for (const CsvRow* row : table.rows()) {
    const std::string name = table.name(*row, {"name"});
    const auto activity = activityOf(table.path(), name);
    if (!activity) return;
    const std::string key = activity == Activity::kCopy ? copyName(name) : kernelName(name);
    Total& total = recording.statistics[*activity][key];
    total.calls += table.number(*row, {"calls"});
    total.ns += table.number(*row, {"totaldurationns"});
  }
}

void readAgents(const Table& table, Recording& recording) {
  for (const CsvRow* row : table.rows()) {
    if (table.text(*row, {"agenttype"}) == "CPU") continue;
    recording.device = printable(concat(table.text(*row, {"productname", "gpumodel"}), ' ',
                                        table.text(*row, {"gpuarch", "gpusoc", "name"})));
  }
}

/// rocprof-compute's roofline.csv, in GB/s and GFLOP/s. The first GPU stands for all.
void readCeilings(const Table& table, Recording& recording) {
  if (table.rows().empty()) return;
  const auto rate = [&](Column column) { return 1e9 * table.number(*table.rows()[0], column); };
  recording.measuredCeilings = {"this GPU, as measured", rate({"hbmbw"}), rate({"fp32flops"}),
                                rate({"fp64flops"})};
  if (table.has({"mfmaf16flops"})) recording.measuredCeilings->fp16 = rate({"mfmaf16flops"});
}

constexpr std::array<CsvFormat, 8> kFormats{{
    {[](const Table& t) { return t.has(kKernel) && t.has({"countervalue"}); },
     readCounterCollection},
    {[](const Table& t) { return t.has(kKernel) && t.has({"kind"}); }, readKernelTrace},
    {[](const Table& t) { return t.has(kKernel) && t.has({"grd", "gridsize"}); }, readDispatches},
    {[](const Table& t) { return t.has({"function"}) && t.has(kStart); }, readApiTrace},
    {[](const Table& t) { return t.has({"direction"}) && t.has(kStart); }, readCopyTrace},
    {[](const Table& t) { return t.has({"name"}) && t.has({"totaldurationns"}); }, readStatistics},
    {[](const Table& t) { return t.has({"agenttype", "gpuarch", "gpusoc"}); }, readAgents},
    {[](const Table& t) { return t.has({"hbmbw"}) && t.has({"fp64flops"}); }, readCeilings},
}};

}  // namespace

std::span<const CsvFormat> rocmFormats() { return kFormats; }

std::string gpuInRocminfo(std::string_view text) {
  std::string architecture;
  for (const std::string& line : lines(printable(text))) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string_view key = trim(std::string_view(line).substr(0, colon));
    const std::string_view value = trim(std::string_view(line).substr(colon + 1));
    if (key == "Name" && value.starts_with("gfx") && architecture.empty()) architecture = value;
    if (key == "Marketing Name" && !architecture.empty()) return concat(value, ' ', architecture);
  }
  return architecture;
}

}  // namespace hiplab::profile
