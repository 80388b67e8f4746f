// A source, a program or a record, and how to get a record of it.
#pragma once

#include "support/files.h"
#include "workshop/check/backend.h"
#include "workshop/compare/record/record.h"

namespace hiplab::compare {

struct RecordSettings {
  bool zeros = false;  ///< Whether new memory holds zeros.
  long long limitMegabytes = record::kUsualLimitMegabytes;
};

/// What makes a process write its record into `folder`. A real GPU needs the preloaded library.
Environment recordingEnvironment(const std::string& folder, const RecordSettings& settings,
                                 bool preloads);
/// Completes the one record in `folder`, and gives its path. Empty if there is none.
std::string collectRecord(const std::string& folder, int status);

/// One run of a program, or a record that the user gave.
struct Run {
  Record record;
  std::string errors;  ///< What it wrote to standard error.
  double seconds = 0;
};

struct RunSettings {
  Strings arguments;
  double seconds = 0;
  RecordSettings recording;
};

class Subject {
 public:
  /// `backend` builds a source, with `flags`. A program runs where its code can.
  Subject(std::string path, Backend backend, Strings flags, bool isPort);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool isRecord() const { return kind_ == Kind::Record; }
  [[nodiscard]] bool runsOnCpuBackEnd() const { return !isRecord() && backend_.isCpu(); }

  void build();
  /// Throws an `Error` if the run says nothing about the program, as when it runs out of time.
  [[nodiscard]] Run run(const RunSettings& settings, const Environment& more = {}) const;

 private:
  enum class Kind : std::uint8_t { Source, Program, Record };

  void chooseBackendForProgram();

  std::string path_;
  Backend backend_;
  Strings flags_;
  bool isPort_;
  Kind kind_ = Kind::Program;
  TemporaryFolder scratch_;
};

}  // namespace hiplab::compare
