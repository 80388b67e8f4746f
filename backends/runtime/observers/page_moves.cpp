#include "backends/runtime/observers/page_moves.h"

#include <mutex>
#include <unordered_map>
#include <utility>

#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kPageBytes = 4096;

struct Pages {
  std::mutex mutex;
  std::unordered_map<Address, bool> wasTouchedByHost;
  std::unordered_map<Address, bool> isOnHost;  ///< Prefetches change this one too.
  std::uint64_t bytesMoved = 0;
  std::uint64_t faults = 0;
};

Pages& pages() {
  static Pages* const instance = new Pages;
  return *instance;
}

template <typename Visit>
void forEachPage(const Allocation& allocation, Span span, Visit visit) {
  if (allocation.kind != MemoryKind::Managed || !settings().counters) return;
  const Address first = span.begin - (span.begin - allocation.begin) % kPageBytes;
  const std::lock_guard lock(pages().mutex);
  for (Address page = first; page < std::min(span.end(), allocation.end()); page += kPageBytes)
    visit(page);
}

}  // namespace

void notePagesTouched(const Allocation& allocation, Span span, Toucher toucher) {
  const bool byHost = toucher == Toucher::Host;
  // What the device reads first, the host has written, perhaps unseen in the C library.
  const bool startsOnHost = byHost || toucher == Toucher::DeviceRead;
  forEachPage(allocation, span, [&](Address page) {
    const auto changesSide = [&](std::unordered_map<Address, bool>& sides) {
      bool& side = sides.try_emplace(page, startsOnHost).first->second;
      return std::exchange(side, byHost) != byHost && toucher != Toucher::Copy;
    };
    if (changesSide(pages().wasTouchedByHost))
      pages().bytesMoved += std::min(kPageBytes, allocation.end() - page);
    if (changesSide(pages().isOnHost)) ++pages().faults;
  });
}

void notePagesPrefetched(const Allocation& allocation, Span span, bool toHost) {
  forEachPage(allocation, span, [&](Address page) { pages().isOnHost[page] = toHost; });
}

std::uint64_t managedBytesMoved() {
  const std::lock_guard lock(pages().mutex);
  return pages().bytesMoved;
}

std::uint64_t managedPageFaults() {
  const std::lock_guard lock(pages().mutex);
  return pages().faults;
}

}  // namespace hipcpu
