#pragma once

#include "plan/plan.h"
#include "widgets/parts/status.h"

namespace slotscope {

inline constexpr int kMostStepsListed = 20;

/// Adds a plan's first steps to `list`, and the number of the rest.
void listSteps(StatusList& list, const Plan& plan, const QIcon& icon);

} // namespace slotscope
