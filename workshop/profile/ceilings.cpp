#include "workshop/profile/ceilings.h"

#include <algorithm>
#include <utility>

#include "support/devices.h"
#include "workshop/check/build.h"
#include "workshop/course/installation.h"

namespace hiplab::profile {
namespace {

Ceilings ceilingsOf(const devices::Device& gpu, std::string_view basis) {
  return {concat(gpu.title, basis), 1e9 * gpu.peaks.gigabytesPerSecond, 1e9 * gpu.peaks.fp32Gflops,
          1e9 * gpu.peaks.fp64Gflops};
}

/// The GPU that `text` names most exactly: "a100-sxm4-40gb" is a100-40gb rather than a100.
const devices::Device* namedIn(const std::string& text) {
  const devices::Device* best = nullptr;
  std::size_t mostParts = 0;
  for (const devices::Device& gpu : devices::kDevices) {
    const Strings parts = split(gpu.id, '-');
    const bool named = std::ranges::all_of(parts, [&](auto& part) { return contains(text, part); });
    if (gpu.hasPeaks() && named && parts.size() > mostParts) {
      best = &gpu;
      mostParts = parts.size();
    }
  }
  return best;
}

}  // namespace

std::optional<Ceilings> publishedCeilings(std::string_view device) {
  const std::string text = lowerCase(device);
  if (const devices::Device* gpu = namedIn(text)) return ceilingsOf(*gpu, ", published peaks");
  // GPUs of one architecture differ, above all in their memory.
  for (const devices::Device& gpu : devices::kDevices) {
    if (gpu.hasPeaks() && contains(text, gpu.architecture))
      return ceilingsOf(gpu, concat(", a guess from ", gpu.architecture));
  }
  return std::nullopt;
}

Strings publishedNames() {
  Strings names;
  for (const devices::Device& gpu : devices::kDevices) {
    if (gpu.hasPeaks()) names.emplace_back(gpu.id);
  }
  return names;
}

std::optional<Ceilings> parseCeilings(std::string_view text, std::string name) {
  std::vector<double> rates;
  for (const std::string& part : split(text, ',')) {
    const double rate = parseNumber(trim(part)).value_or(0);
    if (rate < 1e-3 || rate > 1e9) return std::nullopt;
    rates.push_back(1e9 * rate);
  }
  if (rates.size() != 3) return std::nullopt;
  return Ceilings{std::move(name), rates[0], rates[1], rates[2]};
}

Ceilings measureCeilings(const Backend& backend) {
  if (!backend.hasGpu()) {
    throw Error("--ceilings measured needs a GPU. Here, choose one of: ",
                join(publishedNames(), ", "));
  }
  const TemporaryFolder folder;
  const Exercise benchmark{.name = "the ceilings benchmark", .sources = {"ceilings.hip"}};
  buildProgram(benchmark, backend, sharePath("profile"), folder / "ceilings");
  const Outcome outcome = run({.command = {folder / "ceilings"}, .limits = {.seconds = 120}});
  const auto ceilings = parseCeilings(trim(outcome.out), "this GPU, as measured");
  if (!outcome.ok() || !ceilings) {
    throw Error("the ceilings benchmark ", outcome.describe(), ":\n", excerpt(outcome.err, 10));
  }
  return *ceilings;
}

}  // namespace hiplab::profile
