#pragma once

#include "plan/plan.h"

namespace slotscope {

/// Makes a replica the primary of its shard. Where the shard has several, a note names the best.
Result<Plan> planFailover(const ClusterState& state, const NodeId& nodeId,
                          FailoverStep::Mode mode = FailoverStep::Mode::Planned);

/// Fails every primary on a host, or in a zone, over to a replica elsewhere.
Result<Plan> planEvacuation(const ClusterState& state, std::string_view place);

/// Brings back the primaries that an evacuation, or any other failover, replaced, each once it has resynced.
Result<Plan> planRestore(const ClusterState& state, const Plan& earlier);

/// What each way of replacing a primary that is down asks for, and may cost.
std::string_view failoverRisk(FailoverStep::Mode mode);
inline constexpr std::string_view kWaitingAdvice = "Wait: if the primary comes back with its data nothing is "
                                                   "lost, and otherwise the cluster elects a replica itself "
                                                   "after its node timeout, unless that is switched off.";

} // namespace slotscope
