#include "hipify/cli/reporter.h"

#include <llvm/Support/Path.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "hipify/project/files.h"
#include "hipify/report/sarif.h"
#include "hipify/report/text.h"
#include "hipify/source/failure.h"
#include "support/text.h"

namespace hipify {
namespace {

using hiplab::counted;

constexpr std::uint64_t kMaxShownOfOneCause = 3;

}  // namespace

bool stderrIsTerminal() {
  static const bool isTerminal = ::isatty(STDERR_FILENO) != 0;
  return isTerminal;
}

bool print(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    text.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

void Reporter::show(std::string_view text) {
  if (text.empty()) return;
  if (std::exchange(progressShown_, false)) print(STDERR_FILENO, "\r\x1b[K");
  print(STDERR_FILENO, text);
}

// A program that reads the findings gets them all.
void Reporter::showFindings(const std::vector<Diagnostic>& findings) {
  const bool foldsRepeats = stderrIsTerminal() && !settings_.allFindings;
  std::string text;
  for (const Diagnostic& finding : findings) {
    if (foldsRepeats && ++timesSeen_[finding.cause] > kMaxShownOfOneCause) {
      ++hidden_;
    } else {
      text += finding.text;
    }
  }
  show(text);
}

void Reporter::showProgress() {
  constexpr std::size_t kWidth = 30;
  const auto now = std::chrono::steady_clock::now();
  if (inputs_.size() < 2 || !stderrIsTerminal() || settings_.writesToStdout() || settings_.diff)
    return;
  if (progressShown_ && now - lastProgress_ < std::chrono::milliseconds(50) &&
      done_ < inputs_.size())
    return;
  const std::size_t filled = kWidth * done_ / inputs_.size();
  print(STDERR_FILENO, concat("\r[", std::string(filled, '#'), std::string(kWidth - filled, '.'),
                              "] ", std::to_string(done_), "/", counted(inputs_.size(), "file")));
  lastProgress_ = now;
  progressShown_ = true;
}

void Reporter::fail(const std::string& failure) {
  failures_.push_back(failure);
  show(forTerminal(failure) + "\n");
}

bool Reporter::wantsJson() const {
  return settings_.jsonStatistics ||
         (!settings_.csvStatistics && settings_.statisticsFile.ends_with(".json"));
}

void Reporter::addStatistics(const Statistics& statistics) {
  total_ += statistics;
  if (settings_.printStatistics) show(formatStatistics(statistics));
  if (wantsJson()) {
    tables_ += concat(tables_.empty() ? "" : ",", formatStatisticsJson(statistics));
  } else if (settings_.csvStatistics || !settings_.statisticsFile.empty()) {
    tables_ += formatStatisticsCsv(statistics);
  }
}

void Reporter::add(Outcome outcome) {
  if (!print(STDOUT_FILENO, outcome.out)) {
    outcome.failure = Failure("stdout", concat("cannot write: ", std::strerror(errno)),
                              "free some space, or name a file with -o")
                          .what();
  }
  showFindings(outcome.shownFindings);
  show(outcome.diagnostics);
  needs_.add(outcome.references);
  if (!outcome.failure.empty()) fail(outcome.failure);
  done_ = std::min(done_ + 1, inputs_.size());  // A support header is no input.
  translated_ += outcome.translated;
  changed_ += outcome.translated && outcome.changed;
  warnings_ += outcome.warnings;
  if (outcome.statistics) addStatistics(*outcome.statistics);
  std::ranges::move(outcome.findings, std::back_inserter(findings_));
  if (outcome.statistics && !settings_.htmlFile.empty())
    pages_.push_back({std::move(*outcome.statistics), std::move(outcome.comparison)});
  showProgress();
}

void Reporter::writeReport(const std::string& path, std::string_view text) {
  try {
    writeAtomically(path == "-" ? "/dev/stdout" : path, text);
  } catch (const Failure& failure) {
    fail(failure.what());
  }
}

void Reporter::writeStatistics() {
  const bool several = inputs_.size() > 1;
  total_.errors += failures_.size();
  if (several)
    total_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (settings_.printStatistics && several) show(formatStatistics(total_));
  if (!settings_.csvStatistics && !wantsJson() && settings_.statisticsFile.empty()) return;

  const std::string text = wantsJson() ? statisticsDocument(tables_, formatStatisticsJson(total_))
                                       : tables_ + (several ? formatStatisticsCsv(total_) : "");
  if (!settings_.statisticsFile.empty()) return writeReport(settings_.statisticsFile, text);
  if (wantsJson() || !settings_.writesFiles() || inputs_.empty()) return show(text);
  // Where hipify-clang puts it.
  const std::string name =
      several ? "sum_stat.csv" : llvm::sys::path::filename(inputs_[0].path).str() + ".csv";
  writeReport(settings_.selection.outputFolder.empty()
                  ? name
                  : concat(settings_.selection.outputFolder, "/", name),
              text);
}

void Reporter::showSummary(const Summary& summary) {
  if (hidden_ > 0)
    show(concat("Not shown: ", counted(hidden_, "repeat"), ". --all-findings shows them.\n"));
  const bool isWorthIt =
      inputs_.size() > 1 || !settings_.htmlFile.empty() || (stderrIsTerminal() && warnings_ > 1);
  const bool tablesAreOnStderr =
      settings_.statisticsFile.empty() &&
      (wantsJson() || (settings_.csvStatistics && !settings_.writesFiles()));
  if (!isWorthIt || (tablesAreOnStderr && wantsJson()) || (settings_.quiet && !stderrIsTerminal()))
    return;
  if (!tablesAreOnStderr) show(formatSummary(summary));
  show(concat("hipify-cpp: ", counted(translated_, "file"), " read, ", std::to_string(changed_),
              " changed, ", counted(warnings_, "warning"), ", ", counted(failures_.size(), "error"),
              "\n"));
}

int Reporter::finish() {
  writeStatistics();
  if (!settings_.sarifFile.empty())
    writeReport(settings_.sarifFile, formatSarif(findings_, failures_, HIPLAB_VERSION));
  const Summary summary{causesOf(findings_), failures_, needs_.sentences(), warnings_};
  if (!settings_.htmlFile.empty())
    writeReport(settings_.htmlFile, formatHtml(pages_, summary, causesOf(findings_, true)));
  showSummary(summary);
  const bool isRefused =
      (settings_.check && changed_ > 0) || (settings_.warningsAreErrors && warnings_ > 0);
  return !failures_.empty() || isRefused ? 1 : 0;
}

}  // namespace hipify
