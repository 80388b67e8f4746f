#include "backends/runtime/memory/allocation.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "backends/runtime/format.h"
#include "backends/runtime/record/recording.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kGranule = std::size_t{1} << kGranuleBits;
constexpr std::size_t kLargestArena = std::size_t{128} << 30;
constexpr std::size_t kLargestGap = std::size_t{256} << 20;
// Filling more would commit memory that a program may never touch.
constexpr std::size_t kLargestPoisoned = std::size_t{1} << 30;
constexpr std::size_t kSmallestOnHugePages = std::size_t{8} << 20;
constexpr int kMapFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

struct Heap {
  std::recursive_mutex mutex;  // A failed check lists the allocations, perhaps from a signal.
  std::map<Address, Allocation*> live;
  std::map<const void*, Allocation*> standIns;
  std::size_t nextGranule = 0;
  std::size_t count = 0;
  std::size_t used[kMaxDevices] = {};
};

Heap& heap() {
  static Heap* const instance = new Heap;
  return *instance;
}

// Changes only when the host registers memory, so lookups can remember their last answer.
unsigned registeredVersion = 0;

std::size_t granulesFor(std::size_t bytes) { return (bytes + kGranule - 1) / kGranule; }

bool reserveArena() {
  // A limit on the address space leaves a smaller arena, and room for everything else.
  for (std::size_t bytes = kLargestArena; arena.bytes == 0 && bytes >= 64 * kGranule; bytes /= 2) {
    void* memory = mmap(nullptr, 2 * bytes, PROT_NONE, kMapFlags, -1, 0);
    if (memory == MAP_FAILED) continue;
    munmap(static_cast<char*>(memory) + bytes, bytes);
    granuleOwners = static_cast<Allocation**>(std::calloc(bytes / kGranule, sizeof(void*)));
    if (!granuleOwners) return false;
    arena = {addressOf(memory), bytes};
  }
  return arena.bytes != 0;
}

// Goes round the arena, so that a freed address stays unused for as long as can be.
Span findRoom(std::size_t granules) {
  const std::size_t total = arena.bytes / kGranule;
  std::size_t& at = heap().nextGranule;
  for (std::size_t run = 0, step = 0; step < 2 * total; ++step) {
    if (at == total) {
      at = 0;
      run = 0;
    }
    const Allocation* owner = granuleOwners[at++];
    run = owner && !owner->freed ? 0 : run + 1;
    if (run == granules) return {arena.begin + (at - run) * kGranule, run * kGranule};
  }
  return {};
}

// The record of a freed allocation lives until the last of its addresses is used again.
void assignGranules(Span span, Allocation* allocation) {
  Allocation** const first = granuleOwners + (span.begin - arena.begin) / kGranule;
  Allocation** const end = first + span.bytes / kGranule;
  Allocation** const tableEnd = granuleOwners + arena.bytes / kGranule;
  for (Allocation** at = first; at != end; ++at) {
    Allocation* const old = std::exchange(*at, allocation);
    if (!old) continue;
    const bool continuesAfter = at + 1 != tableEnd && at[1] == old;
    const bool continuesBefore = first != granuleOwners && first[-1] == old;
    if (!continuesAfter && !continuesBefore) delete old;
  }
}

std::size_t shadowWords(const Allocation& allocation) { return allocation.shadowed.bytes / 4 + 2; }

// False if memory has run out.
bool addShadow(Allocation& allocation) {
  if (!checksEnabled) return true;
  allocation.shadowed = {allocation.begin, std::min(allocation.bytes, kLargestShadowed)};
  const std::size_t bytes = shadowWords(allocation) * sizeof(ShadowWord);
  allocation.shadow = static_cast<ShadowWord*>(std::calloc(1, bytes));
  if (!allocation.shadow) {
    allocation.shadowed = {};
    return false;
  }
  if (bytes >= kSmallestOnHugePages) {
    const Address page = addressOf(allocation.shadow) & ~Address(getpagesize() - 1);
    madvise(pointerTo(page), bytes, MADV_HUGEPAGE);
  }
  return true;
}

}  // namespace

Span arena;
Allocation** granuleOwners = nullptr;
Span registeredBounds;
bool hasUntrackedMemory = false;

bool Allocation::isUnwritten(Span span) const {
  if (!poisoned) return false;
  for (Address word = span.begin & ~Address{3}; word < span.end(); word += 4) {
    if (!isPoisoned(word)) return false;
    // Without a shadow, one poisoned word could be data; two in a row are not.
    const bool untouched = shadowed.holds(word) ? shadowAt(word).write.epoch() == kNever
                                                : isPoisoned(word - 4) || isPoisoned(word + 4);
    if (!untouched) return false;
  }
  return true;
}

void Allocation::forgetContents() {
  if (poisoned) poison(*this);
  if (shadow) std::fill_n(shadow, shadowWords(*this), ShadowWord{});
}

const char* Allocation::kindName() const {
  constexpr const char* kNames[] = {"device", "constant", "managed", "pinned"};
  return kNames[static_cast<int>(kind)];
}

std::string Allocation::description() const {
  if (variable) return format("the %zu-byte __%s__ variable %s", bytes, kindName(), variable);
  // "an 8-byte", "an 11-byte", "an 18000-byte"
  const std::string digits = std::to_string(bytes);
  const bool startsWithVowel =
      digits[0] == '8' ||
      (digits.size() % 3 == 2 && (digits.starts_with("11") || digits.starts_with("18")));
  return format("%s %zu-byte %s allocation", startsWithVowel ? "an" : "a", bytes, kindName());
}

Allocation* registeredAt(Address address) {
  struct CacheEntry {
    Span span;
    Allocation* allocation;
    unsigned version;
  };
  static thread_local CacheEntry recent[4];
  static thread_local unsigned oldest;
  for (const CacheEntry& entry : recent) {
    if (entry.span.holds(address) && entry.version == registeredVersion) return entry.allocation;
  }
  const std::lock_guard lock(heap().mutex);
  const auto after = heap().live.upper_bound(address);
  Allocation* before = after == heap().live.begin() ? nullptr : std::prev(after)->second;
  CacheEntry& entry = recent[oldest++ % std::size(recent)];
  if (before && before->holds(address)) {
    entry = {*before, before, registeredVersion};
  } else {
    const Address gap = before ? before->end() : 0;
    entry = {{gap, (after == heap().live.end() ? ~Address{0} : after->first) - gap},
             nullptr,
             registeredVersion};
  }
  return entry.allocation;
}

std::size_t freeBytes(int device) {
  static const std::size_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const std::size_t capacity = std::min(profile().memoryBytes(), physical);
  const std::lock_guard lock(heap().mutex);
  return capacity - std::min(capacity, heap().used[device]);
}

Allocation* allocate(std::size_t bytes, MemoryKind kind, int device, Site site) {
  const std::lock_guard lock(heap().mutex);
  if (bytes > freeBytes(device) || !reserveArena()) return nullptr;
  // Staggered starts keep equal indices of different arrays out of one cache set.
  const std::size_t lead = kGranule / 2 + heap().count++ % 16 * 1280;
  const std::size_t mapped = granulesFor(lead + bytes + kGranule / 4);
  const std::size_t gap = checksEnabled ? std::min(bytes, kLargestGap) / kGranule : 0;
  const Span room = findRoom(mapped + gap);
  if (room.bytes == 0 ||
      mprotect(pointerTo(room.begin), mapped * kGranule, PROT_READ | PROT_WRITE) != 0) {
    return nullptr;
  }
  if (bytes >= kSmallestOnHugePages)
    madvise(pointerTo(room.begin), mapped * kGranule, MADV_HUGEPAGE);

  auto* allocation = new Allocation{{room.begin + lead, bytes}, kind, device, site};
  allocation->reserved = room;
  if (!addShadow(*allocation)) {
    delete allocation;
    return nullptr;
  }
  allocation->poisoned = checksEnabled && kind == MemoryKind::Device && bytes <= kLargestPoisoned;
  if (allocation->poisoned) poison(*allocation);
  assignGranules(room, allocation);
  heap().live[allocation->begin] = allocation;
  if (kind != MemoryKind::Pinned) heap().used[device] += bytes;
  return allocation;
}

Allocation& registerRange(Span span, MemoryKind kind, const char* variable, Site site) {
  const std::lock_guard lock(heap().mutex);
  Allocation*& allocation = heap().live[span.begin];
  if (!allocation) {
    allocation = new Allocation{span, kind, 0, site};
    allocation->variable = variable;
    addShadow(*allocation);
    registeredBounds.include(span);
    ++registeredVersion;
  }
  return *allocation;
}

void release(Allocation& allocation, Site site) {
  recordRelease(allocation);
  const std::lock_guard lock(heap().mutex);
  heap().live.erase(allocation.begin);
  std::free(allocation.shadow);
  allocation.shadow = nullptr;
  allocation.shadowed = {};
  allocation.poisoned = false;
  allocation.freed = true;
  allocation.freedAt = site;
  if (allocation.reserved.bytes == 0) {
    ++registeredVersion;
    delete &allocation;
    return;
  }
  if (allocation.kind != MemoryKind::Pinned) heap().used[allocation.device] -= allocation.bytes;
  // If this fails the pages merely stay, and the next allocation there uses them.
  [[maybe_unused]] const void* const emptied =
      mmap(pointerTo(allocation.reserved.begin), allocation.reserved.bytes, PROT_NONE,
           kMapFlags | MAP_FIXED, -1, 0);
}

void registerStandIn(const void* symbol, Allocation& variable) {
  const std::lock_guard lock(heap().mutex);
  heap().standIns[symbol] = &variable;
}

Allocation* variableAt(const void* symbol) {
  const std::lock_guard lock(heap().mutex);
  const auto standIn = heap().standIns.find(symbol);
  Allocation* const allocation =
      standIn == heap().standIns.end() ? liveAt(symbol) : standIn->second;
  return allocation && allocation->variable ? allocation : nullptr;
}

std::vector<Allocation*> liveAllocations() {
  const std::lock_guard lock(heap().mutex);
  std::vector<Allocation*> result;
  result.reserve(heap().live.size());
  for (const auto& entry : heap().live) result.push_back(entry.second);
  return result;
}

void forEachAllocation(const std::function<void(const Allocation&)>& visit) {
  const std::lock_guard lock(heap().mutex);
  for (const auto& entry : heap().live) visit(*entry.second);
}

}  // namespace hipcpu
