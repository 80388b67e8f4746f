#include "backends/sim/executor/simulated_block.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "backends/runtime/bits.h"
#include "backends/runtime/settings.h"
#include "backends/sim/executor/access_checks.h"
#include "backends/sim/executor/counters.h"
#include "backends/sim/executor/dispatch.h"
#include "backends/sim/executor/faults.h"
#include "backends/sim/executor/hostcall.h"

namespace hipsim {
namespace {

using hipcpu::BlockState;
using State = Wavefront::State;

// Time is measured in backward jumps, since only loops can take long.
constexpr int kLoopsPerTurn = 256;
constexpr int kLoopsBeforeFirstProbe = 1024;
constexpr int kLoopsPerSlice = 1 << 18;
constexpr int kLongestSpinPeriod = 24;
// The hardware gives a block more LDS than it asks for. The checks do not allow for that.
constexpr std::size_t kLdsGranule = 512;

class SimulatedBlock;
constinit thread_local const SimulatedBlock* runningBlock = nullptr;

class SimulatedBlock final : public hipcpu::Block, Workgroup {
 public:
  void begin(hipcpu::Launch& launch, std::uint64_t index) override {
    launch_ = &launch;
    isObserved_ = launch.command.kernel->checked;
    isNew_ = true;
    wasSpinning_ = false;
    dispatch_.prepare(launch);
    lds_.resize(hipcpu::roundUp(dispatch_.ldsBytes(), kLdsGranule) / sizeof(u64));
    const std::span lds(reinterpret_cast<u8*>(lds_.data()), lds_.size() * sizeof(u64));
    if (isObserved_)
      checks_.beginBlock(launch, index, lds.first(dispatch_.ldsBytes()), dispatch_.memory());

    const unsigned count = (launch.threads + kLanes - 1) / kLanes;
    // Registers that no kernel uses are never touched, and so take no memory.
    while (storage_.size() < count) storage_.push_back(std::make_unique_for_overwrite<Wavefront>());
    waves_ = std::span(storage_).first(count);
    for (unsigned i = 0; i < count; ++i) {
      Wavefront& wave = *waves_[i];
      wave.index = hipcpu::settings().reverses ? count - 1 - i : i;
      wave.workgroup = this;
      wave.lds = lds;
      wave.isObserved = isObserved_;
      dispatch_.start(wave, index);
    }
  }

  BlockState run() override {
    runningBlock = this;
    hipcpu::position.thread = [] { return runningBlock->runningThread(); };
    hipcpu::position.callStack = [] { return callStackOf(*runningBlock->running_); };
    if (!std::exchange(isNew_, false) && isObserved_) checks_.observer.resumeBlock();
    const BlockState state = runSlice();
    wasSpinning_ = state == BlockState::Spinning;
    if (state == BlockState::Finished && isObserved_) checks_.observer.endBlock();
    if (state == BlockState::Finished && launch_->counters)
      addCounts(launch_->counters->ofThisThread().counts, std::exchange(counts_, {}),
                waves_.size());
    return state;
  }

  [[nodiscard]] std::vector<hipcpu::WaitingThread> waitingThreads() const override {
    std::vector<hipcpu::WaitingThread> threads;
    for (const auto& wave : waves_) {
      if (wave->state == State::Ended) continue;
      // After a jump, the loop's first instruction is the next one.
      const bool loops = wave->state == State::Yielded;
      const char* const where = loops ? "in this loop" : "at this barrier";
      forEachLane(wave->exec(), [&](unsigned lane) {
        threads.push_back(
            {wave->index * kLanes + lane, hipcpu::pointerTo(wave->pc + (loops ? 4 : 0)), where});
      });
    }
    return threads;
  }

 private:
  void observeGlobal(const Wavefront& wave, const MemoryAccess& access) override {
    checks_.global(wave, access);
  }
  void observeLds(const Wavefront& wave, const MemoryAccess& access) override {
    checks_.lds(wave, access);
  }
  void interrupt(const Wavefront& /*wave*/) override { serveHostcalls(); }
  [[noreturn]] void stop(const Wavefront& wave, Fault fault, const char* detail,
                         unsigned lane) override {
    if (isObserved_ && fault != Fault::Unsupported) checks_.observer.reportSuspects();
    reportFault(wave, fault, detail, lane);
  }

  [[nodiscard]] unsigned runningThread() const {
    const bool isChecking = isObserved_ && checks_.lane < kLanes;
    return running_->index * kLanes + (isChecking ? checks_.lane : firstLane(running_->exec()));
  }

  [[nodiscard]] bool anyIs(State state) const {
    return std::ranges::any_of(waves_, [=](const auto& wave) { return wave->state == state; });
  }

  void release(State barrier) {
    for (const auto& wave : waves_) {
      if (wave->state == barrier) wave->state = State::Running;
    }
  }

  /// Gives each wavefront a turn. Returns a state if the block cannot go on by itself.
  std::optional<BlockState> runRound(int loops) {
    for (const auto& wave : waves_) {
      if (wave->state != State::Running && wave->state != State::Yielded) continue;
      running_ = wave.get();
      wave->state = State::Running;
      wave->loopsLeft = loops;
      wave->run(launch_->counters ? &counts_ : nullptr);
      loopsRun_ += loops - wave->loopsLeft;
      if (isObserved_) checks_.observer.endTurn();
    }
    if (anyIs(State::AtGridBarrier)) {
      if (!launch_->command.cooperative) stop(*running_, Fault::GridBarrier, "", 0);
      release(State::AtGridBarrier);
      return BlockState::AtGridBarrier;
    }
    if (anyIs(State::Yielded)) return std::nullopt;
    if (!anyIs(State::AtBarrier)) return BlockState::Finished;
    // As in hardware, a barrier does not wait for wavefronts that have ended.
    if (isObserved_) checks_.observer.passBarrier();
    release(State::AtBarrier);
    return std::nullopt;
  }

  BlockState runSlice() {
    loopsRun_ = 0;
    for (int probeAt = wasSpinning_ ? 0 : kLoopsBeforeFirstProbe; loopsRun_ < kLoopsPerSlice;) {
      const bool probes = loopsRun_ >= probeAt;
      if (const auto state = probes ? probeForSpinning() : runRound(kLoopsPerTurn)) return *state;
      if (probes) probeAt = std::max(4 * loopsRun_, kLoopsBeforeFirstProbe);
    }
    return BlockState::Busy;
  }

  /// A block spins if it comes back to the very same state without having changed global memory.
  std::optional<BlockState> probeForSpinning() {
    snapshot_.clear();
    everyPartOfState([&](std::span<const std::byte> part) {
      snapshot_.insert(snapshot_.end(), part.begin(), part.end());
      return true;
    });
    for (const auto& wave : waves_) wave->changedMemory = false;
    for (int round = 0; round < kLongestSpinPeriod; ++round) {
      if (const auto state = runRound(1)) return state;
      if (std::ranges::any_of(waves_, [](const auto& wave) { return wave->changedMemory; })) break;
      const std::byte* before = snapshot_.data();
      const auto isUnchanged = [&](std::span<const std::byte> part) {
        before += part.size();
        return part.empty() || std::memcmp(part.data(), before - part.size(), part.size()) == 0;
      };
      if (everyPartOfState(isUnchanged)) return BlockState::Spinning;
    }
    return std::nullopt;
  }

  /// The parts that most likely differ come first.
  template <typename Test>
  bool everyPartOfState(Test test) {
    const auto holds = [&](const auto* first, std::size_t count) {
      return test(std::as_bytes(std::span(first, count)));
    };
    const auto scalarsHold = [&](const auto& wave) {
      return holds(&wave->pc, 1) && holds(wave->scalars.data(), wave->scalars.size());
    };
    const auto vectorsHold = [&](const auto& wave) {
      return holds(wave->vector(0), dispatch_.vectorRegisters() * kLanes) &&
             holds(wave->vector(kFirstAccumulator), dispatch_.accumulators() * kLanes) &&
             holds(wave->scratch.data(), wave->scratch.size());
    };
    return std::ranges::all_of(waves_, scalarsHold) && std::ranges::all_of(waves_, vectorsHold) &&
           holds(lds_.data(), lds_.size());
  }

  hipcpu::Launch* launch_ = nullptr;
  Dispatch dispatch_;
  std::vector<std::unique_ptr<Wavefront>> storage_;
  std::span<std::unique_ptr<Wavefront>> waves_;
  const Wavefront* running_ = nullptr;
  std::vector<u64> lds_;
  bool isObserved_ = false, isNew_ = false, wasSpinning_ = false;
  int loopsRun_ = 0;
  std::vector<std::byte> snapshot_;
  InstructionCounts counts_;
  AccessChecks checks_;
};

class SimulatingExecutor final : public hipcpu::Executor {
 public:
  std::unique_ptr<hipcpu::Block> newBlock() override { return std::make_unique<SimulatedBlock>(); }
  [[nodiscard]] hipcpu::NamedCounts nameCounts(const hipcpu::Counts& counts) const override {
    return profilerCounters(counts);
  }
};

}  // namespace

hipcpu::Executor& simulatingExecutor() {
  static auto* const instance = new SimulatingExecutor;
  return *instance;
}

}  // namespace hipsim
