#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Makes `replica` the primary of its shard.
Result<Plan> planFailover(const ClusterState& state, const NodeId& replica);

} // namespace slotscope
