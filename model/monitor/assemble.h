#pragma once

#include "cluster/cluster_state.h"
#include "monitor/node_poll.h"

#include <unordered_map>

namespace slotscope {

using Polls = std::unordered_map<NodeId, NodePoll>;

/// `before` under the map that `views` give; with no view, under its own. Its statuses are left blank.
ClusterState withViews(const ClusterState& before, std::span<const NodesView* const> views);

/// Gives each node of `state` its status at the state's time.
void addStatuses(ClusterState& state, const Polls& polls);

} // namespace slotscope
