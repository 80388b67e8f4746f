#include "hipify/report/statistics.h"

#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <tuple>
#include <utility>

#include "hipify/report/text.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

constexpr int kJsonFormat = 1;
// The most that is not rounded up to 100.0.
constexpr double kAlmostAll = 99.9;

using Counts = std::map<std::string, std::uint64_t>;

struct Tables {
  Counts kinds;
  Counts libraries;
  Counts names;
};

double percent(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string fixed(double value, int decimals) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

Tables tablesOf(const Statistics& statistics, bool converted, bool withTargets) {
  Tables tables;
  for (const Reference& reference : statistics.references) {
    if (reference.hip.empty() == converted) continue;
    tables.kinds[std::string(reference.kind)] += reference.count;
    tables.libraries[std::string(apiName(reference.library))] += reference.count;
    tables.names[converted && withTargets ? concat(reference.cuda, " => ", reference.hip)
                                          : std::string(reference.cuda)] += reference.count;
  }
  return tables;
}

std::vector<std::pair<std::string_view, std::string>> summary(const Statistics& s) {
  using std::to_string;
  return {{"CONVERTED refs count", to_string(s.converted())},
          {"UNCONVERTED refs count", to_string(s.unconverted())},
          {"CONVERSION %", fixed(s.conversionPercent(), 1)},
          {"REPLACED bytes", to_string(s.replacedBytes)},
          {"TOTAL bytes", to_string(s.totalBytes)},
          {"CHANGED lines of code", to_string(s.changedLines)},
          {"TOTAL lines of code", to_string(s.totalLines)},
          {"CODE CHANGED (in bytes) %", fixed(percent(s.replacedBytes, s.totalBytes), 1)},
          {"CODE CHANGED (in lines) %", fixed(percent(s.changedLines, s.totalLines), 1)},
          {"TIME ELAPSED s", fixed(s.seconds, 2)},
          {"WARNINGS", to_string(s.warnings)}};
}

void writeCounts(llvm::json::OStream& json, llvm::StringRef key, const Counts& counts) {
  json.attributeObject(key, [&] {
    for (const auto& [name, count] : counts) json.attribute(name, count);
  });
}

}  // namespace

std::uint64_t Statistics::converted() const {
  std::uint64_t sum = 0;
  for (const Reference& reference : references) sum += reference.hip.empty() ? 0 : reference.count;
  return sum;
}

std::uint64_t Statistics::unconverted() const {
  std::uint64_t sum = 0;
  for (const Reference& reference : references) sum += reference.hip.empty() ? reference.count : 0;
  return sum;
}

double Statistics::conversionPercent() const {
  if (!hasOpenWork()) return 100;
  return std::min(100 - percent(unconverted(), converted() + unconverted()), kAlmostAll);
}

double Statistics::donePercent() const {
  if (!hasOpenWork()) return 100;
  // Most names that are left have a warning too.
  const std::uint64_t open = std::max(unconverted(), warnings + errors);
  return std::min(percent(converted(), converted() + open), kAlmostAll);
}

Statistics& Statistics::operator+=(const Statistics& other) {
  const auto key = [](const Reference& reference) {
    return std::tie(reference.cuda, reference.hip);
  };
  if (!std::ranges::is_sorted(references, {}, key)) std::ranges::sort(references, {}, key);
  for (const Reference& reference : other.references) {
    const auto at = std::ranges::lower_bound(references, key(reference), {}, key);
    if (at != references.end() && key(*at) == key(reference)) {
      at->count += reference.count;
    } else {
      references.insert(at, reference);
    }
  }
  replacedBytes += other.replacedBytes;
  totalBytes += other.totalBytes;
  changedLines += other.changedLines;
  totalLines += other.totalLines;
  warnings += other.warnings;
  errors += other.errors;
  seconds += other.seconds;
  return *this;
}

Statistics statisticsOf(std::string_view path, std::string_view text, const Lines& lines,
                        const Translation& translation) {
  Statistics statistics{.file = std::string(path),
                        .references = translation.references,
                        .totalBytes = text.size(),
                        .totalLines = lines.count(),
                        .warnings = translation.warnings};
  statistics.errors = std::ranges::count(translation.findings, Severity::error, &Finding::severity);
  std::uint32_t counted = 0;
  for (const Edit& edit : translation.edits) {
    statistics.replacedBytes += edit.length;
    // Whole lines that are added change none of the file's own.
    if (edit.length == 0 && (edit.text.ends_with('\n') || edit.text.ends_with('\r'))) continue;
    const std::uint32_t first = std::max(lines.position(edit.offset).line, counted + 1);
    counted = std::max(counted, lines.position(edit.offset + std::max(edit.length, 1U) - 1).line);
    statistics.changedLines += counted + 1 - first;
  }
  return statistics;
}

std::string formatStatistics(const Statistics& statistics) {
  std::string text =
      concat("\n[HIPIFY] info: file '", forTerminal(statistics.file), "' statistics:\n");
  for (const auto& [label, value] : summary(statistics))
    text += concat("  ", label, ": ", value, "\n");
  for (const bool converted : {true, false}) {
    const Tables tables = tablesOf(statistics, converted, true);
    if (tables.names.empty()) continue;
    for (const auto& [title, counts] :
         {std::pair("type", &tables.kinds), {"API", &tables.libraries}, {"names", &tables.names}}) {
      text += concat("[HIPIFY] info: ", converted ? "" : "UN", "CONVERTED refs by ", title, ":\n");
      for (const auto& [name, count] : *counts)
        text += concat("  ", name, ": ", std::to_string(count), "\n");
    }
  }
  return text;
}

std::string formatStatisticsCsv(const Statistics& statistics) {
  std::string text = concat("\n", forCsv(concat("file '", statistics.file, "' statistics:")), "\n");
  for (const auto& [label, value] : summary(statistics)) text += concat(label, ";", value, "\n");
  for (const bool converted : {true, false}) {
    const Tables tables = tablesOf(statistics, converted, false);
    if (tables.names.empty()) continue;
    for (const auto& [title, counts] : {std::pair("ref type", &tables.kinds),
                                        {"API", &tables.libraries},
                                        {"ref name", &tables.names}}) {
      text += concat("\n", converted ? "" : "UNCONVERTED ", "CUDA ", title, ";Count\n");
      for (const auto& [name, count] : *counts)
        text += concat(forCsv(name), ";", std::to_string(count), "\n");
    }
  }
  return text;
}

std::string formatStatisticsJson(const Statistics& statistics) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream);
  json.object([&] {
    json.attribute("file", asUtf8(statistics.file));
    json.attribute("conversion_percent", statistics.conversionPercent());
    json.attribute("replaced_bytes", statistics.replacedBytes);
    json.attribute("total_bytes", statistics.totalBytes);
    json.attribute("changed_lines", statistics.changedLines);
    json.attribute("total_lines", statistics.totalLines);
    json.attribute("warnings", statistics.warnings);
    json.attribute("seconds", statistics.seconds);
    for (const bool converted : {true, false}) {
      json.attributeObject(converted ? "converted" : "unconverted", [&] {
        const Tables tables = tablesOf(statistics, converted, false);
        json.attribute("count", converted ? statistics.converted() : statistics.unconverted());
        writeCounts(json, "by_kind", tables.kinds);
        writeCounts(json, "by_library", tables.libraries);
        writeCounts(json, "by_name", tables.names);
      });
    }
  });
  return text;
}

std::string statisticsDocument(std::string_view files, std::string_view total) {
  return concat(R"({"format":)", std::to_string(kJsonFormat), R"(,"files":[)", files,
                R"(],"total":)", total, "}\n");
}

}  // namespace hipify
