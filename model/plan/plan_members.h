#pragma once

#include "cluster/cluster_state.h"
#include "plan/plan.h"

#include <set>

namespace slotscope {

/// The nodes that a plan adds, attaches or removes.
std::set<NodeId> membersChangedBy(const Plan& plan);

/// Whether `state`, which lags a run by a poll, shows enough of a done plan to plan its sequel from.
bool readyForSequel(const Plan& plan, const ClusterState& state);

} // namespace slotscope
