#include "backends/runtime/queues/stall.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "backends/runtime/format.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/process.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

constexpr std::uint64_t kSecond = 1'000'000'000;
// Where the host or another of its threads could still act, or a thread still computes.
constexpr unsigned kBenefitOfTheDoubt = 6;
constexpr std::size_t kMostLines = 8;

std::uint64_t fingerprintOfMemory() {
  std::uint64_t sum = 0;
  forEachAllocation([&](const Allocation& allocation) { sum += fingerprintOf(allocation); });
  return sum;
}

// One for each line, with the first thread that waits there.
std::vector<Note> notesOn(std::vector<Waiter> waiters) {
  std::ranges::stable_sort(waiters, {}, [](const Waiter& waiter) {
    return std::tuple(waiter.launch->task->arrival, waiter.block);
  });
  std::vector<Note> notes;
  for (const Waiter& waiter : waiters) {
    const auto isThere = [&](const Waiter& other) {
      return other.thread.site == waiter.thread.site;
    };
    if (notes.size() == kMostLines ||
        std::ranges::count(notes, waiter.thread.site, &Note::site) != 0)
      continue;
    const KernelLaunch& command = waiter.launch->command;
    const auto others = std::ranges::count_if(waiters, isThere) - 1;
    notes.push_back({waiter.thread.site,
                     format("in kernel %s, thread %s of block %s waits %s%s", command.kernel->name,
                            coordinatesOf(waiter.thread.thread, command.block).c_str(),
                            coordinatesOf(waiter.block, command.grid).c_str(), waiter.thread.where,
                            others == 0 ? "" : format(", with %td more", others).c_str())});
  }
  return notes;
}

std::string fixFor(const std::vector<Waiter>& waiters) {
  if (waiters.empty()) return "check that a kernel is launched, and sets what the host waits for";
  for (const Waiter& waiter : waiters) {
    const Launch& launch = *waiter.launch;
    if (launch.finishedBlocks + launch.residentBlocks >= launch.blocks) continue;
    return format(
        "the device holds only %llu of these %llu blocks at once, so a block must not wait for a "
        "later one; or else check that something changes what each loop waits for",
        static_cast<unsigned long long>(launch.residentBlocks),
        static_cast<unsigned long long>(launch.blocks));
  }
  return "check that something changes what each loop waits for, and that all threads reach each "
         "barrier";
}

}  // namespace

Verdict StallWatch::judge(std::uint64_t progress, bool busy, HostState host,
                          std::size_t boundThreads) {
  const std::uint64_t patience = settings().stallSeconds * kSecond;
  const std::uint64_t time = now();
  const bool wasAway = time - std::exchange(lastCall_, time) > 2 * kSecond;
  if (since_ == 0 || progress != progress_ || wasAway) {
    progress_ = progress;
    since_ = time;
    hasSeenMemory_ = false;
    computes_ = false;
  }
  if (patience == 0 || time - since_ < patience / 5) return Verdict::None;
  if (!std::exchange(hasSeenMemory_, true)) {
    memory_ = fingerprintOfMemory();
    lastCall_ = now();
  }
  computes_ |= busy;
  if (time - since_ < patience) return Verdict::None;
  if (time - since_ < kBenefitOfTheDoubt * patience &&
      (computes_ || host == HostState::Polling || threadsOfProcess() > boundThreads))
    return Verdict::None;
  reset();
  if (memory_ != fingerprintOfMemory()) return Verdict::None;
  if (!computes_) return Verdict::Deadlock;
  return std::exchange(hasWarned_, true) ? Verdict::None : Verdict::Suspicious;
}

void reportStall(Verdict verdict, const std::vector<Waiter>& waiters, Site host) {
  Failure failure{Check::Deadlock, "the program can make no progress: the host waits here",
                  fixFor(waiters), notesOn(waiters), host};
  if (verdict == Verdict::Deadlock) fail(failure);
  failure.message =
      format("the host has waited here for %u s, and no block has ended or changed memory",
             kBenefitOfTheDoubt * settings().stallSeconds);
  warn(failure);
}

}  // namespace hipcpu
