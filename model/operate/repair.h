#pragma once

#include "operate/run.h"
#include "plan/plan.h"

namespace slotscope {

Result<> applyRepair(Run& run, const RepairStep& step);

/// Clears the slots' markers, and brings any of their keys that `holders` have back to `owner`.
Result<> settleSlots(Run& run, const ClusterState& state, const Node& owner,
                     const std::vector<const Node*>& holders, const std::vector<Slot>& slots);

} // namespace slotscope
