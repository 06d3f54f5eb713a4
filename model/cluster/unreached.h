#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// Nodes that the cluster holds to be well, but that have never answered where they say they are.
struct Unreached {
    std::vector<Address> addresses; ///< as announced: the left sides of an address map
    std::string explanation;
};

/// Nothing, unless half the nodes or more are like that, as behind Docker, Kubernetes or NAT.
std::optional<Unreached> findUnreached(const ClusterState& state);

/// It is running, but does not take this login.
bool refusesLogin(const NodeStatus& status);

} // namespace slotscope
