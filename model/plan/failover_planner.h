#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Makes a replica the primary of its shard.
Result<Plan> planFailover(const ClusterState& state, const NodeId& replicaId);

} // namespace slotscope
