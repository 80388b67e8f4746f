#include "backends/runtime/observers/page_moves.h"

#include <mutex>
#include <unordered_map>

#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kPageBytes = 4096;

struct Pages {
  std::mutex mutex;
  std::unordered_map<Address, bool> isOnHost;
  std::uint64_t bytesMoved = 0;
};

Pages& pages() {
  static Pages* const instance = new Pages;
  return *instance;
}

}  // namespace

void notePagesTouched(const Allocation& allocation, Span span, Toucher toucher) {
  if (allocation.kind != MemoryKind::Managed || !settings().counters) return;
  const bool byHost = toucher == Toucher::Host;
  // What the device reads first, the host has written, perhaps unseen in the C library.
  const bool startsOnHost = byHost || toucher == Toucher::DeviceRead;
  const Address first = span.begin - (span.begin - allocation.begin) % kPageBytes;
  const std::lock_guard lock(pages().mutex);
  for (Address page = first; page < std::min(span.end(), allocation.end()); page += kPageBytes) {
    bool& isOnHost = pages().isOnHost.try_emplace(page, startsOnHost).first->second;
    if (isOnHost != byHost && toucher != Toucher::Copy)
      pages().bytesMoved += std::min(kPageBytes, allocation.end() - page);
    isOnHost = byHost;
  }
}

std::uint64_t managedBytesMoved() {
  const std::lock_guard lock(pages().mutex);
  return pages().bytesMoved;
}

}  // namespace hipcpu
