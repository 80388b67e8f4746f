#include "backends/runtime/observers/history.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "backends/runtime/format.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kEpochs = std::numeric_limits<Epoch>::max() + 1;

struct History {
  History() { operations.reserve(kEpochs); }

  std::mutex mutex;
  VectorClock queued, started, host;
  std::uint64_t count = 0;
  /// By epoch. It never moves, as running kernels read it without the lock.
  std::vector<Operation> operations = std::vector<Operation>(kCompleted + 1);
  std::size_t nextEpoch = kCompleted + 1;
  std::vector<Epoch> running;
  std::atomic<unsigned> renumberings{0};
};

History& history() {
  static History* const instance = new History;
  return *instance;
}

std::atomic<bool> hasWorkToWaitFor{false};

bool covers(const VectorClock& clock, const VectorClock& other) {
  for (std::size_t i = 0; i < other.size(); ++i) {
    if ((i < clock.size() ? clock[i] : 0) < other[i]) return false;
  }
  return true;
}

// When epochs run out, everything so far counts as finished.
void startEpochsAgain() {
  forEachAllocation([](const Allocation& allocation) {
    allocation.forEachWord(allocation, [](ShadowWord& word, unsigned /*bytes*/) {
      if (word.write.epoch() > kCompleted) word.write = word.write.completed();
      if (word.read.epoch() != kNever) word.read = {};
    });
  });
  history().nextEpoch = kCompleted + 1;
  ++history().renumberings;
}

Epoch newEpoch(const Operation& operation) {
  History& all = history();
  Epoch epoch = kNever;
  do {
    if (all.nextEpoch == kEpochs) startEpochsAgain();
    epoch = all.nextEpoch++;
  } while (std::ranges::count(all.running, epoch) != 0);
  if (epoch == all.operations.size()) all.operations.emplace_back();
  all.operations[epoch] = operation;
  all.running.push_back(epoch);
  return epoch;
}

}  // namespace

void join(VectorClock& into, const VectorClock& other) {
  if (into.size() < other.size()) into.resize(other.size());
  for (std::size_t i = 0; i < other.size(); ++i) into[i] = std::max(into[i], other[i]);
}

Note Operation::startedHere() const {
  const std::string where = stream == 0 ? "the default stream" : format("stream %d", stream);
  return {site, title() + " was started here, in " + where};
}

void addToHistory(Operation& operation, VectorClock& clock) {
  History& all = history();
  const std::lock_guard lock(all.mutex);
  join(clock, all.host);
  clock.resize(all.queued.size());
  // Any chain will do whose last operation comes before this one, which keeps clocks short.
  operation.chain = 0;
  while (operation.chain < clock.size() && clock[operation.chain] != all.queued[operation.chain])
    ++operation.chain;
  clock.resize(std::max(clock.size(), operation.chain + 1));
  all.queued.resize(clock.size());
  operation.number = clock[operation.chain] = all.queued[operation.chain] = ++all.count;
  hasWorkToWaitFor = isActive(Check::MissingSynchronisation);
}

Run::Run(const Operation& operation, const VectorClock& clock)
    : operation_(operation), clock_(clock) {
  if (!checksEnabled) return;
  History& all = history();
  const std::lock_guard lock(all.mutex);
  mayRace_ = !covers(clock, all.started) && isActive(Check::MissingSynchronisation);
  join(all.started, clock);
  epoch_ = newEpoch(operation);
}

Run::~Run() {
  if (epoch_ == kCompleted) return;
  const std::lock_guard lock(history().mutex);
  std::erase(history().running, epoch_);
}

bool Run::follows(Epoch other) const {
  return !mayRace_ || other <= kCompleted || operationOf(other).isCoveredBy(clock_);
}

void Run::beginNextEpoch() {
  if (epoch_ == kCompleted) return;
  const std::lock_guard lock(history().mutex);
  std::erase(history().running, epoch_);
  epoch_ = newEpoch(operation_);
}

const Operation& operationOf(Epoch epoch) { return history().operations[epoch]; }

Failure unorderedStreams(const Operation& later, bool laterWrites, const Operation& earlier,
                         bool earlierWrote) {
  const char* problem = " reads a result of another stream without waiting for it";
  if (laterWrites) {
    problem = earlierWrote ? " writes memory that another stream writes too, in no fixed order"
                           : " writes memory that another stream may still be reading";
  }
  return {Check::MissingSynchronisation,
          later.title() + problem,
          "use one stream for both, or order them with @EventRecord and @StreamWaitEvent",
          {earlier.startedHere(), later.startedHere()}};
}

void hostWaitedFor(const VectorClock& clock) {
  if (!hasWorkToWaitFor) return;
  History& all = history();
  const std::lock_guard lock(all.mutex);
  join(all.host, clock);
  hasWorkToWaitFor = !covers(all.host, all.queued);
}

void hostWaitedForEverything() { hostWaitedFor(history().queued); }

bool hostHasWorkToWaitFor() { return hasWorkToWaitFor.load(std::memory_order_relaxed); }

bool hostHasWaitedFor(const Operation& operation) {
  const std::lock_guard lock(history().mutex);
  return operation.isCoveredBy(history().host);
}

bool hostHasWaitedFor(const Stamp& stamp) {
  if (stamp.epoch() <= kCompleted) return true;
  History& all = history();
  // Remembers a few epochs that had finished, to spare the lock.
  static thread_local unsigned known[16];
  const auto key = [&] { return all.renumberings * kEpochs + stamp.epoch(); };
  unsigned& entry = known[stamp.epoch() % std::size(known)];
  if (entry == key()) return true;
  const std::lock_guard lock(all.mutex);
  if (!all.operations[stamp.epoch()].isCoveredBy(all.host)) return false;
  entry = key();
  return true;
}

}  // namespace hipcpu
