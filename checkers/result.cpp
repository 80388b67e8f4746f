#include "checkers/result.h"

#include "checkers/text.h"
#include "support/json_writer.h"

namespace checkers {
namespace {

namespace json = hiplab::json;

json::Object deviceJson(const Device& device) {
  return {{"name", printable(device.name)},
          {"architecture", printable(device.architecture)},
          {"wavefront", device.wavefront},
          {"emulated", device.emulated}};
}

json::Object rateJson(const Rate& rate) {
  return {{"name", printable(rate.name)},
          {"unit", printable(rate.unit)},
          {"value", rate.value},
          {"peak", rate.peak},
          {"seconds", rate.seconds}};
}

json::Object caseJson(const CaseResult& run) {
  return {{"arguments", printable(run.arguments)},
          {"passed", run.passed},
          {"values", run.values},
          {"launches", run.launches ? *run.launches : json::Value()},
          {"seconds", run.seconds},
          {"rates", json::arrayOf(run.rates, rateJson)}};
}

json::Object mismatchJson(const Mismatch& mismatch) {
  return {{"array", mismatch.array},   {"wrong", mismatch.wrong},
          {"total", mismatch.total},   {"first", mismatch.first},
          {"last", mismatch.last},     {"expected", mismatch.expected},
          {"actual", mismatch.actual}, {"tolerance", mismatch.tolerance}};
}

json::Object failureJson(const Failure& failure) {
  return {{"pattern", failure.pattern},
          {"detail", printable(failure.detail)},
          {"summary", printable(failure.summary)},
          {"advice", printable(failure.advice)},
          {"log", printable(failure.log)},
          {"mismatch", failure.mismatch ? mismatchJson(*failure.mismatch) : json::Value()}};
}

std::string indent(const std::string& text, const char* prefix) {
  std::string indented;
  for (const std::string& line : split(text, '\n')) indented += prefix + line + '\n';
  return indented;
}

std::string place(const Result& result) {
  if (!result.device) return result.backend.empty() ? "no device" : result.backend;
  return format("%s, wavefront %d", result.device->name.c_str(), result.device->wavefront);
}

std::string passText(const Result& result) {
  size_t values = 0;
  for (const CaseResult& run : result.cases) values += run.values;
  std::string text =
      format("PASS %s (%s): %zu values in %zu case%s, seed %s\n", result.name.c_str(),
             place(result).c_str(), values, result.cases.size(),
             result.cases.size() == 1 ? "" : "s", std::to_string(result.seed).c_str());
  if (result.cases.empty()) return text;
  for (const Rate& rate : result.cases.back().rates) {
    if (rate.peak <= 0) continue;
    text += format("  %s: %.0f %s, %.1f%% of the peak (%s)\n", rate.name.c_str(), rate.value,
                   rate.unit.c_str(), 100 * rate.value / rate.peak,
                   result.cases.back().arguments.c_str());
  }
  return text;
}

}  // namespace

std::string toText(const Result& result) {
  if (!result.failure) return printable(passText(result));
  const Failure& failure = *result.failure;
  const std::string arguments = result.cases.empty() ? "" : ", " + result.cases.back().arguments;
  // Beside wrong numbers, the program's own timings would only distract.
  const std::string log = failure.mismatch ? "" : indent(failure.log, "  | ");
  return printable(format("%s %s (%s%s) [%s]\n", result.status == Status::kSkip ? "SKIP" : "FAIL",
                          result.name.c_str(), place(result).c_str(), arguments.c_str(),
                          failure.pattern.c_str()) +
                   indent(failure.summary, "  ") + log + indent(failure.advice, "  "));
}

std::string toJson(const Result& result) {
  const char* status = result.status == Status::kPass   ? "pass"
                       : result.status == Status::kSkip ? "skip"
                                                        : "fail";
  const json::Object object{
      {"format", 1},
      {"name", printable(result.name)},
      {"kernel", result.kernel},
      {"status", status},
      {"seed", result.seed},
      {"backend", printable(result.backend)},
      {"device", result.device ? deviceJson(*result.device) : json::Value()},
      {"cases", json::arrayOf(result.cases, caseJson)},
      {"failure", result.failure ? failureJson(*result.failure) : json::Value()}};
  return object.text() + '\n';
}

}  // namespace checkers
