#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// Whether the cluster serves all its slots, judged from the slots and nodes themselves.
struct Health {
    enum class Level { Healthy, Warning, Critical };
    Level level = Level::Healthy;
    std::vector<std::string> problems; ///< a few words each, the worst first

    /// "Healthy", or the problems.
    std::string summary() const;
};

Health assessHealth(const ClusterState& state);

} // namespace slotscope
