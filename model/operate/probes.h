#pragma once

#include "link/courier.h"
#include "plan/evidence.h"
#include "plan/plan.h"

namespace slotscope {

/// Asks the nodes of a plan who else is connected, and which of the plan's commands they would run.
void probeNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence);

} // namespace slotscope
