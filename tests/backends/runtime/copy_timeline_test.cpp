#include "backends/runtime/report/copy_timeline.h"

#include <gtest/gtest.h>

namespace hipcpu {
namespace {

using Time = CopyTimeline::Time;

class Copies : public testing::Test {
 protected:
  Time in(Time after = 0, int device = 0) {
    return timeline.placeCopy(after, device, CopyTimeline::Engine::ToDevice, 10, false);
  }
  Time out(Time after = 0, bool blocks = false) {
    return timeline.placeCopy(after, 0, CopyTimeline::Engine::ToHost, 10, blocks);
  }

  CopyTimeline timeline;
};

TEST_F(Copies, InOneStreamDoNotOverlap) {
  out(in(out(in())));
  EXPECT_EQ(timeline.end(), 40);
}

TEST_F(Copies, InTwoStreamsOverlapAcrossDirections) {
  out(in());
  out(in());
  EXPECT_EQ(timeline.end(), 30);
}

TEST_F(Copies, InOneDirectionShareAnEngine) {
  in();
  in();
  EXPECT_EQ(in(), 30);
}

TEST_F(Copies, OfTwoDevicesHaveAnEngineEach) {
  in(0, 0);
  EXPECT_EQ(in(0, 1), 10);
}

TEST_F(Copies, KeepTheirOrderInAnEngine) {
  out(in(in()));
  EXPECT_EQ(out(), 40);
}

TEST_F(Copies, WaitThroughKernelsAndEvents) {
  const Time event = timeline.place(timeline.place(in()));
  EXPECT_EQ(out(event), 20);
}

TEST_F(Copies, StartAfterWhatTheHostWaitedFor) {
  timeline.hostWaitsUntil(out(in()));
  timeline.hostWaitsUntil(0);
  out(in());
  EXPECT_EQ(timeline.end(), 40);
}

TEST_F(Copies, ThatBlockHoldUpTheHost) {
  out(in(), true);
  out(in());
  EXPECT_EQ(timeline.end(), 40);
}

}  // namespace
}  // namespace hipcpu
