#include "backends/sim/executor/private_memory.h"

#include <sys/mman.h>

#include <map>
#include <mutex>

#include "backends/runtime/bits.h"
#include "backends/runtime/settings.h"

namespace hipsim {
namespace {

using hipcpu::Address;
using hipcpu::Span;

constexpr std::size_t kSlabBytes = 2 << 20;

struct Range : Span {
  Span mapping;
};

std::mutex rangesMutex;

std::map<Address, Range>& ranges() {
  static auto* const instance = new std::map<Address, Range>;
  return *instance;
}

void add(const Range& range) {
  const std::lock_guard lock(rangesMutex);
  ranges()[range.begin] = range;
}

}  // namespace

void addPrivateMemory(Span span) { add({span}); }

Span privateMemoryAt(Address address) {
  const std::lock_guard lock(rangesMutex);
  const auto after = ranges().upper_bound(address);
  if (after == ranges().begin() || !std::prev(after)->second.holds(address)) return {};
  return std::prev(after)->second;
}

Address allocatePrivateMemory(std::size_t bytes) {
  if (bytes > hipcpu::profile().memoryBytes()) return 0;
  void* const memory = mmap(nullptr, bytes + kSlabBytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return 0;
  const Span mapping{hipcpu::addressOf(memory), bytes + kSlabBytes};
  const Address begin = hipcpu::roundUp(mapping.begin, kSlabBytes);
  add({{begin, bytes}, mapping});
  return begin;
}

bool releasePrivateMemory(Address address) {
  const std::lock_guard lock(rangesMutex);
  const auto found = ranges().find(address);
  if (found == ranges().end() || found->second.mapping.bytes == 0) return false;
  munmap(hipcpu::pointerTo(found->second.mapping.begin), found->second.mapping.bytes);
  ranges().erase(found);
  return true;
}

}  // namespace hipsim
