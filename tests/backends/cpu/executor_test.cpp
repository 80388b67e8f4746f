#include <gtest/gtest.h>

#include <memory>

#include "backends/cpu/executor/loop_watch.h"

namespace hipcpu {
namespace {

using Yield = ThreadScheduler::Yield;

TEST(BlockThreads, TheLanesThatAreFurthestBehindMeetFirst) {
  Thread lanes[4] = {{.site = 20}, {.site = 10}, {.site = 20}, {.site = 10}};
  EXPECT_EQ(nextActiveMask({.atCollective = 0b1111}, lanes), 0b1010);
  const Region branch;
  lanes[2].region = const_cast<Region*>(&branch);
  EXPECT_EQ(nextActiveMask({.atCollective = 0b1111}, lanes), 0b0100);
}

TEST(BlockThreads, AnOperationWaitsForALaneInALoopUnlessItsMaskLeavesThatOut) {
  Thread lanes[3] = {};
  const Wavefront wavefront{.atCollective = 0b011, .inLoop = 0b100};
  EXPECT_EQ(nextActiveMask(wavefront, lanes), 0);
  lanes[0].mask = lanes[1].mask = 0b111;
  EXPECT_EQ(nextActiveMask(wavefront, lanes), 0);
  lanes[0].mask = lanes[1].mask = 0b011;
  EXPECT_EQ(nextActiveMask(wavefront, lanes), 0b011);
}

class Scheduling : public testing::Test {
 protected:
  void begin(unsigned threads) {
    block_->count = threads;
    block_->width = 32;
    scheduler_.begin(0, nullptr);
  }

  std::unique_ptr<BlockThreads> block_ = std::make_unique<BlockThreads>();
  ThreadScheduler scheduler_{*block_};
};

TEST_F(Scheduling, NoThreadPassesABarrierBeforeAllHaveReachedIt) {
  constexpr int kThreads = 70;
  begin(kThreads);
  std::vector<int> arrivals(kThreads);
  for (int thread = 0; thread >= 0; thread = scheduler_.next()) {
    EXPECT_GE(*std::ranges::min_element(arrivals), std::min(arrivals[thread], 3));
    if (++arrivals[thread] <= 3) scheduler_.arriveAtBarrier(thread % 7 == 0, 0, nullptr);
  }
  EXPECT_EQ(arrivals, std::vector(kThreads, 4));
  EXPECT_EQ(block_->releasedVotes.yes, 10);
}

TEST_F(Scheduling, AWavefrontOperationSeesEachLanesValue) {
  begin(3);
  for (int thread = 0; thread < 3; ++thread) {
    scheduler_.arriveAtCollective(kConverged, 10 * thread, 0);
    EXPECT_EQ(scheduler_.next(), (thread + 1) % 3);
  }
  EXPECT_EQ(block_->collective.nonZero, 0b110);
  EXPECT_EQ(block_->collective.values[2], 20);
}

TEST_F(Scheduling, ABlockHaltsOnceARoundHasChangedNothing) {
  begin(2);
  scheduler_.yield(Yield::StartsSpinning);
  ASSERT_EQ(scheduler_.next(), 1);
  scheduler_.arriveAtBarrier(false, 0, nullptr);
  ASSERT_EQ(scheduler_.next(), 0);
  scheduler_.yield(Yield::StillSpinning);
  ASSERT_EQ(scheduler_.next(), ThreadScheduler::kSpinning);
  ASSERT_EQ(scheduler_.next(), 0);
  scheduler_.yield(Yield::Busy);
  ASSERT_EQ(scheduler_.next(), ThreadScheduler::kBusy);
  ASSERT_EQ(scheduler_.next(), 0);
  block_->barrier.spansGrid = true;
  scheduler_.arriveAtBarrier(false, 0, nullptr);
  EXPECT_EQ(scheduler_.next(), ThreadScheduler::kAtGridBarrier);
}

TEST(LoopWatch, OnlyARepeatedStateIsSpinning) {
  LoopWatch watch;
  for (unsigned state = 1; state < LoopWatch::kSamplesInSlice; ++state)
    EXPECT_FALSE(watch.sample(state));
  EXPECT_EQ(watch.sample(1000), Yield::Busy);
  EXPECT_FALSE(watch.sample(1001));
  EXPECT_EQ(watch.sample(1000), Yield::StartsSpinning);
  EXPECT_EQ(watch.sample(1001), Yield::StillSpinning);
}

}  // namespace
}  // namespace hipcpu
