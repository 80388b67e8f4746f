#include "hipify/report/summary.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

#include "hipify/report/text.h"
#include "hipify/source/words.h"
#include "support/text.h"

namespace hipify {
namespace {

using hiplab::counted;

constexpr std::size_t kMaxCausesShown = 5;

struct Replacement {
  std::string_view prefix;  ///< Of its names and headers, in either case.
  std::string_view text;
};

// The first prefix that matches counts.
constexpr std::array kReplacements{Replacement{"hipblaslt", "hipBLASLt for cuBLASLt"},
                                   Replacement{"hipblas", "hipBLAS for cuBLAS"},
                                   Replacement{"rocblas", "rocBLAS for cuBLAS"},
                                   Replacement{"hiprand", "hipRAND for cuRAND"},
                                   Replacement{"rocrand", "rocRAND for cuRAND"},
                                   Replacement{"hipfft/hipfftw", "hipFFTW for cuFFTW"},
                                   Replacement{"hipfft", "hipFFT for cuFFT"},
                                   Replacement{"hipsparse", "hipSPARSE for cuSPARSE"},
                                   Replacement{"rocsparse", "rocSPARSE for cuSPARSE"},
                                   Replacement{"hipsolver", "hipSOLVER for cuSOLVER"},
                                   Replacement{"rocsolver", "rocSOLVER for cuSOLVER"},
                                   Replacement{"hiptensor", "hipTensor for cuTENSOR"},
                                   Replacement{"miopen", "MIOpen for cuDNN"},
                                   Replacement{"rccl", "RCCL for NCCL"},
                                   Replacement{"roctx", "rocTX for NVTX"},
                                   Replacement{"roctracer", "rocTX for NVTX"},
                                   Replacement{"hipcub", "hipCUB for CUB"},
                                   Replacement{"hiprtc", "hipRTC for NVRTC"},
                                   Replacement{"thrust/", "rocThrust for Thrust"}};

}  // namespace

void Needs::add(std::span<const Reference> references) {
  for (const Reference& reference : references) {
    // A newer release has a higher bit.
    if (reference.releases.without > newest_.releases.without && reference.releases.since() != 0)
      newest_ = reference;
    if (reference.library == Library::runtime || reference.library == Library::device) continue;
    const auto* found = std::ranges::find_if(kReplacements, [&](const Replacement& row) {
      return llvm::StringRef(reference.hip).starts_with_insensitive(row.prefix);
    });
    if (found != kReplacements.end()) libraries_.insert(found->text);
  }
}

std::vector<std::string> Needs::sentences() const {
  std::vector<std::string> all;
  if (!libraries_.empty()) all.push_back(concat("Libraries: ", llvm::join(libraries_, ", "), "."));
  if (newest_.releases.since() != 0) {
    all.push_back(concat("The newest name used is ", quote(newest_.hip), ": ",
                         newest_.releases.changeNear(0), "."));
  }
  return all;
}

std::string Summary::headline() const {
  const std::string failed =
      concat(counted(failures.size(), "error"), " stopped part of the work.");
  if (causes.empty()) {
    return failures.empty()
               ? "Nothing is left to do by hand. Build the program, and check its results."
               : failed;
  }
  std::set<std::string_view> files;
  std::uint64_t places = 0;
  for (const Cause& cause : causes) {
    places += cause.sites.size();
    for (const LocatedFinding* site : cause.sites) files.insert(site->path);
  }
  return concat("Left to do by hand: ", counted(std::max(places, warnings), "place"), " with ",
                counted(causes.size(), "cause"), ", in ", counted(files.size(), "file"),
                ". Effort: ", effortName(totalEffort(causes)), ".",
                failures.empty() ? "" : " " + failed);
}

std::string placeToEdit(const LocatedFinding& site) {
  return site.outputPath.empty()
             ? concat(site.path, ":", std::to_string(site.position.line))
             : concat(site.outputPath, ":", std::to_string(site.outputPosition.line));
}

std::string formatSummary(const Summary& summary) {
  std::vector<std::string> lines;
  if (!summary.causes.empty()) lines.push_back(summary.headline());
  const std::size_t shown = std::min(summary.causes.size(), kMaxCausesShown);
  for (std::size_t i = 0; i < shown; ++i) {
    const Cause& cause = summary.causes[i];
    const std::size_t others = cause.sites.size() - 1;
    lines.push_back(concat("  ", std::to_string(i + 1), ". ", cause.title()));
    lines.push_back(concat("     ", cause.rating(), " See ", placeToEdit(*cause.sites[0]),
                           others == 0 ? "" : concat(" and ", counted(others, "other place")),
                           "."));
  }
  if (shown < summary.causes.size()) {
    lines.push_back(concat("  And ", counted(summary.causes.size() - shown, "more cause"),
                           ", which the page of --html lists."));
  }
  lines.insert(lines.end(), summary.needs.begin(), summary.needs.end());
  std::string text;
  for (const std::string& line : lines) text += forTerminal(line) + "\n";
  return text;
}

}  // namespace hipify
