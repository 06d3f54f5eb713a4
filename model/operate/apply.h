#pragma once

#include "link/network.h"
#include "operate/operation.h"
#include "plan/apply_options.h"
#include "plan/plan.h"

namespace slotscope {

/// Blocking: the checks that applying would run now. It changes nothing.
Result<Checks> reviewPlan(const Network& network, const Plan& plan, const ApplyOptions& options);

/// Blocking: checks, does whatever of the plan is not done yet, and verifies. `applier` is user@host.
Outcome applyPlan(const Network& network, const Plan& plan, const ApplyOptions& options,
                  const Controls& controls, const ProgressHandler& onProgress,
                  std::string_view applier = "unknown");

} // namespace slotscope
