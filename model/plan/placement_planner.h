#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Gives each shard that lacks one a replica on another host: a spare node, a replica that its shard can do
/// without, or another shard's in exchange for its own. The notes name the shards that it cannot help.
Plan planPlacement(const ClusterState& state);

} // namespace slotscope
