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

} // namespace slotscope
