#pragma once

#include "cluster/cluster_state.h"
#include "sim/scenario.h"

namespace slotscope {

/// A scenario that starts as `state` stands: its nodes, slots, memory and load. What the state lacks, the
/// twin has none of.
///
/// Spare nodes are set up like the newest primary. `newcomers` are spare nodes with given ids and addresses,
/// for a plan that adds those nodes.
Result<Scenario> twinOf(const ClusterState& state, int spareNodes = 0,
                        const std::vector<NodeRef>& newcomers = {});

} // namespace slotscope
