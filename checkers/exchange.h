// The folder through which a checker and a program pass arrays; solutions/harness is the other end.
// Whatever the program leaves there may be anything: a link, a pipe, a huge file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checkers/problem.h"
#include "checkers/result.h"

namespace checkers {

// What the harness and the CPU back end say of a run.
struct Report {
  bool noDevice = false;
  std::optional<Device> device;
  std::vector<Rate> rates;
  std::optional<long> launches;
  std::string backendReport;
  std::vector<std::string> valuesLogs;
};

class Exchange {
 public:
  // Makes a private folder under the parent, or under $TMPDIR if that is empty.
  explicit Exchange(const std::string& parent);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  [[nodiscard]] const std::string& path() const { return path_; }
  // Where the CPU back end is to leave its report; %r stands for the rank.
  [[nodiscard]] std::string backendReportPath() const;
  // Where it is to log the values that kernels store.
  [[nodiscard]] std::string valuesLogPath() const;
  void write(const Input& input) const;
  // Fills `values`, or says why the output is unusable.
  std::optional<Failure> read(const Output& output, std::vector<double>& values) const;
  [[nodiscard]] Report report(size_t ranks) const;

 private:
  std::string path_;
};

}  // namespace checkers
