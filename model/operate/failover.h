#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

/// Returns once every answering node sees the replica as its shard's primary.
Result<> applyFailover(Run& run, const FailoverStep& step);

} // namespace slotscope
