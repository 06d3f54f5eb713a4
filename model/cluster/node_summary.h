#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// A few words on one aspect of a node.
struct Remark {
    std::string text;
    bool trouble = false;
};

/// "up", "connecting", "down for 12 s" and the like.
Remark reachOf(const ClusterState& state, const Node& node);
/// "AOF", "RDB", "saving", "RDB failing" and the like.
Remark persistenceOf(const NodeStatus& status);

} // namespace slotscope
