#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Has every answering node count traffic per slot. Refused unless all their versions can.
Result<Plan> planSlotStats(const ClusterState& state);

} // namespace slotscope
