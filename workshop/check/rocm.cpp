#include "workshop/check/rocm.h"

#include <algorithm>

#include "support/files.h"
#include "workshop/check/backend.h"

namespace hiplab {
namespace {

/// The installation that ROCM_PATH names, or else that of hipcc.
std::string rocmFolder() {
  std::string named = environmentVariable(devices::kAmd.homeVariable);
  if (!named.empty()) return named;
  const std::string compiler = findGpuCompiler("amd");
  return compiler.empty() ? devices::kAmd.home : parentPath(parentPath(absolutePath(compiler)));
}

/// "gfx90a" for "gfx90a:xnack-".
std::string withoutFeatures(const std::string& architecture) {
  return architecture.substr(0, architecture.find(':'));
}

}  // namespace

std::string rocmRelease() {
  const std::string path = joinPath(rocmFolder(), ".info/version");
  const std::string text = isFile(path) ? readFile(path) : "";
  return text.substr(0, text.find_first_not_of("0123456789."));
}

bool rocblasSupports(const std::string& architecture) {
  std::string folder = environmentVariable("ROCBLAS_TENSILE_LIBPATH");
  if (folder.empty()) folder = joinPath(rocmFolder(), "lib/rocblas/library");
  const Strings names = listFolder(folder);
  const auto isMentioned = [&](const std::string& part) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return contains(name, part); });
  };
  return !isMentioned("gfx") || isMentioned(withoutFeatures(architecture));
}

bool computeProfilerSupports(const std::string& architecture) {
  constexpr double kFirstWithoutMi50 = 7;
  const std::string release = rocmRelease();
  return withoutFeatures(architecture) != "gfx906" ||
         parseNumber(release.substr(0, release.find('.'))).value_or(0) < kFirstWithoutMi50;
}

bool countsOperations(const std::string& architecture) {
  return architecture.starts_with("gfx90a") || architecture.starts_with("gfx94") ||
         architecture.starts_with("gfx95");
}

}  // namespace hiplab
