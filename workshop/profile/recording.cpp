#include "workshop/profile/recording.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace hiplab::profile {
namespace {

Totals totalsOf(const std::vector<Span>& spans, Activity activity) {
  Totals totals;
  for (const Span& span : spans) {
    if (span.activity != activity) continue;
    Total& total = totals[span.name];
    total.calls += 1;
    total.ns += static_cast<double>(span.ns);
    total.bytes += span.bytes;
  }
  return totals;
}

constexpr std::string_view kRuntimePrefix = "__amd_rocclr_";

/// The row of the copy table for a kernel that copies or fills; empty for any other kernel.
std::string copyDoneBy(std::string_view kernel) {
  if (kernel.starts_with(concat(kRuntimePrefix, "copy"))) return "by a kernel";
  return kernel.starts_with(concat(kRuntimePrefix, "fill")) ? "memset" : "";
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

}  // namespace

void Recording::count(const std::string& kernel, const std::string& counter, double value) {
  Samples& samples = counters[kernel][counter];
  samples.sum += value;
  samples.launches += 1;
}

void Recording::recogniseCopyKernels() {
  bool found = false;
  const auto recognise = [&](std::vector<Span>& spans) {
    for (Span& span : spans) {
      if (span.activity != Activity::kKernel || copyDoneBy(span.name).empty()) continue;
      span.activity = Activity::kCopy;
      span.name = copyDoneBy(span.name);
      found = true;
    }
  };
  recognise(trace);
  for (auto& [name, spans] : passes) recognise(spans);
  if (statistics.contains(Activity::kKernel)) {
    for (const auto& [name, total] : Totals(statistics[Activity::kKernel])) {
      if (copyDoneBy(name).empty()) continue;
      Total& copies = statistics[Activity::kCopy][copyDoneBy(name)];
      copies.calls += total.calls;
      copies.ns += total.ns;
      statistics[Activity::kKernel].erase(name);
      found = true;
    }
  }
  if (!found) return;
  notes.insert(
      "ROCm does small copies and fills with kernels of its own, which are listed as copies."
      "\nA profiler does not record their direction or size.");
}

std::vector<Span> Recording::timeline() const {
  std::vector<Span> spans = trace;
  if (passes.empty() || !totalsOf(trace, Activity::kKernel).empty()) return spans;
  // A pass is named after its counters, so the shortest name has the fewest.
  const auto pass = std::ranges::min_element(passes, {}, [](auto& p) { return p.first.size(); });
  spans.insert(spans.end(), pass->second.begin(), pass->second.end());
  return spans;
}

Totals Recording::totals(Activity activity) const {
  Totals traced = totalsOf(trace, activity);
  // Copies come from two traces, of copies and of kernels, and only one of them may be here.
  if (activity == Activity::kCopy && statistics.contains(activity)) {
    traced.insert(statistics.at(activity).begin(), statistics.at(activity).end());
  }
  if (!traced.empty()) return traced;
  if (statistics.contains(activity)) return statistics.at(activity);
  return totalsOf(timeline(), activity);
}

std::string kernelName(std::string_view symbol) {
  symbol = trim(symbol);
  for (const std::string_view suffix : {" [clone .kd]", " (.kd)", ".kd"}) {
    if (symbol.ends_with(suffix)) symbol.remove_suffix(suffix.size());
  }
  std::string name = demangled(std::string(symbol));
  for (const char* noise : {"(anonymous namespace)::", "<unnamed>::", "(int)", "(unsigned int)"}) {
    name = replaceAll(name, noise, "");
  }
  if (name.starts_with("void ")) name.erase(0, 5);
  int depth = 0;
  const auto parameters = std::ranges::find_if(name, [&](char c) {
    depth += static_cast<int>(c == '<') - static_cast<int>(c == '>');
    return c == '(' && depth == 0;
  });
  if (parameters != name.begin()) name.erase(parameters, name.end());
  return replaceAll(replaceAll(printable(trim(name)), "\n", " "), "\t", " ");
}

bool isRuntimeKernel(std::string_view name) { return name.starts_with(kRuntimePrefix); }

std::string copyName(std::string_view name) {
  std::string letters = lowerCase(name);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  for (const std::string from : {"host", "device"}) {
    for (const std::string to : {"host", "device"}) {
      if (contains(letters, concat(from, "to", to)) ||
          letters.ends_with(concat(from[0], "to", to[0]))) {
        return concat(from, " to ", to);
      }
    }
  }
  const bool fills = contains(letters, "memset") || contains(letters, "fillbuffer");
  return fills ? "memset" : printable(name);
}

}  // namespace hiplab::profile
