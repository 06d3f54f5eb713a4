#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

/// Confirms from the cluster itself that the plan is done, and says what was confirmed.
Result<std::vector<std::string>> verifyPlan(Run& run, const Plan& plan);

/// "… is safe to stop", or an error that says why it is not.
Result<std::string> evacuationVerdict(const Evacuation& evacuation, const ClusterState& state);

} // namespace slotscope
