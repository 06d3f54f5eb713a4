#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

Result<> applyJoin(Run& run, const JoinStep& step);
Result<> applyReplicate(Run& run, const ReplicateStep& step);
Result<> applyForget(Run& run, const ForgetStep& step);

/// Waits for as long as a replica is syncing, or until the run is cancelled.
Result<> awaitSync(Run& run, const NodeRef& replica);

} // namespace slotscope
