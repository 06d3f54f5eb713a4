#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// No node has been asked, as in a list of nodes, so it is unknown which are up.
inline bool unpolled(const ClusterState& state) {
    return std::ranges::all_of(
        state.statuses, [](const NodeStatus& status) { return status.reach == NodeStatus::Reach::Waiting; });
}

} // namespace slotscope
