#pragma once

#include <span>
#include <string>

#include "hipify/compiler/toolchain.h"
#include "hipify/project/inputs.h"
#include "hipify/translate/options.h"

namespace hipify {

/// A whole command line.
struct Settings {
  Options options;
  Selection selection;
  Toolchain toolchain;
  std::vector<std::string> mappingFiles;

  std::string outputFile;
  bool inPlace = false;
  bool noBackup = false;
  bool selfContained = false;
  bool noOutput = false;
  bool diff = false;
  bool check = false;

  bool printStatistics = false;
  bool csvStatistics = false;
  bool jsonStatistics = false;
  std::string statisticsFile;
  std::string sarifFile;
  std::string htmlFile;

  bool quiet = false;
  bool allFindings = false;
  bool warningsAreErrors = false;
  bool verify = false;
  unsigned threads = 0;  ///< 0: one for each core.

  bool showHelp = false;
  bool showVersion = false;
  bool listRules = false;
  bool listMappings = false;

  [[nodiscard]] bool writesFiles() const {
    return !noOutput && (inPlace || !outputFile.empty() || !selection.outputFolder.empty());
  }
  [[nodiscard]] bool writesToStdout() const { return !noOutput && !writesFiles() && !diff; }
};

/// Throws `Failure` on a command line that makes no sense.
Settings parseCommandLine(std::span<const char* const> arguments);
std::string helpText();

}  // namespace hipify
