#include "hipify/report/causes.h"

#include <map>
#include <set>

#include "hipify/source/words.h"

namespace hipify {
namespace {

// So many small tasks add up to one of the next size.
constexpr std::size_t kSitesForNextSize = 50;
constexpr std::ptrdiff_t kCausesForNextSize = 8;

Impact impactOf(const Finding& finding) {
  if (finding.stopsBuild || finding.rule == "verify") return Impact::stopsBuild;
  if (isOneOf(finding.rule,
              {"build-file", "name-collision", "signature", "unsupported-api", "token-paste"}))
    return Impact::affectsBuild;
  return finding.rule == "launch-bounds" ? Impact::costsSpeed : Impact::mayChangeResults;
}

// These ratings are model-labelled. The rules that take hours ask for a kernel to be rethought.
Effort effortOf(const Finding& finding) {
  if (finding.effort != Effort::unrated) return finding.effort;
  const bool takesHours = isOneOf(
      finding.rule, {"cooperative-groups", "cub-warp", "cuda-in-string", "inline-ptx", "libcu",
                     "mixed-dialect", "shared-memory", "spin-wait", "texture-reference",
                     "unsupported-feature", "warp-size", "warp-synchronous", "wmma"});
  return takesHours ? Effort::hours : Effort::minutes;
}

Effort nextSize(Effort effort) { return effort == Effort::minutes ? Effort::hours : Effort::days; }

std::string_view describe(Impact impact) {
  switch (impact) {
    case Impact::stopsBuild:
      return "Stops the build.";
    case Impact::affectsBuild:
      return "May stop the build.";
    case Impact::mayChangeResults:
      return "May change results.";
    case Impact::costsSpeed:
      return "Costs speed.";
  }
  return {};
}

void rate(Cause& cause) {
  for (const LocatedFinding* site : cause.sites) {
    cause.impact = std::min(cause.impact, impactOf(site->finding));
    cause.effort = std::max(cause.effort, effortOf(site->finding));
    cause.isFixable &= site->finding.fixable;
  }
  if (cause.sites.size() >= kSitesForNextSize) cause.effort = nextSize(cause.effort);
  if (cause.isFixable) cause.effort = Effort::minutes;
}

}  // namespace

std::string Cause::title() const {
  std::set<std::string_view> messages;
  for (const LocatedFinding* site : sites) messages.insert(site->finding.message);
  if (messages.size() == 1) return first().message;
  return concat(first().message, " (and ", std::to_string(messages.size() - 1), " like it)");
}

std::string Cause::rating() const {
  std::string text = concat(describe(impact), " Effort: ", effortName(effort), ".");
  if (isFixable) text += " --fix does it.";
  if (!first().replacement.empty()) text += concat(" Use ", first().replacement, ".");
  return text;
}

std::string causeKey(const Finding& finding) {
  // A compiler's errors all have the same help.
  const bool goesByMessage = finding.help.empty() || finding.rule == "verify";
  return concat(finding.rule, " ", goesByMessage ? finding.message : finding.help);
}

std::vector<Cause> causesOf(const std::vector<LocatedFinding>& findings, bool ofNotes) {
  std::vector<Cause> causes;
  std::map<std::string, std::size_t> numbers;
  for (const LocatedFinding& located : findings) {
    if ((located.finding.severity == Severity::note) != ofNotes) continue;
    const auto [entry, isNew] = numbers.emplace(causeKey(located.finding), causes.size());
    if (isNew) causes.emplace_back();
    causes[entry->second].sites.push_back(&located);
  }
  std::ranges::for_each(causes, rate);
  std::ranges::stable_sort(causes, {}, [](const Cause& cause) {
    return std::pair(cause.impact, -std::ssize(cause.sites));
  });
  return causes;
}

Effort totalEffort(const std::vector<Cause>& causes) {
  Effort most = Effort::minutes;
  for (const Cause& cause : causes) most = std::max(most, cause.effort);
  const bool areMany = std::ranges::count(causes, most, &Cause::effort) >= kCausesForNextSize;
  return areMany ? nextSize(most) : most;
}

std::string_view effortName(Effort effort) {
  return effort == Effort::days ? "days" : effort == Effort::hours ? "hours" : "minutes";
}

}  // namespace hipify
