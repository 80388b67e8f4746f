#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hipify/build_files/build_files.h"
#include "hipify/cli/settings.h"
#include "hipify/cli/support_headers.h"
#include "hipify/project/output_tree.h"
#include "hipify/report/html.h"
#include "hipify/translate/translate.h"

namespace hipify {

/// One finding, as the terminal shows it.
struct Diagnostic {
  std::string cause;  ///< From `causeKey`.
  std::string text;
};

/// What one input has to show. Only the parts that the settings ask for are filled.
struct Outcome {
  std::string out;  ///< For stdout.
  std::vector<Diagnostic> shownFindings;
  std::string diagnostics;  ///< For stderr, after those.
  std::string failure;
  bool translated = false;
  bool changed = false;
  std::uint64_t warnings = 0;
  std::optional<Statistics> statistics;
  std::vector<LocatedFinding> findings;  ///< The notes only if a report lists them.
  std::vector<Reference> references;
  std::string comparison;
};

/// One input, and what it shares with the others.
struct Job {
  const Input& input;
  const Settings& settings;
  const Options& options;  ///< The settings' own, with this file's compiler flags.
  Context context;
  Originals& originals;
  OutputTree* tree;  ///< Null without `-o-dir`.
  SupportHeaders& supportHeaders;
  std::span<const Finding> compileErrors;
  bool colour;
  const TranslatedBuild& build;
};

/// Translates or copies the input, and writes it where the settings say.
Outcome runJob(const Job& job);

/// Writes a tree's support header, once all its inputs have run. Throws `Failure`.
Outcome deliverSupportHeader(const SupportHeaders::Header& header, const Settings& settings,
                             OutputTree* tree);

}  // namespace hipify
