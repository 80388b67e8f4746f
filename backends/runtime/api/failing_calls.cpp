#include "backends/runtime/api/failing_calls.h"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

namespace json = hiplab::json;

struct NumberedCall {
  const char* name;
  std::vector<Site> callers;
  bool failed;  // By itself.
  bool askedFor = false;
};

struct NumberedCalls {
  std::mutex mutex;
  std::vector<NumberedCall> all;
};

NumberedCalls& calls() {
  static NumberedCalls* const instance = new NumberedCalls;
  return *instance;
}

// The lines of a call and of its callers, innermost first.
json::Array placesJson(const SourceLine* lines, std::size_t count) {
  json::Array places;
  for (const SourceLine* line = lines; line != lines + count; ++line) {
    if (line->line != 0) places.add(json::Object{{"file", line->file}, {"line", line->line}});
  }
  return places;
}

}  // namespace

hipError_t resultOfCall(const char* name, Site site, hipError_t result) {
  std::vector<Site> callers = callStack();
  // A launch gets here through its kernel, which would otherwise seem to be the caller.
  callers.insert(callers.begin(), site);
  const std::lock_guard lock(calls().mutex);
  std::vector<NumberedCall>& all = calls().all;
  if (std::ranges::count(all, callers, &NumberedCall::callers) != 0) return result;
  all.push_back({name, std::move(callers), result != hipSuccess});
  return result == hipSuccess && std::ssize(all) == settings().failingCall ? hipErrorUnknown
                                                                           : result;
}

void noteErrorAskedFor(hipError_t error) {
  if (error == hipSuccess || settings().failingCall < 0) return;
  const std::lock_guard lock(calls().mutex);
  for (NumberedCall& call : calls().all) call.askedFor = true;
}

json::Array numberedCallsJson() {
  const std::lock_guard lock(calls().mutex);
  std::vector<Site> sites;
  for (const NumberedCall& call : calls().all)
    sites.insert(sites.end(), call.callers.begin(), call.callers.end());
  // Finding the lines takes longer than a small run, and one run's list serves for all.
  const std::vector<SourceLine> lines =
      settings().failingCall == 0 ? sourceLines(sites) : std::vector<SourceLine>(sites.size());
  json::Array list(",\n");
  const SourceLine* next = lines.data();
  for (const NumberedCall& call : calls().all) {
    list.add(json::Object{{"name", inDialect("@") + (call.name + std::strlen("hip"))},
                          {"places", placesJson(next, call.callers.size())},
                          {"failed", call.failed},
                          {"asked_for", call.failed && call.askedFor}});
    next += call.callers.size();
  }
  return list;
}

}  // namespace hipcpu
