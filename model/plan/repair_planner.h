#pragma once

#include "plan/plan.h"

namespace slotscope {

/// For each slot, the primaries that hold keys of it without owning it, and how many.
using StrayKeys = std::map<Slot, std::map<NodeId, std::int64_t>>;

/// Mends open slots, ownerless slots and stray keys. A half-moved slot is moved the rest of the way, which no
/// client notices; anything else is settled on its owner. It refuses while a move is still going on.
Result<Plan> planRepair(const ClusterState& state, const StrayKeys& strays);

} // namespace slotscope
