#pragma once

#include <cstdint>
#include <string>

#include "checkers/check.h"
#include "checkers/reference/load.h"
#include "workshop/check/backend.h"
#include "workshop/check/failure.h"
#include "workshop/check/sandbox.h"
#include "workshop/course/exercise.h"

namespace hiplab {

struct CheckSettings {
  Backend backend;
  /// Zero draws a fresh one.
  std::uint32_t seed = 0;
  /// For each run of the program, unless the manifest has its own.
  double timeoutSeconds = 20;
  /// Null for an attendee's own code.
  const Sandbox* sandbox = nullptr;
  /// Where scratch folders go; empty for the system's folder.
  std::string scratch;
  /// Copies of the settings share these, so that each is built once.
  std::shared_ptr<checkers::References> references = std::make_shared<checkers::References>();
};

/// One version of an exercise's files in a scratch folder, to be built and run on one back end.
class Trial {
 public:
  /// `attempt` replaces the starter's files.
  Trial(const Exercise& exercise, const Files& attempt, CheckSettings settings);

  [[nodiscard]] const Exercise& exercise() const { return exercise_; }
  [[nodiscard]] const CheckSettings& settings() const { return settings_; }
  [[nodiscard]] std::string program() const { return root_ / "out/program"; }
  [[nodiscard]] double timeoutSeconds() const;

  [[nodiscard]] MaybeFailure build() const;
  /// Changes the CPU back end's profile, which needs no new build.
  void useDevice(const std::string& device) { settings_.backend.architecture = device; }
  /// From now on, a checker accepts values that no kernel stored.
  void letHostCompute() { hostMayCompute_ = true; }
  /// Puts the instructor's check/ in place, whatever the build did to the folder.
  void addCheckFiles() const;

  /// Runs the attempt's code, inside the sandbox if there is one.
  [[nodiscard]] Outcome runConfined(const Strings& command, double seconds,
                                    const Environment& environment = {}) const;
  /// Checks the program's numbers. The program runs inside the sandbox, and its judge outside.
  [[nodiscard]] checkers::Result runChecker(checkers::Request request) const;
  /// The checker's case in which to count how the program shares out its work.
  [[nodiscard]] std::string countedCase() const;

  /// `text` without the scratch folder's path, which means nothing to its reader.
  [[nodiscard]] std::string tidy(const std::string& text) const;

 private:
  /// Null unless the exercise brings its own checker.
  [[nodiscard]] std::shared_ptr<const checkers::Kernel> reference() const;
  [[nodiscard]] Strings confinement(const Strings& alsoWritable = {}) const;
  [[nodiscard]] Outcome supervise(Process process, double seconds) const;

  const Exercise& exercise_;
  CheckSettings settings_;
  TemporaryFolder root_;
  bool hostMayCompute_ = !exercise_.hasDefaultGoals;
};

/// The failure for a limit that `outcome` hit, if it did. `what` is "The build" or "The program".
MaybeFailure limitFailure(const Outcome& outcome, std::string_view what);
/// A compiler's output from its first error on, which is placed in the attempt's own source.
std::string fromFirstError(const std::string& output);
/// The `[id]` at the end of the first line that has one, or `fallback`.
std::string failureIdIn(const std::string& output, const std::string& fallback);

}  // namespace hiplab
