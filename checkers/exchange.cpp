#include "checkers/exchange.h"

#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "checkers/text.h"
#include "support/values_log.h"

namespace checkers {
namespace {

constexpr size_t kReportLimit = size_t{1} << 20;
constexpr size_t kBackendReportLimit = size_t{64} << 20;

struct File {
  size_t size = 0;
  std::string start;  // At most the limit.
};

std::optional<File> readRegularFile(const std::string& path, size_t limit) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  std::optional<File> file;
  struct stat status = {};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    const auto size = static_cast<size_t>(status.st_size);
    file = File{size, std::string(std::min(size, limit), '\0')};
    for (size_t done = 0; file && done < file->start.size();) {
      const ssize_t count = ::read(descriptor, &file->start[done], file->start.size() - done);
      if (count <= 0) file.reset();
      done += count;
    }
  }
  close(descriptor);
  return file;
}

template <typename T>
std::vector<double> decode(const std::string& bytes) {
  std::vector<double> values(bytes.size() / sizeof(T));
  for (size_t i = 0; i < values.size(); ++i) {
    T value;
    std::memcpy(&value, &bytes[i * sizeof(T)], sizeof(T));
    values[i] = value;
  }
  return values;
}

template <typename T>
bool encode(const std::vector<double>& values, std::FILE* file) {
  const std::vector<T> typed(values.begin(), values.end());
  return std::fwrite(typed.data(), sizeof(T), typed.size(), file) == typed.size();
}

// How the values of one type are kept in a file.
struct Encoding {
  const char* name;
  size_t size;
  bool (*encode)(const std::vector<double>&, std::FILE*);
  std::vector<double> (*decode)(const std::string&);
};

template <typename T>
Encoding encodingAs(const char* name) {
  return {name, sizeof(T), encode<T>, decode<T>};
}

Encoding encodingOf(Type type) {
  switch (type) {
    case Type::kFloat:
      return encodingAs<float>("float");
    case Type::kByte:
      return encodingAs<unsigned char>("unsigned char");
    case Type::kUnsigned:
      return encodingAs<unsigned>("unsigned");
    case Type::kInt:
      return encodingAs<int>("int");
    case Type::kDouble:
      break;
  }
  return encodingAs<double>("double");
}

double toNumber(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

void readRecord(const std::vector<std::string>& fields, Report& report) {
  if (fields.empty()) return;
  if (fields[0] == "no-device") report.noDevice = true;
  if (fields[0] == "device" && fields.size() >= 5) {
    const long wavefront = std::clamp(std::strtol(fields[3].c_str(), nullptr, 10), 0L, 1024L);
    report.device = Device{fields[1], fields[2], static_cast<int>(wavefront), fields[4] == "1"};
  }
  if (fields[0] == "rate" && fields.size() >= 7) {
    report.rates.push_back({fields[1], fields[2], toNumber(fields[3]), toNumber(fields[4]),
                            toNumber(fields[5]), fields[6] == "1"});
  }
}

// Reads totals.launches from the CPU back end's report.
long launchesIn(const std::string& json) {
  const size_t colon = json.find(':', json.find("\"launches\"", json.find("\"totals\"")));
  if (colon == std::string::npos) return 0;
  return std::clamp(std::strtol(&json[colon + 1], nullptr, 10), 0L, 1L << 40);
}

[[noreturn]] void failToWrite(const std::string& path) {
  throw std::runtime_error(format("cannot write in %s: %s; choose another folder with --scratch",
                                  path.c_str(), std::strerror(errno)));
}

}  // namespace

Exchange::Exchange(const std::string& parent) {
  const char* temporary = std::getenv("TMPDIR");
  if (temporary == nullptr || *temporary == '\0') temporary = "/tmp";
  const std::string folder = parent.empty() ? temporary : parent;
  char* absolute = realpath(folder.c_str(), nullptr);
  if (absolute == nullptr) failToWrite(folder);
  path_ = std::string(absolute) + "/hiplab-check-XXXXXX";
  std::free(absolute);
  if (mkdtemp(path_.data()) == nullptr) failToWrite(folder);
}

Exchange::~Exchange() {
  const auto erase = [](const char* path, const struct stat*, int, FTW*) {
    std::remove(path);
    return 0;
  };
  nftw(path_.c_str(), erase, 16, FTW_DEPTH | FTW_PHYS);
}

std::string Exchange::backendReportPath() const { return path_ + "/cpu-%r.json"; }

std::string Exchange::valuesLogPath() const { return path_ + "/values-%r"; }

void Exchange::write(const Input& input) const {
  std::FILE* file = std::fopen((path_ + '/' + input.name + ".in").c_str(), "wbe");
  if (file == nullptr) failToWrite(path_);
  const bool complete = encodingOf(input.type).encode(input.values, file);
  if (std::fclose(file) != 0 || !complete) failToWrite(path_);
}

std::optional<Failure> Exchange::read(const Output& output, std::vector<double>& values) const {
  const Encoding encoding = encodingOf(output.type);
  const size_t bytes = output.bounds.size() * encoding.size;
  const char* name = output.name.c_str();
  const std::optional<File> file = readRegularFile(path_ + '/' + name + ".out", bytes);
  if (!file) {
    return Failure{"no-output", format("The program ended without handing in %s.", name),
                   format("Only the numbers count: call run.output(\"%s\", ...).", name)};
  }
  if (file->size != bytes) {
    return Failure{"wrong-size",
                   format("%s has %zu bytes; expected %zu, for %zu values of the type %s.", name,
                          file->size, bytes, output.bounds.size(), encoding.name),
                   "Check the array's type and length, and that the size options are read."};
  }
  values = encoding.decode(file->start);
  return std::nullopt;
}

Report Exchange::report(size_t ranks) const {
  Report report;
  if (const auto file = readRegularFile(path_ + "/report.tsv", kReportLimit)) {
    for (const std::string& line : split(file->start, '\n')) readRecord(split(line, '\t'), report);
  }
  // In a scheduler's task, a program without MPI has that task's rank.
  std::vector<std::string> names;
  names.reserve(ranks + 1);
  for (size_t rank = 0; rank < ranks; ++rank) names.push_back(std::to_string(rank));
  for (const char* variable : {"SLURM_PROCID", "FLUX_TASK_RANK"}) {
    const char* rank = std::getenv(variable);
    if (rank != nullptr && std::find(names.begin(), names.end(), rank) == names.end()) {
      names.emplace_back(rank);
    }
  }
  for (const std::string& name : names) {
    if (auto log = readRegularFile(path_ + "/values-" + name, 2 * hiplab::values_log::kLargest))
      report.valuesLogs.push_back(std::move(log->start));
    const auto file = readRegularFile(path_ + "/cpu-" + name + ".json", kBackendReportLimit);
    if (!file) continue;
    if (!report.launches) report.backendReport = file->start;
    report.launches = report.launches.value_or(0) + launchesIn(file->start);
  }
  return report;
}

}  // namespace checkers
