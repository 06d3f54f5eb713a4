#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// What the checks need to know beyond a cluster's state. Gathering it changes nothing.
struct Evidence {
    /// Who else is changing the cluster, a sentence each.
    std::vector<std::string> rivals;
    /// The commands that a plan needs and a node will not run.
    std::map<NodeId, std::vector<std::string>> deniedCommands;
};

} // namespace slotscope
