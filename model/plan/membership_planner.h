#pragma once

#include "plan/evidence.h"
#include "plan/plan.h"

namespace slotscope {

struct Growth {
    std::vector<Newcomer> nodes;
    std::optional<NodeId> replicaOf; ///< all become replicas of this node's shard
    int replicasEach = 0;            ///< otherwise they form new, empty shards with this many replicas
};

/// New shards get their replicas on other hosts where they can. They hold no slots until a rebalance.
Result<Plan> planGrowth(const ClusterState& state, const Growth& growth);

/// Takes out a node that owns no slots, alive or dead. Its replicas go to the shards that need them most.
Result<Plan> planRemoval(const ClusterState& state, const NodeId& nodeId);

/// Takes out a node's whole shard: its replicas first, which spares them a full sync from the shard that
/// takes the last slot, then its slots, then its primary.
Result<Plan> planShardRemoval(const ClusterState& state, const NodeId& nodeId);

/// Makes a replica, or an empty primary, a replica of another node's shard.
Result<Plan> planReplicate(const ClusterState& state, const NodeId& nodeId, const NodeId& ofId);

} // namespace slotscope
