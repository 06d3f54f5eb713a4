#pragma once

#include "link/network.h"
#include "plan/plan.h"

namespace slotscope {

/// Blocking: watches the cluster for a moment, looks for stray keys, and plans the repair. It changes
/// nothing.
Result<Plan> findRepair(const Network& network);

} // namespace slotscope
