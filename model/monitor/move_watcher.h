#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// Tells a move that is going on, whoever makes it, from slots that were merely left open.
class MoveWatcher {
public:
    /// Takes successive states of one cluster.
    std::optional<MoveActivity> follow(const ClusterState& before, const ClusterState& after);

private:
    std::optional<MoveActivity> m_activity;
    TimePoint m_lastSign;
};

} // namespace slotscope
