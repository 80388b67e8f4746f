#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "workshop/profile/report/report.h"
#include "workshop/support/console.h"

namespace hiplab::profile {
namespace {

constexpr std::size_t kMostRows = 20;
constexpr std::size_t kMostCounters = 8;
constexpr std::size_t kLongestName = 44;

using Rows = std::vector<Strings>;

std::string threeDigits(double value) {
  return formatNumber(value, value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

std::string duration(double ns) {
  if (ns < 1e6) return concat(threeDigits(ns / 1e3), " us");
  return ns < 1e9 ? concat(threeDigits(ns / 1e6), " ms") : concat(threeDigits(ns / 1e9), " s");
}

std::string bytes(double value) { return withPrefix(value, "B"); }
std::string count(double value) { return value < 1e5 ? threeDigits(value) : withPrefix(value, ""); }
std::string giga(double value) { return threeDigits(value / 1e9); }
std::string percent(double share) { return concat(formatNumber(100 * share, 1), '%'); }
std::string cell(Figure figure, std::string (*format)(double)) {
  return figure ? format(*figure) : "";
}

/// The first row is the header. Columns without a value are left out; all but the first align
/// right.
std::string table(Rows rows) {
  if (rows.size() < 2) return "";
  const std::size_t more = rows.size() - std::min(rows.size(), kMostRows + 1);
  rows.resize(rows.size() - more);
  Strings text(rows.size());
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    if (std::all_of(rows.begin() + 1, rows.end(), [&](auto& row) { return row[column].empty(); })) {
      continue;
    }
    std::size_t width = 0;
    for (Strings& row : rows) {
      std::string& value = row[column];
      if (value.size() > kLongestName) value = printable(value.substr(0, kLongestName - 3)) + "...";
      if (value.empty()) value = "-";
      width = std::max(width, value.size());
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& value = rows[i][column];
      text[i] +=
          column == 0 ? padded(value, width) : std::string(2 + width - value.size(), ' ') + value;
    }
  }
  text[0] = styled(Style::kBold, text[0]);
  if (more > 0) text.push_back(concat("... and ", more, " more in summary.json"));
  return concat('\n', join(text, "\n"), '\n');
}

std::string kernelTable(const Report& report) {
  const bool modelled = report.recording.modelled;
  double cost = 0;
  for (const Kernel& kernel : report.kernels) cost += kernel.cost();
  Rows rows{{"Kernel", "Calls", "Total", "Mean", "Share", modelled ? "Distinct" : "Memory",
             "Traffic", "Sectors/req", "Conflicts", "FLOP/B", "GB/s", "GFLOP/s", "Of roof", "Regs",
             "LDS", "Scratch"}};
  for (const Kernel& k : report.kernels) {
    const Figure intensity = k.intensity(modelled ? k.sectorBytes : k.memoryBytes);
    const Figure speed = k.flops > 0.0 ? k.rate(k.flops) : std::nullopt;
    const Figure roof = intensity ? report.roof(k, *intensity) : std::nullopt;
    const auto ifAny = [](Figure figure) { return figure > 0.0 ? bytes(*figure) : ""; };
    rows.push_back({k.name, formatNumber(k.calls, 0), cell(k.ns, duration),
                    k.ns ? duration(*k.ns / k.calls) : "", cost > 0 ? percent(k.cost() / cost) : "",
                    cell(k.memoryBytes, bytes), cell(k.sectorBytes, bytes),
                    cell(k.sectorsPerRequest, threeDigits), cell(k.bankConflicts, count),
                    cell(intensity, threeDigits), cell(k.rate(k.memoryBytes), giga),
                    cell(speed, giga), speed && roof ? percent(*speed / *roof) : "",
                    cell(k.registers, count), ifAny(k.sharedBytes), ifAny(k.scratchBytes)});
  }
  return table(rows);
}

/// A few counters that the user asked the profiler for; a full set is for summary.json.
Strings shownCounters(const Report& report) {
  if (report.recording.simulated) {
    return {"Wavefronts",  "VALUInsts",   "SALUInsts", "SFetchInsts",
            "VFetchInsts", "VWriteInsts", "LDSInsts",  "VALUUtilization"};
  }
  std::set<std::string> names;
  for (const Kernel& kernel : report.kernels) {
    for (const auto& counter : kernel.others) names.insert(counter.first);
  }
  if (report.recording.modelled || names.size() > kMostCounters) return {};
  return {names.begin(), names.end()};
}

std::string counterTable(const Report& report) {
  const Strings names = shownCounters(report);
  if (names.empty()) return "";
  Rows rows{{"Kernel"}};
  rows[0].insert(rows[0].end(), names.begin(), names.end());
  for (const Kernel& kernel : report.kernels) {
    Strings& row = rows.emplace_back(1, kernel.name);
    for (const std::string& name : names) {
      row.push_back(kernel.others.contains(name) ? count(kernel.others.at(name)) : "");
    }
  }
  return table(rows);
}

std::string totalsTable(const Recording& recording, Activity activity, const char* title) {
  const Totals totals = recording.totals(activity);
  std::vector<std::pair<std::string, Total>> sorted(totals.begin(), totals.end());
  std::ranges::sort(sorted, {}, [&](const auto& entry) {
    return std::pair(recording.modelled ? -entry.second.calls : -entry.second.ns, entry.first);
  });
  Rows rows{{title, "Calls", "Total", "Bytes"}};
  for (const auto& [name, total] : sorted) {
    rows.push_back({name, formatNumber(total.calls, 0),
                    recording.modelled ? "" : duration(total.ns),
                    total.bytes > 0 ? bytes(total.bytes) : ""});
  }
  return table(rows);
}

std::string resourceTable(const std::vector<Resources>& all) {
  Rows rows{{"Compiled kernel", "Target", "VGPRs", "AGPRs", "SGPRs", "LDS", "Scratch",
             "VGPR spills", "SGPR spills", "Waves/SIMD"}};
  for (const Resources& resources : all) {
    Strings& row = rows.emplace_back(Strings{resources.kernel, resources.architecture});
    for (const char* figure : {"vgprs", "agprs", "sgprs", "lds_bytes", "scratch_bytes",
                               "vgpr_spills", "sgpr_spills", "waves_per_simd"}) {
      row.push_back(resources.figures.contains(figure) ? concat(resources.figures.at(figure)) : "");
    }
  }
  return table(rows);
}

}  // namespace

std::string withPrefix(double value, std::string_view unit) {
  constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P"};
  std::size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1000;
  return std::string(trim(concat(threeDigits(value), ' ', kPrefixes[prefix], unit)));
}

std::string formatText(const Report& report) {
  const Recording& recording = report.recording;
  std::string text = concat(report.subject,
                            recording.simulated  ? ": simulated by "
                            : recording.modelled ? ": modelled by "
                                                 : ": measured by ",
                            join({recording.tools.begin(), recording.tools.end()}, " and "));
  if (!trim(recording.device).empty()) {
    text += concat(recording.modelled ? " as " : " on ", trim(recording.device));
  }
  text += concat('\n', kernelTable(report), counterTable(report),
                 totalsTable(recording, Activity::kCopy, "Copy"),
                 totalsTable(recording, Activity::kApi, "API call"),
                 totalsTable(recording, Activity::kMarker, "Marker"),
                 resourceTable(report.resources), '\n');
  for (const std::string& note : recording.notes) text += styled(Style::kDim, note) + '\n';
  return text;
}

}  // namespace hiplab::profile
