#pragma once

#include "workshop/check/goals.h"

namespace hiplab {

struct SpeedJudgement {
  MaybeFailure failure;
  std::string comparison;
};

// The measured run is checked too, so that skipping work gains nothing.

/// On a GPU: the kernels' time, against the solution's just now.
SpeedJudgement judgeTime(const Trial& trial, Solutions& solutions);
/// On the CPU back end, whose clock says nothing about a GPU: a count, against the solution's.
SpeedJudgement judgeCount(const Trial& trial, Solutions& solutions, GoalJudge& goals);

}  // namespace hiplab
