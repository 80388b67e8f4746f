#include "checkers/command_line.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>

#include "checkers/text.h"

namespace checkers {
namespace {

TEST(CommandLine, LeavesWhatFollowsTheDashesToTheProgram) {
  const CommandLine line =
      parseCommandLine(split("--seed=4 saxpy --size large --env A=b=c -- ./a --seed 9", ' '));
  EXPECT_EQ(line.request.kernel, "saxpy");
  EXPECT_EQ(line.request.seed, 4U);
  EXPECT_EQ(line.request.size, Size::kLarge);
  EXPECT_EQ(line.request.environment, (hiplab::Environment{{"A", "b=c"}}));
  EXPECT_EQ(line.request.command, split("./a --seed 9", ' '));
}

TEST(CommandLine, RefusesMistakes) {
  for (const char* words :
       {"", "saxpy ./a", "saxpy --sed 1", "saxpy --seed", "saxpy --seed -- ./a", "saxpy --seed -1",
        "saxpy --seed 1x", "saxpy --seeds 0", "saxpy --timeout nan", "saxpy --timeout 0",
        "saxpy --size huge", "saxpy --env A"}) {
    EXPECT_THROW(parseCommandLine(split(words, ' ')), std::runtime_error) << words;
  }
}

TEST(CommandLine, QuotesTheRepeatCommandForAShell) {
  const Request request{.kernel = "saxpy", .command = {"./it's $x"}};
  EXPECT_EQ(repeatCommand("check", request, {.seed = 3, .cases = {{"-n 1"}}}),
            R"(check saxpy --seed 3 --case '-n 1' -- './it'\''s $x')");
}

void clearGpuVariables() {
  for (const char* name : {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                           "CTEST_RESOURCE_GROUP_0_GPUS", "CTEST_RESOURCE_GROUP_1_GPUS"}) {
    unsetenv(name);
  }
}

TEST(CommandLine, StaysWithinTheAmdGpusThatTheSchedulerGave) {
  const auto chosen = [](const char* variable, const char* value, const char* resource) {
    clearGpuVariables();
    setenv(variable, value, 1);
    setenv("CTEST_RESOURCE_GROUP_0_GPUS", resource, 1);
    hiplab::Environment environment = visibleDevicesForCTest("amd");
    clearGpuVariables();
    return environment.empty() ? "unchanged" : environment["HIP_VISIBLE_DEVICES"];
  };
  EXPECT_EQ(chosen("CUDA_VISIBLE_DEVICES", "4,5", "id:0,slots:1"), "4");
  EXPECT_EQ(chosen("CUDA_VISIBLE_DEVICES", "4,5", "id:3,slots:1"), "5");
  EXPECT_EQ(chosen("CUDA_VISIBLE_DEVICES", "-1", "id:0,slots:1"), "-1");
  EXPECT_EQ(chosen("CUDA_VISIBLE_DEVICES", "", "id:0,slots:1"), "unchanged");
  EXPECT_EQ(chosen("HIP_VISIBLE_DEVICES", "2,3", "id:1,slots:1"), "3");
  EXPECT_EQ(chosen("ROCR_VISIBLE_DEVICES", "6,7", "id:5,slots:1"), "1");
}

TEST(CommandLine, ShowsOnlyTheGpusThatCTestHandsOut) {
  clearGpuVariables();
  EXPECT_TRUE(visibleDevicesForCTest("amd").empty());
  setenv("CTEST_RESOURCE_GROUP_0_GPUS", "id:1,slots:1", 1);
  EXPECT_EQ(visibleDevicesForCTest("amd"), (hiplab::Environment{{"HIP_VISIBLE_DEVICES", "1"}}));
  setenv("CTEST_RESOURCE_GROUP_1_GPUS", "id:0,slots:1", 1);
  setenv("CUDA_VISIBLE_DEVICES", "4,6", 1);
  EXPECT_EQ(visibleDevicesForCTest("nvidia"),
            (hiplab::Environment{{"CUDA_VISIBLE_DEVICES", "6,4"}}));
  setenv("CUDA_VISIBLE_DEVICES", "4", 1);
  EXPECT_EQ(visibleDevicesForCTest("nvidia"), (hiplab::Environment{{"CUDA_VISIBLE_DEVICES", "4"}}));
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  EXPECT_TRUE(visibleDevicesForCTest("nvidia").empty());
}

}  // namespace
}  // namespace checkers
