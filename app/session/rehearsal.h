#pragma once

#include "operate/rehearsal.h"
#include "plan/apply_options.h"
#include "plan/plan.h"

namespace slotscope {

/// Blocking: runs a plan through the real executor, in virtual time, on a simulated copy of `state`.
Result<Rehearsal> rehearsePlan(const ClusterState& state, const Plan& plan, const ApplyOptions& options,
                               const Controls& controls, const ProgressHandler& onProgress = {});

} // namespace slotscope
