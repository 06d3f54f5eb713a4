#pragma once

#include "link/courier.h"

namespace slotscope {

/// Blocking: one reading of the `wanted` slots' figures.
SlotData measureSlots(Courier& courier, const ClusterState& state, const SlotSet& wanted = SlotSet::all());

/// Blocking: those of `slots` in which `node` holds keys, whether or not it owns them, and how many.
Result<std::map<Slot, std::int64_t>> countKeys(Courier& courier, const ClusterState& state, const Node& node,
                                               const SlotSet& slots);

} // namespace slotscope
