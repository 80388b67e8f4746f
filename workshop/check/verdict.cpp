#include "workshop/check/verdict.h"

#include <cmath>

#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr int kFormat = 1;

}  // namespace

Verdict Verdict::fromJson(const JsonObject& object) {
  object.requireFormat(kFormat);
  return {.exercise = object.string("exercise"),
          .status = object.string("status"),
          .stage = object.string("stage"),
          .failure = object.string("failure"),
          .message = object.string("message"),
          .backend = object.string("backend"),
          .seed = static_cast<std::uint32_t>(object.number("seed")),
          .points = object.number("points"),
          .maxPoints = object.number("max_points"),
          .seconds = object.number("seconds")};
}

json::Object Verdict::toJson() const {
  return json::Object{{"format", kFormat},
                      {"exercise", exercise},
                      {"status", status},
                      {"stage", stage},
                      {"failure", printable(failure)},
                      {"message", printable(message)},
                      {"backend", printable(backend)},
                      {"seed", seed},
                      {"points", points},
                      {"max_points", maxPoints},
                      {"seconds", std::round(seconds * 64) / 64}};  // Short in decimal.
}

std::string Verdict::toText(bool colour) const {
  const std::string word = passed() ? "PASS" : failed() ? "FAIL" : skipped() ? "SKIP" : "UNCHECKED";
  const Style style = passed() ? Style::kGreen : failed() ? Style::kRed : Style::kYellow;
  return concat(colour ? styled(style, word) : word, ' ', exercise,
                backend.empty() ? "" : concat(" (", backend, ")"),
                failure.empty() ? "" : concat(" [", failure, "]"), '\n',
                indent(printable(message), 2));
}

}  // namespace hiplab
