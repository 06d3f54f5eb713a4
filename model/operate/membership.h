#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

/// Blocking: looks at a node outside the cluster. With no id, it is whichever node answers at the address.
Result<Newcomer> examineNewcomer(Courier& courier, const NodeRef& node);
Result<std::vector<Newcomer>> examineNewcomers(Courier& courier, const std::vector<Address>& addresses);

Result<> applyJoin(Run& run, const JoinStep& step);
Result<> applyReplicate(Run& run, const ReplicateStep& step);
Result<> applyForget(Run& run, const ForgetStep& step);

/// Waits for as long as a replica is syncing, or until the run is cancelled.
Result<> awaitSync(Run& run, const NodeRef& replica);

} // namespace slotscope
