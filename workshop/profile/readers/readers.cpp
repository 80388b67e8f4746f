#include "workshop/profile/readers/readers.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "support/files.h"
#include "support/process.h"
#include "workshop/support/documents.h"

namespace hiplab::profile {
namespace {

constexpr std::uint64_t kLargestFile = 256 * kMegabyte;
constexpr std::string_view kSystemInfo = ".sysinfo.txt";

const CsvFormat* formatOf(const Table& table) {
  for (const std::span<const CsvFormat> formats : {nsightFormats(), rocmFormats()}) {
    for (const CsvFormat& format : formats) {
      if (format.matches(table)) return &format;
    }
  }
  return nullptr;
}

bool mayBeHeader(const CsvRow& row) {
  return row.cells.size() > 1 &&
         std::ranges::none_of(row.cells, [](auto& c) { return parseNumber(trim(c)).has_value(); });
}

/// A file may hold several tables, as `nsys stats` prints them.
bool readCsvFile(std::string_view text, const std::string& path, Recording& recording) {
  const Csv csv = parseCsv(text, path);
  std::vector<std::size_t> headers;
  for (std::size_t row = 0; row < csv.rows.size(); ++row) {
    if (mayBeHeader(csv.rows[row]) && formatOf(Table(csv, row, path))) headers.push_back(row);
  }
  for (std::size_t i = 0; i < headers.size(); ++i) {
    Table table(csv, headers[i], path);
    table.takeRows(i + 1 < headers.size() ? headers[i + 1] : csv.rows.size());
    formatOf(table)->read(table, recording);
  }
  return !headers.empty();
}

/// The command that turns a profiler's binary file into CSV files in `folder`, or on its output.
Strings converterFor(const std::string& path, const std::string& folder) {
  const std::string type = extension(path);
  if (type == ".db")
    return {"rocpd", "convert", "--output-format", "csv", "-d", folder, "-i", path};
  if (type == ".ncu-rep") return {"ncu", "--csv", "--page", "raw", "--import", path};
  if (type != ".nsys-rep") return {};
  return {"nsys", "stats", "--report=cuda_gpu_trace,cuda_api_trace", "--format=csv", path};
}

/// rocprof and rocprofv3 both write a results.db. Only the tables of rocprofv3's are rocpd's.
bool isRocprofDatabase(const std::string& path) {
  if (extension(path) != ".db") return false;
  std::string schema(kMegabyte, '\0');
  std::ifstream(path, std::ios::binary).read(schema.data(), std::ssize(schema));
  return contains(schema, "BeginNs") && !contains(schema, "rocpd_");
}

/// rocprof names the GPU only in the results.sysinfo.txt beside results.csv.
void readSystemInfoBeside(const std::string& path, Recording& recording) {
  const std::string name = fileName(path);
  const std::string info =
      joinPath(parentPath(path), concat(name.substr(0, name.find('.')), kSystemInfo));
  if (!trim(recording.device).empty() || !isFile(info)) return;
  recording.device = gpuInRocminfo(toUtf8(readFile(info)));
}

bool readFolder(const std::string& folder, Recording& recording);

bool readAnyFile(const std::string& path, Recording& recording) {
  readSystemInfoBeside(path, recording);
  if (isRocprofDatabase(path)) {
    throw Error(path, ": this is the working database of rocprof, not one of rocprofv3. Give ",
                "hiplab the CSV or JSON files that rocprof wrote beside it.");
  }
  if (!converterFor(path, ".").empty()) {
    const TemporaryFolder folder;
    const Strings command = converterFor(path, folder.path());
    if (findProgram(command[0]).empty()) {
      throw Error(path, ": only ", command[0], " reads this file, and it is not on PATH. Where it",
                  " is, run this and bring the CSV:\n  ", shellCommand(converterFor(path, ".")));
    }
    const Outcome outcome = run({.command = command, .limits = {.outputBytes = kLargestFile}});
    if (!outcome.ok()) {
      throw Error(path, ": ", command[0], ' ', outcome.describe(), ":\n",
                  excerpt(printable(outcome.err + outcome.out), 10));
    }
    return readFolder(folder.path(), recording) || readCsvFile(outcome.out, path, recording);
  }
  if (contains(Strings{".proto", ".pftrace"}, extension(path))) {
    throw Error(path, ": this is already a Perfetto trace. Open it in Perfetto.");
  }
  const std::string text = toUtf8(readFile(path, kLargestFile));
  return trim(text).starts_with('{') ? readJsonFile(text, path, recording)
                                     : readCsvFile(text, path, recording);
}

bool readFolder(const std::string& folder, Recording& recording) {
  const Strings files = listFiles(folder);
  bool found = false;
  for (const std::string& name : files) {
    if (!contains(Strings{".csv", ".json"}, extension(name)) || fileName(name).starts_with('.')) {
      continue;
    }
    found |= readAnyFile(joinPath(folder, name), recording);
  }
  if (found) return true;
  // Binary files hold the same run as any CSV beside them, so they come last.
  for (const std::string& name : files) {
    if (!converterFor(name, ".").empty()) found |= readAnyFile(joinPath(folder, name), recording);
  }
  return found;
}

}  // namespace

Recording readRecording(const Strings& paths) {
  Recording recording;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (!seen.insert(absolutePath(path)).second) continue;
    // As in `--from results.*`.
    if (paths.size() > 1 && (path.ends_with(kSystemInfo) || isRocprofDatabase(path))) continue;
    if (!(isFolder(path) ? readFolder(path, recording) : readAnyFile(path, recording))) {
      throw Error(
          path, ": found no profiler output that hiplab reads. Give it CSV files of rocprof,",
          " rocprofv3 (--output-format csv), rocprof-compute, ncu (--csv) or nsys stats",
          " (--format csv), a trace of PyTorch's profiler, or a run report of the CPU back end.");
    }
  }
  if (recording.modelled && recording.tools.size() > 1) {
    throw Error(join(paths, ", "), ": these mix modelled and measured runs. Read them one by one.");
  }
  recording.recogniseCopyKernels();
  return recording;
}

}  // namespace hiplab::profile
