#include "backends/runtime/report/markers.h"

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backends/cpu/include/hipcpu/markers.h"
#include "backends/cpu/include/hipcpu/roctx.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

namespace json = hiplab::json;

constexpr std::size_t kMaxMarkers = 100'000;

struct Marker {
  const char* kind;
  std::string name, domain;
  int thread;
  std::optional<int> depth;  ///< Only ranges that are pushed nest.
  std::uint64_t start;
  std::optional<std::uint64_t> end;
};

struct Markers {
  std::mutex mutex;
  std::vector<Marker> kept;  ///< A range's id is its position, counted from 1.
  std::uint64_t count = 0;
  int threads = 0;
  std::map<std::pair<int, const char*>, std::vector<std::uint64_t>>
      stacks;  ///< By thread and domain.
  std::set<std::string> texts;
};

// Never destroyed, as the destructors of a program's globals may still end ranges.
Markers& markers() {
  static auto* const instance = new Markers;
  return *instance;
}

// The functions below need the mutex.
int threadNumber() {
  static thread_local const int number = markers().threads++;
  return number;
}

std::uint64_t add(const char* kind, const char* domain, const char* name,
                  std::optional<int> depth = {}) {
  if (isReporting() && markers().kept.size() < kMaxMarkers)
    markers().kept.push_back(
        {kind, name ? name : "", domain ? domain : "", threadNumber(), depth, now()});
  return ++markers().count;
}

Marker* find(std::uint64_t id) {
  return id - 1 < markers().kept.size() ? &markers().kept[id - 1] : nullptr;
}

void finish(std::uint64_t id) {
  if (Marker* marker = find(id); marker && !marker->end) marker->end = now();
}

template <typename T>
json::Value valueOrNull(const std::optional<T>& value) {
  return value ? json::Value(*value) : json::Value();
}

}  // namespace

const char* keepText(const char* text) {
  const std::scoped_lock lock(markers().mutex);
  return markers().texts.insert(text ? text : "").first->c_str();
}

void mark(const char* domain, const char* name) {
  const std::scoped_lock lock(markers().mutex);
  if (Marker* marker = find(add("mark", domain, name))) marker->end = marker->start;
}

int pushRange(const char* domain, const char* name) {
  const std::scoped_lock lock(markers().mutex);
  std::vector<std::uint64_t>& stack = markers().stacks[{threadNumber(), domain}];
  const int depth = static_cast<int>(stack.size());
  stack.push_back(add("range", domain, name, depth));
  return depth;
}

int popRange(const char* domain) {
  const std::scoped_lock lock(markers().mutex);
  std::vector<std::uint64_t>& stack = markers().stacks[{threadNumber(), domain}];
  if (stack.empty()) return -1;
  finish(stack.back());
  stack.pop_back();
  return static_cast<int>(stack.size());
}

std::uint64_t startRange(const char* domain, const char* name) {
  const std::scoped_lock lock(markers().mutex);
  return add("range", domain, name);
}

void endRange(std::uint64_t id) {
  const std::scoped_lock lock(markers().mutex);
  finish(id);
}

json::Array markersJson() {
  const std::scoped_lock lock(markers().mutex);
  json::Array list(",\n");
  for (const Marker& marker : markers().kept) {
    list.add(json::Object{{"start_ns", marker.start},
                          {"end_ns", valueOrNull(marker.end)},
                          {"kind", marker.kind},
                          {"name", marker.name},
                          {"domain", marker.domain},
                          {"thread", marker.thread},
                          {"depth", valueOrNull(marker.depth)}});
  }
  return list;
}

std::uint64_t markersDropped() {
  const std::scoped_lock lock(markers().mutex);
  return markers().count - markers().kept.size();
}

}  // namespace hipcpu

void roctxMarkA(const char* message) { hipcpu::mark(nullptr, message); }
int roctxRangePushA(const char* message) { return hipcpu::pushRange(nullptr, message); }
int roctxRangePop() { return hipcpu::popRange(nullptr); }
roctx_range_id_t roctxRangeStartA(const char* message) {
  return hipcpu::startRange(nullptr, message);
}
void roctxRangeStop(roctx_range_id_t id) { hipcpu::endRange(id); }
