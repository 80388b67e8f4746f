#include <llvm/Config/llvm-config.h>
#include <unistd.h>

#include <csignal>

#include "hipify/cli/reporter.h"
#include "hipify/cli/run.h"
#include "hipify/mappings/user_mappings.h"
#include "hipify/report/text.h"
#include "hipify/source/failure.h"
#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify {
namespace {

std::string describe(const Mapping& row, const Options& options) {
  const Target& target = targetOf(row, options);
  const Target* other = target.name ? nullptr : targetInOtherRelease(row, options);
  const Releases releases = (other ? *other : target).releases;
  const auto column = [](RocmVersion version) { return version == 0 ? "" : releaseName(version); };
  const bool hasAdvice = row.advice && !target.name;
  return concat(row.cuda, "\t", target.name ? target.name : "", "\t", row.kind, "\t",
                apiName(row.library), "\t", hasAdvice ? row.advice->text : "", "\t",
                column(releases.since()), "\t", column(releases.droppedIn()), "\n");
}

std::string information(const Settings& settings) {
  if (settings.showHelp) return helpText();
  if (settings.showVersion) {
    return concat("hipify-cpp " HIPLAB_VERSION " (LLVM " LLVM_VERSION_STRING "; for ROCm ",
                  releaseName(knownReleases().front()), " to ", releaseName(knownReleases().back()),
                  ")\n");
  }
  std::string text;
  if (settings.listRules) {
    for (const RuleSummary& rule : allRuleSummaries())
      text += concat(rule.id, "\t", rule.summary, "\n");
  } else if (settings.listMappings) {
    text = "cuda\thip\tkind\tlibrary\tadvice\tsince\tdropped\n";
    for (const Mapping& row : allMappings()) text += describe(row, settings.options);
  }
  return text;
}

}  // namespace
}  // namespace hipify

int main(int argc, char** argv) {
  // A file size limit is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    hipify::Settings settings = hipify::parseCommandLine({argv + 1, argv + argc});
    hipify::loadUserMappings(settings.mappingFiles);
    const std::string text = hipify::information(settings);
    if (!text.empty()) return hipify::print(STDOUT_FILENO, text) ? 0 : 1;
    return hipify::run(std::move(settings));
  } catch (const hipify::Failure& failure) {
    hipify::print(STDERR_FILENO, hipify::forTerminal(failure.what()) + "\n");
    return 2;
  }
}
