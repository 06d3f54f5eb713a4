#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

Result<> applySlotStats(Run& run, const SlotStatsStep& step);

} // namespace slotscope
