#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

struct RankedReplica {
    const Node* node = nullptr;
    bool usable = false; ///< it answers, and holds its primary's data
    std::string reason;  ///< its link, its lag and its host, in a few words
};

/// A primary's replicas, the best successor first: by link, then by offset, then by distance from the
/// primary.
std::vector<RankedReplica> rankReplicas(const ClusterState& state, const Node& primary);

/// Whether it has ever had its primary's data. One that has not would take over with an empty shard.
bool hasSynced(const Info& replica);

/// Whether a replica answers and could serve its shard: in sync, or synced earlier if its primary is down.
bool holdsCopy(const ClusterState& state, const Node& replica);

/// Whether a replica is all that is left of a shard with slots, so that resetting it would lose the data.
bool holdsLastCopy(const ClusterState& state, const Node& replica);

} // namespace slotscope
