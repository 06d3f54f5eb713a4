#pragma once

#include "link/courier.h"
#include "plan/evidence.h"
#include "plan/plan.h"

namespace slotscope {

/// Blocking: looks at whichever nodes answer at these addresses, outside the cluster.
Result<std::vector<Newcomer>> examineNewcomers(Courier& courier, const std::vector<Address>& addresses);

/// Blocking: evidence on the nodes that a plan brings in, and on the replicas that it promotes.
void examineNewNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence);
void examineCandidates(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence);

} // namespace slotscope
