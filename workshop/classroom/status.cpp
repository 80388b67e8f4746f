#include "workshop/classroom/status.h"

#include <algorithm>
#include <cmath>

#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kLongestName = 60;
constexpr std::size_t kLongestId = 100;
constexpr std::size_t kLongestDetail = 160;
constexpr std::size_t kMostMistakes = 20;

double amount(const JsonObject& object, std::string_view key) {
  return std::clamp(object.number(key, 0), 0.0, 1e6);
}

Effort readEffort(const JsonObject& object) {
  Effort effort{.status = object.string("status"),
                .failure = clipped(object.string("failure", ""), kLongestId),
                .detail = clipped(object.string("detail", ""), kLongestDetail),
                .repeats = static_cast<int>(amount(object, "repeats")),
                .failureSeconds = amount(object, "failure_seconds"),
                .hints = static_cast<int>(amount(object, "hints")),
                .failuresSinceHint = static_cast<int>(amount(object, "failures_since_hint")),
                .seconds = amount(object, "seconds")};
  if (!contains({"started", "fail", "pass", "skip"}, effort.status))
    object.fail("status", "must be started, fail, pass or skip");
  for (const std::string& mistake : object.strings("mistakes")) {
    if (effort.mistakes.size() < kMostMistakes)
      effort.mistakes.push_back(clipped(mistake, kLongestId));
  }
  return effort;
}

/// The compiler's complaint, or else the first line.
std::string detailOf(const Verdict& verdict) {
  const Strings all = lines(verdict.message);
  for (const std::string& line : verdict.stage == "build" ? all : Strings()) {
    if (const std::size_t at = line.find("error: "); at != std::string::npos)
      return clipped(line.substr(at), kLongestDetail);
  }
  return all.empty() ? "" : clipped(all[0], kLongestDetail);
}

}  // namespace

std::string clipped(std::string_view text, std::size_t width) {
  std::string line(trim(replaceAll(replaceAll(printable(text), "\n", " "), "\t", " ")));
  std::size_t characters = 0;
  std::size_t cut = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if ((line[i] & 0xc0) == 0x80) continue;
    if (++characters > width) return concat(line.substr(0, cut), "…");
    cut = i;
  }
  return line;
}

Status Status::fromJson(const JsonObject& object) {
  object.requireFormat(kFormat);
  Status status{.name = clipped(object.string("name"), kLongestName),
                .login = clipped(object.string("login", ""), kLongestName),
                .current = clipped(object.string("current", ""), kLongestId)};
  if (status.name.empty()) object.fail("name", "is empty");
  const JsonObject efforts = object.object("exercises");
  for (const std::string& name : efforts.keys())
    status.efforts[clipped(name, kLongestId)] = readEffort(efforts.object(name));
  return status;
}

json::Object Status::toJson() const {
  json::Object exercises;
  for (const auto& [exercise, effort] : efforts) {
    exercises[exercise] = json::Object{{"status", effort.status},
                                       {"failure", printable(effort.failure)},
                                       {"detail", effort.detail},
                                       {"repeats", effort.repeats},
                                       {"failure_seconds", std::lround(effort.failureSeconds)},
                                       {"mistakes", jsonArray(effort.mistakes)},
                                       {"hints", effort.hints},
                                       {"failures_since_hint", effort.failuresSinceHint},
                                       {"seconds", std::lround(effort.seconds)}};
  }
  return json::Object{{"format", kFormat},
                      {"name", clipped(name, kLongestName)},
                      {"login", clipped(login, kLongestName)},
                      {"current", current},
                      {"exercises", std::move(exercises)}};
}

void Status::pass(double seconds) {
  const auto found = efforts.find(current);
  if (found == efforts.end() || seconds < 0 || seconds >= kAwaySeconds) return;
  Effort& effort = found->second;
  if (effort.status != "pass") effort.seconds += seconds;
  if (effort.status == "fail") effort.failureSeconds += seconds;
}

void Status::noteCheck(const Verdict& verdict, bool isUntouched, bool isNewWork) {
  // Checking every exercise in turn, as ctest does, must not move an attendee who is in the middle
  // of one.
  const bool isBusy = efforts.contains(current) && efforts[current].status != "pass" &&
                      efforts[current].status != "skip";
  if (isNewWork || !isBusy) current = verdict.exercise;
  if (isUntouched && current != verdict.exercise && !efforts.contains(verdict.exercise)) return;

  Effort& effort = efforts[verdict.exercise];
  if (verdict.skipped() && effort.status == "pass") return;
  effort.status = isUntouched && verdict.failed() ? "started" : verdict.status;
  const std::string failure = effort.status == "fail" ? verdict.failure : "";
  if (failure != effort.failure) effort.failureSeconds = effort.repeats = 0;
  effort.failure = failure;
  effort.detail = failure.empty() ? "" : detailOf(verdict);
  if (failure.empty()) return;
  if (isNewWork || effort.repeats == 0) ++effort.repeats;
  if (isNewWork) ++effort.failuresSinceHint;
  if (!contains(effort.mistakes, failure)) effort.mistakes.push_back(failure);
}

void Status::noteHints(const std::string& exercise, int shown) {
  Effort& effort = efforts[exercise];
  if (effort.status != "pass") current = exercise;
  if (shown > effort.hints) effort.failuresSinceHint = 0;
  effort.hints = shown;
}

}  // namespace hiplab
