#pragma once

#include "cluster/cluster_state.h"

namespace slotscope {

/// What fails together with a node: its label, or else its address.
std::string hostOf(const ClusterState& state, const Node& node);
/// Empty unless it is labelled.
std::string zoneOf(const ClusterState& state, const Node& node);

/// How well two nodes are kept apart: 0 on one host, 1 on two, 2 in two zones.
int separation(const ClusterState& state, const Node& a, const Node& b);

/// The nodes that a user means by a host or zone label, an address or an announced hostname.
Result<std::vector<const Node*>> nodesAt(const ClusterState& state, std::string_view place);

} // namespace slotscope
