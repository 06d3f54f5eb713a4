#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Moves `slots`, from whichever shards own them, to the shard of the primary `targetId`.
Result<Plan> planMove(const ClusterState& state, const SlotSet& slots, const NodeId& targetId);

} // namespace slotscope
