#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "hipify/cli/job.h"

namespace hipify {

bool stderrIsTerminal();
/// Prints at once. False if the stream is closed or its disk is full.
bool print(int descriptor, std::string_view text);

/// Shows each input's outcome as it comes, then the totals and the reports about all of them.
class Reporter {
 public:
  Reporter(const Settings& settings, const std::vector<Input>& inputs)
      : settings_(settings), inputs_(inputs) {}

  void add(Outcome outcome);
  void fail(const std::string& failure);
  /// Returns the exit status.
  int finish();

 private:
  void show(std::string_view text);
  void showFindings(const std::vector<Diagnostic>& findings);
  void showProgress();
  void showSummary(const Summary& summary);
  void addStatistics(const Statistics& statistics);
  void writeStatistics();
  void writeReport(const std::string& path, std::string_view text);
  [[nodiscard]] bool wantsJson() const;

  const Settings& settings_;
  const std::vector<Input>& inputs_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point lastProgress_ = start_;
  bool progressShown_ = false;

  std::size_t done_ = 0;
  std::size_t translated_ = 0;
  std::size_t changed_ = 0;
  std::uint64_t warnings_ = 0;
  std::vector<std::string> failures_;
  Statistics total_{.file = "GLOBAL"};
  std::string tables_;  // The files' statistics, as CSV or JSON.
  std::vector<LocatedFinding> findings_;
  std::vector<HtmlFile> pages_;
  Needs needs_;
  std::map<std::string, std::uint64_t> timesSeen_;  // By cause.
  std::uint64_t hidden_ = 0;
};

}  // namespace hipify
