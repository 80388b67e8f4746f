#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "backends/runtime/observers/block_observer.h"
#include "tests/backends/runtime/fake_launch.h"

namespace hipcpu {
namespace {

constexpr unsigned kThreads = 128;

class Observers : public testing::Test {
 protected:
  Observers() {
    position.launch = &launch_;
    std::memset(pointerTo(global_.begin), 0, global_.bytes);
    observer_->beginBlock(launch_, 0);
  }
  ~Observers() override {
    position.launch = nullptr;
    release(global_, nullptr);
  }

  // Every store changes the value, so that none is harmless.
  void touch(bool shared, unsigned thread, unsigned word, Access access) {
    const Span span{(shared ? variable_.begin : global_.begin) + 4 * word, 4};
    observer_->beginTurn(thread);
    if (shared) {
      observer_->accessShared(variable_, span, access, nullptr);
    } else {
      observer_->accessGlobal(global_, span, access, nullptr);
    }
    if (writes(access)) ++*reinterpret_cast<int*>(pointerTo(span.begin));
    observer_->endTurn();
  }
  void nextBlock() {
    observer_->endBlock();
    observer_->beginBlock(launch_, 1);
  }

  FakeExecutor executor_;
  FakeKernel kernel_{executor_};
  Launch launch_{launchTask(kernel_, 2, kThreads)};
  Allocation& global_ = *allocate(64, MemoryKind::Device, 0, nullptr);
  int words_[16] = {};
  SharedVariable variable_{{addressOf(words_), sizeof words_}, "tile"};
  std::unique_ptr<BlockObserver> observer_ = std::make_unique<BlockObserver>();
};

#define EXPECT_STOPS(statement, id) \
  EXPECT_EXIT(statement, testing::ExitedWithCode(kFailedCheckStatus), id)

TEST_F(Observers, ABarrierOrdersABlockButNotTheGrid) {
  touch(false, 0, 0, Access::Write);
  EXPECT_STOPS(touch(false, 70, 0, Access::Read), "thread \\(0,0,0\\) of this block writes");
  observer_->passBarrier();
  touch(false, 70, 0, Access::Read);
  nextBlock();
  observer_->passBarrier();
  EXPECT_STOPS(touch(false, 0, 0, Access::Read), "of block \\(0,0,0\\) writes");
  launch_.run.beginNextEpoch();
  observer_->resumeBlock();
  touch(false, 0, 0, Access::Write);
}

TEST_F(Observers, AWavefrontOperationOrdersOnlyItsOwnLanes) {
  for (const bool shared : {false, true}) {
    touch(shared, 0, 0, Access::Write);
    observer_->passWavefrontOperation(0, 0b11);
    EXPECT_STOPS(touch(shared, 2, 0, Access::Read), "memory-race");
    touch(shared, 1, 0, Access::Read);
  }
}

TEST_F(Observers, ALockExcusesAThreadButACounterDoesNot) {
  for (const bool shared : {false, true}) {
    observer_->passBarrier();
    touch(shared, 0, 0, Access::Write);
    touch(shared, 70, 1, Access::AtomicSum);
    EXPECT_STOPS(touch(shared, 70, 0, Access::Write), "memory-race");
    touch(shared, 70, 2, Access::AtomicSwap);
    touch(shared, 70, 0, Access::Write);
  }
}

TEST_F(Observers, AnotherStreamIsOrderedOnlyByADependency) {
  touch(false, 0, 0, Access::Write);
  Launch ordered(launchTask(kernel_, 1, 1, {launch_.task}));
  observer_->beginBlock(ordered, 0);
  touch(false, 0, 0, Access::Read);
  Launch unordered(launchTask(kernel_, 1, 1, {launch_.task}));
  observer_->beginBlock(unordered, 0);
  touch(false, 0, 0, Access::Read);
  touch(false, 0, 1, Access::Write);
  observer_->beginBlock(launch_, 0);
  Launch late(launchTask(kernel_, 1, 1, {ordered.task}));
  observer_->beginBlock(late, 0);
  EXPECT_STOPS(touch(false, 0, 1, Access::Read), "missing-synchronisation");
}

// Threads run in order between barriers, as the executor runs them.
TEST_F(Observers, ReportsARaceExactlyWhenAPairwiseSearchFindsOne) {
  struct Step {
    unsigned thread, word;
    bool write;
  };
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a repeatable test.
  int races = 0;
  constexpr int kTrials = 40;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<Step> steps(6);
    for (Step& step : steps)
      step = {static_cast<unsigned>(random() % 4 * 30), static_cast<unsigned>(random() % 8),
              random() % 3 == 0};
    std::ranges::stable_sort(steps, {}, &Step::thread);
    const bool hasRace = std::ranges::any_of(steps, [&](const Step& a) {
      return std::ranges::any_of(steps, [&](const Step& b) {
        return a.write && a.word == b.word && a.thread != b.thread;
      });
    });
    const auto play = [&] {
      for (const Step& step : steps)
        touch(trial % 2 == 0, step.thread, step.word, step.write ? Access::Write : Access::Read);
      observer_->passBarrier();
    };
    races += hasRace;
    if (hasRace) {
      EXPECT_STOPS(play(), "memory-race") << trial;
    } else {
      play();
    }
  }
  EXPECT_GT(races, 5);
  EXPECT_LT(races, kTrials - 5);
}

TEST(Counters, RebuildRequestsFromLanes) {
  RequestCounter counter(32);
  for (unsigned thread = 0; thread < 64; ++thread) {
    counter.record(nullptr, thread, {4096 + 4 * thread, 4}, false, false);
    counter.record(nullptr, thread, {8192 + 64 * thread, 4}, true, false);
    counter.record(nullptr, thread, {8 * thread, 4}, false, true);
  }
  counter.flush();
  EXPECT_EQ(counter.counts.globalLoads.requests, 2);
  EXPECT_EQ(counter.counts.globalLoads.cost, 8);
  EXPECT_EQ(counter.counts.globalStores.cost, 64);
  EXPECT_EQ(counter.counts.sharedLoads.cost, 2);
}

}  // namespace
}  // namespace hipcpu
