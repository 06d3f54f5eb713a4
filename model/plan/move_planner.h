#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Moves `slots`, from whichever shards own them, to the shard of the primary `target`.
Result<Plan> planMove(const ClusterState& state, const SlotSet& slots, const NodeId& target);

} // namespace slotscope
